//! State graphs of puzzles: enumerate, solve, count and export.

mod error;
mod limits;
mod machine;
mod text;

pub mod graph;

mod expr;
pub mod puzzle;

pub mod explore;
pub mod import;

pub mod analysis;
pub mod count;
pub mod export;
pub mod report;
pub mod verify;

pub use error::{Error, Result};
pub use graph::StateGraph;
pub use limits::Limits;
pub use num_bigint::BigUint;
pub use petgraph;
pub use puzzle::{Puzzle, PuzzleFile};
