//! The edges of a file, between nodes that are known by name.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use super::attributes::{Attributes, Carried};
use super::edges::{BATCH, Edges};
use super::index::{Index, LOOKAHEAD};
use super::source::Source;
use super::stored::Texts;
use crate::graph::{Cost, MoveId, NotACost};
use crate::text::grouped;
use crate::{Error, Limits, Result};

/// Nodes are numbered in order of first mention.
pub(super) struct Network {
    /// Those of the edge that is being read.
    pub attributes: Attributes,
    names: Texts,
    hasher: RandomState,
    index: Index,
    edges: Edges,
    edge_count: usize,
    /// Edges wait here, so that their ends are looked up a batch at a time.
    waiting: Vec<(MoveId, Option<bool>)>,
    waiting_ends: Texts,
}

impl Network {
    pub fn new(source: &Source) -> Self {
        Self {
            attributes: Attributes::new(source.columns.cost.clone()),
            names: Texts::default(),
            hasher: RandomState::default(),
            index: Index::new(),
            edges: Edges::default(),
            edge_count: 0,
            waiting: Vec::new(),
            waiting_ends: Texts::default(),
        }
    }

    /// The names of the nodes, as of the last [`flush`](Self::flush).
    pub fn names(&self) -> &Texts {
        &self.names
    }

    /// The number of the node called `name`, if it is among the [`names`](Self::names).
    pub fn find(&self, name: &str) -> Option<u32> {
        self.index.find(self.hasher.hash_one(name), |node| self.names.get(node as usize) == name)
    }

    /// The number of the node called `name`, which is added if it is new.
    pub fn add_node(&mut self, name: &str, limits: &Limits) -> Result<u32> {
        self.index.reserve(1, limits)?;
        Ok(number(&mut self.index, &mut self.names, name, self.hasher.hash_one(name)))
    }

    /// Adds an edge with the attributes that have been set since the last one.
    #[inline]
    pub fn add_edge(
        &mut self,
        [source, target]: [&str; 2],
        parse_cost: impl FnOnce(&str) -> Result<Cost, NotACost>,
        limits: &Limits,
    ) -> Result<()> {
        let wait = |Carried { name, cost, is_two_way }: Carried| {
            self.waiting.push((self.edges.move_id(name, cost), is_two_way));
        };
        self.attributes.end_edge(parse_cost, wait).map_err(Error::Input)?;
        self.waiting_ends.push(source);
        self.waiting_ends.push(target);
        if self.waiting.len() == BATCH { self.flush(limits) } else { Ok(()) }
    }

    /// Looks up the ends of the edges that wait.
    pub fn flush(&mut self, limits: &Limits) -> Result<()> {
        self.edge_count += self.waiting.len();
        let progress = format!("{} edges", grouped(self.edge_count));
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
        for (ends, &(carried, is_two_way)) in nodes.chunks_exact(2).zip(&self.waiting) {
            self.edges.add((ends[0], ends[1]), carried, is_two_way, limits)?;
        }
        self.waiting.clear();
        self.waiting_ends.clear();
        Ok(())
    }

    /// Everything up to the last [`flush`](Self::flush).
    pub fn into_parts(self) -> (Texts, Edges, Attributes) {
        (self.names, self.edges, self.attributes)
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
