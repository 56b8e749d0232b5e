//! Counts the blocks that are quick to count, samples the others, and multiplies.

use std::cell::RefCell;

use fastrand::Rng;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::bounds;
use super::magnitude::Magnitude;
use super::population::Sampler;
use super::samples::{Mean, SAMPLES};
use crate::count::choice;
use crate::count::cost::{COUNTING_STEPS, SAMPLING_STEPS, if_affordable};
use crate::count::links::Links;
use crate::count::network::Network;
use crate::count::reduce::{Block, Reducer, contract, for_each_block};
use crate::count::trace::Recorder;
use crate::limits::SECOND;
use crate::{Pacer, Progress, Result};

const PILOT_POPULATION: usize = 2;

/// How an estimate is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    /// One seed gives one result.
    pub seed: u64,
    /// How many times the usual work to do. The interval narrows with about its square root.
    pub effort: f64,
}

impl Sampling {
    /// The efforts that are of any use.
    pub const EFFORTS: std::ops::RangeInclusive<f64> = 0.001..=10_000.0;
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
pub(in crate::count) struct Factor {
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

pub(in crate::count) fn estimate(
    network: Network,
    sampling: Sampling,
    pacer: &Pacer,
) -> Result<Factor> {
    let scaled = |steps: u64| (steps as f64 * sampling.effort) as u64;
    let mut product = Factor::exact(&BigUint::ONE);
    let (mut hard_blocks, grading) = (Vec::new(), network.grading);
    let mut counting_left = scaled(COUNTING_STEPS);
    let mut visit = |block| {
        let mut paths = match block {
            Block::Bridge(paths) => paths,
            Block::Wide(block) => {
                let block: Network = contract(block, Recorder::default(), pacer)?;
                let for_size = scaled(10_000 * block.arc_count().min(1000) as u64);
                let counting = Pacer::new(pacer).allowing(counting_left.saturating_add(for_size));
                pacer.reserve(block.arc_count() * size_of::<u64>())?;
                let log = RefCell::default();
                let reducer = Reducer::new(choice::count, &log, Recorder::default(), &counting);
                let Some(paths) = if_affordable(reducer.count(block.clone()))? else {
                    counting_left /= 2;
                    hard_blocks.push(block);
                    return Ok(());
                };
                counting_left = counting_left.saturating_sub(counting.spent());
                paths
            }
        };
        paths.numbers.retain(|grade| grading.accepts(grade));
        product = product.times(Factor::exact(&paths.numbers.total()));
        Ok(())
    };
    // Blocks share the slack and the sets to meet, so with a filter on those they are not independent.
    match grading.words() {
        0 => for_each_block(network, pacer, visit)?,
        _ => visit(Block::Wide(network))?,
    }
    let mut random = Rng::with_seed(sampling.seed);
    let steps_each = scaled(SAMPLING_STEPS) / hard_blocks.len().max(1) as u64;
    hard_blocks.iter().try_fold(product, |product, block| {
        Ok(product.times(sample(block, steps_each, &mut random, pacer)?))
    })
}

/// Estimates the paths of `network` in about `steps`.
pub(in crate::count) fn sample(
    network: &Network,
    steps: u64,
    random: &mut Rng,
    pacer: &Pacer,
) -> Result<Factor> {
    let (at_least, at_most) = (bounds::at_least(network, pacer)?, bounds::at_most(network, pacer)?);
    let mut mean = |network: &Network| sample_populations(network, steps / 2, random, pacer);
    let both = mean(network).and_then(|forward| Ok((forward, mean(&network.transposed(pacer)?)?)));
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
    pacer: &Pacer,
) -> Result<Mean> {
    let setup = pacer.allowing(SECOND / 2);
    let links = &Links::of(network, &setup)?;
    let sampler = Sampler::new(links, &setup)?;
    // Pilot runs only set the size. Choosing it by the samples themselves would bias them.
    let steps_each = steps / SAMPLES as u64;
    let mut population = PILOT_POPULATION;
    loop {
        let before = pacer.spent();
        let pilot = if population == PILOT_POPULATION { steps_each } else { u64::MAX };
        sampler.sample(population, random, &pacer.allowing(pilot))?;
        let affordable = population * steps_each as usize / (pacer.spent() - before) as usize;
        if affordable <= 8 * population || population > 1 << 16 {
            population = affordable.clamp(PILOT_POPULATION, 8 * population);
            break;
        }
        population *= 4;
    }
    let first_step = pacer.spent();
    let seeds: Vec<_> = (0..SAMPLES).map(|_| random.fork()).collect();
    let sample = |mut random| {
        let share = (pacer.spent() - first_step) as f64 / steps as f64;
        pacer.report_if_due(|| Progress::Pass { task: "sampling from one end", share });
        sampler.sample(population, &mut random, pacer)
    };
    Ok(Mean::of(&seeds.into_par_iter().map(sample).collect::<Result<Vec<_>>>()?))
}
