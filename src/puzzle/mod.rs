//! Puzzle files, and the puzzles that they describe.

mod builtin;
mod excerpts;
mod file;
mod general;
mod lowering;
mod notation;
mod river;
mod rules;
mod table;

pub use builtin::{BUILT_IN, Synopsis, synopses};
pub use file::PuzzleFile;

pub(crate) use river::{River, Share};
pub use rules::Puzzle;
pub(crate) use rules::{Move, Rules};
