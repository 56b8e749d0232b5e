//! Each thing that the command does, as one call: options in, a serialisable result out.
//!
//! A job opens its outputs before it does any work, and replaces a file whole or not at all.

mod analyze;
mod combinations;
mod count;
mod draw;
mod export;
mod solve;
mod source;
mod sweep;
mod sweep_row;
mod verify;

pub use analyze::{AnalyzeOptions, Analyzed, Counting, FILES, HardestStart, analyze, explore};
pub use combinations::{Combinations, Settled, Values};
pub use count::{Answer, CountOptions, Counted, Through, count, count_through};
pub use draw::{Drawn, Medium, Painter, draw};
pub use export::export;
pub use solve::{Pick, Picking, SolveOptions, Solved, solve};
pub use source::{Named, Source, puzzle_file};
pub use sweep::{STACK_BYTES, Swept, sweep};
pub use sweep_row::SweepRow;
pub use verify::{verify, verify_claim};

pub use crate::files::leftovers::abandon_all;
pub use crate::files::output::Output;
