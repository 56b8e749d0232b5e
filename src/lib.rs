//! Enumerates every reachable state of a puzzle into a [petgraph] graph, solves it, counts all its
//! solutions exactly, and writes it out for other tools.
//!
//! ```
//! use stategraph::analysis::Analysis;
//! use stategraph::{Limits, Puzzle, count, export};
//!
//! let limits = Limits::default();
//! let graph = Puzzle::builtin("monks-and-monsters")?.explore(&limits)?;
//! assert_eq!(graph.petgraph().node_count(), 16);
//!
//! let analysis = Analysis::new(&graph, &limits)?;
//! assert_eq!(analysis.summary().shortest_length, Some(11));
//! assert_eq!(count::solutions(&graph, &limits)?, Some(4_u32.into()));
//!
//! let mut dot = Vec::new();
//! export::dot(&analysis, &export::DotOptions::default(), &mut dot, &limits)?;
//! # Ok::<(), stategraph::Error>(())
//! ```
//!
//! A [`StateGraph`] comes from any of these, and everything after that is the same code:
//!
//! | From | Start with |
//! |---|---|
//! | A puzzle file, or a built-in puzzle | [`Puzzle`], or [`PuzzleFile`] to set parameters |
//! | Your own state type and a successor closure | [`import::Model`] |
//! | A petgraph graph | [`StateGraph::from_petgraph`] |
//! | An edge list, node-link JSON or GraphML | [`import::GraphFile`] |
//!
//! The default feature `cli` builds the command. Turn it off to compile only the library.

mod machine;
mod message;
mod progress;
mod text;

mod error;
mod limits;

pub mod graph;

mod files;

mod expr;
pub mod puzzle;

mod explore;
pub mod import;

pub mod analysis;
pub mod count;
pub mod solutions;
mod view;

pub mod export;
pub mod report;
pub mod verify;

pub mod jobs;

#[cfg(test)]
mod testing;

pub(crate) use error::Context;
pub use error::{BadInput, Error, Limit, Result, Stopped};
pub use graph::StateGraph;
pub use limits::Limits;
pub(crate) use limits::Pacer;
pub use message::{Mention, Message};
pub use num_bigint::BigUint;
pub use petgraph;
pub use progress::{Headway, Progress};
pub use puzzle::{Puzzle, PuzzleFile};
