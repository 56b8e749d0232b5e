//! Measures how fast records that are left out come back: by marking some, and watching that spread.

use std::array;

use crate::count::record::{Record, Rule};
use crate::count::search::flood::members;
use crate::graph::Transfer;

/// Tells whether a record has the same outline in `slots` as `anchor`.
pub(super) fn like<const W: usize>(
    anchor: Record<W>,
    slots: u32,
    rule: &Rule<W>,
) -> impl Fn(Record<W>) -> bool + Copy {
    let bits = rule.bits_of(slots);
    move |record| rule.outline(record) & bits == rule.outline(anchor) & bits
}

/// For each row, which of the last few marks have reached it.
#[derive(Default)]
pub(super) struct Marks {
    rows: Vec<u8>,
    pub rows_before: usize,
}

impl Marks {
    /// Replaces the oldest mark by one on the records that agree at one of `slots`, if there is any.
    pub fn add<const W: usize>(
        &mut self,
        records: &[Record<W>],
        slots: u32,
        rule: &Rule<W>,
        random: &mut fastrand::Rng,
    ) {
        self.rows.resize(records.len(), u8::MAX);
        if slots != 0 && !records.is_empty() {
            let slot = members(0, slots.into()).nth(random.usize(..slots.count_ones() as usize));
            let is_like =
                like(records[random.usize(..records.len())], 1 << slot.unwrap_or_default(), rule);
            self.rows
                .iter_mut()
                .zip(records)
                .for_each(|(marks, &it)| *marks = *marks << 1 | u8::from(is_like(it)));
        }
    }

    pub fn keep(&mut self, is_kept: impl Fn(usize) -> bool) {
        let mut rows = 0..;
        self.rows.retain(|_| rows.next().is_some_and(&is_kept));
    }

    /// Takes the marks along a stage's transfers to its rows, of which some were kept. Gives the
    /// rows for each transfer, and the power to which that leaves the marks' shares of the table.
    pub fn spread(
        &mut self,
        (transfers, kept): (&[Transfer], impl Iterator<Item = bool>),
    ) -> (f64, f64) {
        let mut next = vec![0; transfers.iter().map(|it| it.to as usize + 1).max().unwrap_or(0)];
        transfers.iter().for_each(|it| next[it.to as usize] |= self.rows[it.from as usize]);
        let unmerged = next.len() as f64 / transfers.len().max(1) as f64;
        let next: Vec<_> = next.into_iter().zip(kept).filter(|it| it.1).map(|it| it.0).collect();
        let rarities = |rows: &[u8]| -> [f64; 8] {
            array::from_fn(|mark| {
                (rows.len() as f64 / rows.iter().filter(|&&it| it >> mark & 1 == 1).count() as f64)
                    .ln()
            })
        };
        let pairs = rarities(&self.rows)
            .into_iter()
            .zip(rarities(&next))
            .filter(|it| (it.0 + it.1).is_finite());
        let (before, after) = pairs.fold((0.0, 0.0), |sums, it| (sums.0 + it.0, sums.1 + it.1));
        self.rows_before = std::mem::replace(&mut self.rows, next).len();
        (unmerged, if before > 0.0 { (after / before).min(1.0) } else { unmerged })
    }
}
