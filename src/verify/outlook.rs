//! What lies ahead of a solution that is legal so far, but ends at no goal.

use super::referee::Referee;
use super::verdict::{Fault, Outlook};
use crate::analysis::{NO_WAY, distances_to_goal};
use crate::puzzle::Puzzle;
use crate::{Error, Limits, Pacer, Result, StateGraph};

impl Fault {
    /// Finds the [`outlook`](Self::outlook) in the graph of `puzzle`, which must be the one that
    /// the claim was checked against. It is only a hint, so it gives up past five million states.
    pub fn look_ahead(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<()> {
        const MOST_STATES: usize = 5_000_000;
        if let Some(choices) = &self.legal_moves {
            let most = limits.max_states.map_or(MOST_STATES, |most| most.min(MOST_STATES));
            let mut limits = limits.clone().max_states(most);
            limits.folds = false;
            let pacer = &Pacer::new(&limits);
            let (graph, rules) = (puzzle.explore(pacer)?, Referee::of_puzzle(puzzle, pacer)?);
            self.outlook = Some(Outlook::after(choices, &rules, &graph, pacer)?);
        }
        Ok(())
    }
}

impl Outlook {
    /// `choices` has the position of each move among the [attempts](Referee::attempts) before it.
    pub(super) fn after(
        choices: &[u32],
        rules: &Referee,
        graph: &StateGraph,
        pacer: &Pacer,
    ) -> Result<Self> {
        if !graph.is_complete() {
            return Err(Error::input("the graph is partial"));
        }
        let to_goal = distances_to_goal(graph, pacer)?;
        let (mut state, mut id) = (rules.start.clone(), graph.start());
        for step in 0..=choices.len() {
            pacer.poll()?;
            if to_goal[id.index()] == NO_WAY {
                return Ok(Self::Lost { step, state: graph.label(id) });
            } else if let Some(&choice) = choices.get(step) {
                let made =
                    rules.attempts(&state)?.into_iter().nth(choice as usize).map(|it| it.next);
                let found = made.and_then(|next| Some((rules.id_after(graph, id, &next)?, next)));
                (id, state) =
                    found.ok_or_else(|| Error::input("this is another puzzle's solution"))?;
            }
        }
        let nearest = graph.moves_from(id).min_by_key(|(_, target)| to_goal[target.index()]);
        let (edge, target) = nearest.expect("a goal is in reach, and this is none");
        let name = Some(graph.move_name(edge)).filter(|name| !name.is_empty());
        let next_move = name.map_or_else(|| graph.label(target), String::from);
        Ok(Self::Open { moves_left: to_goal[id.index()] as usize, next_move })
    }
}
