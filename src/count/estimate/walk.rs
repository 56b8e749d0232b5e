//! Single random walks, for networks too large to carry a population through.
//!
//! Each walk is weighted by one over its chance, so their mean is unbiased. But nearly all the
//! expectation lies in long walks that are never seen, and the mean is almost always far too low.

use fastrand::Rng;

use super::Magnitude;
use crate::count::meter::{Meter, Outcome};
use crate::count::network::{GOAL, NONE, Network, START};

/// How much likelier a step towards the goal is than another, so that walks arrive.
const PULL: f64 = 4.0;
const WALKS: u32 = 10_000;

pub(super) fn mean_of_walks(
    network: &Network,
    random: &mut Rng,
    meter: &Meter,
) -> Outcome<Magnitude> {
    let to_goal = network.distances_to_goal(meter)?;
    let longest = network.longest(to_goal[START as usize]);
    let walks = (WALKS / (1 + to_goal[START as usize].min(WALKS) / 1000)).max(1);
    meter.reserve(network.vertex_count() * size_of::<u32>())?;
    let mut last_walks = vec![NONE; network.vertex_count()];
    let mut sum = Magnitude::ZERO;
    let mut choices = Vec::new();
    for walk in 0..walks {
        let (mut at, mut length, mut weight) = (START, 0, Magnitude::ONE);
        while at != GOAL && weight > Magnitude::ZERO {
            last_walks[at as usize] = walk;
            choices.clear();
            let mut odds = 0.0;
            for arc in
                network.arcs_from(at).iter().filter(|arc| last_walks[arc.to as usize] != walk)
            {
                let left = to_goal[arc.to as usize];
                let share = if left < to_goal[at as usize] { PULL } else { 1.0 };
                for (more, ways) in network.weight(arc.weight).terms() {
                    if left.saturating_add(length + more) <= longest {
                        odds += share;
                        choices.push((odds, share, arc.to, *more, ways));
                    }
                }
            }
            meter.spend(100)?;
            let draw = random.f64() * odds;
            match choices.iter().find(|choice| draw < choice.0) {
                Some(&(_, share, to, more, ways)) => {
                    weight = (weight * ways.into()).times_exp((odds / share).ln());
                    (at, length) = (to, length + more);
                }
                None => weight = Magnitude::ZERO,
            }
        }
        sum = sum + weight;
    }
    Ok(sum.times_exp(-f64::from(walks).ln()))
}
