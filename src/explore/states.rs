//! The packed states of an explored puzzle, as a graph shows them.

use petgraph::graph::NodeIndex;
use smallvec::SmallVec;

use super::packing::Layout;
use super::{Attempt, Stepper};
use crate::Result;
use crate::graph::{Column, Forbidden, Scene, States};
use crate::puzzle::{Puzzle, River};

pub(super) struct PuzzleStates {
    pub puzzle: Puzzle,
    pub layout: Layout,
    pub rows: Vec<u64>,
}

impl PuzzleStates {
    #[inline]
    fn unpack(&self, state: NodeIndex) -> SmallVec<[i64; 32]> {
        let words = self.layout.words;
        self.layout.unpack(&self.rows[state.index() * words..][..words]).collect()
    }
}

impl States for PuzzleStates {
    fn write_label(&self, state: NodeIndex, label: &mut String) {
        self.puzzle.look().write_label(&self.unpack(state), label);
    }

    fn columns(&self) -> &[Column] {
        self.puzzle.look().columns()
    }

    fn read_codes(&self, state: NodeIndex, codes: &mut [i64]) {
        self.puzzle.look().read_codes(&self.unpack(state), codes);
    }

    fn scene(&self, state: NodeIndex) -> Scene {
        self.puzzle.look().scene(&self.unpack(state))
    }

    fn symbols(&self) -> Vec<(String, String)> {
        self.puzzle.river().map_or(Vec::new(), River::symbols)
    }

    fn forbidden_beside(&self, states: &[NodeIndex]) -> Result<Vec<Vec<Forbidden>>> {
        let (look, mut stepper) = (self.puzzle.look(), Stepper::new(&self.puzzle));
        let forbidden = |Attempt { short_name, next, broken_rule, .. }| {
            Some(Forbidden {
                rule: broken_rule?,
                label: look.label(&next),
                scene: look.scene(&next),
                short_move_name: short_name,
            })
        };
        let beside = |&state| {
            Ok(stepper.attempts(&self.unpack(state))?.into_iter().filter_map(forbidden).collect())
        };
        states.iter().map(beside).collect()
    }
}
