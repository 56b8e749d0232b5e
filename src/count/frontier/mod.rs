//! Frontier dynamic programming: finishes the vertices one at a time, and keeps only the number of
//! ways to reach each [record](super::record) of the boundary. This is Knuth's Simpath, or
//! frontier-based search, with counts in place of a decision diagram.

mod advance;
mod automorphisms;
mod boundary;
mod candidates;
mod growth;
mod itinerary;
mod lanes;
mod order;
mod parts;
mod passes;
mod rewind;
mod schedule;
mod symmetry;
mod table;
mod worksheet;

pub(super) use automorphisms::automorphisms;
pub(super) use itinerary::{Itinerary, count};
pub(super) use order::{Beam, Order};
pub(super) use rewind::rewind;
