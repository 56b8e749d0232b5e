//! The fewest moves from each state to a goal.

use fixedbitset::FixedBitSet;
use petgraph::Direction::Incoming;
use petgraph::graph::{Edge, EdgeIndex, NodeIndex};

use crate::graph::MoveId;
use crate::machine::prefetch;
use crate::{Pacer, Result, StateGraph};

/// The distance of a state from which no goal can be reached.
pub(crate) const NO_WAY: u32 = u32::MAX;

/// For each state the fewest moves to a goal, or [`NO_WAY`].
pub(crate) fn distances_to_goal(graph: &StateGraph, pacer: &Pacer) -> Result<Vec<u32>> {
    distances_along(graph, graph.goals().unwrap_or_default(), |_| true, pacer)
}

/// For each state the fewest `usable` moves to one of `goals`, or [`NO_WAY`].
///
/// This searches backwards along petgraph's linked lists of incoming edges, which are scattered
/// in memory. Following many lists in turn lets their cache misses overlap.
pub(super) fn distances_along(
    graph: &StateGraph,
    goals: &[NodeIndex],
    usable: impl Fn(&Edge<MoveId>) -> bool,
    pacer: &Pacer,
) -> Result<Vec<u32>> {
    const LISTS_AT_ONCE: usize = 512;
    let (nodes, edges) = (graph.petgraph().raw_nodes(), graph.petgraph().raw_edges());

    pacer.reserve(nodes.len() * size_of::<u32>())?;
    let mut distances = pacer.filled(NO_WAY, nodes.len())?;
    let mut seen = FixedBitSet::with_capacity(nodes.len());
    seen.extend(goals.iter().map(|goal| goal.index()));

    let (mut layer, mut next_layer, mut cursors) = (goals.to_vec(), Vec::new(), Vec::new());
    let pacer = &pacer.pass("measuring distances to a goal", nodes.len());
    let mut distance = 0;
    while !layer.is_empty() {
        for states in layer.chunks(LISTS_AT_ONCE) {
            pacer.tick(states.len())?;
            cursors.extend(states.iter().map(|state| {
                distances[state.index()] = distance;
                let first = nodes[state.index()].next_edge(Incoming);
                prefetch(edges, first.index());
                first
            }));
            while !cursors.is_empty() {
                cursors.retain_mut(|cursor| {
                    let Some(edge) = edges.get(cursor.index()) else { return false };
                    if usable(edge) && !seen.put(edge.source().index()) {
                        next_layer.push(edge.source());
                    }
                    *cursor = edge.next_edge(Incoming);
                    prefetch(edges, cursor.index());
                    *cursor != EdgeIndex::end()
                });
            }
        }
        std::mem::swap(&mut layer, &mut next_layer);
        next_layer.clear();
        distance += 1;
    }
    Ok(distances)
}

/// Whether some state that is no goal has no edge.
pub(super) fn has_stuck_states(graph: &StateGraph) -> bool {
    let is_goal = |state| graph.goals().is_some_and(|goals| goals.binary_search(&state).is_ok());
    graph
        .petgraph()
        .node_indices()
        .any(|state| graph.edge_range(state).is_empty() && !is_goal(state))
}
