//! Runs the passes of a count one after another, and keeps what going back over them needs.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

use super::advance::Shared;
use super::automorphisms::Automorphism;
use super::growth::{Census, Growth};
use super::leftovers::read_table;
use super::order::Order;
use super::parts::Part;
use super::passes::{Hand, Pass, Yield};
use super::schedule::Schedule;
use super::table::Level;
use crate::count::cost;
use crate::count::crossings::Crossings;
use crate::count::explanation::LevelSize;
use crate::count::network::Network;
use crate::count::polynomial::Polynomial;
use crate::count::record::{Record, Rule};
use crate::count::threads::in_the_pool_if;
use crate::count::trace::Checkpoints;
use crate::{Context, Pacer, Result};

/// The function `$name`, for records that are wide enough for `$schedule`.
macro_rules! in_words {
    ($schedule:expr, $name:ident $(, $more:ty)?) => {
        match $schedule.encoding.words() + $schedule.grade_words {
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
    /// What is left of an order that finishes only one side.
    pub(super) leftovers: Crossings,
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

/// Hears after each pass how large the table is, unless it is tiny, and about what share of the work
/// is done. It can stop the count.
pub(in crate::count) type Overseer<'a> =
    dyn FnMut(Option<LevelSize>, f64) -> Result<()> + Send + 'a;

pub(super) fn count(
    network: &Network,
    (schedule, order): (Schedule, &Order),
    is_traced: bool,
    oversee: &mut Overseer,
    pacer: &Pacer,
) -> Result<(Polynomial, Box<Itinerary>)> {
    let records: f64 = schedule.stages.iter().map(|stage| stage.expected).sum();
    let (count, is_worth_threads) =
        (in_words!(schedule, count_in_words), records > cost::WORTH_THREADS);
    let (solutions, leftovers, diary) =
        in_the_pool_if(is_worth_threads, || count(network, &schedule, is_traced, oversee, pacer))?;
    let is_merged = schedule.stages.iter().any(|stage| stage.symmetries.is_some());
    let group = if is_merged { order.automorphisms.clone() } else { Arc::default() };
    Ok((solutions, Box::new(Itinerary { schedule, group, is_worth_threads, leftovers, diary })))
}

fn count_in_words<const W: usize>(
    network: &Network,
    schedule: &Schedule,
    is_traced: bool,
    oversee: &mut Overseer,
    pacer: &Pacer,
) -> Result<(Polynomial, Crossings, Box<dyn Lighten>)> {
    let rule = &Rule::<W>::new(schedule.encoding);
    let job = Shared::new(network, schedule, rule, pacer)?;
    let load = Census { stage: 0, records: 1, bytes_each: size_of::<Record<W>>() };
    let mut growth = Growth::new(&schedule.stages, load);
    let (mut pass, mut hands) = (Pass::plan(job, 0, &growth), Hand::for_each_thread(job));
    let level = schedule.first_level(rule);
    let (mut parts, mut total) = (vec![Part { level, ..Part::default() }], Polynomial::default());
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
        growth.update(census(&parts, next.stages.start));
        oversee(growth.level(), growth.share_done())?;
        diary.solutions.extend(is_traced.then_some(solutions));
        diary.passes.extend(is_traced.then_some(std::mem::replace(&mut pass, next)));
    }
    diary.passes.push(pass);
    let mut leftovers = Crossings::new();
    parts.iter().try_for_each(|part| read_table(&part.level, job, &mut leftovers))?;
    Ok((total, leftovers, Box::new(diary)))
}

pub(super) fn lend<const W: usize>(parts: &[Part<W>]) -> Vec<Cow<'_, Level<W>>> {
    parts.iter().map(|part| Cow::Borrowed(&part.level)).collect()
}

fn census<const W: usize>(parts: &[Part<W>], stage: usize) -> Census {
    let records = parts.iter().map(|part| part.level.records.len()).sum();
    let bytes: usize = parts.iter().map(|part| part.level.bytes()).sum();
    Census { stage, records, bytes_each: bytes.div_ceil(usize::max(records, 1)) }
}
