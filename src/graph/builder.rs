//! Fills a graph from the moves of its states, taken in breadth-first order.

use fixedbitset::FixedBitSet;
use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, Edge, Node, NodeIndex};

use super::{About, MoveId, Moves, Omitted, StateGraph, States};
use crate::machine::{prefer_huge_pages, prefetch};
use crate::{Error, Limits, Result};

/// petgraph keeps the largest `u32` to mean "none".
const MOST_INDICES: usize = u32::MAX as usize - 1;

/// A graph under construction. It begins with the start alone.
pub(crate) struct GraphBuilder {
    graph: DiGraph<(), MoveId>,
    first_edges: Vec<u32>,
    first_states: Vec<u32>,
    pub moves: Moves,
    pub omitted: Omitted,
    /// Whether loops and the losers among parallel moves go into `omitted`.
    pub keeps_dropped: bool,
    /// The moves that lost to a parallel one, where they are not kept.
    twins: FixedBitSet,
}

impl GraphBuilder {
    pub fn new(moves: Moves) -> Self {
        let mut graph = DiGraph::new();
        graph.add_node(());
        let (first_edges, first_states) = (vec![0], vec![0, 1]);
        let (omitted, keeps_dropped, twins) = Default::default();
        Self { graph, first_edges, first_states, moves, omitted, keeps_dropped, twins }
    }

    /// Adds the moves of the next few states: `ends[i]` is where those of the `i`th end in `moves`.
    ///
    /// A move is its target's id and what it carries; a new target has the next free id. Loops are
    /// dropped, and of several moves to one target the cheapest is kept, the first on a tie.
    pub fn add_states(
        &mut self,
        ends: &[u32],
        moves: &[(u32, MoveId)],
        limits: &Limits,
    ) -> Result<()> {
        const LOOKAHEAD: usize = 16;
        self.make_room(moves.len(), limits)?;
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
        limits.check_states(self.graph.node_count())
    }

    #[inline(always)]
    fn add_move(
        &mut self,
        source: NodeIndex,
        target: NodeIndex,
        carried: MoveId,
        first_edge: usize,
    ) {
        if target.index() == self.graph.node_count() {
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
            if self.keeps_dropped {
                self.omitted.moves.push((source, target, loser));
            } else if loser != *kept {
                self.twins.grow_and_insert(loser.index());
            }
        } else if target != source {
            self.graph.add_edge(source, target, carried);
        } else if self.keeps_dropped {
            self.omitted.moves.push((source, target, carried));
        }
    }

    /// Grows by a quarter at a time, so that little is reserved and never used.
    fn make_room(&mut self, moves: usize, limits: &Limits) -> Result<()> {
        let (nodes, edges) = (self.graph.node_count(), self.graph.edge_count());
        if edges + moves >= MOST_INDICES {
            return Err(Error::Limit("a graph holds at most 4,294,967,294 moves".into()));
        }
        let (node_room, edge_room) = self.graph.capacity();
        if nodes + moves > node_room {
            let more = moves + nodes / 4;
            limits.check_memory(more * (size_of::<Node<()>>() + size_of::<u32>()))?;
            self.graph.reserve_exact_nodes(more);
            self.first_edges.reserve_exact(nodes + more + 1 - self.first_edges.len());
            prefer_huge_pages(self.graph.raw_nodes(), nodes + more);
        }
        if edges + moves > edge_room {
            let more = moves + edges / 4;
            limits.check_memory(more * size_of::<Edge<MoveId>>())?;
            self.graph.reserve_exact_edges(more);
            prefer_huge_pages(self.graph.raw_edges(), edges + more);
        }
        Ok(())
    }

    /// The finished graph, once every state has been given its moves. `goals` is ascending.
    pub fn finish(
        self,
        goals: Option<Vec<NodeIndex>>,
        states: Box<dyn States>,
        about: About,
    ) -> StateGraph {
        debug_assert_eq!(self.first_edges.len(), self.graph.node_count() + 1);
        let Self { graph, first_edges, first_states, moves, mut omitted, twins, .. } = self;
        omitted.twin_names.extend(twins.ones().map(|twin| moves.name(MoveId(twin as u32)).into()));
        StateGraph { graph, first_edges, first_states, goals, moves, states, about, omitted }
    }
}
