//! Enumerates the states of a puzzle into a graph.
//!
//! States are packed into bits and taken from the breadth-first queue a batch at a time. The rules
//! run over a whole batch by columns, the successors are looked up in an index, and the moves go
//! into the petgraph graph. With several threads the three stages overlap.

mod candidates;
mod captions;
mod columns;
mod expand;
mod guards;
mod index;
mod packing;
mod plan;
mod search;
mod states;
mod stepper;

pub(crate) use stepper::{Attempt, Stepper};

use crate::puzzle::Puzzle;
use crate::{Limits, Result, StateGraph};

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
        let plan = plan::Plan::new(&self.0);
        let (builder, rows) = search::search(self, &plan, limits)?;
        let goals = plan.goals(self, &rows, limits)?;
        let states = states::PuzzleStates { puzzle: self.clone(), layout: plan.layout, rows };
        Ok(builder.finish(goals, Box::new(states), self.about().clone()))
    }
}
