//! Narrows a set of vertices to those that a path could still use.

use crate::count::cost;
use crate::count::network::{Arc, Network};
use crate::graph::Lists;
use crate::{Pacer, Result};

/// Sets of vertices are slices of words, a bit for each vertex.
#[inline]
pub(in crate::count) fn contains(set: &[u64], vertex: u32) -> bool {
    set[vertex as usize / 64] >> (vertex % 64) & 1 == 1
}

#[inline]
pub(in crate::count) fn remove(set: &mut [u64], vertex: u32) {
    set[vertex as usize / 64] &= !(1 << (vertex % 64));
}

#[inline]
pub(in crate::count) fn size(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// The set of all the vertices of `network`.
pub(in crate::count) fn everything(network: &Network) -> Vec<u64> {
    let mut set = vec![u64::MAX; network.vertex_count().div_ceil(64)];
    (network.vertices().end..64 * set.len() as u32).for_each(|beyond| remove(&mut set, beyond));
    set
}

/// The vertices in `bits`, which is the `word`th word of a set.
#[inline]
pub(in crate::count) fn members(word: usize, mut bits: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| 64 * word as u32 + bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Each vertex's neighbours in one direction, as the words of a set that are not zero.
pub(in crate::count) struct Neighbours(Lists<(u32, u64)>);

impl Neighbours {
    fn new<'a>(network: &Network, arcs: impl Fn(u32) -> &'a [Arc], pacer: &Pacer) -> Result<Self> {
        let mut words = Lists::with_room(network.vertex_count(), network.arc_count(), pacer)?;
        for vertex in network.vertices() {
            pacer.tick(1)?;
            let mut targets: Vec<_> = arcs(vertex).iter().map(|arc| arc.to).collect();
            targets.sort_unstable();
            let word = |near: &[u32]| {
                (near[0] / 64, near.iter().fold(0, |word, to| word | 1 << (to % 64)))
            };
            words.end_list(targets.chunk_by(|a, b| a / 64 == b / 64).map(word));
        }
        Ok(Self(words))
    }

    /// Narrows `open` to what can be reached from `origin` within it, and returns the steps taken.
    pub fn flood(&self, origin: u32, open: &mut [u64], scratch: &mut Vec<u64>) -> usize {
        scratch.clear();
        scratch.extend_from_slice(open);
        scratch.resize(2 * open.len(), 0);
        let (dry, pending) = scratch.split_at_mut(open.len());
        pending[origin as usize / 64] = 1 << (origin % 64);
        remove(dry, origin);
        // Along a thin network few words are pending at a time, and only those are swept.
        let (mut first, mut last) = (origin / 64, origin / 64);
        let mut steps = cost::FLOODING_WORDS.of(open.len());
        while first <= last {
            let swept = first as usize..=last as usize;
            (first, last) = (u32::MAX, 0);
            for word in swept {
                steps += 1;
                for vertex in members(word, std::mem::take(&mut pending[word])) {
                    steps += cost::WETTING_WORDS.of(self.0.of(vertex as usize).len());
                    for &(word, bits) in self.0.of(vertex as usize) {
                        pending[word as usize] |= bits & dry[word as usize];
                        dry[word as usize] &= !bits;
                        (first, last) = (first.min(word), last.max(word));
                    }
                }
            }
        }
        open.iter_mut().zip(dry).for_each(|(open, dry)| *open &= !*dry);
        steps
    }
}

pub(in crate::count) struct Flood {
    pub successors: Neighbours,
    pub predecessors: Neighbours,
}

impl Flood {
    pub fn new(network: &Network, pacer: &Pacer) -> Result<Self> {
        pacer.spend(cost::PREPARING_FLOODS.of(network.arc_count()))?;
        let reversed = network.reversed(pacer)?;
        let successors = Neighbours::new(network, |vertex| network.arcs_from(vertex), pacer)?;
        let predecessors = Neighbours::new(network, |vertex| reversed.of(vertex as usize), pacer)?;
        Ok(Self { successors, predecessors })
    }

    /// How many of the vertices in `open` have an arc from `vertex`.
    #[inline]
    pub fn degree_within(&self, vertex: u32, open: &[u64]) -> usize {
        let words = self.successors.0.of(vertex as usize).iter();
        words.map(|&(word, bits)| (open[word as usize] & bits).count_ones() as usize).sum()
    }

    /// That number, for each vertex in `open`.
    pub fn degrees_within(&self, open: &[u64]) -> impl Iterator<Item = usize> {
        let members = open.iter().enumerate().flat_map(|(word, &bits)| members(word, bits));
        members.map(|vertex| self.degree_within(vertex, open))
    }
}
