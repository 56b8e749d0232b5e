//! The number of solutions, in whichever way it is asked for.

use std::io::Write;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use super::source::Source;
use crate::count::{Estimate, Explanation, Sampling, total};
use crate::export::{CsvOptions, per_move_csv, per_state_csv};
use crate::solutions::{Filter, Solutions, StateSet, unfolded};
use crate::{Error, Limits, Message, Pacer, Result, StateGraph, Stopped};

/// What [`count`] is to find. The default is the exact number of all solutions.
#[derive(Clone, Debug, Default)]
pub struct CountOptions<X = String> {
    /// Which solutions are counted.
    pub filter: Filter<X>,
    /// Gives the number of each length.
    pub by_length: bool,
    /// Gives an estimate, drawn in this way, in place of an exact number.
    pub estimate: Option<Sampling>,
    /// Says how an exact count was made, even if it reaches a limit.
    pub explain: bool,
}

/// What [`count`] found. It serializes with counts as strings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counted {
    /// The number.
    pub answer: Answer,
    /// The bound on length, if there was one.
    pub max_length: Option<usize>,
    /// How it was found, if that was asked.
    pub explanation: Option<Explanation>,
}

/// A number of solutions. Each is `None` if the puzzle sets no goal.
#[derive(Clone, Debug)]
pub enum Answer {
    /// The exact number.
    Total(Option<BigUint>),
    /// The exact number of each length that has any.
    ByLength(Option<Vec<(usize, BigUint)>>),
    /// An estimate, or bounds.
    Estimate(Option<Estimate>),
    /// No number, as some solutions may lie beyond a partial graph. The message says so.
    Partial(Message),
    /// No number, as a limit was reached. Without an explanation to give, that is an error.
    Stopped(Stopped),
}

/// Counts or estimates the solutions.
pub fn count(source: &Source, options: &CountOptions, limits: &Limits) -> Result<Counted> {
    options.count(source, limits)
}

impl<X: StateSet> CountOptions<X> {
    /// The same as [`count`], however the filter names its states.
    pub fn count(&self, source: &Source, limits: &Limits) -> Result<Counted> {
        let (&Self { by_length, explain, ref filter, estimate }, pacer) =
            (self, &Pacer::new(limits));
        let mut graph = source.graph_for(filter, false, pacer)?;
        if graph.is_folded() && !filter.is_of_lengths() {
            graph = unfolded(&graph, filter, pacer)?.into();
        }
        let solutions = solutions_of(&graph, filter, pacer)?;
        let counted =
            |answer, explanation| Counted { answer, max_length: filter.max_length, explanation };
        if solutions.as_ref().is_some_and(|solutions| !solutions.region().is_covered) {
            return Ok(counted(Answer::Partial(graph.why_partial()), None));
        } else if let Some(sampling) = estimate {
            let estimate = solutions.map(|it| it.estimate(sampling, pacer)).transpose()?;
            return Ok(counted(Answer::Estimate(estimate), None));
        }
        let (rows, explanation) = solutions.map(|it| it.explained(by_length, pacer)).unzip();
        let answer = match rows.transpose() {
            Ok(rows) if by_length => Answer::ByLength(rows),
            Ok(rows) => Answer::Total(rows.as_deref().map(total)),
            Err(Error::Limit(stopped)) if explain => Answer::Stopped(*stopped),
            Err(error) => return Err(error),
        };
        Ok(counted(answer, explain.then(|| explanation.unwrap_or_default())))
    }
}

/// `None` if the graph sets no goal.
fn solutions_of<'a>(
    graph: &'a StateGraph,
    filter: &Filter<impl StateSet>,
    pacer: &Pacer,
) -> Result<Option<Solutions<'a>>> {
    let filter = filter.resolve(graph, pacer)?;
    graph.goals().map(|_| Solutions::in_this_graph(graph, &filter, pacer)).transpose()
}

/// What [`count_through`] has a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Through {
    /// `id,label,solutions`
    States,
    /// `source,target,move,solutions`
    Moves,
}

impl Through {
    /// How many solutions pass through each state or move, by its id. `None` if no goal is set.
    pub fn counts(
        self,
        graph: &StateGraph,
        filter: &Filter<impl StateSet>,
        limits: &Limits,
    ) -> Result<Option<Vec<BigUint>>> {
        Ok(self.trace(graph, filter, &Pacer::new(limits))?.map(|(_, counts)| counts))
    }

    fn trace<'a>(
        self,
        graph: &'a StateGraph,
        filter: &Filter<impl StateSet>,
        pacer: &Pacer,
    ) -> Result<Option<(Solutions<'a>, Vec<BigUint>)>> {
        graph.require_unfolded("a count through each state or move")?;
        let Some(solutions) = solutions_of(graph, filter, pacer)? else { return Ok(None) };
        if !solutions.region().is_covered {
            graph.require_complete()?;
        } else if !graph.is_complete() {
            pacer.note("the graph is partial, but no solution that is counted leaves it");
        }
        let counts = match self {
            Self::States => solutions.per_state(pacer)?,
            Self::Moves => solutions.per_move(pacer)?,
        };
        Ok(Some((solutions, counts)))
    }
}

/// Writes as CSV how many solutions pass through each state or move, and says whether there are
/// any. It writes nothing, and gives `None`, if the puzzle sets no goal.
pub fn count_through(
    source: &Source,
    filter: &Filter<String>,
    through: Through,
    csv: &CsvOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<Option<bool>> {
    let pacer = &Pacer::new(limits);
    let graph = &*source.graph(pacer)?;
    let Some((solutions, counts)) = through.trace(graph, filter, pacer)? else { return Ok(None) };
    let write = if through == Through::States { per_state_csv } else { per_move_csv };
    write(graph, &counts, csv, out, pacer)?;
    let has_any = counts.iter().any(|count| *count != BigUint::ZERO);
    // A solution of no moves shows in no move's count.
    let is_solved = || {
        Ok::<_, Error>(
            graph.shortest_length() == Some(0) && solutions.count(pacer)? != BigUint::ZERO,
        )
    };
    Ok(Some(has_any || is_solved()?))
}

impl Serialize for Counted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = match &self.answer {
            Answer::Stopped(_) => json!({ "solutions": null }),
            Answer::Partial(_) => json!({ "solutions": null, "complete": false }),
            Answer::Total(total) => json!({ "solutions": total.as_ref().map(BigUint::to_string) }),
            Answer::ByLength(rows) => {
                let entry = |row: &(usize, BigUint)| (row.0.to_string(), row.1.to_string().into());
                json!({
                    "solutions": rows.as_ref().map(|rows| total(rows).to_string()),
                    "by_length": rows.as_ref().map(|rows| Map::from_iter(rows.iter().map(entry))),
                })
            }
            Answer::Estimate(estimate) => {
                let interval = estimate.and_then(|estimate| estimate.interval);
                let solutions = estimate.and_then(|estimate| estimate.solutions);
                let mut object = json!({
                    "estimate": solutions.map(|solutions| solutions.to_string()),
                    "low": interval.map(|(low, _)| low.to_string()),
                    "high": interval.map(|(_, high)| high.to_string()),
                });
                if let Some(bounds) = estimate.filter(|_| solutions.is_none()) {
                    object["at_least"] = bounds.at_least.to_string().into();
                    object["likely_at_least"] = bounds.likely_at_least.to_string().into();
                    object["at_most"] = bounds.at_most.to_string().into();
                }
                object
            }
        };
        if let Some(most) = self.max_length {
            object["max_length"] = most.into();
        }
        if let Some(explanation) = &self.explanation {
            object["explanation"] = json!(explanation);
        }
        object.serialize(serializer)
    }
}
