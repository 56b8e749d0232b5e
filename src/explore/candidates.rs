//! The successors of a batch while they are being made, in the order of their moves.

use super::columns::{BLOCK, Mask, lanes_in_block};
use crate::{Error, Pacer, Result};

/// Some states, and once they are expanded, their successors in order.
#[derive(Default)]
pub(super) struct Batch {
    /// At most [`LANES`] packed states.
    pub sources: Vec<u64>,
    /// Where each source's successors end.
    pub ends: Vec<u32>,
    /// Each successor's words, and then its caption's. There may be spare room at the end.
    pub successors: Vec<u64>,
    /// Each successor's move, and maybe spare room.
    pub moves: Vec<u32>,
    pub error: Option<Error>,
}

impl Batch {
    /// Hands over the error that filling it met, if any.
    pub fn outcome(&mut self) -> Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// The successors, of `stride` words each, without the spare room.
    pub fn rows(&self, stride: usize) -> &[u64] {
        &self.successors[..self.ends.last().map_or(0, |&end| end as usize) * stride]
    }

    pub fn rows_mut(&mut self, stride: usize) -> &mut [u64] {
        let words = self.rows(stride).len();
        &mut self.successors[..words]
    }

    /// Keeps the successors at the positions that are `is_kept`.
    pub fn retain(&mut self, stride: usize, is_kept: impl Fn(usize) -> bool) {
        let (mut first, mut kept) = (0, 0);
        for end in &mut self.ends {
            for at in (first..*end as usize).filter(|&at| is_kept(at)) {
                self.successors.copy_within(at * stride..(at + 1) * stride, kept * stride);
                self.moves[kept] = self.moves[at];
                kept += 1;
            }
            first = std::mem::replace(end, kept as u32) as usize;
        }
    }
}

/// Every vector is as long as there is room, and holds `len` successors.
#[derive(Default)]
pub(super) struct Candidates {
    pub len: usize,
    /// Those before this are known not to be forbidden.
    pub allowed: usize,
    /// Each one's source.
    pub lanes: Vec<u16>,
    pub moves: Vec<u32>,
    pub columns: Vec<Vec<u64>>,
}

impl Candidates {
    pub fn new(words: usize) -> Self {
        Self { columns: vec![Vec::new(); words], ..Self::default() }
    }

    /// The first `words` of one of them.
    pub fn row(&self, candidate: usize, words: usize) -> Vec<u64> {
        self.columns[..words].iter().map(|column| column[candidate]).collect()
    }

    #[inline(always)]
    pub fn make_room(&mut self, more: usize, pacer: &Pacer) -> Result<()> {
        let needed = self.len + more + BLOCK;
        if needed > self.lanes.len() { self.grow(needed * 2, pacer) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, room: usize, pacer: &Pacer) -> Result<()> {
        pacer.reserve(room * (self.columns.len() + 1) * size_of::<u64>())?;
        self.lanes.resize(room, 0);
        self.moves.resize(room, 0);
        self.columns.iter_mut().for_each(|column| column.resize(room, 0));
        Ok(())
    }

    /// Of `count` candidates from `first`, moves those that are not `forbidden` up to the allowed ones.
    #[inline(always)]
    pub fn keep_unless(&mut self, mut forbidden: Mask, first: usize, count: usize) {
        let (blocks, to) = (&mut forbidden[..count.div_ceil(BLOCK)], self.allowed);
        let mut kept = 0;
        for (block, bits) in blocks.iter_mut().enumerate() {
            *bits = !*bits & lanes_in_block(block, count);
            kept += bits.count_ones() as usize;
        }
        self.allowed += kept;
        if kept > 0 && (to, kept) != (first, count) {
            close_up(&mut self.lanes[to..], first - to, blocks);
            close_up(&mut self.moves[to..], first - to, blocks);
            for column in &mut self.columns {
                close_up(&mut column[to..], first - to, blocks);
            }
        }
    }

    /// A counting sort by source, which keeps each source's moves in order.
    #[inline(always)]
    pub fn sort_into(&mut self, batch: &mut Batch, sources: usize, pacer: &Pacer) -> Result<()> {
        let (lanes, width) = (&self.lanes[..self.len], self.columns.len());
        if batch.moves.len() < lanes.len() {
            pacer.reserve(lanes.len() * (width + 1) * size_of::<u64>())?;
            batch.moves.resize(lanes.len(), 0);
            batch.successors.resize(lanes.len() * width, 0);
        }
        batch.ends.resize(sources, 0);
        let (next, moves, successors) =
            (&mut batch.ends[..sources], &mut batch.moves[..], &mut batch.successors[..]);
        next.fill(0);
        for &lane in lanes {
            next[usize::from(lane)] += 1;
        }
        let mut total = 0;
        for next in next.iter_mut() {
            (*next, total) = (total, total + *next);
        }
        for ((&lane, slot), &word) in lanes.iter().zip(&mut self.moves).zip(&self.columns[0]) {
            let position = next[usize::from(lane)];
            next[usize::from(lane)] += 1;
            successors[position as usize * width] = word;
            // The move's slot is now free to remember the position, for the other columns.
            moves[position as usize] = std::mem::replace(slot, position);
        }
        for (offset, column) in self.columns.iter().enumerate().skip(1) {
            for (&position, &word) in self.moves[..lanes.len()].iter().zip(column) {
                successors[position as usize * width + offset] = word;
            }
        }
        Ok(())
    }
}

/// Moves to the front the items whose bits are set in `keep`, counting from item `first`.
#[inline(always)]
fn close_up<T: Copy>(items: &mut [T], first: usize, keep: &[u32]) {
    let mut to = 0;
    for (block, mut bits) in keep.iter().copied().enumerate() {
        let from = first + block * BLOCK;
        if bits == u32::MAX {
            items.copy_within(from..from + BLOCK, to);
            to += BLOCK;
            continue;
        }
        while bits != 0 {
            items[to] = items[from + bits.trailing_zeros() as usize];
            (to, bits) = (to + 1, bits & (bits - 1));
        }
    }
}
