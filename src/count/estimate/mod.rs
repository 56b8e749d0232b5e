//! An unbiased estimate of the number of solutions, from a seeded and fixed amount of work.
//!
//! Blocks that are quick to count are counted. Each of the others is sampled several times over,
//! and the spread of those samples gives the interval.

mod magnitude;
mod population;
mod walk;

use fastrand::Rng;
use rayon::prelude::*;

use super::choice;
use super::links::Links;
use super::meter::{Meter, Outcome, SECOND, if_affordable};
use super::network::Network;
use super::reduce::{Block, Reducer, contract, for_each_block};
use super::tally::ANY_LENGTH;
pub use magnitude::Magnitude;
use population::Sampler;

const COUNTING_STEPS: u64 = SECOND / 2;
const SAMPLING_STEPS: u64 = 8 * SECOND;
const SAMPLES: usize = 32;
/// The 97.5th percentile of Student's t with one degree of freedom fewer than there are samples.
const T_975: f64 = 2.04;
/// The interval is trusted while the samples count for at least this share of as many equal ones.
const LEAST_EVENNESS: f64 = 0.4;
const PILOT_POPULATION: usize = 2;

/// About how many solutions there are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// An unbiased estimate.
    pub solutions: Magnitude,
    /// The ends of a 95% confidence interval, rounded outwards to three figures.
    ///
    /// It is `None` when the sample is too skewed to trust. The estimate is then likely too low,
    /// perhaps by many orders of magnitude.
    pub interval: Option<(Magnitude, Magnitude)>,
}

/// The estimate of one factor of the count.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    mean: Magnitude,
    /// The variance of the mean over its square, if that can be trusted.
    relative_variance: Option<f64>,
}

impl Factor {
    pub fn exact(count: &num_bigint::BigUint) -> Self {
        Self { mean: count.into(), relative_variance: Some(0.0) }
    }

    fn of_samples(samples: &[Magnitude]) -> Self {
        let count = samples.len() as f64;
        let sum = samples.iter().fold(Magnitude::ZERO, |sum, &sample| sum + sample);
        let mean = sum.times_exp(-count.ln());
        let mean_square = samples.iter().map(|s| s.ratio(mean).powi(2)).sum::<f64>() / count;
        let is_even = 1.0 / mean_square >= LEAST_EVENNESS;
        let relative_variance = is_even.then(|| (mean_square - 1.0).max(0.0) / (count - 1.0));
        Self { mean, relative_variance }
    }

    fn times(self, other: Self) -> Self {
        let variances = self.relative_variance.zip(other.relative_variance);
        Self { mean: self.mean * other.mean, relative_variance: variances.map(|(a, b)| a + b) }
    }

    /// Samples are skewed to the right, so a low mean comes with too little spread. The interval is
    /// therefore taken on a scale of logarithms, and reaches further up the more they vary.
    pub fn estimate(self) -> Estimate {
        let interval = self.relative_variance.map(|variance| {
            let margin = T_975 * variance.sqrt();
            let upward = margin * (1.0 + (variance * SAMPLES as f64).sqrt());
            let (low, high) = (self.mean.times_exp(-margin), self.mean.times_exp(upward));
            (low.rounded(f64::floor), high.rounded(f64::ceil))
        });
        Estimate { solutions: self.mean, interval }
    }
}

pub(super) fn estimate(network: Network, seed: u64, meter: &Meter) -> Outcome<Factor> {
    let mut product = Factor::exact(&1_u8.into());
    let mut hard_blocks = Vec::new();
    let mut counting_left = COUNTING_STEPS;
    let mut visit = |block| {
        let paths = match block {
            Block::Bridge(paths) => paths,
            Block::Wide(block) => {
                let block: Network = contract(block, meter)?;
                let allowance = counting_left + 10_000 * block.arc_count().min(1000) as u64;
                let counting = Meter::new(meter.limits).allowing(allowance);
                meter.reserve(block.arc_count() * size_of::<u64>())?;
                let reducer = Reducer::new(choice::count, &counting);
                let Some(paths) = if_affordable(reducer.count(block.clone()))? else {
                    counting_left /= 2;
                    hard_blocks.push(block);
                    return Ok(());
                };
                counting_left = counting_left.saturating_sub(counting.spent());
                paths
            }
        };
        product = product.times(Factor::exact(&paths.total()));
        Ok(())
    };
    // Blocks share the slack between them, so with a bound on length they are not independent.
    match network.slack {
        ANY_LENGTH => for_each_block(network, meter, visit)?,
        _ => visit(Block::Wide(network))?,
    }
    let mut random = Rng::with_seed(seed);
    let steps_each = SAMPLING_STEPS / hard_blocks.len().max(1) as u64;
    hard_blocks.iter().try_fold(product, |product, block| {
        Ok(product.times(sample(block, steps_each, &mut random, meter)?))
    })
}

/// Estimates the paths of `network` in about `steps`.
pub(super) fn sample(
    network: &Network,
    steps: u64,
    random: &mut Rng,
    meter: &Meter,
) -> Outcome<Factor> {
    if let Some(samples) = if_affordable(sample_populations(network, steps, random, meter))? {
        return Ok(Factor::of_samples(&samples));
    }
    Ok(Factor { mean: walk::mean_of_walks(network, random, meter)?, relative_variance: None })
}

/// Runs over budget if even the smallest populations would.
fn sample_populations(
    network: &Network,
    steps: u64,
    random: &mut Rng,
    meter: &Meter,
) -> Outcome<Vec<Magnitude>> {
    let setup = meter.allowing(SECOND / 2);
    let links = &Links::of(network, &setup)?;
    let sampler = Sampler::new(links, &setup)?;
    // Pilot runs only set the size. Choosing it by the samples themselves would bias them.
    let steps_each = steps / SAMPLES as u64;
    let mut population = PILOT_POPULATION;
    loop {
        let before = meter.spent();
        let pilot = if population == PILOT_POPULATION { steps_each } else { u64::MAX };
        sampler.sample(population, random, &meter.allowing(pilot))?;
        let affordable = population * steps_each as usize / (meter.spent() - before) as usize;
        if affordable <= 8 * population || population > 1 << 16 {
            population = affordable.clamp(PILOT_POPULATION, 8 * population);
            break;
        }
        population *= 4;
    }
    let first_step = meter.spent();
    let seeds: Vec<_> = (0..SAMPLES).map(|_| random.fork()).collect();
    let sample = |mut random| {
        meter.report(|| {
            format!("sampling: {}%", (100 * (meter.spent() - first_step) / steps).min(99))
        });
        sampler.sample(population, &mut random, meter)
    };
    seeds.into_par_iter().map(sample).collect()
}
