//! What lies ahead of a solution that is legal so far, but ends at no goal.

use super::rules::Rules;
use crate::analysis::{NO_WAY, distances_to_goal};
use crate::{Limits, Result, StateGraph};

/// What lies ahead of an unfinished solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// A goal is still in reach.
    Open {
        /// The fewest moves that are left to make.
        moves_left: usize,
        /// The first of them: its name, or else the label of the state that it reaches.
        next_move: String,
    },
    /// No goal is in reach.
    Lost {
        /// The move after which none was, from 1. It is 0 if the puzzle has no solution.
        step: usize,
        /// The label of the state that this move reached.
        state: String,
    },
}

impl Outlook {
    /// `choices` has the position of each move among the [attempts](Rules::attempts) before it.
    pub(super) fn after(
        choices: &[u32],
        rules: &dyn Rules,
        graph: &StateGraph,
        limits: &Limits,
    ) -> Result<Self> {
        let to_goal = distances_to_goal(graph, limits)?;
        let (mut state, mut id, mut pace) = (rules.start(), graph.start(), limits.quiet_pace());
        for step in 0..=choices.len() {
            pace.advance(1)?;
            if to_goal[id.index()] == NO_WAY {
                return Ok(Self::Lost { step, state: graph.label(id) });
            } else if let Some(&choice) = choices.get(step) {
                state = rules.attempts(&state)?.swap_remove(choice as usize).next;
                id = rules.id_after(graph, id, &state);
            }
        }
        let nearest = graph.moves_from(id).min_by_key(|(_, target)| to_goal[target.index()]);
        let (edge, target) = nearest.expect("a goal is in reach, and this is none");
        let name = Some(graph.move_name(edge)).filter(|name| !name.is_empty());
        let next_move = name.map_or_else(|| graph.label(target), String::from);
        Ok(Self::Open { moves_left: to_goal[id.index()] as usize, next_move })
    }
}
