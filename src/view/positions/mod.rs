//! Where each state of a picture goes.
//!
//! Chance is seeded, and sums are taken in an order that the threads do not change, so the positions
//! are the same on every run.

mod axes;
mod coil;
mod depth;
mod mirror;
mod pivots;
mod placing;
mod rooms;
mod skeleton;
mod stress;
mod structure;
#[cfg(test)]
mod tests;

pub(crate) use placing::{Placement, Positions};
