//! Runs the stages on parts of the table that fit in the cache, and on several threads.
//!
//! A slot that a run of stages does not touch stays unused, used up or an end throughout. Records
//! that differ in that way cannot merge, so each part goes through the whole run, a pass, alone.

use std::mem::{replace, take};
use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::advance::{Shared, Worker};
use super::growth::{Census, Growth};
use super::order::Order;
use super::schedule::{GOAL_SLOT, START_SLOT, Schedule, Stage};
use super::table::Level;
use crate::count::cost;
use crate::count::explanation::LevelSize;
use crate::count::links::Links;
use crate::count::network::Network;
use crate::count::polynomial::Polynomial;
use crate::count::record::{Record, Rule};
use crate::graph::Counts;
use crate::{Context, Pacer, Result};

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
    parts: Vec<Mutex<Level<W>>>,
}

/// Notes in `levels` how the records grew.
pub(in crate::count) fn count(
    links: &Links,
    order: &Order,
    levels: &mut Vec<LevelSize>,
    pacer: &Pacer,
) -> Result<Polynomial> {
    let (network, schedule) = (links.network, &Schedule::new(links, order, pacer)?);
    let count = match schedule.encoding.words() + usize::from(network.has_lengths()) {
        1 => count_in_words::<1>,
        2 => count_in_words::<2>,
        3 => count_in_words::<3>,
        _ => count_in_words::<5>,
    };
    // From inside the pool, one thread goes from pass to pass without being put to sleep.
    match order.records > cost::WORTH_THREADS {
        true => rayon::scope(|_| count(network, schedule, levels, pacer)),
        false => count(network, schedule, levels, pacer),
    }
}

fn count_in_words<const W: usize>(
    network: &Network,
    schedule: &Schedule,
    levels: &mut Vec<LevelSize>,
    pacer: &Pacer,
) -> Result<Polynomial> {
    let longest =
        network.has_lengths().then(|| network.horizon(pacer)).transpose()?.map(|it| it.longest);
    let (rule, is_directed) = (&Rule::<W>::new(schedule.encoding), schedule.encoding.is_directed);
    let job = Shared { network, rule, is_directed, longest, pacer };
    let stages = &schedule.stages;
    let load = Census { stage: 0, records: 1, bytes_each: size_of::<Record<W>>() };
    let mut growth = Growth::new(stages, load);
    let mut pass = Pass::plan(job, schedule, 0, &growth);
    let records = vec![job.rule.part(GOAL_SLOT, START_SLOT)];
    pass.parts = vec![Mutex::new(Level { records, counts: Counts::identity(1) })];
    // Outside the pool the count was not thought worth starting it for.
    let threads = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
    let mut workers: Vec<_> = (0..threads).map(|_| Worker::new(job)).collect();
    while !pass.stages.is_empty() {
        let mut next = Pass::plan(job, schedule, pass.stages.end, &growth);
        let report = || pacer.report_if_due(|| growth.progress());
        pass.run(job, stages, &next, &mut workers, report).during(|| growth.progress())?;
        growth.update(next.load(), pacer)?;
        levels.extend(growth.level());
        pass = next;
    }
    let mut solutions = Polynomial::default();
    workers.iter().for_each(|worker| solutions.add(worker.solutions()));
    solutions.keep_up_to(longest.unwrap_or(0));
    Ok(solutions)
}

impl<const W: usize> Pass<W> {
    /// The longest pass from stage `first` whose untouched slots still divide the records finely.
    fn plan(job: Shared<W>, schedule: &Schedule, first: usize, growth: &Growth) -> Self {
        let stages = &schedule.stages;
        let bytes = |stage| growth.bytes_before(stage);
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
        let slots = (0..schedule.encoding.slots as u8).filter(|slot| touched >> slot & 1 == 0);
        let untouched = slots.fold(Record::EMPTY, |bits, slot| bits ^ job.rule.field(slot).used);
        let parts = (0..(parts as usize).min(MOST_PARTS)).map(|_| Mutex::default()).collect();
        Self { stages: first..end, untouched, parts }
    }

    /// Takes every part through the stages, and deals the records out to the parts of `next`.
    fn run(
        &mut self,
        job: Shared<W>,
        stages: &[Stage],
        next: &Self,
        workers: &mut [Worker<W>],
        report: impl Fn() + Sync,
    ) -> Result<()> {
        let mut parts: Vec<_> = self.tables().map(take).collect();
        parts.sort_by_key(|part| part.records.len());
        let is_shared = parts.len() > 1 && workers.len() > 1;
        let parts = Mutex::new(parts);
        let largest_part = || parts.lock().expect("no worker panics").pop();
        let work = |worker: &mut Worker<W>| {
            let mut partitioner =
                Partitioner { marks: vec![0; next.parts.len()], ..Default::default() };
            while let Some(part) = largest_part() {
                partitioner.distribute(
                    job,
                    worker.run(part, &stages[self.stages.clone()])?,
                    next,
                )?;
                report();
            }
            Ok(())
        };
        if is_shared { workers.par_iter_mut().try_for_each(work) } else { work(&mut workers[0]) }
    }

    fn load(&mut self) -> Census {
        let records = self.tables().map(|table| table.records.len()).sum();
        let width = self.tables().map(|table| table.counts.width()).max().unwrap_or(0);
        Census { stage: self.stages.start, records, bytes_each: (W + width) * size_of::<u64>() }
    }

    fn tables(&mut self) -> impl Iterator<Item = &mut Level<W>> {
        self.parts.iter_mut().map(|part| part.get_mut().expect("no worker panics"))
    }
}

/// Sorts the rows of a table by the part that they go to.
#[derive(Default)]
struct Partitioner {
    /// For each part, 0 between tables; during one, its number of rows and then where they go.
    marks: Vec<u32>,
    parts_used: Vec<usize>,
    part_of_row: Vec<u32>,
    sorted_rows: Vec<u32>,
}

impl Partitioner {
    fn distribute<const W: usize>(
        &mut self,
        job: Shared<W>,
        table: &Level<W>,
        next: &Pass<W>,
    ) -> Result<()> {
        let Self { marks, parts_used, part_of_row, sorted_rows } = self;
        let rows = table.records.len();
        job.pacer.spend(rows * cost::MOVING_WORDS.of(table.counts.width()))?;
        part_of_row.clear();
        job.pacer.make_room(part_of_row, rows)?;
        part_of_row.extend(table.records.iter().map(|&record| {
            let hash = (job.rule.outline(record) & next.untouched).scramble() >> 32;
            ((hash * marks.len() as u64) >> 32) as u32
        }));
        for &part in &*part_of_row {
            if marks[part as usize] == 0 {
                parts_used.push(part as usize);
            }
            marks[part as usize] += 1;
        }
        parts_used.iter().fold(0, |first, &part| first + replace(&mut marks[part], first));
        job.pacer.resize(sorted_rows, rows, 0)?;
        for (&part, row) in part_of_row.iter().zip(0..) {
            sorted_rows[marks[part as usize] as usize] = row;
            marks[part as usize] += 1;
        }
        let mut first = 0;
        for part in parts_used.drain(..) {
            let end = take(&mut marks[part]) as usize;
            let mut target = next.parts[part].lock().expect("no worker panics");
            target.append(table, &sorted_rows[first..end], job.pacer)?;
            first = end;
        }
        Ok(())
    }
}
