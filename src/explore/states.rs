//! The packed states of an explored puzzle, as a graph shows them.

use std::sync::Arc;

use petgraph::graph::NodeIndex;

use super::expand::Expander;
use super::plan::Plan;
use super::portrayal::Portrayal;
use super::{Attempt, Stepper};
use crate::graph::{Column, Forbidden, Labeller, Scene, States};
use crate::puzzle::{Change, River};
use crate::{Pacer, Result};

pub(super) struct PuzzleStates {
    pub portrayal: Portrayal,
    pub rows: Arc<Vec<u64>>,
}

impl PuzzleStates {
    #[inline]
    fn row(&self, state: NodeIndex) -> &[u64] {
        let words = self.portrayal.packing.words;
        &self.rows[state.index() * words..][..words]
    }
}

impl States for PuzzleStates {
    fn write_label(&self, state: NodeIndex, label: &mut String) {
        self.portrayal.write_label(self.row(state), 0, &mut Default::default(), label);
    }

    fn labeller(&self) -> Labeller<'_> {
        let mut block = Default::default();
        Box::new(move |state, label| {
            self.portrayal.write_label(&self.rows, state.index(), &mut block, label)
        })
    }

    fn columns(&self) -> &[Column] {
        &self.portrayal.puzzle.0.columns
    }

    fn read_codes(&self, state: NodeIndex, codes: &mut [i64]) {
        let look = &self.portrayal.puzzle.0.look;
        self.portrayal.with_numbers(self.row(state), |numbers| look.read_codes(numbers, codes));
    }

    fn scene(&self, state: NodeIndex) -> Scene {
        self.portrayal.scene(self.row(state))
    }

    fn symbols(&self) -> Vec<(String, String)> {
        self.portrayal.puzzle.0.look.river().map_or(Vec::new(), River::symbols)
    }

    fn satisfying(&self, condition: &str, pacer: &Pacer) -> Option<Result<Vec<NodeIndex>>> {
        let puzzle = (self.portrayal.puzzle.0.rebuilt)(Change::Goal(condition), pacer);
        Some(puzzle.and_then(|puzzle| {
            let mut plan = Plan::new(&puzzle.0, pacer)?;
            plan.goal_noun = "the condition";
            Expander::new(&plan).all_goals(
                &plan,
                0..self.rows.len() / plan.packing.words,
                &self.rows,
                pacer,
            )
        }))
    }

    fn forbidden_beside(&self, states: &[NodeIndex], pacer: &Pacer) -> Result<Vec<Vec<Forbidden>>> {
        let (portrayal, mut stepper) =
            (&self.portrayal, Stepper::new(&self.portrayal.puzzle, pacer)?);
        let forbidden = |Attempt { name, short_name, next, broken_rule, .. }| {
            let (rule, short_move_name, row) =
                (broken_rule?, short_name.unwrap_or(name), portrayal.packing.pack(&next));
            Some(Forbidden {
                rule,
                label: portrayal.label(&row),
                scene: portrayal.scene(&row),
                short_move_name,
            })
        };
        let beside = |&state| {
            pacer.poll()?;
            let attempts =
                portrayal.with_numbers(self.row(state), |numbers| stepper.attempts(numbers))?;
            Ok(attempts.into_iter().filter_map(forbidden).collect())
        };
        states.iter().map(beside).collect()
    }
}
