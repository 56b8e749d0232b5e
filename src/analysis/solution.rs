//! One way from the start to a goal.

use petgraph::Direction::Incoming;
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::graph::Total;
use crate::{Limits, Pacer, Result, StateGraph};

/// A way from the start to a goal that repeats no state and meets no goal earlier.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// The start, then the state after each move.
    pub states: Vec<NodeIndex>,
    /// The moves, one fewer than the states.
    pub moves: Vec<EdgeIndex>,
}

impl Solution {
    /// A solution with the fewest moves, if there is any solution.
    ///
    /// It follows each state's first discoverer back from the lowest-numbered goal. In a folded
    /// graph its states are classes; see [`unfolded`](Self::unfolded).
    pub fn shortest(graph: &StateGraph) -> Option<Self> {
        Some(Self::ending_at(graph, graph.nearest_goal()?))
    }

    /// A path of the real puzzle through the classes that this one passes, at the same cost, and a
    /// small graph of real states for it to lie in. `graph` must have been folded from a puzzle.
    pub fn unfolded(&self, graph: &StateGraph, limits: &Limits) -> Result<(StateGraph, Self)> {
        let real = graph.real_part(
            &self.states.iter().map(|class| class.index()).collect(),
            &Pacer::new(limits),
        )?;
        let mut way = Self { states: vec![real.start()], moves: Vec::new() };
        for class in &self.states[1..] {
            let onward = real
                .moves_from(way.states[way.moves.len()])
                .filter(|it| real.outward_id(it.1) == class.index());
            let (edge, next) = onward
                .min_by_key(|it| real.move_cost(it.0))
                .expect("the symmetries carry moves to moves");
            way.moves.push(edge);
            way.states.push(next);
        }
        Ok((real, way))
    }

    /// Makes this the solution that has these `moves`, keeping its memory.
    pub fn retrace(&mut self, graph: &StateGraph, moves: &[EdgeIndex]) {
        let edges = graph.petgraph().raw_edges();
        moves.clone_into(&mut self.moves);
        self.states.clear();
        self.states.push(graph.start());
        self.states.extend(moves.iter().map(|edge| edges[edge.index()].target()));
    }

    /// The total cost, exactly.
    pub fn total_cost(&self, graph: &StateGraph) -> Total {
        self.moves.iter().map(|&edge| graph.move_cost(edge)).sum()
    }

    /// The total cost, if it is a whole number from 0 up, as every puzzle's is.
    pub fn cost(&self, graph: &StateGraph) -> Option<u128> {
        self.total_cost(graph).whole()
    }

    /// A shortest way from the start to `state`, which need not be a goal.
    pub(crate) fn ending_at(graph: &StateGraph, mut state: NodeIndex) -> Self {
        let mut way = Self { states: vec![state], moves: Vec::new() };
        // Incoming edges come newest first, so the last is the one that discovered the state.
        while state != graph.start()
            && let Some(edge) = graph.petgraph().edges_directed(state, Incoming).last()
        {
            state = edge.source();
            way.states.push(state);
            way.moves.push(edge.id());
        }
        way.states.reverse();
        way.moves.reverse();
        way
    }
}
