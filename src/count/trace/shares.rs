//! The flow that counts: how many solutions go through each path that a number counts.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::flow::{Flow, Traffic, Usage};
use crate::count::network::{GOAL, START};
use crate::graph::{Counts, Transfer};
use crate::{Pacer, Result};

#[derive(Clone, Default)]
pub(in crate::count) struct Shares(pub BigUint);

impl Flow for Shares {
    type Column = Counts;

    fn join(&mut self, other: Self) {
        self.0 += other.0;
    }

    fn split(&mut self, first: &BigUint, second: &BigUint) -> Option<[Self; 2]> {
        (self.0 != BigUint::ZERO).then(|| [Self(&self.0 * second), Self(&self.0 * first)])
    }

    fn reset(column: &mut Counts, rows: usize, like: &Counts, pacer: &Pacer) -> Result<()> {
        column.reset(rows, like.width(), pacer)
    }

    fn put(self, column: &mut Counts, row: usize, pacer: &Pacer) -> Result<()> {
        column.add(row, &[1], &self.0, pacer)
    }

    fn if_particular(_: &Counts, _: usize) -> Option<Self> {
        None
    }

    fn copy(column: &Counts, pacer: &Pacer) -> Result<Counts> {
        pacer.reserve(column.bytes()).map(|()| column.clone())
    }

    fn weigh(later: &Counts, counts: &Counts, transfers: &[Transfer]) -> Self {
        Self(later.dot(counts, transfers))
    }

    fn carry(
        later: &Counts,
        earlier: &mut Counts,
        transfers: &[Transfer],
        ways: &BigUint,
        pacer: &Pacer,
    ) -> Result<()> {
        earlier.widen_to(later.width(), pacer)?;
        earlier.add_all(later, transfers, ways, pacer)
    }

    fn pull(
        [later, earlier]: [&mut Counts; 2],
        counts: &Counts,
        transfers: &[Transfer],
        ways: &BigUint,
        is_wanted: bool,
        pacer: &Pacer,
    ) -> Result<Self> {
        later.widen_to(earlier.width(), pacer)?;
        Self::carry(later, earlier, transfers, ways, pacer)?;
        Ok(if is_wanted { Self::weigh(later, counts, transfers) } else { Self::default() })
    }

    /// A symmetry moves solutions between arcs that truly have equal shares, so each gets the mean.
    fn settle(
        Traffic { arcs, is_undirected, group, .. }: Traffic<Self>,
        pacer: &Pacer,
    ) -> Result<Vec<Usage<Self>>> {
        let along_an_arc = |[a, b]: [u32; 2]| match is_undirected
            && (b == START || a == GOAL || b != GOAL && b < a)
        {
            true => [b, a],
            false => [a, b],
        };
        if group.is_empty() {
            return Ok(arcs
                .into_iter()
                .map(|it| Usage { ends: along_an_arc(it.ends), ..it })
                .collect());
        }
        let mut sums = HashMap::<_, BigUint>::default();
        for Usage { ends, grade, flow, .. } in arcs {
            pacer.tick(group.len())?;
            for images in group.iter() {
                let ends = along_an_arc(ends.map(|end| images[end as usize]));
                *sums.entry((ends, grade)).or_default() += &flow.0;
            }
        }
        let mean = |((ends, grade), sum): (_, BigUint)| Usage {
            ends,
            grade,
            stage: 0,
            flow: Self(sum / group.len()),
        };
        Ok(sums.into_iter().map(mean).collect())
    }
}
