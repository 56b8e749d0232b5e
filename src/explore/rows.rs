//! Distinct rows of words, numbered in the order that they are first seen.

use std::ops::Range;

use foldhash::quality::RandomState;

use crate::graph::{Index, Keys};
use crate::machine::prefetch;
use crate::{Pacer, Result};

pub(crate) struct Rows {
    index: Index,
    /// The rows, and then spare room.
    known: Vec<u64>,
    words: usize,
}

impl Rows {
    /// The bits above `bits` are zero in every row.
    pub fn new(words: usize, bits: usize) -> Self {
        Self { index: Index::of_bits(bits), known: Vec::new(), words }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// The rows with these ids, end to end.
    pub fn get(&self, ids: Range<usize>) -> &[u64] {
        &self.known[ids.start * self.words..ids.end * self.words]
    }

    pub fn into_words(mut self) -> Vec<u64> {
        self.known.truncate(self.len() * self.words);
        self.known
    }

    /// As [`Index::add`], for rows that start `stride` words apart in `arrivals`.
    #[inline(always)]
    pub fn add<T>(
        &mut self,
        arrivals: &[u64],
        stride: usize,
        out: &mut [T],
        found: impl Fn(&mut T, u32),
        pacer: &Pacer,
    ) -> Result<()> {
        let (needed, words) = ((self.len() + out.len()) * self.words, self.words);
        if needed > self.known.len() {
            // Filling a little at a time leaves the rest of the capacity untouched.
            pacer.resize(&mut self.known, needed + needed.min(4096), 0)?;
        }
        let known = &mut self.known[..];
        // With the width a constant, the common case compiles to much tighter code.
        match words {
            1 => self.index.add(
                RowKeys::<true> { known, arrivals, stride, words },
                out,
                found,
                pacer,
            ),
            _ => self.index.add(
                RowKeys::<false> { known, arrivals, stride, words },
                out,
                found,
                pacer,
            ),
        }
    }
}

struct RowKeys<'a, const ONE_WORD: bool> {
    known: &'a mut [u64],
    arrivals: &'a [u64],
    stride: usize,
    words: usize,
}

/// The `n`th of some rows that start `stride` words apart.
#[inline(always)]
fn nth<const ONE_WORD: bool>(rows: &[u64], n: usize, stride: usize, words: usize) -> &[u64] {
    if ONE_WORD { std::slice::from_ref(&rows[n * stride]) } else { &rows[n * stride..][..words] }
}

impl<const ONE_WORD: bool> Keys for RowKeys<'_, ONE_WORD> {
    type Key = [u64];

    #[inline(always)]
    fn known(&self, id: usize) -> &[u64] {
        nth::<ONE_WORD>(self.known, id, self.words, self.words)
    }

    #[inline(always)]
    fn arrival(&self, position: usize) -> &[u64] {
        nth::<ONE_WORD>(self.arrivals, position, self.stride, self.words)
    }

    #[inline(always)]
    fn keep(&mut self, position: usize, id: usize) {
        let row = nth::<ONE_WORD>(self.arrivals, position, self.stride, self.words);
        self.known[id * row.len()..][..row.len()].copy_from_slice(row);
    }

    #[inline(always)]
    fn prefetch(&self, likely: impl Fn(usize) -> usize) {
        let first = likely(8) * self.words;
        prefetch(self.known, first);
        prefetch(self.known, first + self.words - 1);
    }

    #[inline(always)]
    fn hash(row: &[u64], _: &RandomState) -> u64 {
        let mix = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * 0xa409_3822_299f_31d1;
            product as u64 ^ (product >> 64) as u64
        };
        row.iter().fold(0x243f_6a88_85a3_08d3, mix).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn number(row: &[u64]) -> u64 {
        row[0]
    }
}
