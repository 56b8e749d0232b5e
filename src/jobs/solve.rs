//! One best solution, or a stream of them.

use std::io::Write;
use std::sync::Arc;

use super::source::Source;
use crate::analysis::{Listing, Wanted, has_every_solution};
use crate::report::{SolutionFormat, SolutionWriter};
use crate::solutions::{Filter, Measure, Solution, Solutions, StateSet, unfolded};
use crate::text::counted;
use crate::{Context, Limits, Pacer, Progress, Result, StateGraph};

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
    /// None, since a partial graph has none of up to so many moves.
    NoneWithin(usize),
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
    let picking = Picking::new(source, &options.filter, options.pick, limits)?;
    let title = match options.pick {
        Pick::Shortest if options.filter.cheapest => Some("A cheapest solution"),
        Pick::Shortest => Some("A shortest solution"),
        Pick::Longest => Some("A longest solution"),
        _ => None,
    };
    let mut writer = SolutionWriter::new(picking.graph(), options.format, out)?;
    picking.for_each(|solution| writer.write(solution, title))
}

/// What [`solve`] does, for a caller that wants the solutions themselves.
pub struct Picking {
    graph: Arc<StateGraph>,
    /// Why there is nothing to pick from, if that is so.
    none: Option<Solved>,
    filter: Filter,
    pick: Pick,
    /// The one solution that is wanted, if it is known already.
    only: Option<Solution>,
    /// What a [`Listing`] would have to want, if one will do.
    wanted: Option<Wanted>,
    cut_at: Option<usize>,
    pacer: Pacer,
}

impl Picking {
    /// Builds as much of the graph as the solutions need.
    pub fn new(
        source: &Source,
        filter: &Filter<impl StateSet>,
        pick: Pick,
        limits: &Limits,
    ) -> Result<Self> {
        let (mut asked, pacer) = (filter.clone(), Pacer::new(limits));
        let mut graph = source.graph_for(&asked, pick == Pick::Shortest, &pacer)?;
        if graph.goals().is_none() || graph.is_complete() && graph.nearest_goal().is_none() {
            let filter = asked.resolve(&graph, &Limits::clone(&pacer).on_note(|_| {}))?;
            let none =
                Some(if graph.goals().is_some() { Solved::NoSolution } else { Solved::NoGoal });
            return Ok(Self {
                graph,
                none,
                filter,
                pick,
                only: None,
                wanted: None,
                cut_at: None,
                pacer,
            });
        }
        let cut_at = length_to_cut_at(&graph, &asked, pick, &pacer)?;
        asked.max_length = cut_at.or(asked.max_length);
        let mut only =
            Solution::shortest(&graph).filter(|_| pick == Pick::Shortest && is_plain(&asked));
        if graph.is_folded() {
            let real;
            (real, only) = with_real_states(&graph, only, &asked, pick, &pacer)?;
            graph = real.into();
        }
        let is_all_shortest =
            filter.wanted() == Some(Wanted::Shortest) && graph.nearest_goal().is_some();
        let filter = asked.resolve(&graph, &pacer)?;
        // A cheapest solution is known to be so sooner than all of them are.
        if (pick, filter.wanted()) == (Pick::Shortest, Some(Wanted::Cheapest))
            && !graph.is_complete()
        {
            only = Solution::cheapest(&graph, &pacer)?;
        }
        let wanted = is_all_shortest
            .then_some(Wanted::Shortest)
            .or(filter.wanted().filter(|_| graph.is_complete()));
        Ok(Self { graph, none: None, filter, pick, only, wanted, cut_at, pacer })
    }

    /// The graph that the solutions lie in. For a folded one, it is some of the real states.
    pub fn graph(&self) -> &Arc<StateGraph> {
        &self.graph
    }

    /// Lends `take` each solution as it is found.
    pub fn for_each(&self, mut take: impl FnMut(&Solution) -> Result<()>) -> Result<Solved> {
        let &Self { ref graph, none, ref filter, pick, ref only, wanted, cut_at, ref pacer } = self;
        if let Some(why) = none {
            return Ok(why);
        }
        let most = match pick {
            Pick::Shortest | Pick::Longest => 1,
            Pick::List(most) | Pick::Best(most, _) | Pick::Random(most, _) => most,
        };
        let mut written = 0;
        // Says whether to go on.
        let mut give = |solution: Result<Option<&Solution>>| -> Result<bool> {
            const REPORTED_EVERY: u64 = 1024;
            let solution = solution.during(|| Progress::Listing { solutions: written })?;
            let Some(solution) = solution.filter(|_| written < most) else { return Ok(false) };
            take(solution)?;
            written += 1;
            if written < REPORTED_EVERY || written % REPORTED_EVERY == 0 {
                pacer.report(Progress::Listing { solutions: written });
            }
            Ok(written < most)
        };
        match (pick, wanted) {
            _ if only.is_some() => drop(give(Ok(only.as_ref()))?),
            (Pick::Shortest | Pick::List(_), Some(wanted)) => {
                let mut listing = Listing::new(graph, wanted, pacer)?;
                while give(listing.next_solution())? {}
            }
            _ => {
                let solutions = Solutions::new(graph, filter, pacer)?;
                let stream = match pick {
                    Pick::Longest => give(Ok(solutions.longest(pacer)?.as_ref())).map(|_| None)?,
                    Pick::Shortest => Some(solutions.best(Measure::Length, pacer)?),
                    Pick::List(_) => Some(solutions.list(pacer)?),
                    Pick::Best(_, measure) => Some(solutions.best(measure, pacer)?),
                    Pick::Random(draws, seed) => Some(solutions.sample(draws, seed, pacer)?),
                };
                if let Some(mut stream) = stream {
                    while give(stream.next_solution())? {}
                }
            }
        }
        match cut_at {
            Some(depth) if written == 0 => return Ok(Solved::NoneWithin(depth)),
            Some(depth) if written < most && !filter.shortest => pacer.note(format!(
                "the graph is partial, so these are only the solutions of up to {}",
                counted(depth, "move")
            )),
            _ => {}
        }
        Ok(if written == 0 && most > 0 { Solved::NoneKept } else { Solved::Wrote(written) })
    }
}

/// Whether any solution with the fewest moves passes `filter`.
fn is_plain(filter: &Filter<impl StateSet>) -> bool {
    matches!(filter.wanted(), Some(Wanted::All | Wanted::Shortest))
}

/// What goes by length can still be answered as far as a partial graph goes. This is how far, if
/// the answer might be different beyond.
fn length_to_cut_at(
    graph: &StateGraph,
    asked: &Filter<impl StateSet>,
    pick: Pick,
    pacer: &Pacer,
) -> Result<Option<usize>> {
    let Some(depth) = graph.sure_depth() else { return Ok(None) };
    let is_by_length = !asked.cheapest
        && matches!(pick, Pick::Shortest | Pick::List(_) | Pick::Best(_, Measure::Length));
    let is_settled = asked.max_length.is_some_and(|most| most <= depth)
        || is_plain(asked)
            && (asked.shortest || pick == Pick::Shortest)
            && graph.nearest_goal().is_some();
    let is_cut =
        is_by_length && !is_settled && (asked.past_goals || !has_every_solution(graph, pacer)?);
    Ok(is_cut.then_some(depth))
}

/// As much of a folded graph's real one as holds the `only` solution wanted, or else all that are.
fn with_real_states(
    folded: &StateGraph,
    only: Option<Solution>,
    asked: &Filter<impl StateSet>,
    pick: Pick,
    pacer: &Pacer,
) -> Result<(StateGraph, Option<Solution>)> {
    if let Some(only) = only {
        return only.unfolded(folded, pacer).map(|(real, way)| (real, Some(way)));
    }
    let shortest = asked.shortest || pick == Pick::Shortest && !asked.cheapest;
    Ok((unfolded(folded, &Filter { shortest, ..asked.clone() }, pacer)?, None))
}
