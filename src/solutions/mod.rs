//! The set of a graph's solutions: filter it, then count, list, rank or sample it.
//!
//! ```
//! use stategraph::solutions::{Filter, Measure, Solutions};
//! use stategraph::{Limits, Puzzle};
//!
//! let limits = Limits::default();
//! let graph = Puzzle::builtin("hanoi")?.explore(&limits)?;
//! let filter = Filter { via: vec![graph.states_matching("peg[2] == 1", &limits)?], ..Filter::default() };
//! let solutions = Solutions::new(&graph, &filter, &limits)?;
//! assert_eq!(solutions.count(&limits)?, 1728_u32.into());
//! let best = solutions.best(Measure::Length, &limits)?.next().unwrap()?;
//! assert_eq!(best.moves.len(), 11);
//! # Ok::<(), stategraph::Error>(())
//! ```

mod ranked;
mod set;
mod stream;
#[cfg(test)]
mod tests;
mod unfold;

pub use set::Solutions;
pub use stream::Stream;
pub use unfold::unfolded;

pub use crate::analysis::{Filter, Measure, Solution, StateSet};
