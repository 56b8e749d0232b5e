//! Counts short paths as walks, by inclusion and exclusion.
//!
//! A walk is a path if none of its vertices comes again. So at each vertex a walk may promise to
//! come back, at the price of its sign, and it counts only if it keeps every promise. A path counts
//! once, and every other walk cancels out. Keeping a promise takes slack, so few are open at a time,
//! and walks merge whatever else they have passed. That suits networks with hubs.

mod atlas;
mod errands;
mod walks;

pub(super) use walks::Promises;
