//! An estimate of the number of solutions, from a seeded and fixed amount of work.
//!
//! Blocks that are quick to count are counted. Each of the others is sampled many times over, from
//! both ends, and the spread of those samples gives the interval.

mod blocks;
mod bounds;
mod magnitude;
mod population;
mod samples;

pub(super) use blocks::estimate;
#[cfg(test)]
pub(super) use blocks::sample;
pub use blocks::{Estimate, Sampling};
pub use magnitude::Magnitude;
