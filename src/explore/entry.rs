//! Exploring a puzzle, whole or folded.

use std::time::Duration;

use super::fold::explore_folded;
use super::pipeline::explore_with;
use super::plan::Plan;
use crate::puzzle::{Change, Puzzle};
use crate::{Error, Limits, Pacer, Result, StateGraph};

impl Puzzle {
    /// Builds the graph of every state that legal moves reach from the start.
    ///
    /// Time and memory grow in step with the graph: about 20 bytes a move and 40 a state.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if a rule fails in some state, as by dividing by
    /// zero, and [`Error::Limit`](crate::Error::Limit) if the graph passes one of `limits`.
    pub fn explore(&self, limits: &Limits) -> Result<StateGraph> {
        let pacer = &Pacer::new(limits);
        if limits.folds {
            return explore_folded(self, pacer);
        }
        let mut explored = explore_with(self, &Plan::new(&self.0, pacer)?, None, pacer);
        if let Err(Error::Limit(stopped)) = &mut explored {
            stopped.could_fold = self.0.has_symmetries && self.may_have_a_use_for_symmetries();
        }
        explored.map(|(graph, ..)| graph)
    }

    /// With some parameters they may change nothing. The job is over, so this takes only a moment.
    fn may_have_a_use_for_symmetries(&self) -> bool {
        let read = (self.0.rebuilt)(
            Change::ReadSymmetries,
            &Limits::default().timeout(Duration::from_millis(50)),
        );
        read.map_or(true, |puzzle| puzzle.0.symmetries.iter().any(|it| !it.writes.value.is_empty()))
    }
}
