//! Answers as people read them, and solutions as people and programs do.

mod explanation;
mod handout;
mod solutions;
mod state_table;
mod steps;
mod storyboard;
mod table;

pub use handout::Report;
pub use solutions::{SolutionFormat, SolutionWriter};
