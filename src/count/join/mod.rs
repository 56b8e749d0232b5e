//! Counts by joining tables over a tree decomposition.
//!
//! This suits networks that branch, as the towers of Hanoi do: every single order of them has a
//! wide boundary, but they come apart at a few vertices again and again.

mod decomposition;
mod joiner;
mod meeting;
mod rewind;

pub(super) use decomposition::Decomposition;
pub(super) use joiner::count;
pub(super) use meeting::{MOST_MEETING, meet};
pub(super) use rewind::rewind;
