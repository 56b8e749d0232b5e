//! A column of big integers, all of one width, which widens when a sum needs it.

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
            let (narrow, rows) = (self.width, self.words.len() / self.width);
            self.width = width;
            self.extend_to(rows, pacer)?;
            for row in (0..rows).rev() {
                pacer.tick(1)?;
                self.words.copy_within(row * narrow..(row + 1) * narrow, row * width);
                self.words[row * width + narrow..(row + 1) * width].fill(0);
            }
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
    for (position, transfer) in transfers.iter().enumerate() {
        let sum = &mut sums[transfer.to as usize * width..][..width];
        let value = &values[transfer.from as usize * width..][..width];
        let mut carry = false;
        for word in 0..width {
            (sum[word], carry) = sum[word].carrying_add(value[word], carry);
        }
        if carry {
            return Some(position);
        }
    }
    None
}
