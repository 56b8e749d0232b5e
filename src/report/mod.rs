//! Answers as people read them, and solutions as people and programs do.

mod handout;
mod solutions;
mod state_table;
mod steps;
mod table;

use std::borrow::Cow;

pub use handout::{AllSolutions, Report};
pub use solutions::{SolutionFormat, SolutionWriter};

/// Text from a file, made safe for one line of a terminal.
fn one_line(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_control) {
        text.replace(char::is_control, " ").into()
    } else {
        text.into()
    }
}
