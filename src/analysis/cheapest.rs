//! Least total costs, by Dijkstra's algorithm on a radix heap.

use petgraph::graph::{Edge, NodeIndex};

use crate::graph::MoveId;
use crate::machine::{prefer_huge_pages, prefetch};
use crate::{Limits, Result, StateGraph};

/// Whether costs can be added up. An imported graph's weights may be fractional or negative.
pub(crate) fn costs_are_whole(graph: &StateGraph) -> bool {
    graph.moves().ids().all(|id| graph.moves().cost(id).whole().is_some())
}

/// The cost that every move has, if they all have the same whole one.
pub(crate) fn common_cost(graph: &StateGraph) -> Option<u64> {
    let mut costs = graph.moves().ids().map(|id| graph.moves().cost(id).whole());
    let first = costs.next().unwrap_or(Some(1));
    first.filter(|_| costs.all(|cost| cost == first))
}

/// The cost of a cheapest solution, if there is one and costs are whole.
pub(super) fn least_cost(graph: &StateGraph, limits: &Limits) -> Result<Option<u128>> {
    let Some(&goal) = graph.goals().and_then(<[_]>::first) else { return Ok(None) };
    if let Some(cost) = common_cost(graph) {
        return Ok(Some(u128::from(cost) * graph.depth(goal) as u128));
    }
    if !costs_are_whole(graph) {
        return Ok(None);
    }
    let costs = LeastCosts::new(graph, limits)?;
    Ok(costs.goals.first().map(|goal| costs.from_start[goal.index()]))
}

/// The least cost of reaching each state, as far as the cheapest goals.
pub(super) struct LeastCosts {
    /// By [`MoveId`].
    of_moves: Vec<u64>,
    /// Exact up to the cost of the cheapest goals, and too high beyond.
    from_start: Vec<u128>,
    /// The goals that cost least.
    pub goals: Vec<NodeIndex>,
}

impl LeastCosts {
    /// The graph's costs must be whole.
    pub fn new(graph: &StateGraph, limits: &Limits) -> Result<Self> {
        const UNREACHED: u128 = u128::MAX >> 1;
        let (states, moves) = (graph.state_count(), graph.moves());
        limits.check_memory(states * 2 * size_of::<u128>())?;
        let of_moves: Vec<_> = moves.ids().filter_map(|id| moves.cost(id).whole()).collect();
        let mut from_start = Vec::with_capacity(states);
        prefer_huge_pages(&from_start, states);
        from_start.resize(states, UNREACHED);
        let mut is_goal = fixedbitset::FixedBitSet::with_capacity(states);
        is_goal.extend(graph.goals().unwrap_or_default().iter().map(|goal| goal.index()));

        let edges = graph.petgraph().raw_edges();
        let (mut heap, mut batch, mut goals) = (RadixHeap::default(), Vec::new(), Vec::new());
        let mut pace = limits.pace("adding up costs", states);
        from_start[0] = 0;
        heap.push(0, graph.start());
        while let Some(cost) = heap.take_least(&mut batch) {
            if goals.first().is_some_and(|goal: &NodeIndex| from_start[goal.index()] < cost) {
                break;
            }
            batch.retain(|state| from_start[state.index()] == cost);
            for &state in &batch {
                pace.advance(1)?;
                if is_goal.contains(state.index()) {
                    goals.push(state);
                    continue;
                }
                for edge in &edges[graph.edge_range(state)] {
                    let total = cost + u128::from(of_moves[edge.weight.index()]);
                    if total < from_start[edge.target().index()] {
                        from_start[edge.target().index()] = total;
                        heap.push(total, edge.target());
                        let leaving = graph.edge_range(edge.target());
                        prefetch(edges, leaving.start);
                        prefetch(edges, leaving.end);
                    }
                }
            }
        }
        Ok(Self { of_moves, from_start, goals })
    }

    /// Whether `edge` ends some cheapest way to its target.
    #[inline]
    pub fn wastes_nothing(&self, edge: &Edge<MoveId>) -> bool {
        self.from_start[edge.source().index()] + u128::from(self.of_moves[edge.weight.index()])
            == self.from_start[edge.target().index()]
    }
}

/// A priority queue for costs that never fall below the last one taken.
///
/// A cost is below 2^96, so an entry holds the cost above the state's 32 bits. It waits in the
/// bucket numbered by the highest bit in which its cost differs from `least`.
struct RadixHeap {
    buckets: [Vec<u128>; 97],
    occupied: u128,
    least: u128,
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self { buckets: std::array::from_fn(|_| Vec::new()), occupied: 0, least: 0 }
    }
}

impl RadixHeap {
    #[inline]
    fn push(&mut self, cost: u128, state: NodeIndex) {
        let bucket = u128::BITS - (cost ^ self.least).leading_zeros();
        self.buckets[bucket as usize].push(cost << 32 | state.index() as u128);
        self.occupied |= 1 << bucket;
    }

    /// Replaces `states` by all those of least cost, and returns that cost.
    fn take_least(&mut self, states: &mut Vec<NodeIndex>) -> Option<u128> {
        let bucket = self.occupied.trailing_zeros() as usize;
        let mut entries = std::mem::take(self.buckets.get_mut(bucket)?);
        self.occupied ^= 1 << bucket;
        self.least = entries.iter().min()? >> 32;
        states.clear();
        for entry in entries.drain(..) {
            let (cost, state) = (entry >> 32, NodeIndex::from(entry as u32));
            if cost == self.least { states.push(state) } else { self.push(cost, state) }
        }
        // The rest went to lower buckets, so this one is still empty and can have its room back.
        self.buckets[bucket] = entries;
        Some(self.least)
    }
}
