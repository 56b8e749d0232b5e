//! The number of solutions, in whichever way it is asked for.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use super::source::Source;
use crate::count::{Estimate, Explanation, Sampling, estimate_with, explained, total};
use crate::{Error, Limits, Pacer, Result, Stopped};

/// What [`count`] is to find. The default is the exact number of all solutions.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountOptions {
    /// Gives the number of each length.
    pub by_length: bool,
    /// Counts only the solutions with at most so many moves.
    pub max_length: Option<usize>,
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
    /// No number, as a limit was reached. Without an explanation to give, that is an error.
    Stopped(Stopped),
}

/// Counts or estimates the solutions.
pub fn count(source: &Source, options: &CountOptions, limits: &Limits) -> Result<Counted> {
    let (&CountOptions { by_length, max_length, explain, .. }, pacer) =
        (options, &Pacer::new(limits));
    let graph = &*source.graph(pacer)?;
    if let Some(sampling) = options.estimate {
        let answer = Answer::Estimate(estimate_with(sampling, graph, max_length, pacer)?);
        return Ok(Counted { answer, max_length, explanation: None });
    }
    let (rows, explanation) = explained(graph, by_length, max_length, pacer);
    let answer = match rows {
        Ok(rows) if by_length => Answer::ByLength(rows),
        Ok(rows) => Answer::Total(rows.as_deref().map(total)),
        Err(Error::Limit(stopped)) if explain => Answer::Stopped(*stopped),
        Err(error) => return Err(error),
    };
    Ok(Counted { answer, max_length, explanation: explain.then_some(explanation) })
}

impl Serialize for Counted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = match &self.answer {
            Answer::Stopped(_) => json!({ "solutions": null }),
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
