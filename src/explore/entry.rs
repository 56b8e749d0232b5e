//! Exploring a puzzle, whole or folded.

use super::fold::explore_folded;
use super::pipeline::explore_with;
use super::plan::Plan;
use crate::puzzle::Puzzle;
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
            stopped.could_fold = self.0.has_symmetries;
        }
        explored.map(|(graph, ..)| graph)
    }
}
