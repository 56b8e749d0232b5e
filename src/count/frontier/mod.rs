//! Frontier dynamic programming: finishes the vertices one at a time, and keeps only the number of
//! ways to reach each [record](super::record) of the boundary. This is Knuth's Simpath, or
//! frontier-based search, with counts in place of a decision diagram.

mod advance;
mod automorphisms;
mod boundary;
mod candidates;
mod growth;
mod order;
mod passes;
mod schedule;
mod symmetry;
mod table;

pub(super) use automorphisms::automorphisms;
pub(super) use order::{Beam, Order};
pub(super) use passes::count;
