//! Searches that extend paths from the start, and merge those that have the same future.
//!
//! They need no narrow boundary, so they suit networks that are small and dense, that have few
//! paths, or in which only the short paths count.

mod agenda;
pub(super) mod flood;
mod open_set;
mod trail;

pub(super) use open_set::count as by_open_set;
pub(super) use trail::Trails;
