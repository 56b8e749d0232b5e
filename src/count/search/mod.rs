//! Searches that extend paths from the start, and merge those that have the same future.
//!
//! They need no narrow boundary, so they suit networks that are small and dense, that have few
//! paths, or in which only the short paths count.

mod agenda;
pub(super) mod flood;
mod open_set;
mod outgrowing;
mod rewind;
mod sweep;
mod trail;

pub(super) use open_set::OpenSets;
pub(super) use outgrowing::check_growth;
pub(super) use rewind::rewind;
pub(super) use sweep::{PathSearch, Position};
pub(super) use trail::Trails;
