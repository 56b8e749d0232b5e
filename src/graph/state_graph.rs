//! The state graph, which every analysis and export reads.

use std::collections::BTreeSet;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};

use super::cost::Cost;
use super::folding::Folding;
use super::moves::{MoveId, Moves};
use super::omitted::Omitted;
use super::states::{Column, States, Value};
use crate::{Pacer, Progress, Result};

/// Every state that legal moves reach from the start, as a petgraph graph.
///
/// States are numbered in breadth-first order, so the start is state 0. Edges are numbered in
/// order of their source. No edge is a loop, and no two join the same states the same way.
pub struct StateGraph {
    pub(super) graph: DiGraph<(), MoveId>,
    /// The first edge of each state, then the number of edges.
    pub(super) first_edges: Vec<u32>,
    /// The first state at each depth, then the number of states.
    pub(super) first_states: Vec<u32>,
    pub(super) goals: Option<Vec<NodeIndex>>,
    pub(super) moves: Moves,
    pub(crate) states: Box<dyn States>,
    pub(super) about: About,
    pub(crate) omitted: Omitted,
    /// The states whose moves it may not all have. It has no length if there are none.
    pub(crate) cut_off: FixedBitSet,
    pub(crate) folding: Option<Folding>,
    pub(crate) unfolder: Option<Unfolder>,
    /// If it is the real part of a folded graph, each state's class there.
    pub(crate) class_ids: Vec<u32>,
}

/// Explores the real states of some classes.
pub(crate) type Unfolder = Box<dyn Fn(&FixedBitSet, &Pacer) -> Result<StateGraph> + Send + Sync>;

/// What a graph is the graph of.
#[derive(Clone, Debug, Default)]
pub struct About {
    /// The puzzle's name.
    pub name: String,
    /// The puzzle in a sentence or two; may be empty.
    pub description: String,
    /// The value of each parameter, in file order.
    pub params: serde_json::Map<String, serde_json::Value>,
    /// The parameters that only hold working values: those that follow from others, and tables.
    pub working: BTreeSet<String>,
}

impl About {
    /// The parameters that a title names, each with its value as text. A text of several lines is
    /// a board, which the states show.
    pub(crate) fn settings(&self) -> impl Iterator<Item = (&String, String)> {
        let is_board =
            |value: &serde_json::Value| value.as_str().is_some_and(|it| it.contains('\n'));
        let shown = self
            .params
            .iter()
            .filter(move |(name, value)| !self.working.contains(*name) && !is_board(value));
        shown.map(|(name, value)| {
            (name, value.as_str().map_or_else(|| value.to_string(), Into::into))
        })
    }
}

impl StateGraph {
    /// The graph itself. An edge's weight is looked up in [`moves`](Self::moves).
    pub fn petgraph(&self) -> &DiGraph<(), MoveId> {
        &self.graph
    }

    /// The graph itself, to keep.
    pub fn into_petgraph(self) -> DiGraph<(), MoveId> {
        self.graph
    }

    /// The puzzle's name, description and parameters.
    pub fn about(&self) -> &About {
        &self.about
    }

    /// The number of states.
    pub fn state_count(&self) -> usize {
        self.graph.node_count()
    }

    /// The number of moves, which are directed edges.
    pub fn move_count(&self) -> usize {
        self.graph.edge_count()
    }

    /// The state that every solution starts from.
    pub fn start(&self) -> NodeIndex {
        NodeIndex::new(0)
    }

    /// The goal states in ascending order, or `None` if the puzzle sets no goal.
    pub fn goals(&self) -> Option<&[NodeIndex]> {
        self.goals.as_deref()
    }

    /// The ids of the states at each depth, from the start outwards.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = Range<usize>> + ExactSizeIterator {
        self.first_states.windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
    }

    /// The fewest moves from the start to `state`.
    pub fn depth(&self, state: NodeIndex) -> usize {
        self.first_states.partition_point(|&first| first as usize <= state.index()) - 1
    }

    /// The first of the goals that are nearest to the start, unless a nearer may have been left out.
    pub(crate) fn nearest_goal(&self) -> Option<NodeIndex> {
        let is_sure = |goal: &&NodeIndex| {
            self.cut_off
                .minimum()
                .is_none_or(|it| self.depth(**goal) <= self.depth(NodeIndex::new(it)))
        };
        self.goals()?.first().filter(is_sure).copied()
    }

    /// The fewest moves to a goal, if that is known.
    pub(crate) fn shortest_length(&self) -> Option<usize> {
        self.nearest_goal().map(|goal| self.depth(goal))
    }

    /// The moves that leave `state`, in file order, each with the state that it reaches.
    ///
    /// They lie together in memory, so this is far quicker than petgraph's linked lists.
    #[inline]
    pub fn moves_from(
        &self,
        state: NodeIndex,
    ) -> impl DoubleEndedIterator<Item = (EdgeIndex, NodeIndex)> + ExactSizeIterator + Clone {
        let edges = self.edge_range(state);
        let targets = self.graph.raw_edges()[edges.clone()].iter().map(|edge| edge.target());
        edges.map(EdgeIndex::new).zip(targets)
    }

    /// Where the moves that leave `state` lie in `raw_edges()`.
    #[inline]
    pub(crate) fn edge_range(&self, state: NodeIndex) -> Range<usize> {
        self.first_edges[state.index()] as usize..self.first_edges[state.index() + 1] as usize
    }

    /// The names and costs that the edges refer to.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The name of the move along `edge`.
    pub fn move_name(&self, edge: EdgeIndex) -> &str {
        self.moves.name(self.graph[edge])
    }

    /// The cost of the move along `edge`.
    pub fn move_cost(&self, edge: EdgeIndex) -> Cost {
        self.moves.cost(self.graph[edge])
    }

    /// A state as one line of text.
    pub fn label(&self, state: NodeIndex) -> String {
        let mut label = String::new();
        self.states.write_label(state, &mut label);
        label
    }

    /// The state columns.
    pub fn columns(&self) -> &[Column] {
        self.states.columns()
    }

    /// What each of the [`columns`](Self::columns) holds in `state`.
    pub fn values(&self, state: NodeIndex) -> Vec<Value<'_>> {
        let columns = self.columns().iter().zip(self.codes(state));
        columns.map(|(column, code)| column.value(code)).collect()
    }

    /// One code for each column.
    pub(crate) fn codes(&self, state: NodeIndex) -> Vec<i64> {
        let mut codes = vec![0; self.columns().len()];
        self.states.read_codes(state, &mut codes);
        codes
    }

    /// How far a job has got once the graph is whole.
    pub(crate) fn analysing(&self) -> Progress {
        Progress::Analysing { states: self.state_count(), moves: self.move_count() }
    }
}
