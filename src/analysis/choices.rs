//! The moves that a listing of solutions chooses among.

use std::ops::Range;

use petgraph::graph::{Edge, EdgeIndex, NodeIndex};

use super::cheapest::{common_cost, least_costs, why_no_cheapest};
use super::distances::distances_along;
use super::{NO_WAY, Wanted, distances_to_goal};
use crate::graph::MoveId;
use crate::{Error, Limits, Result, StateGraph};

/// For each state the moves that a wanted solution might make, nearest to a goal first.
pub(super) struct Choices {
    firsts: Vec<u32>,
    pub moves: Vec<(EdgeIndex, NodeIndex)>,
}

impl Choices {
    pub fn new(graph: &StateGraph, wanted: Wanted, limits: &Limits) -> Result<Self> {
        if wanted == Wanted::Cheapest
            && let Some(why) = why_no_cheapest(graph)
        {
            return Err(Error::Input(format!("no solution can be called cheapest: {why}")));
        }
        if wanted == Wanted::Cheapest && common_cost(graph).is_none_or(|cost| cost == 0) {
            let costs = least_costs(graph, limits)?;
            let usable = &costs.wastes_nothing;
            let to_goal = distances_along(graph, &costs.goals, usable, limits)?;
            return Self::among(graph, &to_goal, usable, limits);
        }
        let to_goal = distances_to_goal(graph, limits)?;
        let usable = |edge: &Edge<MoveId>| {
            wanted == Wanted::All || to_goal[edge.target().index()] < to_goal[edge.source().index()]
        };
        Self::among(graph, &to_goal, usable, limits)
    }

    fn among(
        graph: &StateGraph,
        to_goal: &[u32],
        usable: impl Fn(&Edge<MoveId>) -> bool,
        limits: &Limits,
    ) -> Result<Self> {
        limits.check_memory((graph.state_count() + 2 * graph.move_count()) * size_of::<u32>())?;
        let edges = graph.petgraph().raw_edges();
        let mut firsts = Vec::with_capacity(graph.state_count() + 1);
        let mut moves = Vec::with_capacity(graph.move_count());
        let mut pace = limits.pace("ordering moves", graph.state_count());
        for state in graph.petgraph().node_indices() {
            pace.advance(1)?;
            let first = moves.len();
            firsts.push(first as u32);
            if to_goal[state.index()] != NO_WAY {
                moves.extend(graph.moves_from(state).filter(|(edge, target)| {
                    to_goal[target.index()] != NO_WAY && usable(&edges[edge.index()])
                }));
                moves[first..].sort_by_key(|(_, target)| to_goal[target.index()]);
            }
        }
        firsts.push(moves.len() as u32);
        Ok(Self { firsts, moves })
    }

    #[inline]
    pub fn of(&self, state: NodeIndex) -> Range<u32> {
        self.firsts[state.index()]..self.firsts[state.index() + 1]
    }
}
