//! Puzzle files, and the puzzles that they describe.

mod builtin;
mod excerpts;
mod file;
mod general;
mod lowering;
mod moves;
mod notation;
mod params;
mod phrase;
mod river;
mod rules;
mod show;
mod state;
mod table;
mod variable;

pub use builtin::{BUILT_IN, Synopsis, synopses};
pub use file::PuzzleFile;
pub(crate) use moves::{Move, Symmetry};
pub(crate) use river::{River, Share};
pub use rules::Puzzle;
pub(crate) use rules::{Change, Rules};
