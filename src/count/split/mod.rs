//! Trades time for memory: counts by the frontier in independent parts, and adds them up.
//!
//! A part is named by the outcomes of the first few cuts. One that turns out too large is replaced
//! by its two halves, so a poor forecast costs only time.

mod blueprint;
mod journal;
mod plan;
mod seal;
mod side;
mod task;
mod works;

pub(super) use journal::Journal;
pub(super) use plan::{Depths, Split};
pub use task::part;
pub(super) use works::count;
