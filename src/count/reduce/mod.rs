//! Cuts a count into pieces, and hands those that will not cut further to an engine.
//!
//! Paths multiply along the chain of blocks between start and goal, and within a block they cross
//! each strongly connected part once. What is left loses the arcs that lead back to a dominator,
//! and has its chains contracted.

mod chain;
mod contract;
mod dominators;
mod reducer;
mod strong;

pub(super) use chain::{Block, for_each_block};
pub(super) use contract::contract;
pub(super) use reducer::{Counter, Log, Reducer};
