//! Runs the passes of a count one after another, and keeps what going back over them needs.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

use super::advance::Shared;
use super::automorphisms::Automorphism;
use super::growth::{Census, Growth};
use super::order::Order;
use super::parts::Part;
use super::passes::{Hand, Pass, Yield};
use super::schedule::{GOAL_SLOT, START_SLOT, Schedule};
use super::table::Level;
use crate::count::cost;
use crate::count::explanation::LevelSize;
use crate::count::links::Links;
use crate::count::network::Network;
use crate::count::polynomial::Polynomial;
use crate::count::record::{MOST_SLOTS, Record, Rule};
use crate::count::trace::{Checkpoints, Detail};
use crate::graph::Counts;
use crate::{Context, Pacer, Result};

/// The function `$name`, for records that are wide enough for `$schedule` on `$network`.
macro_rules! in_words {
    ($schedule:expr, $network:expr, $name:ident $(, $more:ty)?) => {
        match $schedule.encoding.words() + $network.grading.words() {
            1 => $name::<1 $(, $more)?>,
            2 => $name::<2 $(, $more)?>,
            3 => $name::<3 $(, $more)?>,
            4 => $name::<4 $(, $more)?>,
            _ => $name::<6 $(, $more)?>,
        }
    };
}
pub(super) use in_words;

/// How a count went.
pub(in crate::count) struct Itinerary {
    pub(super) schedule: Schedule,
    pub(super) group: Arc<[Automorphism]>,
    pub(super) is_worth_threads: bool,
    /// A [`Diary`] of the right width.
    pub(super) diary: Box<dyn Lighten>,
}

pub(super) trait Lighten: Any + Send {
    fn lighten(&mut self);
}

/// If the count is not traced, this stays empty.
#[derive(Default)]
pub(super) struct Diary<const W: usize> {
    /// The last has no stages.
    pub passes: Vec<Pass<W>>,
    /// For each pass, as in [`Yield`].
    pub solutions: Vec<Vec<(usize, Polynomial)>>,
    /// The parts that each pass begins with.
    pub checkpoints: Checkpoints<Vec<Part<W>>>,
}

impl<const W: usize> Lighten for Diary<W> {
    fn lighten(&mut self) {
        self.checkpoints.keep_only_the_first();
    }
}

impl Itinerary {
    pub fn lighten(&mut self) {
        self.diary.lighten();
    }
}

/// From inside the pool, one thread goes from pass to pass without being put to sleep.
pub(super) fn in_the_pool_if<T: Send>(is_worth_it: bool, job: impl FnOnce() -> T + Send) -> T {
    if is_worth_it { rayon::scope(|_| job()) } else { job() }
}

/// Notes in `levels` how the records grew.
pub(in crate::count) fn count(
    links: &Links,
    order: &Order,
    detail: Option<Detail>,
    levels: &mut Vec<LevelSize>,
    pacer: &Pacer,
) -> Result<(Polynomial, Box<Itinerary>)> {
    let (network, mut schedule) = (links.network, Schedule::new(links, order, false, pacer)?);
    if detail == Some(Detail::Arcs) && links.is_reversible {
        // Holding the goal back takes two more slots.
        schedule = match schedule.encoding.slots + 2 <= MOST_SLOTS {
            true => Schedule::new(links, order, true, pacer)?,
            false => Schedule::new(&Links::directed(network, pacer)?, order, false, pacer)?,
        };
    }
    let (count, is_worth_threads) =
        (in_words!(schedule, network, count_in_words), order.records > cost::WORTH_THREADS);
    let (solutions, diary) = in_the_pool_if(is_worth_threads, || {
        count(network, &schedule, detail.is_some(), levels, pacer)
    })?;
    let is_merged = schedule.stages.iter().any(|stage| stage.symmetries.is_some());
    let group = if is_merged { order.automorphisms.clone() } else { Arc::default() };
    Ok((solutions, Box::new(Itinerary { schedule, group, is_worth_threads, diary })))
}

fn count_in_words<const W: usize>(
    network: &Network,
    schedule: &Schedule,
    is_traced: bool,
    levels: &mut Vec<LevelSize>,
    pacer: &Pacer,
) -> Result<(Polynomial, Box<dyn Lighten>)> {
    let rule = &Rule::<W>::new(schedule.encoding);
    let job = Shared::new(network, schedule, rule, pacer)?;
    let load = Census { stage: 0, records: 1, bytes_each: size_of::<Record<W>>() };
    let mut growth = Growth::new(&schedule.stages, load);
    let (mut pass, mut hands) = (Pass::plan(job, 0, &growth), Hand::for_each_thread(job));
    let level =
        Level { records: vec![rule.part(GOAL_SLOT, START_SLOT)], counts: Counts::identity(1) };
    let (mut parts, mut total) =
        (vec![Part { level, deliveries: Vec::new() }], Polynomial::default());
    let mut diary = Diary::default();
    while !pass.stages.is_empty() {
        let tables = match is_traced {
            true => {
                let bytes = parts.iter().map(Part::bytes).sum();
                diary.checkpoints.push(parts, bytes, pacer);
                lend(diary.checkpoints.latest())
            }
            false => parts.into_iter().map(|part| Cow::Owned(part.level)).collect(),
        };
        let next = Pass::plan(job, pass.stages.end, &growth);
        let report = || pacer.report_if_due(|| growth.progress());
        let solutions;
        Yield { parts, solutions } =
            pass.run(job, tables, &next, &mut hands, report).during(|| growth.progress())?;
        solutions.iter().for_each(|(_, completed)| total.add(completed));
        growth.update(census(&parts, next.stages.start), pacer)?;
        levels.extend(growth.level());
        diary.solutions.extend(is_traced.then_some(solutions));
        diary.passes.extend(Some(std::mem::replace(&mut pass, next)).filter(|_| is_traced));
    }
    diary.passes.push(pass);
    Ok((total, Box::new(diary)))
}

pub(super) fn lend<const W: usize>(parts: &[Part<W>]) -> Vec<Cow<'_, Level<W>>> {
    parts.iter().map(|part| Cow::Borrowed(&part.level)).collect()
}

fn census<const W: usize>(parts: &[Part<W>], stage: usize) -> Census {
    let records = parts.iter().map(|part| part.level.records.len()).sum();
    let width = parts.iter().map(|part| part.level.counts.width()).max().unwrap_or(0);
    Census { stage, records, bytes_each: (W + width) * size_of::<u64>() }
}
