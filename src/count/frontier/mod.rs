//! Frontier dynamic programming: finishes the vertices one at a time, and keeps only the number of
//! ways to reach each [record](super::record) of the boundary.

mod advance;
mod automorphisms;
mod boundary;
mod candidates;
mod forecast;
mod order;
mod passes;
mod schedule;
mod symmetry;
mod table;

use super::links::Links;
use super::meter::{Meter, Outcome};
use super::network::START;
use super::record::Rule;
use super::tally::Tally;
use advance::Job;
pub(super) use automorphisms::automorphisms;
pub(super) use order::{Beam, Order};
use schedule::Schedule;

/// With fewer predicted records than this, starting threads costs more than it saves.
const WORTH_THREADS: f64 = 100_000.0;

pub(super) fn count(links: &Links, order: &Order, meter: &Meter) -> Outcome<Tally> {
    let schedule = Schedule::new(links, order, meter)?;
    let count = match schedule.layout.words() + usize::from(links.network.has_lengths()) {
        1 => count_in_words::<1>,
        2 => count_in_words::<2>,
        3 => count_in_words::<3>,
        _ => count_in_words::<5>,
    };
    // From inside the pool, one thread goes from pass to pass without being put to sleep.
    match order.records > WORTH_THREADS {
        true => rayon::scope(|_| count(links, &schedule, meter)),
        false => count(links, &schedule, meter),
    }
}

fn count_in_words<const W: usize>(
    links: &Links,
    schedule: &Schedule,
    meter: &Meter,
) -> Outcome<Tally> {
    let network = links.network;
    let longest = match network.has_lengths() {
        true => Some(network.longest(network.distances_to_goal(meter)?[START as usize])),
        false => None,
    };
    let rule = &Rule::<W>::new(schedule.layout);
    let job = Job { network, rule, is_directed: schedule.layout.is_directed, longest, meter };
    let mut solutions = passes::count(job, schedule)?;
    solutions.keep_up_to(longest.unwrap_or(0));
    Ok(solutions)
}
