//! Numbers rows of words in the order that they are first seen.
//!
//! The rows, in that order, are at once the set of states seen and the breadth-first queue.

use super::packing::Layout;
use crate::machine::{prefer_huge_pages, prefetch};
use crate::{Error, Limits, Result};

/// How far ahead a slot is fetched: enough to cover the wait for main memory.
const LOOKAHEAD: usize = 24;

pub(super) struct Index {
    /// `len` rows, and then spare room.
    rows: Vec<u64>,
    len: usize,
    words: usize,
    /// The bits above this many are zero in every row.
    bits: usize,
    table: Table,
    /// The table and `rows` can take this many rows.
    room: usize,
}

/// In both kinds, a slot holds an id plus one, so that zero is empty.
enum Table {
    /// A slot for every possible row, once those are few enough.
    Direct(Vec<u32>),
    /// Linear probing. Above the id, a slot holds the row if that fits, and else part of its hash.
    Hashed(Vec<u64>),
}

impl Index {
    pub fn new(&Layout { words, bits, .. }: &Layout) -> Self {
        Self { rows: Vec::new(), len: 0, words, bits, table: Table::Hashed(Vec::new()), room: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn rows(&self) -> &[u64] {
        &self.rows[..self.len * self.words]
    }

    pub fn into_rows(mut self) -> Vec<u64> {
        self.rows.truncate(self.len * self.words);
        self.rows
    }

    /// Gives `found` each row's place in `out` and its id, which is the next free one if the row is new.
    ///
    /// There is a row for each of `out`, and they start `stride` words apart in `rows`.
    #[inline(always)]
    pub fn add<T>(
        &mut self,
        rows: &[u64],
        stride: usize,
        out: &mut [T],
        found: impl Fn(&mut T, u32),
        limits: &Limits,
    ) -> Result<()> {
        if self.len + out.len() > self.room {
            self.make_room(out.len(), limits)?;
        }
        let Self { rows: known, len, words, bits, table, .. } = self;
        match table {
            Table::Direct(slots) => *len = add_direct(slots, known, *len, rows, stride, out, found),
            Table::Hashed(slots) => {
                let mut table = Hashed::new(slots, *bits);
                // With the width a constant, the common case compiles to much tighter code.
                *len = match *words {
                    1 => table.add(known, *len, 1, rows, stride, out, found),
                    words => table.add(known, *len, words, rows, stride, out, found),
                };
            }
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, more: usize, limits: &Limits) -> Result<()> {
        let needed = self.len + more;
        if needed >= u32::MAX as usize / 2 {
            return Err(Error::Limit("a graph holds at most 2,147,483,647 states".into()));
        }
        if needed > self.table_room() {
            self.grow_table(needed, limits)?;
        }
        if needed * self.words > self.rows.capacity() {
            let rows = needed + self.len / 2;
            limits.check_memory((rows - self.len) * self.words * size_of::<u64>())?;
            self.rows.reserve_exact(rows * self.words - self.rows.len());
            prefer_huge_pages(&self.rows, self.rows.capacity());
        }
        // Filling a little at a time leaves the rest of the capacity untouched.
        let filled = (needed * self.words + 4096).min(self.rows.capacity());
        self.rows.resize(filled.max(self.rows.len()), 0);
        self.room = self.table_room().min(self.rows.len() / self.words);
        Ok(())
    }

    fn table_room(&self) -> usize {
        match &self.table {
            Table::Direct(_) => usize::MAX,
            Table::Hashed(slots) => slots.len() / 8 * 7,
        }
    }

    fn grow_table(&mut self, needed: usize, limits: &Limits) -> Result<()> {
        const GENEROUS_UP_TO: usize = 1 << 20;
        const DIRECT_SLOTS_PER_HASHED: usize = 64;
        const MOST_SPARE_DIRECT_SLOTS: usize = 1 << 24;
        // Growing fourfold moves each row fewer times, and is cheap while the table is small.
        let least = (needed / 7 * 8 + 8).next_power_of_two().max(64);
        let size = if least < GENEROUS_UP_TO && least.ilog2() % 2 == 1 { least * 2 } else { least };
        self.table = Table::Hashed(Vec::new());
        let rows = &self.rows[..self.len * self.words];
        let worth_direct = (size * DIRECT_SLOTS_PER_HASHED).min(size * 4 + MOST_SPARE_DIRECT_SLOTS);
        if self.bits < usize::BITS as usize && 1 << self.bits <= worth_direct {
            let mut slots = zeroed(direct_slot(1 << self.bits), limits)?;
            (1..).zip(rows).for_each(|(entry, &row)| slots[direct_slot(row)] = entry);
            self.table = Table::Direct(slots);
        } else {
            let mut slots = zeroed(size, limits)?;
            Hashed::new(&mut slots, self.bits).refill(rows, self.words);
            self.table = Table::Hashed(slots);
        }
        Ok(())
    }
}

fn zeroed<T: Copy + Default>(length: usize, limits: &Limits) -> Result<Vec<T>> {
    limits.check_memory(length * size_of::<T>())?;
    let slots = vec![T::default(); length];
    prefer_huge_pages(&slots, length);
    Ok(slots)
}

/// Rows that differ in one high field would lie a power of two apart, and fight over one cache
/// set. A slight stretch parts them, and keeps near rows near.
#[inline(always)]
fn direct_slot(row: u64) -> usize {
    (row + (row >> 8) + (row >> 15)) as usize
}

#[inline(always)]
fn add_direct<T>(
    slots: &mut [u32],
    known: &mut [u64],
    mut len: usize,
    rows: &[u64],
    stride: usize,
    out: &mut [T],
    found: impl Fn(&mut T, u32),
) -> usize {
    for (position, out) in out.iter_mut().enumerate() {
        if let Some(&ahead) = rows.get((position + LOOKAHEAD) * stride) {
            prefetch(slots, direct_slot(ahead));
        }
        let row = rows[position * stride];
        let slot = &mut slots[direct_slot(row)];
        if *slot == 0 {
            known[len] = row;
            len += 1;
            *slot = len as u32;
        }
        found(out, *slot - 1);
    }
    len
}

struct Hashed<'a> {
    slots: &'a mut [u64],
    /// The number of slots is `1 << id_bits`.
    id_bits: u32,
    holds_rows: bool,
}

impl<'a> Hashed<'a> {
    #[inline(always)]
    fn new(slots: &'a mut [u64], row_bits: usize) -> Self {
        let id_bits = slots.len().trailing_zeros();
        Self { slots, id_bits, holds_rows: row_bits + id_bits as usize <= 64 }
    }

    /// The first slot to try.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> (64 - self.id_bits)) as usize
    }

    /// What a row's slot holds above the id.
    #[inline(always)]
    fn tag(&self, row: &[u64], hash: u64) -> u64 {
        (if self.holds_rows { row[0] } else { hash }) << self.id_bits
    }

    /// Enters rows that are known to differ.
    fn refill(&mut self, rows: &[u64], words: usize) {
        for (id, row) in rows.chunks_exact(words).enumerate() {
            if let Some(ahead) = rows.get((id + LOOKAHEAD) * words..(id + LOOKAHEAD + 1) * words) {
                prefetch(self.slots, self.home(hash(ahead)));
            }
            let hash = hash(row);
            let mut slot = self.home(hash);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = self.tag(row, hash) | (id as u64 + 1);
        }
    }

    /// Each row's slot is fetched well before its turn, and then the known row that the slot names.
    #[inline(always)]
    #[expect(
        clippy::too_many_arguments,
        reason = "each must be a constant or a register in the loop"
    )]
    fn add<T>(
        &mut self,
        known: &mut [u64],
        mut len: usize,
        words: usize,
        rows: &[u64],
        stride: usize,
        out: &mut [T],
        found: impl Fn(&mut T, u32),
    ) -> usize {
        const RING: usize = LOOKAHEAD.next_power_of_two();
        let (count, last, mut hashes) = (out.len(), self.slots.len() - 1, [0; RING]);
        let row_at = |position: usize| &rows[position * stride..][..words];
        let mut fetched = 0;
        for (position, out) in out.iter_mut().enumerate() {
            while fetched < count.min(position + LOOKAHEAD) {
                hashes[fetched % RING] = hash(row_at(fetched));
                prefetch(self.slots, self.home(hashes[fetched % RING]));
                fetched += 1;
            }
            if !self.holds_rows {
                let entry = self.slots[self.home(hashes[(position + LOOKAHEAD / 3) % RING])];
                let id = (entry as usize).wrapping_sub(1) & last;
                prefetch(known, id * words);
                prefetch(known, id * words + words - 1);
            }
            let (row, hash) = (row_at(position), hashes[position % RING]);
            let (mut slot, tag) = (self.home(hash), self.tag(row, hash));
            let id = loop {
                let entry = self.slots[slot];
                if entry == 0 {
                    known[len * words..][..words].copy_from_slice(row);
                    len += 1;
                    self.slots[slot] = tag | len as u64;
                    break len - 1;
                }
                let id = (entry ^ tag).wrapping_sub(1);
                if id < last as u64
                    && (self.holds_rows || known[id as usize * words..][..words].iter().eq(row))
                {
                    break id as usize;
                }
                slot = (slot + 1) & last;
            };
            found(out, id as u32);
        }
        len
    }
}

#[inline(always)]
fn hash(row: &[u64]) -> u64 {
    let mut hash = 0x243f_6a88_85a3_08d3;
    for &word in row {
        let product = u128::from(hash ^ word) * 0xa409_3822_299f_31d1;
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
