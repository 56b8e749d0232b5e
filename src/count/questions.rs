//! What can be asked of the counter.

use std::cell::RefCell;

use num_bigint::BigUint;

use super::choice;
use super::cost::if_affordable;
use super::estimate::{Estimate, Factor, Sampling};
use super::explanation::Explanation;
use super::polynomial::Polynomial;
use super::reduce::{Block, Lengths, Reducer, whole};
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
    /// A quick count reached a limit.
    Stopped(Stopped),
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
    let rows = explained(graph, false, Some(max_length), &Pacer::new(limits)).0?;
    Ok(rows.as_deref().map(total))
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
    explained(graph, true, max_length, &Pacer::new(limits)).0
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
    let pacer = &Pacer::new(&limits.with_time_to_spare()).allowing(SECOND);
    Ok(match if_affordable(explained(graph, false, None, pacer).0) {
        Ok(Some(Some(rows))) => AllSolutions::Counted(total(&rows)),
        Ok(Some(None)) => AllSolutions::NoGoal,
        Ok(None) => AllSolutions::TooHard,
        Err(Error::Limit(stopped)) => AllSolutions::Stopped(*stopped),
        Err(error) => return Err(error),
    })
}

/// An exact count, and how it was made. Unless it is `by_length`, the lengths may all be 0.
pub(crate) fn explained(
    graph: &StateGraph,
    by_length: bool,
    max_length: Option<usize>,
    pacer: &Pacer,
) -> (Result<Option<Lengthwise>>, Explanation) {
    let (log, lengths) = (RefCell::default(), Lengths::new(graph, by_length, max_length));
    let count = |_| Reducer::new(choice::count, &log, pacer).count_graph(graph, lengths);
    let counted = graph.goals().map(count).transpose().during(|| Progress::Counting(None));
    let rows =
        |paths: Polynomial| paths.terms().iter().map(|(at, n)| (*at as usize, n.clone())).collect();
    (counted.map(|paths| paths.map(rows)), log.into_inner())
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
    let (lengths, pacer) = (Lengths::new(graph, false, max_length), &Pacer::new(limits));
    let factor = |_| match whole(graph, lengths, pacer)? {
        Block::Bridge(paths) => Ok(Factor::exact(&paths.total())),
        Block::Wide(network) => super::estimate::estimate(network, sampling, pacer),
    };
    Ok(graph.goals().map(factor).transpose().during(|| Progress::Estimating)?.map(Factor::estimate))
}
