//! Going back over a count, to learn which moves its solutions make.
//!
//! A count is a sum of products. Sent back from the total, a number splits by the product rule and
//! reaches each move as the number of solutions that make it: this is differentiation in reverse.
//! A solution's rank splits by subtraction and division, and reaches just the moves that it makes.

mod checkpoints;
mod draws;
mod flow;
mod shares;
mod tape;

pub(super) use checkpoints::Checkpoints;
pub(super) use draws::Draws;
pub(super) use flow::{Detail, Flow, Flows, Traffic, Usage};
pub(super) use shares::Shares;
pub(super) use tape::{Leaf, Origin, Paths, Recorder, Tape};
