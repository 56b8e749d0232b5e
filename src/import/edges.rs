//! From edges in any order to the breadth-first graph of what a start reaches.

use petgraph::graph::NodeIndex;

use super::index::{LOOKAHEAD, filled};
use super::move_table::MoveTable;
use crate::graph::{Cost, GraphBuilder, MoveId};
use crate::machine::{prefer_huge_pages, prefetch};
use crate::text::grouped;
use crate::{Error, Limits, Result};

/// How many states or edges are handled together.
pub(super) const BATCH: usize = 4096;

const UNREACHED: u32 = u32::MAX;

/// An edge's target, and what it carries.
type Leaving = (u32, MoveId);

/// Edges between nodes numbered from 0.
#[derive(Default)]
pub(super) struct Edges {
    edges: Vec<(u32, u32, MoveId)>,
    /// Whether each goes both ways, if it says so itself.
    are_two_way: Vec<Option<bool>>,
    table: MoveTable,
}

/// What a start reaches.
pub(super) struct Reached {
    pub builder: GraphBuilder,
    /// The node behind each state.
    pub nodes: Vec<u32>,
    /// The state of each node.
    states: Vec<u32>,
}

impl Edges {
    pub fn move_id(&mut self, name: &str, cost: Cost) -> MoveId {
        self.table.id(name, cost)
    }

    #[inline]
    pub fn add(
        &mut self,
        (source, target): (u32, u32),
        carried: MoveId,
        is_two_way: Option<bool>,
        limits: &Limits,
    ) -> Result<()> {
        if self.edges.len() == self.edges.capacity() {
            self.grow(limits)?;
        }
        self.edges.push((source, target, carried));
        self.are_two_way.push(is_two_way);
        Ok(())
    }

    /// Whether some edge says that it goes one way only.
    pub fn has_one_way(&self) -> bool {
        self.are_two_way.contains(&Some(false))
    }

    fn grow(&mut self, limits: &Limits) -> Result<()> {
        let more = self.edges.len() / 2 + BATCH;
        if 2 * (self.edges.len() + more) >= u32::MAX as usize {
            return Err(Error::Limit("the graph has too many edges to number".into()));
        }
        limits.check_time()?;
        limits.check_memory(more * size_of::<(u32, u32, MoveId)>())?;
        self.edges.reserve_exact(more);
        prefer_huge_pages(&self.edges, self.edges.capacity());
        Ok(())
    }

    /// Searches from `start`, trying each node's edges in the order that they were added. Edges that
    /// do not say go both ways if `is_undirected`.
    pub fn reach(
        mut self,
        node_count: usize,
        start: u32,
        is_undirected: bool,
        limits: &Limits,
    ) -> Result<Reached> {
        let mut builder = GraphBuilder::new(std::mem::take(self.table.moves()));
        builder.keeps_dropped = true;
        let (firsts, leaving) = self.by_source(node_count, is_undirected, limits)?;
        let mut states = filled(UNREACHED, node_count);
        let mut nodes = vec![start];
        states[start as usize] = 0;
        let (mut ends, mut moves) = (Vec::new(), Vec::new());
        let (mut done, mut pace) = (0, limits.pace("searching", node_count));
        while done < nodes.len() {
            ends.clear();
            moves.clear();
            for state in done..nodes.len().min(done + BATCH) {
                if let Some(&ahead) = nodes.get(state + LOOKAHEAD) {
                    prefetch(&firsts, ahead as usize);
                    prefetch(&leaving, firsts[nodes[state + LOOKAHEAD / 2] as usize] as usize);
                }
                let node = nodes[state] as usize;
                moves.extend_from_slice(&leaving[firsts[node] as usize..firsts[node + 1] as usize]);
                ends.push(moves.len() as u32);
            }
            moves.iter().for_each(|&(target, _)| prefetch(&states, target as usize));
            for (target, _) in &mut moves {
                let state = &mut states[*target as usize];
                if *state == UNREACHED {
                    *state = nodes.len() as u32;
                    nodes.push(*target);
                }
                *target = *state;
            }
            done += ends.len();
            let progress = || format!("after {} states", grouped(nodes.len()));
            builder.add_states(&ends, &moves, limits).map_err(|e| e.with_progress(progress))?;
            pace.advance(ends.len()).map_err(|error| error.with_progress(progress))?;
        }
        Ok(Reached { builder, nodes, states })
    }

    /// A stable counting sort: where each node's edges begin, and the edges without their sources.
    fn by_source(
        self,
        nodes: usize,
        is_undirected: bool,
        limits: &Limits,
    ) -> Result<(Vec<u32>, Vec<Leaving>)> {
        let has_reverse = |position: usize| {
            let (source, target, _) = self.edges[position];
            self.are_two_way[position].unwrap_or(is_undirected) && source != target
        };
        let count = self.edges.len() + (0..self.edges.len()).filter(|&at| has_reverse(at)).count();
        limits.check_memory(count * size_of::<Leaving>() + nodes * 3 * size_of::<u32>())?;
        let mut firsts = filled(0u32, nodes + 1);
        for (position, &(source, target, _)) in self.edges.iter().enumerate() {
            firsts[source as usize] += 1;
            if has_reverse(position) {
                firsts[target as usize] += 1;
            }
        }
        for node in 0..nodes {
            firsts[node + 1] += firsts[node];
        }
        let mut leaving = filled((0, MoveId(0)), count);
        for (position, &(source, target, carried)) in self.edges.iter().enumerate().rev() {
            if let Some(ahead) = position.checked_sub(2 * LOOKAHEAD) {
                prefetch(&firsts, self.edges[ahead].0 as usize);
                prefetch(&leaving, firsts[self.edges[ahead + LOOKAHEAD].0 as usize] as usize - 1);
            }
            let mut place = |from: u32, to: u32| {
                firsts[from as usize] -= 1;
                leaving[firsts[from as usize] as usize] = (to, carried);
            };
            place(source, target);
            if has_reverse(position) {
                place(target, source);
            }
        }
        Ok((firsts, leaving))
    }
}

impl Reached {
    /// The nodes that were not reached.
    pub fn left_out(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.states).filter(|&(_, &state)| state == UNREACHED).map(|(node, _)| node)
    }

    /// The states of those of `nodes` that were reached, in ascending order.
    pub fn states_of(&self, nodes: impl IntoIterator<Item = u32>) -> Vec<NodeIndex> {
        let states = nodes.into_iter().map(|node| self.states[node as usize]);
        let mut states: Vec<_> = states.filter(|&s| s != UNREACHED).map(NodeIndex::from).collect();
        states.sort_unstable();
        states.dedup();
        states
    }
}
