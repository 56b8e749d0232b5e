//! What can be asked of the counter.

use std::cell::RefCell;

use num_bigint::BigUint;

use super::choice;
use super::cost::if_affordable;
use super::estimate::{Estimate, Sampling};
use super::explanation::Explanation;
use super::gauge::Gauge;
use super::network::Network;
use super::reduce::{Log, Reducer};
use super::trace::Recorder;
use crate::analysis::{Filter, Measure, Region, UNBOUNDED, has_every_solution, is_acyclic};
use crate::limits::SECOND;
use crate::{Context, Error, Limits, Pacer, Progress, Result, StateGraph, Stopped};

/// What is known of the number of all solutions.
#[derive(Clone, Debug, PartialEq)]
pub enum AllSolutions {
    /// There are exactly this many.
    Counted(BigUint),
    /// The puzzle sets no goal.
    NoGoal,
    /// A quick count did not finish.
    TooHard,
    /// The count reached a limit.
    Stopped(Stopped),
    /// The graph is partial, and some may lie beyond it.
    Partial,
    /// Nobody tried to count them.
    Skipped,
}

impl AllSolutions {
    /// The number, if it was counted.
    pub fn number(&self) -> Option<&BigUint> {
        if let Self::Counted(count) = self { Some(count) } else { None }
    }
}

/// The exact number of solutions, or `None` if the puzzle sets no goal.
///
/// # Errors
///
/// Here and in the other exact counts, [`Error::Limit`] when a limit is reached, or within seconds
/// if the count is predicted to need far more memory than there is, or days.
pub fn solutions(graph: &StateGraph, limits: &Limits) -> Result<Option<BigUint>> {
    up_to(graph, usize::MAX, limits)
}

/// The exact number of solutions with at most `max_length` moves, or `None` if there is no goal.
pub fn up_to(graph: &StateGraph, max_length: usize, limits: &Limits) -> Result<Option<BigUint>> {
    let pacer = &Pacer::new(limits);
    if_it_has_a_goal(graph, Some(max_length), pacer, |region| {
        Ok(total(&explained(region, false, pacer).0?))
    })
}

/// The exact number of solutions of each length that has any, shortest first, or `None` if the
/// puzzle sets no goal.
///
/// With a `max_length` near the shortest, this works on graphs far too large to count whole.
pub fn by_length(
    graph: &StateGraph,
    max_length: Option<usize>,
    limits: &Limits,
) -> Result<Option<Lengthwise>> {
    let pacer = &Pacer::new(limits);
    if_it_has_a_goal(graph, max_length, pacer, |region| explained(region, true, pacer).0)
}

fn if_it_has_a_goal<T>(
    graph: &StateGraph,
    max_length: Option<usize>,
    pacer: &Pacer,
    answer: impl FnOnce(&Region) -> Result<T>,
) -> Result<Option<T>> {
    let region = || Region::narrowed(graph, &Filter { max_length, ..Filter::default() }, pacer);
    graph.goals().map(|_| answer(&region().during(|| Progress::Counting(None))?)).transpose()
}

type Lengthwise = Vec<(usize, BigUint)>;

/// The sum of the counts that [`by_length`] gives.
pub fn total(rows: &[(usize, BigUint)]) -> BigUint {
    rows.iter().map(|row| &row.1).sum()
}

/// The number of solutions, if it takes no more than a few linear passes and about a second.
///
/// The second is reckoned in steps, so the outcome is the same on every machine. The figure is
/// taken to be optional, so a limit is no error, and a little of any timeout is left over.
pub fn quick(graph: &StateGraph, limits: &Limits) -> Result<AllSolutions> {
    within(SECOND, graph, limits)
}

/// The same, with so many `steps`.
pub(crate) fn within(steps: u64, graph: &StateGraph, limits: &Limits) -> Result<AllSolutions> {
    let pacer = &Pacer::new(&limits.with_time_to_spare()).allowing(steps);
    let count = || if_it_has_a_goal(graph, None, pacer, |it| explained(it, false, pacer).0);
    if graph.goals().is_some() && !has_every_solution(graph, &Pacer::new(limits))? {
        return Ok(AllSolutions::Partial);
    }
    Ok(match if_affordable(count()) {
        // A folded graph from a file cannot be unfolded.
        Err(Error::Input(_)) if graph.unfolder.is_none() => AllSolutions::TooHard,
        Ok(Some(Some(rows))) => AllSolutions::Counted(total(&rows)),
        Ok(Some(None)) => AllSolutions::NoGoal,
        Ok(None) => AllSolutions::TooHard,
        Err(Error::Limit(stopped)) => AllSolutions::Stopped(*stopped),
        Err(error) => return Err(error),
    })
}

/// An exact count, and how it was made. Unless it is `by_length`, the lengths mean nothing.
pub(crate) fn explained(
    region: &Region,
    by_length: bool,
    pacer: &Pacer,
) -> (Result<Lengthwise>, Explanation) {
    let log = RefCell::<Log>::default();
    let count = |region: &Region| {
        let gauge = Gauge::new(region, by_length.then_some(Measure::Length), pacer)?;
        let paths =
            Reducer::new(choice::count, &log, Recorder::default(), pacer).count_region(&gauge)?;
        let lengths = paths.numbers.terms().chunk_by(|a, b| a.0.length() == b.0.length());
        Ok(lengths
            .map(|terms| (terms[0].0.length() as usize, terms.iter().map(|it| &it.1).sum()))
            .collect())
    };
    (
        as_real(region, pacer, count).during(|| Progress::Counting(None)),
        log.into_inner().explanation,
    )
}

/// An estimate of the number of solutions, or of those with at most `max_length` moves; `None` if
/// the puzzle sets no goal.
///
/// It takes a fixed amount of work, about five seconds on two cores, and one `seed` gives one result.
pub fn estimate(
    graph: &StateGraph,
    max_length: Option<usize>,
    seed: u64,
    limits: &Limits,
) -> Result<Option<Estimate>> {
    estimate_with(Sampling { seed, effort: 1.0 }, graph, max_length, limits)
}

/// As [`estimate()`], with more work or less.
pub fn estimate_with(
    sampling: Sampling,
    graph: &StateGraph,
    max_length: Option<usize>,
    limits: &Limits,
) -> Result<Option<Estimate>> {
    let pacer = &Pacer::new(limits);
    if_it_has_a_goal(graph, max_length, pacer, |region| estimated(region, sampling, pacer))
}

pub(crate) fn estimated(region: &Region, sampling: Sampling, pacer: &Pacer) -> Result<Estimate> {
    let factor = |region: &Region| {
        let network =
            Network::of_region(&Gauge::new(region, None, pacer)?, Recorder::default(), pacer)?;
        super::estimate::estimate(network, sampling, pacer)
    };
    Ok(as_real(region, pacer, factor).during(|| Progress::Estimating)?.estimate())
}

/// Gives `count` a region whose paths are the real puzzle's solutions. A folded one has those
/// only if it has no cycle, so otherwise its states are explored again one by one.
fn as_real<T>(
    region: &Region,
    pacer: &Pacer,
    count: impl FnOnce(&Region) -> Result<T>,
) -> Result<T> {
    const STEPS_TO_UNFOLD_A_STATE: usize = 1000;
    let graph = region.graph;
    if !region.is_covered {
        graph.require_complete()?;
    }
    if !graph.is_folded() || is_acyclic(region, pacer)? {
        return count(region);
    }
    pacer.spend(
        STEPS_TO_UNFOLD_A_STATE
            * region.open_states().map(|class| graph.class_size(class)).sum::<usize>(),
    )?;
    let real = graph.real_part(region.open_set(), pacer)?;
    let max_length = Some(region.bound(Measure::Length))
        .filter(|&most| most != UNBOUNDED)
        .map(|most| most as usize);
    let filter = Filter {
        min_length: region.min_length,
        max_length,
        past_goals: region.past_goals,
        ..Filter::default()
    };
    count(&Region::narrowed(&real, &filter, pacer)?)
}
