//! Divides a table into parts that fit in the cache, and shares the parts among threads.

use std::mem::{replace, take};

use super::advance::Shared;
use super::table::Level;
use crate::count::record::Record;
use crate::{Pacer, Result};

#[derive(Clone, Default)]
pub(super) struct Part<const W: usize> {
    pub level: Level<W>,
    /// If the count is traced: for each run of rows, the earlier part that it came from, and its size.
    pub deliveries: Vec<(u32, u32)>,
    /// How many rows it had when they were last merged, if it has been.
    pub merged_rows: usize,
}

impl<const W: usize> Part<W> {
    /// Puts the rows in order of their sources, so that they do not depend on how threads took turns.
    pub fn settle(&mut self, pacer: &Pacer) -> Result<()> {
        let runs = self
            .deliveries
            .iter()
            .scan(0, |end, &(source, rows)| Some((source, replace(end, *end + rows)..*end)));
        let mut runs: Vec<_> = runs.collect();
        runs.sort_unstable_by_key(|run| run.0);
        let rows: Vec<_> = runs.into_iter().flat_map(|run| run.1).collect();
        let unsettled = take(&mut self.level);
        self.deliveries.sort_unstable();
        self.deliveries.shrink_to_fit();
        self.level.append(&unsettled, &rows, pacer)
    }

    pub fn bytes(&self) -> usize {
        self.level.bytes() + size_of_val(&*self.deliveries)
    }
}

/// How records are divided: by their outline in some slots, given as all their bits.
#[derive(Clone, Copy)]
pub(super) struct Division<const W: usize> {
    pub slots: Record<W>,
    pub parts: usize,
}

/// Sorts the rows of a table by the part that they go to.
#[derive(Default)]
pub(super) struct Partitioner {
    /// For each part, 0 between tables; during one, its number of rows and then where they go.
    marks: Vec<u32>,
    parts_used: Vec<usize>,
    part_of_row: Vec<u32>,
    sorted_rows: Vec<u32>,
}

impl Partitioner {
    /// Gives `deliver` each part that some of `records` belong in, and their rows.
    pub fn distribute<const W: usize>(
        &mut self,
        job: Shared<W>,
        records: &[Record<W>],
        division: Division<W>,
        mut deliver: impl FnMut(usize, &[u32]) -> Result<()>,
    ) -> Result<()> {
        let Self { marks, parts_used, part_of_row, sorted_rows } = self;
        marks.resize(division.parts, 0);
        part_of_row.clear();
        job.pacer.make_room(part_of_row, records.len())?;
        part_of_row.extend(records.iter().map(|&record| {
            let hash = (job.rule.outline(record) & division.slots).scramble() >> 32;
            ((hash * marks.len() as u64) >> 32) as u32
        }));
        for &part in &*part_of_row {
            if marks[part as usize] == 0 {
                parts_used.push(part as usize);
            }
            marks[part as usize] += 1;
        }
        parts_used.iter().fold(0, |first, &part| first + replace(&mut marks[part], first));
        job.pacer.resize(sorted_rows, records.len(), 0)?;
        for (&part, row) in part_of_row.iter().zip(0..) {
            sorted_rows[marks[part as usize] as usize] = row;
            marks[part as usize] += 1;
        }
        let mut first = 0;
        for part in parts_used.drain(..) {
            let end = take(&mut marks[part]) as usize;
            deliver(part, &sorted_rows[first..end])?;
            first = end;
        }
        Ok(())
    }
}
