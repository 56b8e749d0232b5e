//! The edges of a file, between nodes that are known by name.

use super::attributes::{Attributes, Carried};
use super::edges::{BATCH, Edges};
use super::names::NodeNames;
use super::source::Reading;
use super::stored::Texts;
use crate::graph::{Cost, MoveId, NotACost};
use crate::{Context, Error, Pacer, Progress, Result};

/// Nodes are numbered in order of first mention.
#[derive(Default)]
pub(super) struct NamedEdges {
    /// Those of the edge that is being read.
    pub attributes: Attributes,
    /// The nodes and the edges, as of the last [`flush`](Self::flush).
    pub names: NodeNames,
    pub edges: Edges,
    edge_count: usize,
    /// Edges wait here, so that their ends are looked up a batch at a time.
    waiting: Vec<(MoveId, Option<bool>)>,
    waiting_ends: Texts,
}

impl NamedEdges {
    pub fn new(source: &Reading) -> Self {
        Self { attributes: Attributes::new(source.columns.cost.clone()), ..Self::default() }
    }

    /// Adds an edge with the attributes that have been set since the last one.
    #[inline]
    pub fn add_edge(
        &mut self,
        [source, target]: [&str; 2],
        parse_cost: impl FnOnce(&str) -> Result<Cost, NotACost>,
        pacer: &Pacer,
    ) -> Result<()> {
        let wait = |Carried { name, cost, is_two_way }: Carried| {
            self.waiting.push((self.edges.table.id(name, cost), is_two_way));
        };
        self.attributes.end_edge(parse_cost, wait).map_err(Error::input)?;
        self.waiting_ends.push(source);
        self.waiting_ends.push(target);
        if self.waiting.len() == BATCH { self.flush(pacer) } else { Ok(()) }
    }

    /// Looks up the ends of the edges that wait.
    pub fn flush(&mut self, pacer: &Pacer) -> Result<()> {
        self.edge_count += self.waiting.len();
        let progress = Progress::Reading { done: self.edge_count, unit: "edges" };
        pacer.checkpoint(progress.clone())?;
        let added = self.names.number(&self.waiting_ends, pacer).and_then(|nodes| {
            let mut edges = nodes.as_chunks().0.iter().zip(self.waiting.drain(..));
            edges.try_for_each(|(&ends, (carried, is_two_way))| {
                self.edges.add(ends, carried, is_two_way, pacer)
            })
        });
        self.waiting_ends.clear();
        added.during(|| progress)
    }
}
