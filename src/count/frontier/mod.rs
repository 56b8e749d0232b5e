//! Frontier dynamic programming: finishes the vertices one at a time, and keeps only the number of
//! ways to reach each [record](super::record) of the boundary. This is Knuth's Simpath, or
//! frontier-based search, with counts in place of a decision diagram.

mod advance;
mod automorphisms;
mod boundary;
mod candidates;
mod cut;
mod cutting;
mod detours;
mod expedition;
mod growth;
mod itinerary;
mod lanes;
mod leftovers;
mod likeness;
mod marks;
mod order;
mod parts;
mod passes;
mod probe;
mod profile;
mod rewind;
mod rows;
mod schedule;
mod seating;
mod span;
mod stage;
mod symmetry;
mod table;
mod tangles;
mod tours;
mod twins;
mod worksheet;

pub(super) use automorphisms::{Automorphism, automorphisms};
pub(super) use cut::Cut;
pub(super) use cutting::Prospect;
pub(super) use expedition::Expedition;
pub(super) use itinerary::{Itinerary, Overseer};
pub(super) use order::{Beam, Order, OrderStyle};
pub(super) use rewind::rewind;
