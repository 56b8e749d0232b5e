//! Solutions picked by their rank in a count, a batch at a time.

use fastrand::Rng;
use num_bigint::BigUint;
use petgraph::graph::EdgeIndex;

use crate::count::Traced;
use crate::{Pacer, Result};

/// Each batch goes back over the whole count, so they grow until they hold about so many moves.
const MOVES_IN_A_BATCH: usize = if cfg!(test) { 40 } else { 1 << 20 };

pub(super) enum Ranks {
    /// This one, and each after it.
    From(BigUint),
    /// So many more, each drawn evenly from all.
    Random(Rng, u64),
}

pub(super) struct Picker<'a> {
    count: Traced<'a>,
    total: BigUint,
    ranks: Ranks,
    /// The next is last.
    batch: Vec<Vec<EdgeIndex>>,
    batch_size: usize,
}

impl<'a> Picker<'a> {
    /// No solution has more than `most_moves`.
    pub fn new(count: Traced<'a>, ranks: Ranks, most_moves: usize) -> Self {
        let most = MOVES_IN_A_BATCH / most_moves.max(1) + 1;
        let batch_size = if matches!(ranks, Ranks::From(_)) { most.min(256) } else { most };
        Self { total: count.total(), count, ranks, batch: Vec::new(), batch_size }
    }

    pub fn next(&mut self, pacer: &Pacer) -> Result<Option<Vec<EdgeIndex>>> {
        if self.batch.is_empty() {
            let ranks: Vec<_> =
                std::iter::from_fn(|| self.ranks.next(&self.total)).take(self.batch_size).collect();
            if ranks.is_empty() {
                return Ok(None);
            }
            self.batch = self.count.unrank(ranks, pacer)?;
            self.batch.reverse();
            let mean = self.batch.iter().map(Vec::len).sum::<usize>() / self.batch.len();
            self.batch_size = (16 * self.batch_size).min(MOVES_IN_A_BATCH / (mean + 1) + 1);
        }
        Ok(self.batch.pop())
    }
}

impl Ranks {
    fn next(&mut self, total: &BigUint) -> Option<BigUint> {
        match self {
            Self::From(next) => (*next < *total).then(|| std::mem::replace(next, &*next + 1_u8)),
            Self::Random(random, left) => {
                *left = left.checked_sub(1).filter(|_| *total != BigUint::ZERO)?;
                // Whole bits are drawn, and a number that is too large is drawn again.
                let (words, spare) = (total.bits().div_ceil(32), total.bits().wrapping_neg() % 32);
                let draw = || {
                    BigUint::new((0..words).map(|_| (random.u64(..) >> 32) as u32).collect())
                        >> spare
                };
                std::iter::repeat_with(draw).find(|rank| rank < total)
            }
        }
    }
}
