//! How many solutions a graph has.
//!
//! A solution leads from the start to a goal, repeats no state, and meets no goal earlier. Counting
//! them is #P-complete, so the time depends on the graph's shape far more than on its size. The
//! graph is cut into pieces, and each goes to the engine that is predicted to be fastest on it.
//!
//! ```
//! use stategraph::{Limits, Puzzle, count};
//!
//! let limits = Limits::default();
//! let graph = Puzzle::builtin("hanoi")?.explore(&limits)?;
//! assert_eq!(count::solutions(&graph, &limits)?, Some(1872_u32.into()));
//! # Ok::<(), stategraph::Error>(())
//! ```

mod choice;
mod contender;
mod cost;
mod crossings;
mod deliberation;
mod estimate;
mod explanation;
mod frontier;
mod gauge;
mod grade;
mod halves;
mod join;
mod links;
mod logbook;
mod method;
mod network;
mod planner;
mod polynomial;
mod promises;
mod questions;
mod race;
mod record;
mod reduce;
mod search;
mod shortlist;
mod split;
#[cfg(test)]
mod tests;
mod threads;
mod trace;
mod traced;

pub(crate) use cost::if_affordable;
pub use estimate::{Estimate, Magnitude, Sampling};
pub use explanation::{Engine, Explanation, Forecast, LevelSize, Piece};
pub use questions::{
    AllSolutions, by_length, estimate, estimate_with, quick, solutions, total, up_to,
};
pub(crate) use questions::{estimated, explained, within};
pub use split::part;
pub(crate) use traced::{Traced, per_move, per_state};
