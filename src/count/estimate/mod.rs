//! An estimate of the number of solutions, from a seeded and fixed amount of work.
//!
//! Blocks that are quick to count are counted. Each of the others is sampled many times over, from
//! both ends, and the spread of those samples gives the interval.

mod bounds;
mod magnitude;
mod population;
mod samples;

use fastrand::Rng;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::choice;
use super::links::Links;
use super::meter::{Meter, Outcome, SECOND, if_affordable};
use super::network::Network;
use super::reduce::{Block, Reducer, contract, for_each_block};
use super::tally::ANY_LENGTH;
pub use magnitude::Magnitude;
use population::Sampler;
use samples::{Mean, SAMPLES};

const COUNTING_STEPS: u64 = SECOND / 2;
const SAMPLING_STEPS: u64 = 8 * SECOND;
const PILOT_POPULATION: usize = 2;

/// How an estimate is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    /// One seed gives one result.
    pub seed: u64,
    /// How many times the usual work to do. The interval narrows with about its square root.
    pub effort: f64,
}

/// About how many solutions there are. Bounds are rounded outwards to three figures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate, unless the samples cannot be trusted.
    pub solutions: Option<Magnitude>,
    /// The ends of a 95% confidence interval, wherever there is an estimate.
    pub interval: Option<(Magnitude, Magnitude)>,
    /// A lower bound that is certain.
    pub at_least: Magnitude,
    /// A lower bound that is wrong for at most one seed in a thousand, whatever the graph.
    pub likely_at_least: Magnitude,
    /// An upper bound that is certain.
    pub at_most: Magnitude,
}

/// What is known of one factor of the count.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    trusted: Option<Mean>,
    /// The mean of all samples, trusted or not. Its expectation is never above the count.
    pub pooled: Magnitude,
    at_least: Magnitude,
    at_most: Magnitude,
}

impl Factor {
    pub fn exact(count: &BigUint) -> Self {
        let count = Magnitude::from(count);
        Self { trusted: Some(Mean::exact(count)), pooled: count, at_least: count, at_most: count }
    }

    fn times(self, other: Self) -> Self {
        Self {
            trusted: self.trusted.zip(other.trusted).map(|(a, b)| a.times(b)),
            pooled: self.pooled * other.pooled,
            at_least: self.at_least * other.at_least,
            at_most: self.at_most * other.at_most,
        }
    }

    pub fn estimate(self) -> Estimate {
        // By Markov's inequality.
        let likely = self.pooled.times_exp(-1000_f64.ln()).max(self.at_least);
        Estimate {
            solutions: self.trusted.map(|mean| mean.value),
            interval: self.trusted.map(Mean::interval),
            at_least: self.at_least.rounded(f64::floor),
            likely_at_least: likely.rounded(f64::floor),
            at_most: self.at_most.rounded(f64::ceil),
        }
    }
}

pub(super) fn estimate(network: Network, sampling: Sampling, meter: &Meter) -> Outcome<Factor> {
    let scaled = |steps: u64| (steps as f64 * sampling.effort) as u64;
    let mut product = Factor::exact(&BigUint::ONE);
    let mut hard_blocks = Vec::new();
    let mut counting_left = scaled(COUNTING_STEPS);
    let mut visit = |block| {
        let paths = match block {
            Block::Bridge(paths) => paths,
            Block::Wide(block) => {
                let block: Network = contract(block, meter)?;
                let for_size = scaled(10_000 * block.arc_count().min(1000) as u64);
                let counting =
                    Meter::new(meter.limits).allowing(counting_left.saturating_add(for_size));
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
    let mut random = Rng::with_seed(sampling.seed);
    let steps_each = scaled(SAMPLING_STEPS) / hard_blocks.len().max(1) as u64;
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
    let (at_least, at_most) = (bounds::at_least(network, meter)?, bounds::at_most(network, meter)?);
    let mut mean = |network: &Network| sample_populations(network, steps / 2, random, meter);
    let both = mean(network).and_then(|forward| Ok((forward, mean(&network.transposed(meter)?)?)));
    let Some((forward, backward)) = if_affordable(both)? else {
        return Ok(Factor { trusted: None, pooled: at_least, at_least, at_most });
    };
    let trusted = Mean::agreed(forward, backward).filter(|mean| mean.interval().1 >= at_least);
    let pooled = (forward.value + backward.value).times_exp(-2_f64.ln());
    Ok(Factor { trusted, pooled, at_least, at_most })
}

/// Runs over budget if even the smallest populations would.
fn sample_populations(
    network: &Network,
    steps: u64,
    random: &mut Rng,
    meter: &Meter,
) -> Outcome<Mean> {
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
        let percent = || (100 * (meter.spent() - first_step) / steps.max(1)).min(99);
        meter.report(|| format!("sampling from one end: {}%", percent()));
        sampler.sample(population, &mut random, meter)
    };
    Ok(Mean::of(&seeds.into_par_iter().map(sample).collect::<Outcome<Vec<_>>>()?))
}
