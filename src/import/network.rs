//! A graph of named nodes as a file gives it, and the state graph that a start picks out of it.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use super::edges::{BATCH, Edges, Reached};
use super::index::{Index, LOOKAHEAD};
use super::move_table::DEFAULT_COST;
use super::names::{a_few, look_alikes};
use super::stored::Texts;
use crate::graph::{Cost, MoveId};
use crate::text::grouped;
use crate::{Limits, Result};

/// Nodes are numbered in order of first mention.
pub(super) struct Network {
    names: Texts,
    hasher: RandomState,
    index: Index,
    edges: Edges,
    /// Edges wait here, so that their ends are looked up a batch at a time.
    waiting: Vec<(MoveId, bool)>,
    waiting_ends: Texts,
    with_cost: usize,
    without_cost: usize,
}

impl Network {
    pub fn new() -> Self {
        Self {
            names: Texts::default(),
            hasher: RandomState::default(),
            index: Index::new(),
            edges: Edges::default(),
            waiting: Vec::new(),
            waiting_ends: Texts::default(),
            with_cost: 0,
            without_cost: 0,
        }
    }

    /// The number of the node called `name`, which is added if it is new.
    pub fn add_node(&mut self, name: &str, limits: &Limits) -> Result<u32> {
        self.index.reserve(1, limits)?;
        Ok(number(&mut self.index, &mut self.names, name, self.hasher.hash_one(name)))
    }

    #[inline]
    pub fn add_edge(
        &mut self,
        [source, target]: [&str; 2],
        name: &str,
        cost: Option<Cost>,
        two_way: bool,
        limits: &Limits,
    ) -> Result<()> {
        *if cost.is_some() { &mut self.with_cost } else { &mut self.without_cost } += 1;
        self.waiting.push((self.edges.move_id(name, cost.unwrap_or(DEFAULT_COST)), two_way));
        self.waiting_ends.push(source);
        self.waiting_ends.push(target);
        if self.waiting.len() == BATCH { self.flush(limits) } else { Ok(()) }
    }

    fn flush(&mut self, limits: &Limits) -> Result<()> {
        let progress = format!("{} edges", grouped(self.with_cost + self.without_cost));
        limits.report(|| format!("reading: {progress}"));
        let added = self.add_waiting(limits);
        added.map_err(|error| error.with_progress(|| format!("after reading {progress}")))
    }

    fn add_waiting(&mut self, limits: &Limits) -> Result<()> {
        limits.check_time()?;
        let ends = &self.waiting_ends;
        self.index.reserve(ends.len(), limits)?;
        self.names.reserve_like(ends, limits)?;
        let hashes: Vec<u64> = ends.iter().map(|name| self.hasher.hash_one(name)).collect();
        let mut nodes = vec![u32::MAX; hashes.len()];
        for (end, &hash) in hashes.iter().enumerate() {
            // A look-up reads a slot, a name's bounds and the name: each is fetched in its turn.
            if let Some(&far) = hashes.get(end + 3 * LOOKAHEAD) {
                self.index.prefetch(far);
                nodes[end + 2 * LOOKAHEAD] = self.index.likely(hashes[end + 2 * LOOKAHEAD]);
                self.names.prefetch(nodes[end + 2 * LOOKAHEAD], nodes[end + LOOKAHEAD]);
            }
            nodes[end] = number(&mut self.index, &mut self.names, ends.get(end), hash);
        }
        for (ends, &(carried, two_way)) in nodes.chunks_exact(2).zip(&self.waiting) {
            self.edges.add((ends[0], ends[1]), carried, two_way, limits)?;
        }
        self.waiting.clear();
        self.waiting_ends.clear();
        Ok(())
    }

    /// Everything that was added. A doubt about it goes in `notes`.
    pub fn finish(mut self, notes: &mut Vec<String>, limits: &Limits) -> Result<Named> {
        self.flush(limits)?;
        if self.with_cost > 0 && self.without_cost > 0 {
            let (some, all) = (self.without_cost, self.without_cost + self.with_cost);
            let (some, all) = (grouped(some), grouped(all));
            notes.push(format!("the cost is missing on {some} of {all} edges, and is taken as 1"));
        }
        notes.extend(look_alikes(&self.names, limits)?);
        Ok(Named { names: self.names, edges: self.edges })
    }
}

#[inline(always)]
fn number(index: &mut Index, names: &mut Texts, name: &str, hash: u64) -> u32 {
    let node = index.find_or_add(hash, |node| names.get(node as usize) == name);
    if node as usize == names.len() {
        names.push(name);
    }
    node
}

/// A whole file's nodes and edges.
pub(super) struct Named {
    pub names: Texts,
    pub edges: Edges,
}

/// Searches from `start`, and says in `notes` which of the named nodes that leaves out.
pub(super) fn reach(
    edges: Edges,
    names: &Texts,
    start: u32,
    notes: &mut Vec<String>,
    limits: &Limits,
) -> Result<Reached> {
    let reached = edges.reach(names.len(), start, limits)?;
    let left_out = names.len() - reached.nodes.len();
    if left_out > 0 {
        notes.push(format!(
            "left out {} of {} nodes, which the start does not reach: {}",
            grouped(left_out),
            grouped(names.len()),
            a_few(reached.left_out().map(|node| names.get(node))),
        ));
    }
    Ok(reached)
}
