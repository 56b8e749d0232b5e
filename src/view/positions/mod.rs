//! Where each state of a picture goes.
//!
//! Only sums, products, quotients and square roots are taken, in an order that the threads do not
//! change, so the positions are the same on every run.

mod axes;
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
