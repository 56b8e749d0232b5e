//! Fills a graph from the moves of its states, taken in breadth-first order.

use fixedbitset::FixedBitSet;
use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, Edge, Node, NodeIndex};

use super::omitted::Omitted;
use super::{About, MoveId, Moves, StateGraph, States};
use crate::machine::{prefer_huge_pages, prefetch};
use crate::{Limit, Pacer, Result};

/// petgraph keeps the largest `u32` to mean "none".
const MOST_INDICES: usize = u32::MAX as usize - 1;

/// The moves of some consecutive states, on their way into the graph.
#[derive(Default)]
pub(crate) struct Round {
    /// Where each state's moves end.
    pub ends: Vec<u32>,
    /// Each move's target, and what it carries. A new target has the next free id.
    pub moves: Vec<(u32, MoveId)>,
    /// What the table of moves has gained since the last round.
    pub entries: Moves,
    /// The first id that is too deep to be in the graph, once that is known.
    pub first_outside: Option<u32>,
}

/// A graph under construction. It begins with the start alone.
pub(crate) struct GraphBuilder {
    graph: DiGraph<(), MoveId>,
    first_edges: Vec<u32>,
    first_states: Vec<u32>,
    moves: Moves,
    /// Loops and the losers among parallel moves, if they are to be kept.
    dropped: Option<Vec<(NodeIndex, NodeIndex, MoveId)>>,
    /// The moves that lost to a parallel one, where they are not kept.
    twins: FixedBitSet,
    first_outside: u32,
    cut_off: FixedBitSet,
    /// The states that had a loop or parallel moves, if those are wanted.
    pub merged: Option<FixedBitSet>,
}

impl GraphBuilder {
    pub fn new(keeps_dropped: bool) -> Self {
        let mut graph = DiGraph::new();
        graph.add_node(());
        let (first_edges, first_states, dropped) =
            (vec![0], vec![0, 1], keeps_dropped.then(Vec::new));
        Self {
            graph,
            first_edges,
            first_states,
            moves: Moves::default(),
            dropped,
            twins: FixedBitSet::new(),
            first_outside: u32::MAX,
            cut_off: FixedBitSet::new(),
            merged: None,
        }
    }

    /// Loops are dropped, and of several moves to one target the cheapest is kept, the first on a tie.
    pub fn add(&mut self, round: &mut Round, pacer: &Pacer) -> Result<()> {
        const LOOKAHEAD: usize = 32;
        round.entries.hand_on(&mut self.moves);
        self.first_outside = round.first_outside.unwrap_or(u32::MAX);
        let (ends, moves) = (&round.ends[..], &round.moves[..]);
        self.make_room(moves.len(), pacer)?;
        let mut next = 0;
        for &end in ends {
            let source = NodeIndex::new(self.first_edges.len() - 1);
            if self.first_states.last() == Some(&(source.index() as u32)) {
                self.first_states.push(self.graph.node_count() as u32);
            }
            let first_edge = self.graph.edge_count();
            for position in next..end as usize {
                if let Some(&(ahead, _)) = moves.get(position + LOOKAHEAD) {
                    prefetch(self.graph.raw_nodes(), ahead as usize);
                }
                let (target, carried) = moves[position];
                self.add_move(source, target.into(), carried, first_edge);
            }
            next = end as usize;
            self.first_edges.push(self.graph.edge_count() as u32);
        }
        Ok(())
    }

    #[inline(always)]
    fn add_move(
        &mut self,
        source: NodeIndex,
        target: NodeIndex,
        carried: MoveId,
        first_edge: usize,
    ) {
        if target.index() >= self.graph.node_count() {
            if target.index() >= self.first_outside as usize {
                return self.cut_off.grow_and_insert(source.index());
            }
            self.graph.add_node(());
        }
        // Sources come in order, so a rival move can only be the target's newest incoming edge.
        let newest = self.graph.raw_nodes()[target.index()].next_edge(Incoming);
        let is_rival =
            newest.index().wrapping_sub(first_edge) < self.graph.edge_count() - first_edge;
        if is_rival {
            let kept = &mut self.graph[newest];
            let is_cheaper = self.moves.cost(carried) < self.moves.cost(*kept);
            let loser = if is_cheaper { std::mem::replace(kept, carried) } else { carried };
            if let Some(dropped) = &mut self.dropped {
                dropped.push((source, target, loser));
            } else if loser != *kept {
                self.twins.grow_and_insert(loser.index());
            }
        } else if target != source {
            self.graph.add_edge(source, target, carried);
            return;
        } else if let Some(dropped) = &mut self.dropped {
            dropped.push((source, target, carried));
        }
        if let Some(merged) = &mut self.merged {
            merged.grow_and_insert(source.index());
        }
    }

    /// Grows by a quarter at a time, so that little is reserved and never used.
    fn make_room(&mut self, moves: usize, pacer: &Pacer) -> Result<()> {
        let (nodes, edges) = (self.graph.node_count(), self.graph.edge_count());
        if edges + moves >= MOST_INDICES {
            return Err(Limit::Size(MOST_INDICES, "moves").into());
        }
        let (node_room, edge_room) = self.graph.capacity();
        if nodes + moves > node_room {
            let more = moves + nodes / 4;
            pacer.reserve(more * (size_of::<Node<()>>() + size_of::<u32>()))?;
            self.graph.reserve_exact_nodes(more);
            self.first_edges.reserve_exact(nodes + more + 1 - self.first_edges.len());
            prefer_huge_pages(self.graph.raw_nodes(), nodes + more);
        }
        if edges + moves > edge_room {
            let more = moves + edges / 4;
            pacer.reserve(more * size_of::<Edge<MoveId>>())?;
            self.graph.reserve_exact_edges(more);
            prefer_huge_pages(self.graph.raw_edges(), edges + more);
        }
        Ok(())
    }

    pub fn state_count(&self) -> usize {
        self.graph.node_count()
    }

    /// The graph, in which any states that have not been given their moves are cut off.
    pub fn finish(
        mut self,
        goals: Option<Vec<NodeIndex>>,
        states: Box<dyn States>,
        about: About,
    ) -> StateGraph {
        if self.first_edges.len() <= self.graph.node_count() {
            self.cut_off.grow(self.graph.node_count());
            self.cut_off.insert_range(self.first_edges.len() - 1..);
        }
        self.first_edges.resize(self.graph.node_count() + 1, self.graph.edge_count() as u32);
        self.first_states.push(self.graph.node_count() as u32);
        self.first_states.dedup();
        let Self { graph, first_edges, first_states, moves, dropped, twins, cut_off, .. } = self;
        let twin_names = twins.ones().map(|twin| moves.name(MoveId(twin as u32)).into()).collect();
        let omitted =
            Omitted { moves: dropped.unwrap_or_default(), twin_names, ..Omitted::default() };
        StateGraph {
            graph,
            first_edges,
            first_states,
            goals,
            moves,
            states,
            about,
            omitted,
            cut_off,
            folding: None,
            unfolder: None,
            class_ids: Vec::new(),
        }
    }
}
