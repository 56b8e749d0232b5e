//! From edges in any order to the breadth-first graph of what a start reaches.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use petgraph::graph::NodeIndex;

use crate::explore::{Found, Rows, Space, search_in_parallel};
use crate::graph::{Lists, MoveId, MoveTable, Moves, Round};
use crate::{Limit, Pacer, Result};

/// How many states or edges are handled together.
pub(super) const BATCH: usize = 4096;
/// How many look-ups ahead to prefetch.
pub(super) const LOOKAHEAD: usize = 16;

/// Edges between nodes numbered from 0.
#[derive(Default)]
pub(super) struct Edges {
    edges: Vec<(u32, u32, MoveId)>,
    /// Whether each goes both ways, if it says so itself.
    are_two_way: Vec<Option<bool>>,
    pub table: MoveTable,
}

impl Edges {
    #[inline]
    pub fn add(
        &mut self,
        [source, target]: [u32; 2],
        carried: MoveId,
        is_two_way: Option<bool>,
        pacer: &Pacer,
    ) -> Result<()> {
        const MOST: usize = i32::MAX as usize;
        if self.edges.len() == MOST {
            return Err(Limit::Size(MOST, "edges").into());
        }
        pacer.make_room(&mut self.edges, 1)?;
        self.edges.push((source, target, carried));
        self.are_two_way.push(is_two_way);
        pacer.tick(1)
    }

    /// The highest of their ends.
    pub fn last_node(&self) -> Option<u32> {
        self.edges.iter().map(|&(source, target, _)| source.max(target)).max()
    }

    /// Whether some edge says that it goes one way only.
    pub fn has_one_way(&self) -> bool {
        self.are_two_way.contains(&Some(false))
    }

    /// Searches from `start`, trying each node's edges in the order that they were added, and gives
    /// the node behind each state. Edges that do not say go both ways if `is_undirected`.
    pub fn reach(
        self,
        nodes: usize,
        start: u32,
        goals: Option<FixedBitSet>,
        is_undirected: bool,
        pacer: &Pacer,
    ) -> Result<(Found, Vec<u32>)> {
        let Self { edges, are_two_way, table } = self;
        let both_ways =
            edges.iter().zip(&are_two_way).flat_map(|(&(from, to, carried), is_two_way)| {
                let has_reverse = is_two_way.unwrap_or(is_undirected) && from != to;
                [(from, (to, carried)), (to, (from, carried))]
                    .into_iter()
                    .take(1 + usize::from(has_reverse))
            });
        let leaving = Lists::grouped(nodes, both_ways, pacer)?;
        drop((edges, are_two_way));
        let mut reached = Rows::new(1, nodes.next_power_of_two().ilog2() as usize);
        reached.add(&[start.into()], 1, &mut [()], |(), _| (), pacer)?;
        let mut space =
            Adjacency { leaving, moves: table.moves, goals, reached, targets: Vec::new() };
        let found = search_in_parallel(&mut space, pacer)?;
        let reached = space.reached.into_words().into_iter().take(found.state_count());
        Ok((found, reached.map(|node| node as u32).collect()))
    }
}

/// A graph that is known in full, as a space to search.
struct Adjacency {
    leaving: Lists<(u32, MoveId)>,
    moves: Moves,
    goals: Option<FixedBitSet>,
    /// The node behind each state.
    reached: Rows,
    targets: Vec<u64>,
}

impl Space for Adjacency {
    const KEEPS_DROPPED: bool = true;

    fn found(&self) -> usize {
        self.reached.len()
    }

    fn moves(&mut self) -> &mut Moves {
        &mut self.moves
    }

    fn expand(&mut self, states: Range<usize>, round: &mut Round, pacer: &Pacer) -> Result<()> {
        let (nodes, first) = (self.reached.get(states), round.moves.len());
        for (position, &node) in nodes.iter().enumerate().take(BATCH) {
            if let Some(&later) = nodes.get(position + LOOKAHEAD) {
                self.leaving.prefetch(later as usize, nodes[position + LOOKAHEAD / 2] as usize);
            }
            round.moves.extend_from_slice(self.leaving.of(node as usize));
            round.ends.push(round.moves.len() as u32);
        }
        self.targets.clear();
        self.targets.extend(round.moves[first..].iter().map(|&(node, _)| u64::from(node)));
        self.reached.add(&self.targets, 1, &mut round.moves[first..], |edge, id| edge.0 = id, pacer)
    }

    fn goals(&mut self, states: Range<usize>, _: &Pacer) -> Result<Option<Vec<NodeIndex>>> {
        let nodes = self.reached.get(0..states.end);
        let among = |goals: &FixedBitSet| {
            states.filter(|&id| goals[nodes[id] as usize]).map(NodeIndex::new).collect()
        };
        Ok(self.goals.as_ref().map(among))
    }
}
