//! What a folded graph needs beside its edges, to tell the real puzzle's figures.

use fixedbitset::FixedBitSet;
use petgraph::graph::EdgeIndex;

#[derive(Default)]
pub(crate) struct Folding {
    /// How many symmetries keep the start, the identity among them.
    pub symmetries: usize,
    /// By class.
    pub sizes: Vec<u16>,
    /// The classes in which a move leads from one member to another.
    pub circling: FixedBitSet,
    /// The edges that stand for moves to several members of a class, in order, and how many.
    more_ways: Vec<(EdgeIndex, u32)>,
    has_more_ways: FixedBitSet,
}

impl Folding {
    pub fn new(symmetries: usize, sizes: Vec<u16>) -> Self {
        Self { symmetries, sizes, ..Self::default() }
    }

    /// Edges must come in order.
    pub fn set_ways(&mut self, edge: EdgeIndex, ways: u32) {
        if ways > 1 {
            self.more_ways.push((edge, ways));
            self.has_more_ways.grow_and_insert(edge.index());
        }
    }

    #[inline]
    pub fn ways(&self, edge: EdgeIndex) -> u32 {
        match self.has_more_ways.contains(edge.index()) {
            true => self.more_ways[self.more_ways.partition_point(|ways| ways.0 < edge)].1,
            false => 1,
        }
    }
}
