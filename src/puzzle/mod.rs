//! Puzzle files, and the puzzles that they describe.

mod builtin;
mod file;
mod general;
mod look;
mod lowering;
mod river;
mod source;
mod table;

use std::path::Path;
use std::sync::Arc;

pub use builtin::BUILT_IN;
pub use file::PuzzleFile;
pub(crate) use look::Look;
pub(crate) use river::{River, Share};

use crate::expr::{Checked, Mistake, Program, Term};
use crate::graph::About;
use crate::{Error, Result};

/// A puzzle with its parameters settled, ready to [explore](Self::explore).
///
/// To change a parameter, start from a [`PuzzleFile`].
#[derive(Clone)]
pub struct Puzzle(pub(crate) Arc<Rules>);

impl Puzzle {
    /// The puzzle of this name in [`BUILT_IN`].
    pub fn builtin(name: &str) -> Result<Self> {
        PuzzleFile::builtin(name)?.build()
    }

    /// Reads a puzzle file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        PuzzleFile::open(path)?.build()
    }

    /// The puzzle's name, description and parameters.
    pub fn about(&self) -> &About {
        &self.0.about
    }

    pub(crate) fn look(&self) -> &Look {
        &self.0.look
    }

    pub(crate) fn river(&self) -> Option<&River> {
        self.0.look.river()
    }
}

/// The general form, to which every puzzle is lowered. A state is the inputs of `program`.
pub(crate) struct Rules {
    pub about: About,
    pub program: Program,
    pub start: Vec<i64>,
    pub goal: Option<Checked<Term>>,
    pub forbidden: Forbidden,
    pub moves: Vec<Move>,
    pub look: Look,
    source: source::Source,
}

impl Rules {
    /// An error with an excerpt of the file.
    pub fn error(&self, mistake: &Mistake) -> Error {
        self.source.error(mistake)
    }
}

/// Which states no move may enter.
pub(crate) struct Forbidden {
    /// A flag: some rule is broken.
    pub any: Checked<Term>,
    /// Each rule's reason, and a flag that it is broken. The first that holds is the one to name.
    pub rules: Vec<(String, Term)>,
}

/// One move, with its `for` names filled in. Every term is over the state before the move.
pub(crate) struct Move {
    /// Flags that must all hold.
    pub when: Checked<Vec<Term>>,
    /// The inputs that may change, each with its new value.
    pub writes: Checked<Vec<(usize, Term)>>,
    /// Its faults count only if the move is made.
    pub caption: Checked<Caption>,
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
    fn new(text: String) -> Self {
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
