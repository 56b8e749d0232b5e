//! Runs the stages on parts of the table that fit in the cache, and on several threads.
//!
//! A slot that a run of stages does not touch stays unused, used up or an end throughout. Records
//! that differ in that way cannot merge, so each part goes through the whole run, a pass, alone.

use std::borrow::Cow;
use std::mem::take;
use std::ops::Range;
use std::sync::Mutex;

use super::advance::{Shared, Worker};
use super::growth::Growth;
use super::parts::{Division, Part, Partitioner};
use super::schedule::Schedule;
use super::table::Level;
use crate::Result;
use crate::count::cost;
use crate::count::polynomial::Polynomial;
use crate::count::record::Record;
use crate::count::threads::{for_each_thread, share_out};

/// The size of a part, which leaves room in a core's own cache for the worker's scratch space.
const PART_BYTES: f64 = if cfg!(test) { 600.0 } else { 64_000.0 };
/// Where records are large, parts are larger so as to hold this many.
const LEAST_RECORDS: f64 = if cfg!(test) { 8.0 } else { 1500.0 };
/// A pass ends before its records are predicted to grow more than this, since predictions drift.
const MOST_GROWTH: f64 = 4.0;
/// How many parts each untouched slot can divide the records into, allowing for uneven sizes.
const OUTLINES_PER_SLOT: f64 = 2.6;
/// With so many parts, images are merged as they arrive, once a part has so many rows.
const PARTS_TO_MERGE: usize = if cfg!(test) { 1 } else { 4096 };
const LEAST_TO_MERGE: usize = if cfg!(test) { 2 } else { 512 };
const MOST_PARTS: usize = 1 << 16;
const MOST_STAGES_IN_A_PASS: usize = 12;

/// A run of stages, and how the records are divided for it: by the slots that it leaves alone.
pub(super) struct Pass<const W: usize> {
    pub stages: Range<usize>,
    pub division: Division<W>,
}

/// One thread's scratch space.
pub(super) struct Hand<'a, const W: usize> {
    pub worker: Worker<'a, W>,
    pub partitioner: Partitioner,
    /// For merging a part while it is being dealt to.
    merger: Worker<'a, W>,
}

impl<'a, const W: usize> Hand<'a, W> {
    pub fn for_each_thread(job: Shared<'a, W>) -> Vec<Self> {
        for_each_thread(|| Self {
            worker: Worker::new(job),
            partitioner: Partitioner::default(),
            merger: Worker::new(job),
        })
    }
}

/// What a pass makes.
pub(super) struct Yield<const W: usize> {
    pub parts: Vec<Part<W>>,
    /// The solutions that each of its own parts completed, where there were any, in order.
    pub solutions: Vec<(usize, Polynomial)>,
}

impl<const W: usize> Pass<W> {
    /// The longest pass from stage `first` whose untouched slots still divide the records finely.
    pub fn plan(job: Shared<W>, first: usize, growth: &Growth) -> Self {
        let Schedule { stages, encoding, .. } = job.schedule;
        let part_bytes = (growth.bytes_each() * LEAST_RECORDS).clamp(PART_BYTES, 6.0 * PART_BYTES);
        let bytes = |stage| growth.bytes_before(stage);
        let (mut end, mut touched, mut parts) = (first, 0, (bytes(first) / part_bytes).max(1.0));
        let occupied = first.checked_sub(1).map_or(0, |last| stages[last].occupied_slots);
        let most_parts = MOST_GROWTH * parts;
        for stage in stages[first..].iter().take(MOST_STAGES_IN_A_PASS) {
            let needed = parts.max(bytes(end + 1) / part_bytes);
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
        let slots = (0..encoding.slots as u8).filter(|slot| touched >> slot & 1 == 0);
        let untouched = slots.fold(Record::EMPTY, |bits, slot| bits ^ job.rule.field(slot).used);
        Self {
            stages: first..end,
            division: Division { slots: untouched, parts: (parts as usize).min(MOST_PARTS) },
        }
    }

    /// Takes every one of `levels` through the stages, and deals the records out for the `next`
    /// pass. Levels that are only lent belong to a count that is traced.
    pub fn run(
        &self,
        job: Shared<W>,
        levels: Vec<Cow<Level<W>>>,
        next: &Self,
        hands: &mut [Hand<W>],
        report: impl Fn() + Sync,
    ) -> Result<Yield<W>> {
        let is_traced = matches!(levels[0], Cow::Borrowed(_));
        // Before they are merged, the images of a large table would be much the largest of all.
        let (stages, end) = (&job.schedule.stages, self.stages.end);
        let is_merging = stages[end - 1].symmetries.is_some()
            && !is_traced
            && next.division.parts >= PARTS_TO_MERGE;
        let merge = stages.get(end..=end).filter(|_| is_merging);
        let parts: Vec<Mutex<Part<W>>> =
            (0..next.division.parts).map(|_| Mutex::default()).collect();
        let (mut tasks, solutions): (Vec<_>, _) =
            (levels.into_iter().enumerate().collect(), Mutex::new(Vec::new()));
        tasks.sort_by_key(|task| task.1.records.len());
        share_out(hands, tasks, |Hand { worker, partitioner, merger }, (source, level)| {
            let table = worker.run(level, &job.schedule.stages[self.stages.clone()])?;
            job.pacer.spend(table.records.len() * cost::MOVING_WORDS.of(table.counts.width()))?;
            partitioner.distribute(job, &table.records, next.division, |part, rows| {
                let mut part = parts[part].lock().expect("no worker panics");
                part.deliveries.extend(is_traced.then_some((source as u32, rows.len() as u32)));
                part.level.append(table, rows, job.pacer)?;
                if let Some(merge) = merge
                    && part.level.records.len() > LEAST_TO_MERGE.max(2 * part.merged_rows)
                {
                    part.level = merger.run(Cow::Owned(take(&mut part.level)), merge)?.clone();
                    part.merged_rows = part.level.records.len();
                }
                Ok(())
            })?;
            let completed = Some((source, worker.take_solutions())).filter(|it| !it.1.is_zero());
            solutions.lock().expect("no worker panics").extend(completed);
            report();
            Ok(())
        })?;
        let mut parts: Vec<_> =
            parts.into_iter().map(|it| it.into_inner().expect("no worker panics")).collect();
        if is_traced {
            share_out(hands, parts.iter_mut().collect(), |_, part| part.settle(job.pacer))?;
        }
        let mut solutions = solutions.into_inner().expect("no worker panics");
        solutions.sort_unstable_by_key(|completed| completed.0);
        Ok(Yield { parts, solutions })
    }
}
