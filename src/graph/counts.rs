//! A column of big integers, all of one width, which widens when a sum needs it.

use std::ops::Range;

use multiversion::multiversion;
use num_bigint::BigUint;

use crate::{Pacer, Result};

/// Runs `$body` with `$width` as a constant where it is small, so that loops over words unroll.
macro_rules! with_constant {
    ($width:ident, $body:expr) => {
        with_constant!($width, $body, 1 2 3 4 5 6 7 8 9 10 11 12)
    };
    ($width:ident, $body:expr, $($small:literal)*) => {
        match $width {
            $($small => {
                let $width = $small;
                $body
            })*
            _ => $body,
        }
    };
}

/// An instruction to add one row of a column to a row of another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Transfer {
    pub from: u32,
    pub to: u32,
}

/// The same for so many `rows` that follow one another.
#[derive(Clone, Copy)]
pub(crate) struct RowRun {
    pub from: u32,
    pub to: u32,
    pub rows: u32,
}

#[derive(Clone)]
pub(crate) struct Counts {
    /// The words in a row, of which the least significant comes first.
    width: usize,
    words: Vec<u64>,
}

impl Default for Counts {
    fn default() -> Self {
        Self { width: 1, words: Vec::new() }
    }
}

impl Counts {
    /// The identity matrix of so many rows and columns, row by row.
    pub fn identity(size: usize) -> Self {
        Self {
            width: 1,
            words: (0..size * size).map(|cell| u64::from(cell % (size + 1) == 0)).collect(),
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn rows(&self) -> usize {
        self.words.len() / self.width
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    pub fn value(&self, row: usize) -> BigUint {
        number(self.row(row))
    }

    pub fn sum(&self, rows: impl Iterator<Item = u32>, pacer: &Pacer) -> Result<BigUint> {
        let transfers: Vec<_> = rows.map(|from| Transfer { from, to: 0 }).collect();
        let mut sum = Self { width: self.width, words: vec![0; self.width] };
        sum.add_all(self, &transfers, &BigUint::ONE, pacer)?;
        Ok(sum.value(0))
    }

    /// The sum, over `pairs`, of this column's row `from` times the row `to` of `other`.
    pub fn dot(&self, other: &Self, pairs: &[Transfer]) -> BigUint {
        // For each place, the sum of the products of words that belong there, and its overflows.
        let mut places = vec![(0_u128, 0_u64); self.width + other.width];
        for (i, j) in (0..self.width).flat_map(|i| (0..other.width).map(move |j| (i, j))) {
            let (mut sum, mut overflows) = places[i + j];
            for &Transfer { from, to } in pairs {
                let a = self.words[from as usize * self.width + i];
                let b = other.words[to as usize * other.width + j];
                let overflowed;
                (sum, overflowed) = sum.overflowing_add(u128::from(a) * u128::from(b));
                overflows += u64::from(overflowed);
            }
            places[i + j] = (sum, overflows);
        }
        let (mut words, mut carry) = (Vec::with_capacity(places.len() + 2), 0_u128);
        for (sum, overflows) in places {
            let (sum, overflowed) = sum.overflowing_add(carry);
            words.push(sum as u64);
            carry = sum >> 64 | u128::from(overflows + u64::from(overflowed)) << 64;
        }
        words.extend([carry as u64, (carry >> 64) as u64]);
        number(&words)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// Makes this a column of `rows` zeros.
    pub fn reset(&mut self, rows: usize, width: usize, pacer: &Pacer) -> Result<()> {
        self.width = width;
        self.words.clear();
        self.extend_to(rows, pacer)
    }

    /// Adds zeros until there are `rows`.
    #[inline]
    pub fn extend_to(&mut self, rows: usize, pacer: &Pacer) -> Result<()> {
        pacer.resize(&mut self.words, rows * self.width, 0)
    }

    pub fn widen_to(&mut self, width: usize, pacer: &Pacer) -> Result<()> {
        if width > self.width {
            let (narrow, rows) = (self.width, self.rows());
            self.width = width;
            self.extend_to(rows, pacer)?;
            with_constant!(narrow, {
                for row in (0..rows).rev() {
                    pacer.tick(1)?;
                    self.words.copy_within(row * narrow..(row + 1) * narrow, row * width);
                    (narrow..width).for_each(|word| self.words[row * width + word] = 0);
                }
            });
        }
        Ok(())
    }

    /// Appends copies of some `rows` of `source`.
    pub fn append(&mut self, source: &Self, rows: &[u32], pacer: &Pacer) -> Result<()> {
        self.widen_to(source.width, pacer)?;
        let first = self.words.len();
        self.extend_to(first / self.width + rows.len(), pacer)?;
        let copies = self.words[first..].chunks_exact_mut(self.width).zip(rows);
        let width = source.width;
        with_constant!(width, {
            for (copy, &row) in copies {
                copy[..width].copy_from_slice(&source.words[row as usize * width..][..width]);
            }
        });
        Ok(())
    }

    /// Appends copies of some `runs` of the rows of `source`, of which there are `rows` in all.
    pub fn append_runs(
        &mut self,
        source: &Self,
        runs: impl Iterator<Item = Range<usize>>,
        rows: usize,
        pacer: &Pacer,
    ) -> Result<()> {
        self.widen_to(source.width, pacer)?;
        let (wide, width) = (self.width, source.width);
        let runs = runs.map(|run| &source.words[run.start * source.width..run.end * source.width]);
        pacer.make_room(&mut self.words, rows * wide)?;
        if wide == width {
            runs.for_each(|words| self.words.extend_from_slice(words));
            return Ok(());
        }
        let first = self.words.len();
        self.words.resize(first + rows * wide, 0);
        let mut copies = self.words[first..].chunks_exact_mut(wide);
        with_constant!(width, {
            for words in runs {
                for (row, copy) in words.chunks_exact(width).zip(&mut copies) {
                    copy[..width].copy_from_slice(row);
                }
            }
        });
        Ok(())
    }

    /// Whether some number has so few spare bits that adding up a few such may overflow.
    pub fn is_nearly_full(&self) -> bool {
        const SPARE_BITS: u32 = 4;
        self.words
            .iter()
            .skip(self.width - 1)
            .step_by(self.width)
            .any(|top| top.leading_zeros() < SPARE_BITS)
    }

    /// A copy that is one word wider.
    pub fn widened(&self, pacer: &Pacer) -> Result<Self> {
        let mut wider = Self { width: self.width + 1, words: Vec::new() };
        wider.append_runs(self, std::iter::once(0..self.rows()), self.rows(), pacer).map(|()| wider)
    }

    /// Carries out long `runs` from a `source` of the same width, many words at a time. Fails, and
    /// leaves nonsense, if a sum overflows or a carry has to go past the next word.
    pub fn try_long_runs(&mut self, source: &Self, runs: &[RowRun]) -> bool {
        source.width == self.width
            && add_long_runs(&mut self.words, &source.words, runs, self.width)
    }

    /// As [`add_all`](Self::add_all), for runs of rows.
    pub fn add_runs(
        &mut self,
        source: &Self,
        runs: &[RowRun],
        factor: &BigUint,
        pacer: &Pacer,
    ) -> Result<()> {
        let (mut done, width) = ((0, 0), self.width);
        if *factor == BigUint::ONE && source.width == width {
            let overflow =
                with_constant!(width, add_runs(&mut self.words, &source.words, runs, width));
            let Some((run, row)) = overflow else { return Ok(()) };
            self.carry_out((runs[run].to + row) as usize, width, 1, pacer)?;
            done = (run, row + 1);
        }
        for run in &runs[done.0..] {
            for row in std::mem::take(&mut done.1)..run.rows {
                self.add(
                    (run.to + row) as usize,
                    source.row((run.from + row) as usize),
                    factor,
                    pacer,
                )?;
            }
        }
        Ok(())
    }

    /// Carries out `transfers` from `source`, which is no wider than this, each times `factor`.
    pub fn add_all(
        &mut self,
        source: &Self,
        transfers: &[Transfer],
        factor: &BigUint,
        pacer: &Pacer,
    ) -> Result<()> {
        let mut rest = transfers;
        if *factor == BigUint::ONE && source.width == self.width {
            let width = self.width;
            let overflow =
                with_constant!(width, add_rows(&mut self.words, &source.words, transfers, width));
            let Some(position) = overflow else { return Ok(()) };
            self.carry_out(transfers[position].to as usize, width, 1, pacer)?;
            rest = &transfers[position + 1..];
        }
        rest.iter().try_for_each(|&Transfer { from, to }| {
            self.add(to as usize, source.row(from as usize), factor, pacer)
        })
    }

    /// Adds `value` times `factor` to one row.
    #[inline]
    pub fn add(
        &mut self,
        row: usize,
        value: &[u64],
        factor: &BigUint,
        pacer: &Pacer,
    ) -> Result<()> {
        let value = &value[..value.iter().rposition(|&word| word != 0).map_or(0, |top| top + 1)];
        for (shift, digit) in factor.iter_u64_digits().enumerate() {
            self.widen_to(shift + value.len(), pacer)?;
            let mut carry = 0;
            for (sum, &word) in self.words[row * self.width + shift..].iter_mut().zip(value) {
                (*sum, carry) = word.carrying_mul_add(digit, *sum, carry);
            }
            self.carry_out(row, shift + value.len(), carry, pacer)?;
        }
        Ok(())
    }

    /// Adds `carry` to a row at its `word`th word.
    #[inline]
    fn carry_out(
        &mut self,
        row: usize,
        mut word: usize,
        mut carry: u64,
        pacer: &Pacer,
    ) -> Result<()> {
        while carry != 0 {
            self.widen_to(word + 1, pacer)?;
            let sum = &mut self.words[row * self.width + word];
            let overflowed;
            (*sum, overflowed) = sum.overflowing_add(carry);
            (word, carry) = (word + 1, u64::from(overflowed));
        }
        Ok(())
    }
}

fn number(words: &[u64]) -> BigUint {
    match *words {
        [word] => word.into(),
        [low, high] => (u128::from(high) << 64 | u128::from(low)).into(),
        _ => BigUint::new(
            words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect(),
        ),
    }
}

/// Stops after the first transfer that overflows, and returns its position.
#[inline(always)]
fn add_rows(
    sums: &mut [u64],
    values: &[u64],
    transfers: &[Transfer],
    width: usize,
) -> Option<usize> {
    transfers.iter().position(|transfer| {
        let sum = &mut sums[transfer.to as usize * width..][..width];
        add_row(sum, &values[transfer.from as usize * width..][..width])
    })
}

/// The same, with the run's position and the row's within it.
#[inline(always)]
fn add_runs(
    sums: &mut [u64],
    values: &[u64],
    runs: &[RowRun],
    width: usize,
) -> Option<(usize, u32)> {
    runs.iter().enumerate().find_map(|(position, run)| {
        let words = run.rows as usize * width;
        let sums = sums[run.to as usize * width..][..words].chunks_exact_mut(width);
        let values = values[run.from as usize * width..][..words].chunks_exact(width);
        let row = sums.zip(values).position(|(sum, value)| add_row(sum, value))?;
        Some((position, row as u32))
    })
}

/// Each word takes the carry that the one before would have had without its own, so that none waits
/// for another. Returns whether that was right, and no sum overflowed.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn add_long_runs(sums: &mut [u64], values: &[u64], runs: &[RowRun], width: usize) -> bool {
    let longest = runs.iter().map(|run| run.rows as usize * width).max().unwrap_or(0);
    let (mut is_top, mut trouble) = (vec![0; longest], 0);
    is_top.iter_mut().skip(width - 1).step_by(width).for_each(|top| *top = 1);
    for run in runs {
        let words = run.rows as usize * width;
        let sums = &mut sums[run.to as usize * width..][..words];
        let (values, mut carry) = (&values[run.from as usize * width..][..words], 0);
        for ((sum, &value), &is_top) in sums.iter_mut().zip(values).zip(&is_top[..words]) {
            // As a comparison, the carry would keep the loop from being vectorised.
            let plain = sum.wrapping_add(value);
            let next_carry = (*sum & value | (*sum | value) & !plain) >> 63;
            (*sum, carry) = (plain.wrapping_add(carry), next_carry);
            trouble |= (plain & !*sum) >> 63 | carry & is_top;
        }
    }
    trouble == 0
}

/// Returns whether the sum overflows.
#[inline(always)]
fn add_row(sum: &mut [u64], value: &[u64]) -> bool {
    let mut carry = false;
    for (sum, &word) in sum.iter_mut().zip(value) {
        (*sum, carry) = sum.carrying_add(word, carry);
    }
    carry
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_runs_add_up_as_plain_ones_do_or_else_fail() {
        let (pacer, mut random, mut outcomes) =
            (&Pacer::default(), fastrand::Rng::with_seed(1), [0; 2]);
        for case in 0..2000 {
            let width = 1 + case % 4;
            let mut word = |at: usize| match random.u32(..100) {
                0 => u64::MAX,
                1..10 => 0,
                _ => random.u64(..) >> u32::from(at % width == width - 1),
            };
            let [sums, source] =
                [(); 2].map(|()| Counts { width, words: (0..20 * width).map(&mut word).collect() });
            let runs =
                [RowRun { from: random.u32(..4), to: random.u32(..4), rows: random.u32(..17) }];
            let (mut quick, mut plain) = (sums.clone(), sums.clone());
            plain.add_runs(&source, &runs, &BigUint::ONE, pacer).unwrap();
            let has_worked = quick.try_long_runs(&source, &runs);
            outcomes[usize::from(has_worked)] += 1;
            for row in 0..runs[0].rows {
                let (from, to) = ((runs[0].from + row) as usize, (runs[0].to + row) as usize);
                assert_eq!(plain.value(to), sums.value(to) + source.value(from), "case {case}");
            }
            assert!(!has_worked || quick.words == plain.words, "case {case}");
        }
        assert!(outcomes.iter().all(|&cases| cases > 100), "{outcomes:?}");
    }
}
