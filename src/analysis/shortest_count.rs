//! The exact number of shortest solutions.
//!
//! The ways to reach a state are the sum of the ways to reach those just before it, so one layer
//! of counts is kept at a time. In a deep graph the counts grow as long as the graph, and adding
//! them would take quadratic time. So at a narrow layer long counts are set aside as a matrix,
//! counting starts afresh from each of the layer's states, and the matrices are multiplied.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use petgraph::graph::NodeIndex;

use super::big_matrix::{Matrix, Product};
use crate::{Limits, Result, StateGraph};

/// The widest layer to start afresh from. Multiplying costs the cube of this.
const NARROW: usize = 16;
/// How many words a count has before it is worth setting aside.
const LONG: usize = if cfg!(test) { 2 } else { 16 };

pub(super) fn count(
    graph: &StateGraph,
    on_shortest: &FixedBitSet,
    limits: &Limits,
) -> Result<BigUint> {
    if on_shortest.is_clear() {
        return Ok(BigUint::ZERO);
    }
    let mut pace = limits.pace("counting shortest solutions", on_shortest.count_ones(..));
    let mut product = Product::default();
    let (mut layer, mut next_layer) = (Layer::default(), Layer::default());
    let (mut ways, mut next_ways) = (Ways::afresh(1), Ways::default());
    layer.select(0..1, on_shortest);
    for ids in graph.layers().skip(1) {
        next_layer.select(ids, on_shortest);
        if next_layer.states.is_empty() {
            break;
        }
        next_ways.make_zero(next_layer.states.len(), &ways, limits)?;
        for (position, &state) in layer.states.iter().enumerate() {
            pace.advance(1)?;
            for (_, target) in graph.moves_from(state) {
                if let Some(next_position) = next_layer.position(target) {
                    next_ways.add(next_position, ways.of(position));
                }
            }
        }
        std::mem::swap(&mut layer, &mut next_layer);
        std::mem::swap(&mut ways, &mut next_ways);
        ways.keep_headroom(limits)?;
        if ways.words >= LONG && layer.states.len() <= NARROW {
            product.push(ways.to_matrix(), limits)?;
            ways = Ways::afresh(layer.states.len());
        }
    }
    product.push(ways.summed().to_matrix(), limits)?;
    product.sum(limits)
}

/// The states at one depth that lie on a shortest solution.
#[derive(Default)]
struct Layer {
    states: Vec<NodeIndex>,
    first_id: usize,
    /// For each state at the depth, where it is in `states`.
    positions: Vec<Option<u32>>,
}

impl Layer {
    fn select(&mut self, ids: Range<usize>, on_shortest: &FixedBitSet) {
        self.states.clear();
        self.positions.clear();
        self.first_id = ids.start;
        self.positions.extend(ids.map(|id| {
            on_shortest.contains(id).then(|| {
                self.states.push(NodeIndex::new(id));
                self.states.len() as u32 - 1
            })
        }));
    }

    #[inline]
    fn position(&self, state: NodeIndex) -> Option<usize> {
        let position = self.positions.get(state.index().wrapping_sub(self.first_id))?;
        position.map(|position| position as usize)
    }
}

/// For each state of a layer, the number of ways to it from each origin.
///
/// A count is `words` words, lowest first, and its top 32 bits are clear. So the counts of all the
/// states can be summed with no carry out of any, and a state's counts add as one long number.
#[derive(Default)]
struct Ways {
    origins: usize,
    words: usize,
    counts: Vec<u64>,
}

impl Ways {
    /// Each of a layer's `states` is an origin, with one way to itself.
    fn afresh(states: usize) -> Self {
        let counts = (0..states * states).map(|cell| u64::from(cell % (states + 1) == 0));
        Self { origins: states, words: 1, counts: counts.collect() }
    }

    fn make_zero(&mut self, states: usize, like: &Self, limits: &Limits) -> Result<()> {
        (self.origins, self.words) = (like.origins, like.words);
        let length = states * self.origins * self.words;
        if length > self.counts.capacity() {
            limits.check_memory(length * size_of::<u64>())?;
        }
        self.counts.clear();
        self.counts.resize(length, 0);
        Ok(())
    }

    #[inline]
    fn of(&self, position: usize) -> &[u64] {
        let length = self.origins * self.words;
        &self.counts[position * length..][..length]
    }

    #[inline]
    fn add(&mut self, position: usize, counts: &[u64]) {
        let mut carry = false;
        for (sum, &word) in self.counts[position * counts.len()..].iter_mut().zip(counts) {
            (*sum, carry) = sum.carrying_add(word, carry);
        }
    }

    /// Adds a word to every count if any has grown into its top 32 bits.
    fn keep_headroom(&mut self, limits: &Limits) -> Result<()> {
        if self.counts[self.words - 1..].iter().step_by(self.words).any(|&top| top >> 32 != 0) {
            let length = self.counts.len() / self.words * (self.words + 1);
            limits.check_memory(length * size_of::<u64>())?;
            let mut wider = Vec::with_capacity(length);
            for count in self.counts.chunks_exact(self.words) {
                wider.extend_from_slice(count);
                wider.push(0);
            }
            self.counts = wider;
            self.words += 1;
        }
        Ok(())
    }

    /// The ways to any of the states, as if they were one.
    fn summed(&self) -> Self {
        let length = self.origins * self.words;
        let mut total = Self { counts: vec![0; length], ..*self };
        self.counts.chunks_exact(length).for_each(|counts| total.add(0, counts));
        total
    }

    /// A row for each state, and a column for each origin.
    fn to_matrix(&self) -> Matrix {
        let halves = |count: &[u64]| {
            count.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect()
        };
        let cells = self.counts.chunks_exact(self.words).map(|count| BigUint::new(halves(count)));
        Matrix { columns: self.origins, cells: cells.collect() }
    }
}
