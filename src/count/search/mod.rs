//! Searches that extend paths from the start, and merge those that have the same future.
//!
//! They need no narrow boundary, so they suit networks that are small and dense, that have few
//! paths, or in which only the short paths count.

mod agenda;
pub(super) mod flood;
mod open_set;
mod trail;

use super::links::Links;
use super::meter::{Meter, Outcome};
use super::tally::{ANY_LENGTH, Tally};

pub(super) use open_set::count as by_open_set;
pub(super) use trail::Trails;

/// Counts with whichever search remembers less about each path.
pub(super) fn count(links: &Links, meter: &Meter) -> Outcome<Tally> {
    if is_near_shortest(links) {
        Trails::new(links, meter)?.count(meter)
    } else {
        by_open_set(links, meter)
    }
}

/// Whether only paths count that are too short to wander over much of the network.
pub(super) fn is_near_shortest(links: &Links) -> bool {
    let slack = links.network.slack;
    slack != ANY_LENGTH && (slack as usize) < links.vertex_count() / 3
}

/// At most how many steps a search by open sets takes.
pub(super) fn most_steps(links: &Links) -> f64 {
    let network = links.network;
    let keys = 2.0_f64.powi(network.vertex_count().min(1000) as i32 - 4);
    keys * network.arc_count() as f64 * 100.0
}
