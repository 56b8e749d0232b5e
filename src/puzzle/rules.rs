//! The general form, to which every puzzle is lowered.

use std::sync::Arc;

use super::excerpts::Excerpts;
use super::moves::{Move, Prohibitions, Symmetry};
use super::notation::Notation;
use super::show::Show;
use crate::expr::{Fallible, Program, Term};
use crate::graph::{About, Column};
use crate::{Limits, Result};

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
    /// The writes that put the items that are alike in order, which follow every move.
    pub sorting: Vec<(usize, Term)>,
    pub look: Box<dyn Notation>,
    pub show: Fallible<Show>,
    pub columns: Vec<Column>,
    pub source: Excerpts,
    pub has_symmetries: bool,
    /// Empty until they are [read](Change::ReadSymmetries).
    pub symmetries: Vec<Symmetry>,
    pub rebuilt: Rebuild,
}

pub(crate) enum Change<'a> {
    Goal(&'a str),
    ReadSymmetries,
}

/// Compiles a puzzle again with a change that leaves its states as they are.
pub(super) type Rebuild = Box<dyn Fn(Change, &Limits) -> Result<Puzzle> + Send + Sync>;
