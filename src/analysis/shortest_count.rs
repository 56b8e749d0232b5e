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

use crate::graph::{Counts, Product, Transfer};
use crate::{Pacer, Result, StateGraph};

/// The widest layer to start afresh from. Multiplying costs the cube of this.
const NARROW: usize = 16;
/// How many words a count has before it is worth setting aside.
const LONG: usize = if cfg!(test) { 2 } else { 16 };
const TRANSFERS_AT_ONCE: usize = 4096;

/// For each state of a layer, the ways to it from each origin.
type Matrix = Vec<Vec<BigUint>>;

pub(super) fn count(
    graph: &StateGraph,
    on_shortest: &FixedBitSet,
    pacer: &Pacer,
) -> Result<BigUint> {
    if on_shortest.is_clear() {
        return Ok(BigUint::ZERO);
    }
    let pacer = &pacer.pass("counting shortest solutions", on_shortest.count_ones(..));
    let bits = |matrix: &Matrix| {
        matrix.iter().flatten().map(|ways| ways.bits() as usize).max().unwrap_or(0)
    };
    let mut product = Product::new(bits, |first, second| followed_by(first, second, pacer));
    let (mut layer, mut next_layer) = (Layer::default(), Layer::default());
    // A matrix, row by row.
    let (mut ways, mut next_ways, mut origins) = (Counts::identity(1), Counts::default(), 1);
    let as_matrix = |ways: &Counts, states: usize, origins: usize| {
        let row = |state| (0..origins).map(|origin| ways.value(state * origins + origin)).collect();
        (0..states).map(row).collect()
    };
    let mut transfers = Vec::new();
    layer.select(0..1, on_shortest);
    for ids in graph.layers().skip(1) {
        next_layer.select(ids, on_shortest);
        if next_layer.states.is_empty() {
            break;
        }
        next_ways.reset(next_layer.states.len() * origins, ways.width(), pacer)?;
        for (from, &state) in (0..).zip(&layer.states) {
            pacer.tick(1)?;
            let onward = graph
                .moves_from(state)
                .filter_map(|(edge, next)| Some((edge, next_layer.position(next)?)));
            for to in
                onward.flat_map(|(edge, to)| std::iter::repeat_n(to, graph.ways(edge) as usize))
            {
                let (from, to) = (from * origins as u32, to * origins as u32);
                transfers
                    .extend((0..origins as u32).map(|n| Transfer { from: from + n, to: to + n }));
            }
            if transfers.len() >= TRANSFERS_AT_ONCE || layer.states.last() == Some(&state) {
                next_ways.add_all(&ways, &transfers, &BigUint::ONE, pacer)?;
                transfers.clear();
            }
        }
        std::mem::swap(&mut layer, &mut next_layer);
        std::mem::swap(&mut ways, &mut next_ways);
        if ways.width() >= LONG && layer.states.len() <= NARROW {
            product.push(as_matrix(&ways, layer.states.len(), origins))?;
            origins = layer.states.len();
            ways = Counts::identity(origins);
        }
    }
    let to_any_goal =
        |origin| ways.sum((origin as u32..).step_by(origins).take(layer.states.len()), pacer);
    let last = vec![(0..origins).map(to_any_goal).collect::<Result<_>>()?];
    Ok(product.finish(last)?.iter().flatten().sum())
}

/// The ways across `first` and then `second`, whose origins are the states of `first`.
fn followed_by(first: &Matrix, second: &Matrix, pacer: &Pacer) -> Result<Matrix> {
    let cell = |row: &[BigUint], origin: usize| {
        row.iter()
            .zip(first)
            .map(|(onward, ways)| pacer.poll().map(|()| onward * &ways[origin]))
            .sum()
    };
    second.iter().map(|row| (0..first[0].len()).map(|origin| cell(row, origin)).collect()).collect()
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
    fn position(&self, state: NodeIndex) -> Option<u32> {
        *self.positions.get(state.index().wrapping_sub(self.first_id))?
    }
}
