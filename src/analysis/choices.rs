//! The moves that a listing of solutions chooses among.

use petgraph::graph::{Edge, EdgeIndex, NodeIndex};

use super::cheapest::{common_cost, least_costs, why_no_cheapest};
use super::distances::{NO_WAY, distances_along, distances_to_goal};
use crate::graph::{Lists, MoveId};
use crate::{Error, Pacer, Result, StateGraph};

/// Which solutions to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Every solution.
    All,
    /// Those with the fewest moves.
    Shortest,
    /// Those of least total cost.
    Cheapest,
}

/// For each state the moves that a wanted solution might make, nearest to a goal first.
pub(super) type Choices = Lists<(EdgeIndex, NodeIndex)>;

pub(super) fn choices(graph: &StateGraph, wanted: Wanted, pacer: &Pacer) -> Result<Choices> {
    if wanted == Wanted::Cheapest
        && let Some(why) = why_no_cheapest(graph, "no solution can be called cheapest: ")
    {
        return Err(Error::input(why));
    }
    if wanted == Wanted::Cheapest && common_cost(graph).is_none_or(|cost| cost == 0) {
        let costs = least_costs(graph, pacer)?;
        let to_goal = distances_along(graph, &costs.goals, &costs.wastes_nothing, pacer)?;
        return among(graph, &to_goal, &costs.wastes_nothing, pacer);
    }
    let to_goal = distances_to_goal(graph, pacer)?;
    let usable = |edge: &Edge<MoveId>| {
        wanted == Wanted::All || to_goal[edge.target().index()] < to_goal[edge.source().index()]
    };
    among(graph, &to_goal, usable, pacer)
}

fn among(
    graph: &StateGraph,
    to_goal: &[u32],
    usable: impl Fn(&Edge<MoveId>) -> bool,
    pacer: &Pacer,
) -> Result<Choices> {
    let edges = graph.petgraph().raw_edges();
    let mut choices = Choices::with_room(graph.state_count(), graph.move_count(), pacer)?;
    let pacer = &pacer.pass("ordering moves", graph.state_count());
    for state in graph.petgraph().node_indices() {
        pacer.tick(1)?;
        let first = choices.next_start();
        let moves = graph.moves_from(state).filter(|(edge, target)| {
            to_goal[state.index()] != NO_WAY
                && to_goal[target.index()] != NO_WAY
                && usable(&edges[edge.index()])
        });
        choices.end_list(moves);
        choices.items[first..].sort_by_key(|(_, target)| to_goal[target.index()]);
    }
    Ok(choices)
}
