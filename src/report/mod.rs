//! Answers as people read them, and solutions as people and programs do.

mod handout;
mod solutions;
mod state_table;
mod steps;
mod table;

use std::borrow::Cow;
use std::fmt::Display;

pub use handout::{AllSolutions, Report};
pub use solutions::{SolutionFormat, SolutionWriter};

use crate::text::grouped;

/// A number and its noun, as in `1 move` and `1,200 moves`.
fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// Text from a file, made safe for one line of a terminal.
fn one_line(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_control) {
        text.replace(char::is_control, " ").into()
    } else {
        text.into()
    }
}
