//! The containers of the frontier's inner loops. They avoid branches on data, which are all
//! unpredictable there, and keep their memory from one stage to the next.

use super::span::LengthSpan;
use crate::count::cost;
use crate::count::record::Record;
use crate::graph::{Counts, Transfer};
use crate::machine::prefetch;
use crate::{Limit, Pacer, Result};

/// Records, and the number of ways to reach each: one level of a decision diagram, or a part of it.
#[derive(Clone, Default)]
pub(super) struct Level<const W: usize> {
    pub records: Vec<Record<W>>,
    pub counts: Counts,
    /// If there are any, each record has a span of the counts. Otherwise it has one.
    pub spans: Vec<LengthSpan>,
}

impl<const W: usize> Level<W> {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.records) + size_of_val(&*self.spans) + self.counts.bytes()
    }

    /// Fails if spans could not say where so many `cells` are.
    pub fn check_cells(cells: usize) -> Result<()> {
        const MOST: usize = u32::MAX as usize;
        if cells > MOST { Err(Limit::Size(MOST, "counts in one table").into()) } else { Ok(()) }
    }

    /// A copy with only the rows that `is_kept` accepts.
    pub fn selection(&self, is_kept: impl Fn(usize) -> bool, pacer: &Pacer) -> Result<Self> {
        pacer.spend(cost::SIFTING_RECORDS.of(self.records.len()))?;
        pacer.reserve(self.records.len() * size_of::<u32>())?;
        let rows = (0..self.records.len()).filter(|&row| is_kept(row));
        let (rows, mut selection) = (Vec::from_iter(rows.map(|row| row as u32)), Self::default());
        selection.append(self, &rows, pacer).map(|()| selection)
    }

    /// Appends copies of some `rows` of `source`.
    pub fn append(&mut self, source: &Self, rows: &[u32], pacer: &Pacer) -> Result<()> {
        pacer.make_room(&mut self.records, rows.len())?;
        self.records.extend(rows.iter().map(|&row| source.records[row as usize]));
        if source.spans.is_empty() {
            return self.counts.append(&source.counts, rows, pacer);
        }
        let (spans, known) =
            (rows.iter().map(|&row| source.spans[row as usize]), self.counts.rows());
        let cells = spans.clone().map(|span| span.cells as usize).sum();
        Self::check_cells(known + cells)?;
        pacer.make_room(&mut self.spans, rows.len())?;
        self.spans.extend(spans.clone().scan(known as u32, |end, span| {
            Some(LengthSpan { first: std::mem::replace(end, *end + span.cells), ..span })
        }));
        let runs = spans.map(|span| span.first as usize..(span.first + span.cells) as usize);
        self.counts.append_runs(&source.counts, runs, cells, pacer)
    }
}

/// A list that is filled by filtering.
#[derive(Default)]
pub(super) struct Sieve<T> {
    items: Vec<T>,
    kept: usize,
}

impl<T: Copy + Default> Sieve<T> {
    /// Replaces the contents with those of `candidates` that come with `true`.
    #[inline(always)]
    pub fn fill(
        &mut self,
        candidates: impl ExactSizeIterator<Item = (T, bool)>,
        pacer: &Pacer,
    ) -> Result<&[T]> {
        if self.items.len() < candidates.len() {
            pacer.resize(&mut self.items, candidates.len(), T::default())?;
        }
        let (items, mut kept) = (&mut self.items[..], 0);
        for (item, keep) in candidates {
            items[kept] = item;
            kept += usize::from(keep);
        }
        self.kept = kept;
        Ok(self.kept())
    }

    pub fn kept(&self) -> &[T] {
        &self.items[..self.kept]
    }

    pub fn kept_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.kept]
    }

    /// Changes each item, and keeps those for which `change` says so.
    #[inline(always)]
    pub fn refine(&mut self, change: impl Fn(T) -> (T, bool)) {
        let (items, mut kept) = (&mut self.items[..self.kept], 0);
        for position in 0..items.len() {
            let (item, keep) = change(items[position]);
            items[kept] = item;
            kept += usize::from(keep);
        }
        self.kept = kept;
    }
}

/// Gives equal records one row, by open addressing.
#[derive(Default)]
pub(super) struct Merger {
    rows: Vec<u32>,
}

impl Merger {
    const VACANT: u32 = u32::MAX;
    /// Past so many places, what a batch of arrivals will look at is fetched beforehand.
    const MOST_IN_CACHE: usize = if cfg!(test) { 16 } else { 1 << 16 };
    const BATCH: usize = 64;

    /// Empties the index, and sizes it for about `expected` records.
    pub fn reset(&mut self, expected: usize, pacer: &Pacer) -> Result<()> {
        // While the index fits in the cache, room is cheaper than collisions.
        let room = if expected < 1 << 14 { 4 * expected } else { 2 * expected };
        let size = room.next_power_of_two().max(16);
        self.rows.clear();
        pacer.resize(&mut self.rows, size, Self::VACANT)
    }

    /// Finds each of `arrivals`, as `settle` leaves it, in `records` or adds it, and notes the transfer
    /// from its old row.
    #[inline(always)]
    pub fn merge<const W: usize>(
        &mut self,
        (arrivals, settle): (&[(Record<W>, u32)], impl Fn(Record<W>) -> Record<W>),
        records: &mut Vec<Record<W>>,
        transfers: &mut Vec<Transfer>,
        pacer: &Pacer,
    ) -> Result<()> {
        let (mut length, most) = (records.len(), records.len() + arrivals.len());
        if 2 * most > self.rows.len() {
            self.reset(most, pacer)?;
            for row in 0..length {
                Self::find(&mut self.rows, records[row], records, row);
            }
        }
        pacer.resize(records, most, Record::EMPTY)?;
        pacer.make_room(transfers, arrivals.len())?;
        let (rows, stored) = (&mut self.rows[..], &mut records[..]);
        let is_far = rows.len() > Self::MOST_IN_CACHE;
        for batch in arrivals.chunks(if is_far { Self::BATCH } else { usize::MAX }) {
            if is_far {
                Self::fetch(rows, stored, batch.iter().map(|arrival| settle(arrival.0)));
            }
            transfers.extend(batch.iter().map(|&(record, from)| {
                let record = settle(record);
                stored[length] = record;
                let row = Self::find(rows, record, stored, length);
                length += usize::from(row == length);
                Transfer { from, to: row as u32 }
            }));
        }
        records.truncate(length);
        Ok(())
    }

    #[inline(always)]
    fn fetch<const W: usize>(
        rows: &[u32],
        records: &[Record<W>],
        batch: impl Iterator<Item = Record<W>>,
    ) {
        let mut places = [0; Self::BATCH];
        for (place, record) in places.iter_mut().zip(batch) {
            *place = Self::first_place(rows, record);
            prefetch(rows, *place);
        }
        for place in places {
            // A vacant place wraps round to the first record.
            prefetch(records, rows[place].wrapping_add(1).saturating_sub(1) as usize);
        }
    }

    #[inline(always)]
    fn first_place<const W: usize>(rows: &[u32], record: Record<W>) -> usize {
        (record.scramble() >> (rows.len() - 1).leading_zeros()) as usize
    }

    /// The first row that holds `record`. It is already in `new_row`, so that a vacant place can
    /// be treated as a match, and only a collision branches.
    #[inline(always)]
    fn find<const W: usize>(
        rows: &mut [u32],
        record: Record<W>,
        records: &[Record<W>],
        new_row: usize,
    ) -> usize {
        let mask = rows.len() - 1;
        let mut place = Self::first_place(rows, record);
        loop {
            let row = rows[place].min(new_row as u32);
            if records[row as usize] == record {
                rows[place] = row;
                return row as usize;
            }
            place = (place + 1) & mask;
        }
    }
}
