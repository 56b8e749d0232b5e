//! The packed states of an explored puzzle, as a graph shows them.

use petgraph::graph::NodeIndex;

use super::packing::Packing;
use super::{Attempt, Stepper};
use crate::graph::{Column, Forbidden, Scene, States};
use crate::puzzle::{Puzzle, River};
use crate::{Pacer, Result};

pub(super) struct PuzzleStates {
    pub puzzle: Puzzle,
    pub packing: Packing,
    pub rows: Vec<u64>,
}

impl PuzzleStates {
    /// Lends out the numbers of a state. Exports do this for every row, so it seldom allocates.
    #[inline]
    fn with_numbers<T>(&self, state: NodeIndex, read: impl FnOnce(&[i64]) -> T) -> T {
        const ON_THE_STACK: usize = 32;
        let (words, count) = (self.packing.words, self.packing.fields.len());
        let unpacked = self.packing.unpack(&self.rows[state.index() * words..][..words]);
        if count > ON_THE_STACK {
            return read(&unpacked.collect::<Vec<_>>());
        }
        let mut numbers = [0; ON_THE_STACK];
        numbers.iter_mut().zip(unpacked).for_each(|(slot, number)| *slot = number);
        read(&numbers[..count])
    }
}

impl States for PuzzleStates {
    fn write_label(&self, state: NodeIndex, label: &mut String) {
        self.with_numbers(state, |numbers| self.puzzle.0.look.write_label(numbers, label));
    }

    fn columns(&self) -> &[Column] {
        &self.puzzle.0.columns
    }

    fn read_codes(&self, state: NodeIndex, codes: &mut [i64]) {
        self.with_numbers(state, |numbers| self.puzzle.0.look.read_codes(numbers, codes));
    }

    fn scene(&self, state: NodeIndex) -> Scene {
        self.with_numbers(state, |numbers| self.puzzle.0.look.scene(numbers))
    }

    fn symbols(&self) -> Vec<(String, String)> {
        self.puzzle.0.look.river().map_or(Vec::new(), River::symbols)
    }

    fn forbidden_beside(&self, states: &[NodeIndex], pacer: &Pacer) -> Result<Vec<Vec<Forbidden>>> {
        let (look, mut stepper) = (&self.puzzle.0.look, Stepper::new(&self.puzzle, pacer)?);
        let forbidden = |Attempt { name, short_name, next, broken_rule, .. }| {
            let (rule, short_move_name) = (broken_rule?, short_name.unwrap_or(name));
            Some(Forbidden {
                rule,
                label: look.label(&next),
                scene: look.scene(&next),
                short_move_name,
            })
        };
        let beside = |&state| {
            pacer.poll()?;
            let attempts = self.with_numbers(state, |numbers| stepper.attempts(numbers))?;
            Ok(attempts.into_iter().filter_map(forbidden).collect())
        };
        states.iter().map(beside).collect()
    }
}
