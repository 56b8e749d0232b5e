//! Least total costs, by Dijkstra's algorithm on whole multiples of the smallest decimal place.

use std::collections::BTreeMap;
use std::ops::Add;

use fixedbitset::FixedBitSet;
use num_bigint::BigInt;
use petgraph::graph::{Edge, NodeIndex};

use crate::graph::{Cost, MoveId, Total};
use crate::machine::{prefer_huge_pages, prefetch};
use crate::text::{a_few, flag, quoted};
use crate::{Limits, Result, StateGraph};

/// Why no solution of `graph` can be called cheapest, if that is so.
pub(crate) fn why_no_cheapest(graph: &StateGraph) -> Option<String> {
    if let numbers @ [first, ..] = &graph.omitted().unread_numbers[..] {
        let (numbers, flag) = (a_few(numbers.iter().map(String::as_str)), flag("--cost", first));
        return Some(format!(
            "the edges have no `cost` or `weight`, but have numbers under {numbers}; \
             say which are the costs, as in {flag}"
        ));
    }
    let is_negative = |id| graph.moves().cost(id).is_negative();
    graph.moves().ids().find(|&id| is_negative(id))?;
    let edge = graph.petgraph().raw_edges().iter().find(|edge| is_negative(edge.weight))?;
    let [source, target] = [edge.source(), edge.target()].map(|end| quoted(&graph.label(end)));
    let cost = graph.moves().cost(edge.weight);
    Some(format!("costs must be from 0 up, and the move from {source} to {target} costs {cost}"))
}

/// The cost that every move has, if they all have the same whole one.
pub(crate) fn common_cost(graph: &StateGraph) -> Option<u64> {
    let mut costs = graph.moves().ids().map(|id| graph.moves().cost(id).whole());
    let first = costs.next().unwrap_or(Some(1));
    first.filter(|_| costs.all(|cost| cost == first))
}

/// The cost of a cheapest solution, if there is one.
pub(super) fn least_cost(graph: &StateGraph, limits: &Limits) -> Result<Option<Total>> {
    let Some(&goal) = graph.goals().and_then(<[_]>::first) else { return Ok(None) };
    if why_no_cheapest(graph).is_some() {
        return Ok(None);
    }
    Ok(match common_cost(graph) {
        Some(cost) => Some((u128::from(cost) * graph.depth(goal) as u128).into()),
        None => least_costs(graph, limits)?.total,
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
pub(super) fn least_costs(graph: &StateGraph, limits: &Limits) -> Result<LeastCosts> {
    // The table may still hold one, for an edge that was left out.
    let from_zero = |cost: Cost| if cost.is_negative() { Cost::Whole(0) } else { cost };
    let costs = || graph.moves().ids().map(|id| from_zero(graph.moves().cost(id)));
    let exponent = costs().map(|cost| cost.parts().1).fold(0, i32::min);
    let (states, entries) = (graph.state_count(), graph.moves().ids().len());
    let narrow = |cost: Cost| {
        let (digits, own) = cost.parts();
        let units = (digits as u128).checked_mul(10_u128.checked_pow((own - exponent) as u32)?)?;
        (units <= RadixHeap::MOST / states as u128).then_some(units)
    };
    limits.check_memory((2 * states + entries) * size_of::<u128>())?;
    if let Some(units) = costs().map(narrow).collect() {
        return search::<u128, RadixHeap>(graph, units, exponent, limits);
    }
    let wide = |cost| Total::from(cost).digits_at(exponent);
    let bytes = costs().map(|cost| wide(cost).bits() as usize / 8).max().unwrap_or(0);
    limits.check_memory((2 * states + entries) * (bytes + 2 * size_of::<BigInt>()))?;
    search::<BigInt, BTreeMap<_, _>>(graph, costs().map(wide).collect(), exponent, limits)
}

/// `units` holds each move's cost over ten to the power of `exponent`.
fn search<T, Q>(
    graph: &StateGraph,
    units: Vec<T>,
    exponent: i32,
    limits: &Limits,
) -> Result<LeastCosts>
where
    T: Clone + Default + Ord + From<u64> + Into<BigInt> + std::ops::Mul<Output = T> + 'static,
    T: for<'a> Add<&'a T, Output = T>,
    Q: Queue<T>,
{
    let (states, edges) = (graph.state_count(), graph.petgraph().raw_edges());
    let dearest = units.iter().max().cloned().unwrap_or_default();
    let unreached = dearest * T::from(states as u64) + &T::from(1);
    // Exact up to the cost of the cheapest goals, and too high beyond.
    let mut from_start = Vec::with_capacity(states);
    prefer_huge_pages(&from_start, states);
    from_start.resize(states, unreached);
    let mut is_goal = FixedBitSet::with_capacity(states);
    is_goal.extend(graph.goals().unwrap_or_default().iter().map(|goal| goal.index()));

    let (mut queue, mut batch, mut goals) = (Q::default(), Vec::new(), Vec::new());
    let mut pace = limits.pace("adding up costs", states);
    from_start[0] = T::default();
    queue.push(T::default(), graph.start());
    while let Some(cost) = queue.take_least(&mut batch) {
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
                let total = cost.clone() + &units[edge.weight.index()];
                if total < from_start[edge.target().index()] {
                    from_start[edge.target().index()] = total.clone();
                    queue.push(total, edge.target());
                    let leaving = graph.edge_range(edge.target());
                    prefetch(edges, leaving.start);
                    prefetch(edges, leaving.end);
                }
            }
        }
    }
    let total = goals.first().map(|goal| Total::new(from_start[goal.index()].clone(), exponent));
    let wastes_nothing = Box::new(move |edge: &Edge<MoveId>| {
        from_start[edge.source().index()].clone() + &units[edge.weight.index()]
            == from_start[edge.target().index()]
    });
    Ok(LeastCosts { goals, total, wastes_nothing })
}

/// A priority queue for costs that never fall below the last one taken.
trait Queue<T>: Default {
    fn push(&mut self, cost: T, state: NodeIndex);

    /// Replaces `states` by all those of least cost, and returns that cost.
    fn take_least(&mut self, states: &mut Vec<NodeIndex>) -> Option<T>;
}

impl Queue<BigInt> for BTreeMap<BigInt, Vec<NodeIndex>> {
    fn push(&mut self, cost: BigInt, state: NodeIndex) {
        self.entry(cost).or_default().push(state);
    }

    fn take_least(&mut self, states: &mut Vec<NodeIndex>) -> Option<BigInt> {
        let cost;
        (cost, *states) = self.pop_first()?;
        Some(cost)
    }
}

/// An entry holds its cost above its state's 32 bits. It waits in the bucket numbered by the
/// highest bit in which its cost differs from `least`.
struct RadixHeap {
    buckets: [Vec<u128>; 97],
    occupied: u128,
    least: u128,
}

impl RadixHeap {
    /// The highest cost that an entry holds.
    const MOST: u128 = u128::MAX >> 32;
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self { buckets: std::array::from_fn(|_| Vec::new()), occupied: 0, least: 0 }
    }
}

impl Queue<u128> for RadixHeap {
    #[inline]
    fn push(&mut self, cost: u128, state: NodeIndex) {
        let bucket = u128::BITS - (cost ^ self.least).leading_zeros();
        self.buckets[bucket as usize].push(cost << 32 | state.index() as u128);
        self.occupied |= 1 << bucket;
    }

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
