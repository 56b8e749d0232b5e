//! Runs the stages on parts of the table that fit in the cache, and on several threads.
//!
//! A slot that a run of stages does not touch stays unused, used up or an end throughout. Records
//! that differ in that way cannot merge, so each part goes through the whole run, a pass, alone.

use std::mem::{replace, take};
use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::advance::{Job, Worker};
use super::forecast::{Forecast, Load};
use super::schedule::{GOAL_SLOT, START_SLOT, Schedule, Stage};
use super::table::Table;
use crate::count::counts::Counts;
use crate::count::meter::Outcome;
use crate::count::record::Record;
use crate::count::tally::Tally;

/// The size of a part, which leaves room in a core's own cache for the worker's scratch space.
const PART_BYTES: f64 = 64_000.0;
/// A pass ends before its records are predicted to grow more than this, since predictions drift.
const MOST_GROWTH: f64 = 4.0;
/// How many parts each untouched slot can divide the records into, allowing for uneven sizes.
const OUTLINES_PER_SLOT: f64 = 2.6;
const MOST_PARTS: usize = 1 << 16;
const MOST_STAGES_IN_A_PASS: usize = 12;

/// A run of stages, and how the records are divided for it.
struct Pass<const W: usize> {
    stages: Range<usize>,
    /// All the bits of the slots that the stages leave alone.
    untouched: Record<W>,
    parts: Vec<Mutex<Table<W>>>,
}

pub(super) fn count<const W: usize>(job: Job<W>, schedule: &Schedule) -> Outcome<Tally> {
    let stages = &schedule.stages;
    let load = Load { stage: 0, records: 1, bytes_each: size_of::<Record<W>>() };
    let mut forecast = Forecast::new(stages, load);
    let mut pass = Pass::plan(job, schedule, 0, &forecast);
    let records = vec![job.rule.part(GOAL_SLOT, START_SLOT)];
    pass.parts = vec![Mutex::new(Table { records, counts: Counts::one() })];
    // Outside the pool the count was not thought worth starting it for.
    let threads = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
    let mut workers: Vec<_> = (0..threads).map(|_| Worker::new(job)).collect();
    while !pass.stages.is_empty() {
        let mut next = Pass::plan(job, schedule, pass.stages.end, &forecast);
        let report = || job.meter.report(|| forecast.progress());
        pass.run(job, stages, &next, &mut workers, report)
            .map_err(|stop| stop.with_progress(|| format!("at {},", forecast.how_far())))?;
        forecast.update(next.load(), job.meter)?;
        pass = next;
    }
    let mut solutions = Tally::default();
    workers.iter().for_each(|worker| solutions.add(worker.solutions()));
    Ok(solutions)
}

impl<const W: usize> Pass<W> {
    /// The longest pass from stage `first` whose untouched slots still divide the records finely.
    fn plan(job: Job<W>, schedule: &Schedule, first: usize, forecast: &Forecast) -> Self {
        let stages = &schedule.stages;
        let bytes = |stage| forecast.bytes_before(stage);
        let (mut end, mut touched, mut parts) = (first, 0, (bytes(first) / PART_BYTES).max(1.0));
        let occupied = first.checked_sub(1).map_or(0, |last| stages[last].occupied_slots);
        let most_parts = MOST_GROWTH * parts;
        for stage in stages[first..].iter().take(MOST_STAGES_IN_A_PASS) {
            let needed = parts.max(bytes(end + 1) / PART_BYTES);
            let untouched = occupied & !(touched | stage.touched_slots());
            let outlines = OUTLINES_PER_SLOT.powi(untouched.count_ones() as i32);
            if end > first && needed > outlines.min(most_parts) {
                break;
            }
            (end, touched, parts) = (end + 1, touched | stage.touched_slots(), needed);
            if stage.symmetries.is_some() {
                break;
            }
        }
        let slots = (0..schedule.layout.slots as u8).filter(|slot| touched >> slot & 1 == 0);
        let untouched = slots.fold(Record::EMPTY, |bits, slot| bits ^ job.rule.field(slot).used);
        let parts = (0..(parts as usize).min(MOST_PARTS)).map(|_| Mutex::default()).collect();
        Self { stages: first..end, untouched, parts }
    }

    /// Takes every part through the stages, and deals the records out to the parts of `next`.
    fn run(
        &mut self,
        job: Job<W>,
        stages: &[Stage],
        next: &Self,
        workers: &mut [Worker<W>],
        report: impl Fn() + Sync,
    ) -> Outcome<()> {
        let mut parts: Vec<_> = self.tables().map(take).collect();
        parts.sort_by_key(|part| part.records.len());
        let is_shared = parts.len() > 1 && workers.len() > 1;
        let parts = Mutex::new(parts);
        let largest_part = || parts.lock().expect("no worker panics").pop();
        let work = |worker: &mut Worker<W>| {
            let mut dealer = Dealer::new(next.parts.len());
            while let Some(part) = largest_part() {
                dealer.deal(job, worker.run(part, &stages[self.stages.clone()])?, next)?;
                report();
            }
            Ok(())
        };
        if is_shared { workers.par_iter_mut().try_for_each(work) } else { work(&mut workers[0]) }
    }

    fn load(&mut self) -> Load {
        let records = self.tables().map(|table| table.records.len()).sum();
        let width = self.tables().map(|table| table.counts.width()).max().unwrap_or(0);
        Load { stage: self.stages.start, records, bytes_each: (W + width) * size_of::<u64>() }
    }

    fn tables(&mut self) -> impl Iterator<Item = &mut Table<W>> {
        self.parts.iter_mut().map(|part| part.get_mut().expect("no worker panics"))
    }
}

/// Sorts the rows of a table by the part that they go to.
struct Dealer {
    /// For each part, 0 between deals; during one, its number of rows and then where they go.
    marks: Vec<u32>,
    parts_dealt_to: Vec<usize>,
    part_of_row: Vec<u32>,
    sorted_rows: Vec<u32>,
}

impl Dealer {
    fn new(parts: usize) -> Self {
        let marks = vec![0; parts];
        Self { marks, parts_dealt_to: Vec::new(), part_of_row: Vec::new(), sorted_rows: Vec::new() }
    }

    fn deal<const W: usize>(
        &mut self,
        job: Job<W>,
        table: &Table<W>,
        next: &Pass<W>,
    ) -> Outcome<()> {
        let Self { marks, parts_dealt_to, part_of_row, sorted_rows } = self;
        let rows = table.records.len();
        job.meter.spend(rows * (6 + table.counts.width()))?;
        job.meter.make_room(part_of_row, rows)?;
        job.meter.make_room(sorted_rows, rows)?;
        part_of_row.clear();
        part_of_row.extend(table.records.iter().map(|&record| {
            let hash = (job.rule.outline(record) & next.untouched).scramble() >> 32;
            ((hash * marks.len() as u64) >> 32) as u32
        }));
        for &part in &*part_of_row {
            if marks[part as usize] == 0 {
                parts_dealt_to.push(part as usize);
            }
            marks[part as usize] += 1;
        }
        parts_dealt_to.iter().fold(0, |first, &part| first + replace(&mut marks[part], first));
        sorted_rows.resize(rows, 0);
        for (&part, row) in part_of_row.iter().zip(0..) {
            sorted_rows[marks[part as usize] as usize] = row;
            marks[part as usize] += 1;
        }
        let mut first = 0;
        for part in parts_dealt_to.drain(..) {
            let end = take(&mut marks[part]) as usize;
            let mut target = next.parts[part].lock().expect("no worker panics");
            target.append(table, &sorted_rows[first..end], job.meter)?;
            first = end;
        }
        Ok(())
    }
}
