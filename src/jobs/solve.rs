//! One best solution, or a stream of them.

use std::io::Write;

use super::source::Source;
use crate::analysis::{Listing, Solution, Wanted};
use crate::report::{SolutionFormat, SolutionWriter};
use crate::{Context, Limits, Pacer, Progress, Result};

/// Which solutions [`solve`] writes, and how.
#[derive(Clone, Copy, Debug)]
pub struct SolveOptions {
    /// Which to choose among.
    pub wanted: Wanted,
    /// Lists at most so many of them. With `None`, it writes the best one under a title.
    pub list: Option<u64>,
    /// Text, JSON or CSV.
    pub format: SolutionFormat,
}

/// What [`solve`] wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Solved {
    /// So many solutions.
    Wrote(u64),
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
    const REPORTED_EVERY: u64 = 1024;
    let pacer = &Pacer::new(limits);
    let graph = &*source.graph(pacer)?;
    let mut writer = SolutionWriter::new(graph, options.format, out)?;
    let Some(shortest) = Solution::shortest(graph) else {
        graph.require_complete()?;
        return Ok(if graph.goals().is_some() { Solved::NoSolution } else { Solved::NoGoal });
    };
    if options.list.is_none() && options.wanted != Wanted::Cheapest {
        return writer.write(&shortest, Some("A shortest solution")).map(|()| Solved::Wrote(1));
    }
    let (most, title) = options.list.map_or((1, Some("A cheapest solution")), |most| (most, None));
    let (mut listing, mut solutions) = (Listing::new(graph, options.wanted, pacer)?, 0);
    while solutions < most
        && let Some(solution) =
            listing.next_solution().during(|| Progress::Listing { solutions })?
    {
        writer.write(solution, title)?;
        solutions += 1;
        if solutions < REPORTED_EVERY || solutions % REPORTED_EVERY == 0 {
            pacer.report(Progress::Listing { solutions });
        }
    }
    Ok(Solved::Wrote(solutions))
}
