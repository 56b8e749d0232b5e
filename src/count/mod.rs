//! How many solutions a graph has.
//!
//! A solution leads from the start to a goal, repeats no state, and meets no goal earlier. Counting
//! them is #P-complete, so the time depends on the graph's shape far more than on its size. The
//! graph is cut into pieces, and each goes to the engine that is predicted to be fastest on it.
//!
//! ```
//! use stategraph::{Limits, Puzzle, count};
//!
//! let limits = Limits::default();
//! let graph = Puzzle::builtin("hanoi")?.explore(&limits)?;
//! assert_eq!(count::solutions(&graph, &limits)?, Some(1872_u32.into()));
//! # Ok::<(), stategraph::Error>(())
//! ```

mod choice;
mod counts;
mod estimate;
mod frontier;
mod join;
mod links;
mod meter;
mod network;
mod record;
mod reduce;
mod search;
mod tally;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use crate::{Limits, Result, StateGraph};
use estimate::Factor;
pub use estimate::{Estimate, Magnitude, Sampling};
use meter::{Meter, Outcome, SECOND, if_affordable};
use network::Network;
use reduce::{Engine, Reducer};
use tally::Tally;

/// The exact number of solutions, or `None` if the puzzle sets no goal.
///
/// # Errors
///
/// [`Error::Limit`](crate::Error::Limit) when a limit is reached, or within seconds if the count is
/// predicted to need far more memory than there is, or days.
pub fn solutions(graph: &StateGraph, limits: &Limits) -> Result<Option<BigUint>> {
    Ok(count(graph, Lengths::Ignored, &Meter::new(limits))?.map(|tally| tally.total()))
}

/// As [`solutions`], but also `None` if that takes more than a few linear passes and about a second.
///
/// The second is reckoned in steps, so the outcome is the same on every machine.
pub fn quick(graph: &StateGraph, limits: &Limits) -> Result<Option<BigUint>> {
    let meter = Meter::new(limits).allowing(SECOND);
    Ok(count(graph, Lengths::Ignored, &meter)?.map(|tally| tally.total()))
}

/// The exact number of solutions of each length that has any, shortest first, or `None` if the
/// puzzle sets no goal.
///
/// With a `max_length` near the shortest, this works on graphs far too large to count whole.
///
/// # Errors
///
/// As [`solutions`].
pub fn by_length(
    graph: &StateGraph,
    max_length: Option<usize>,
    limits: &Limits,
) -> Result<Option<Vec<(usize, BigUint)>>> {
    let lengths = Lengths::bounded(max_length, graph).unwrap_or(Lengths::All);
    let tally = count(graph, lengths, &Meter::new(limits))?;
    Ok(tally.map(|tally| {
        tally.terms().iter().map(|(length, paths)| (*length as usize, paths.clone())).collect()
    }))
}

/// The exact number of solutions with at most `max_length` moves, or `None` if the puzzle sets no
/// goal.
///
/// # Errors
///
/// As [`solutions`].
pub fn up_to(graph: &StateGraph, max_length: usize, limits: &Limits) -> Result<Option<BigUint>> {
    let lengths = Lengths::bounded(Some(max_length), graph).unwrap_or(Lengths::Ignored);
    Ok(count(graph, lengths, &Meter::new(limits))?.map(|tally| tally.total()))
}

/// An estimate of the number of solutions, or of those with at most `max_length` moves; `None` if
/// the puzzle sets no goal.
///
/// It takes a fixed amount of work, about five seconds on two cores, and one `seed` gives one result.
///
/// # Errors
///
/// [`Error::Limit`](crate::Error::Limit) when a limit is reached.
pub fn estimate(
    graph: &StateGraph,
    max_length: Option<usize>,
    seed: u64,
    limits: &Limits,
) -> Result<Option<Estimate>> {
    estimate_with(Sampling { seed, effort: 1.0 }, graph, max_length, limits)
}

/// As [`estimate()`], with more work or less.
///
/// # Errors
///
/// As [`estimate()`].
pub fn estimate_with(
    sampling: Sampling,
    graph: &StateGraph,
    max_length: Option<usize>,
    limits: &Limits,
) -> Result<Option<Estimate>> {
    let Some(goals) = graph.goals() else { return Ok(None) };
    let lengths = Lengths::bounded(max_length, graph).unwrap_or(Lengths::Ignored);
    let meter = &Meter::new(limits);
    let factor = match goals.contains(&graph.start()) {
        true => Ok(Factor::exact(&BigUint::ONE)),
        false => network(graph, lengths, meter).and_then(|network| match network {
            Some(network) => estimate::estimate(network, sampling, meter),
            None => Ok(Factor::exact(&BigUint::ZERO)),
        }),
    };
    if_affordable(factor.map(Factor::estimate))
        .map_err(|error| error.with_progress(|| "while estimating the solutions".into()))
}

/// Which lengths a count tells apart.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Lengths {
    Ignored,
    All,
    UpTo(u32),
}

impl Lengths {
    /// `None` unless `max_length` could rule out a solution.
    fn bounded(max_length: Option<usize>, graph: &StateGraph) -> Option<Self> {
        let bound = max_length.filter(|&most| most < graph.state_count() - 1);
        bound.map(|most| Self::UpTo(most as u32))
    }
}

/// `None` if the puzzle sets no goal, or the meter's budget is too small.
fn count(graph: &StateGraph, lengths: Lengths, meter: &Meter) -> Result<Option<Tally>> {
    if graph.goals().is_none() {
        return Ok(None);
    }
    if_affordable(count_with(choice::count, graph, lengths, meter)).map_err(|error| {
        error.with_progress(|| {
            let advice = match lengths {
                _ if meter.left().is_some() => "",
                Lengths::UpTo(_) => "; try a smaller --max-length, or --estimate",
                _ => "; try --max-length N for the short ones, or --estimate",
            };
            format!("while counting the solutions{advice}")
        })
    })
}

fn count_with(
    engine: Engine,
    graph: &StateGraph,
    lengths: Lengths,
    meter: &Meter,
) -> Outcome<Tally> {
    let goals = graph.goals().unwrap_or_default();
    if goals.contains(&graph.start()) {
        return Ok(Tally::one_path(0));
    }
    match network(graph, lengths, meter)? {
        Some(network) => Reducer::new(engine, meter).count(network),
        None => Ok(Tally::default()),
    }
}

/// The network of a graph whose start is no goal, or `None` if it plainly has no path to count.
fn network(graph: &StateGraph, lengths: Lengths, meter: &Meter) -> Outcome<Option<Network>> {
    let Some(goals @ [_, ..]) = graph.goals() else { return Ok(None) };
    let network = Network::of_graph(graph, goals, (lengths != Lengths::Ignored).into(), meter)?;
    match lengths {
        Lengths::UpTo(longest) => reduce::corridor(network, longest, meter),
        _ => Ok(Some(network)),
    }
}
