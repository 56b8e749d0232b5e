//! The states that every solution passes.
//!
//! They all lie on any one solution. A state of that one is passed by all, unless some way round
//! leaves the solution before it and comes back after it.

use fixedbitset::FixedBitSet;
use petgraph::graph::NodeIndex;

use super::distances::NO_WAY;
use super::solution::Solution;
use crate::{Pacer, Result, StateGraph};

/// In the order that they are passed, without the start and the goals. No state is searched twice.
pub(super) fn bottlenecks(
    graph: &StateGraph,
    to_goal: &[u32],
    pacer: &Pacer,
) -> Result<Vec<NodeIndex>> {
    let Some(Solution { states: path, .. }) = Solution::shortest(graph) else {
        return Ok(Vec::new());
    };
    let (length, left) = (path.len() - 1, |state: NodeIndex| to_goal[state.index()]);
    let position = |state| match length.checked_sub(left(state) as usize)? {
        at if at == length || path[at] == state => Some(at),
        _ => None,
    };
    let mut seen = FixedBitSet::with_capacity(graph.state_count());
    let (mut found, mut open, mut farthest) = (Vec::new(), Vec::new(), 0);
    for here in 1..length {
        open.push(path[here - 1]);
        // A symmetry takes a solution through one member of a class to a solution through another.
        if graph.class_size(path[here]) > 1 {
            continue;
        }
        while farthest <= here
            && let Some(state) = open.pop()
        {
            pacer.tick(1)?;
            let first = open.len();
            for (_, next) in graph.moves_from(state).filter(|&(_, next)| left(next) != NO_WAY) {
                match position(next) {
                    Some(at) => farthest = farthest.max(at),
                    None if seen.put(next.index()) => {}
                    None => open.push(next),
                }
            }
            // Heading for a goal finds a way round soonest.
            open[first..].sort_unstable_by_key(|&next| std::cmp::Reverse(left(next)));
        }
        found.extend((farthest <= here).then_some(path[here]));
    }
    Ok(found)
}
