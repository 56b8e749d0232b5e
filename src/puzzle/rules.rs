//! The general form, to which every puzzle is lowered.

use std::sync::Arc;

use super::excerpts::Excerpts;
use super::notation::Notation;
use crate::expr::{Fallible, Program, Term};
use crate::graph::{About, Column};

/// A puzzle with its parameters settled, ready to [explore](Self::explore).
///
/// To change a parameter, start from a [`PuzzleFile`](super::PuzzleFile).
#[derive(Clone)]
pub struct Puzzle(pub(crate) Arc<Rules>);

impl Puzzle {
    /// The puzzle's name, description and parameters.
    pub fn about(&self) -> &About {
        &self.0.about
    }

    /// One code for each column.
    pub(crate) fn codes(&self, state: &[i64]) -> Vec<i64> {
        let mut codes = vec![0; self.0.columns.len()];
        self.0.look.read_codes(state, &mut codes);
        codes
    }
}

/// A state is the inputs of `program`.
pub(crate) struct Rules {
    pub about: About,
    pub program: Program,
    pub start: Vec<i64>,
    pub goal: Option<Fallible<Term>>,
    pub forbidden: Prohibitions,
    pub moves: Vec<Move>,
    pub look: Box<dyn Notation>,
    pub columns: Vec<Column>,
    pub source: Excerpts,
}

/// Which states no move may enter.
pub(crate) struct Prohibitions {
    /// A flag: some rule is broken.
    pub any: Fallible<Term>,
    /// Each rule's reason, and a flag that it is broken. The first that holds is the one to name.
    pub rules: Vec<(String, Term)>,
}

/// One move, with its `for` names filled in. Every term is over the state before the move.
pub(crate) struct Move {
    /// Flags that must all hold.
    pub when: Fallible<Vec<Term>>,
    /// The inputs that may change, each with its new value.
    pub writes: Fallible<Vec<(usize, Term)>>,
    /// Its faults count only if the move is made.
    pub caption: Fallible<Caption>,
}

/// A move's name and cost.
#[derive(Clone)]
pub(crate) struct Caption {
    /// The name, less the numbers that depend on the state.
    pub text: String,
    /// Each of those numbers, with its position in `text`.
    pub blanks: Vec<(usize, Term)>,
    pub short: Option<String>,
    pub cost: Term,
}

impl Caption {
    pub(super) fn new(text: String) -> Self {
        Self { text, blanks: Vec::new(), short: None, cost: Term::Known(1) }
    }

    /// The name, given the value of each blank.
    pub fn name(&self, values: impl IntoIterator<Item = impl ToString>) -> String {
        let (mut name, mut copied) = (String::new(), 0);
        for (&(position, _), value) in self.blanks.iter().zip(values) {
            name += &self.text[copied..position];
            name += &value.to_string();
            copied = position;
        }
        name + &self.text[copied..]
    }
}
