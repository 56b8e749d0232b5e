//! One best solution, or a stream of them.

use std::io::Write;

use super::source::Source;
use crate::analysis::{Listing, Wanted};
use crate::report::{SolutionFormat, SolutionWriter};
use crate::solutions::{Filter, Measure, Solution, Solutions};
use crate::{Context, Limits, Pacer, Progress, Result};

/// Which solutions [`solve`] writes, and how.
#[derive(Clone, Debug)]
pub struct SolveOptions {
    /// Which to choose among.
    pub filter: Filter<String>,
    /// How to choose.
    pub pick: Pick,
    /// Text, JSON or CSV.
    pub format: SolutionFormat,
}

/// A way to choose among solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// One with the fewest moves, under a title.
    Shortest,
    /// One with the most, under a title.
    Longest,
    /// At most so many, in any order after the first, which has the fewest moves.
    List(u64),
    /// So many that are least in a measure, best first.
    Best(u64, Measure),
    /// So many independent and uniform draws, from this seed.
    Random(u64, u64),
}

/// What [`solve`] wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Solved {
    /// So many solutions.
    Wrote(u64),
    /// None, since the filter keeps none of those that there are.
    NoneKept,
    /// None, since no goal is in reach.
    NoSolution,
    /// None, since no goal is set.
    NoGoal,
}

/// Writes solutions to `out`, which should be buffered, as they are found.
pub fn solve(
    source: &Source,
    options: &SolveOptions,
    out: impl Write,
    limits: &Limits,
) -> Result<Solved> {
    let pacer = &Pacer::new(limits);
    let graph = &*source.graph(pacer)?;
    let (filter, pick) = (&options.filter.resolve(graph, pacer)?, options.pick);
    let mut writer = SolutionWriter::new(graph, options.format, out)?;
    let Some(shortest) = Solution::shortest(graph) else {
        graph.require_complete()?;
        return Ok(if graph.goals().is_some() { Solved::NoSolution } else { Solved::NoGoal });
    };
    let (most, title) = match pick {
        Pick::Shortest if filter.cheapest => (1, Some("A cheapest solution")),
        Pick::Shortest => (1, Some("A shortest solution")),
        Pick::Longest => (1, Some("A longest solution")),
        Pick::List(most) | Pick::Best(most, _) | Pick::Random(most, _) => (most, None),
    };
    let mut written = 0;
    // Says whether to go on.
    let mut write = |solution: Result<Option<&Solution>>| -> Result<bool> {
        const REPORTED_EVERY: u64 = 1024;
        let solution = solution.during(|| Progress::Listing { solutions: written })?;
        let Some(solution) = solution.filter(|_| written < most) else { return Ok(false) };
        writer.write(solution, title)?;
        written += 1;
        if written < REPORTED_EVERY || written % REPORTED_EVERY == 0 {
            pacer.report(Progress::Listing { solutions: written });
        }
        Ok(written < most)
    };
    match (pick, filter.wanted()) {
        (Pick::Shortest, Some(Wanted::All | Wanted::Shortest)) => drop(write(Ok(Some(&shortest)))?),
        (Pick::Shortest | Pick::List(_), Some(wanted)) => {
            let mut listing = Listing::new(graph, wanted, pacer)?;
            while write(listing.next_solution())? {}
        }
        _ => {
            let solutions = Solutions::new(graph, filter, pacer)?;
            let stream = match pick {
                Pick::Longest => write(Ok(solutions.longest(pacer)?.as_ref())).map(|_| None)?,
                Pick::Shortest => Some(solutions.best(Measure::Length, pacer)?),
                Pick::List(_) => Some(solutions.list(pacer)?),
                Pick::Best(_, measure) => Some(solutions.best(measure, pacer)?),
                Pick::Random(draws, seed) => Some(solutions.sample(draws, seed, pacer)?),
            };
            if let Some(mut stream) = stream {
                while write(stream.next_solution())? {}
            }
        }
    }
    Ok(if written == 0 && most > 0 { Solved::NoneKept } else { Solved::Wrote(written) })
}
