//! Least total costs, by Dijkstra's algorithm on whole multiples of the smallest decimal place.

use std::collections::BTreeMap;
use std::ops::Add;

use fixedbitset::FixedBitSet;
use num_bigint::BigInt;
use petgraph::graph::{Edge, NodeIndex};

use super::units::{Units, costs};
use crate::graph::{MoveId, Queue, RadixHeap, Total, dijkstra};
use crate::machine::prefetch;
use crate::text::{a_few, quoted};
use crate::{Message, Pacer, Result, StateGraph};

/// `lead`, and then why no solution of `graph` can be called cheapest, if that is so.
pub(crate) fn why_no_cheapest(graph: &StateGraph, lead: &str) -> Option<Message> {
    if let numbers @ [first, ..] = &graph.omitted.unread_numbers[..] {
        let why = "the edges have no `cost` or `weight`, but have numbers under {}; \
                   say which are the costs, as in {cost=}";
        return Some(Message::new(lead, why, &[&a_few(numbers), first]));
    }
    let is_negative = |id| graph.moves().cost(id).is_negative();
    graph.moves().ids().find(|&id| is_negative(id))?;
    let edge = graph.petgraph().raw_edges().iter().find(|edge| is_negative(edge.weight))?;
    let [source, target] = [edge.source(), edge.target()].map(|end| quoted(&graph.label(end)));
    let cost = graph.moves().cost(edge.weight);
    let why = "costs must be from 0 up, and the move";
    Some(format!("{lead}{why} from {source} to {target} costs {cost}").into())
}

/// The cost that every move has, if they all have the same whole one.
pub(crate) fn common_cost(graph: &StateGraph) -> Option<u64> {
    let mut costs = graph.moves().ids().map(|id| graph.moves().cost(id).whole());
    let first = costs.next().unwrap_or(Some(1));
    first.filter(|_| costs.all(|cost| cost == first))
}

/// The cost of a cheapest solution, if there is one.
pub(super) fn least_cost(graph: &StateGraph, pacer: &Pacer) -> Result<Option<Total>> {
    let Some(&goal) = graph.goals().and_then(<[_]>::first) else { return Ok(None) };
    if why_no_cheapest(graph, "").is_some() {
        return Ok(None);
    }
    Ok(match common_cost(graph) {
        Some(cost) => Some((u128::from(cost) * graph.depth(goal) as u128).into()),
        None => least_costs(graph, pacer)?.total,
    })
}

/// Whether an edge ends some cheapest way to its target.
type WastesNothing = Box<dyn Fn(&Edge<MoveId>) -> bool>;

/// What a search by cost finds on its way to the cheapest goals.
pub(super) struct LeastCosts {
    /// The goals that cost least, and what they cost.
    pub goals: Vec<NodeIndex>,
    total: Option<Total>,
    pub wastes_nothing: WastesNothing,
}

/// No edge of `graph` may have a negative cost.
pub(super) fn least_costs(graph: &StateGraph, pacer: &Pacer) -> Result<LeastCosts> {
    let (costs, exponent) = costs(graph);
    let (states, entries) = (graph.state_count(), graph.moves().ids().len());
    pacer.reserve((states + entries) * size_of::<u128>())?;
    if let Some(units) = Units::of(graph, states) {
        return search::<u128>(graph, RadixHeap::default(), units.each, exponent, pacer);
    }
    let wide = costs.map(|cost| Total::from(cost).digits_at(exponent));
    let bytes = wide.clone().map(|cost| cost.bits() as usize / 8).max().unwrap_or(0);
    pacer.reserve((2 * states + entries) * (bytes + 2 * size_of::<BigInt>()))?;
    search(graph, BTreeMap::new(), wide.collect(), exponent, pacer)
}

/// `units` holds each move's cost over ten to the power of `exponent`.
fn search<T>(
    graph: &StateGraph,
    queue: impl Queue<T>,
    units: Vec<T>,
    exponent: i32,
    pacer: &Pacer,
) -> Result<LeastCosts>
where
    T: Clone + Default + Ord + From<u64> + Into<BigInt> + std::ops::Mul<Output = T> + 'static,
    T: for<'a> Add<&'a T, Output = T>,
{
    let (states, edges) = (graph.state_count(), graph.petgraph().raw_edges());
    let dearest = units.iter().max().cloned().unwrap_or_default();
    // Exact up to the cost of the cheapest goals, and too high beyond.
    let mut from_start = pacer.filled(dearest * T::from(states as u64) + &T::from(1), states)?;
    let mut is_goal = FixedBitSet::with_capacity(states);
    is_goal.extend(graph.goals().unwrap_or_default().iter().map(|goal| goal.index()));
    let (each, is_goal) = (&units, |state| is_goal.contains(state as usize));
    let onward = |state: u32, cost: T| {
        let step = move |edge: &Edge<MoveId>| {
            (edge.target().index() as u32, cost.clone() + &each[edge.weight.index()])
        };
        edges[graph.edge_range(state.into())].iter().map(step)
    };
    let queued = |state: u32| {
        let leaving = graph.edge_range(state.into());
        prefetch(edges, leaving.start);
        prefetch(edges, leaving.end);
    };
    let pacer = &pacer.pass("adding up costs", states);
    let goals = dijkstra(queue, 0, &mut from_start, onward, is_goal, queued, pacer)?;
    let total = goals.first().map(|&goal| Total::new(from_start[goal as usize].clone(), exponent));
    let wastes_nothing = Box::new(move |edge: &Edge<MoveId>| {
        from_start[edge.source().index()].clone() + &units[edge.weight.index()]
            == from_start[edge.target().index()]
    });
    Ok(LeastCosts {
        goals: goals.into_iter().map(NodeIndex::from).collect(),
        total,
        wastes_nothing,
    })
}
