//! How far a job has got.

use std::fmt;

use serde::Serialize;

use crate::text::{grouped, rough_size, rough_time};

/// What a job is doing. A listener hears of it as it goes, and an error keeps the last of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are plain from their variants")]
pub enum Progress {
    /// Loading a file, or compiling a puzzle.
    Opening { what: String },
    /// Parsing a graph file's nodes or edges.
    Reading { done: usize, unit: &'static str },
    /// Searching for states, of which some are still `waiting` to have their moves found.
    Exploring { found: usize, waiting: usize },
    /// Analysing a whole graph.
    Analysing { states: usize, moves: usize },
    /// In one part of a longer task, with a `share` of that part done, from 0 to 1.
    Pass { task: &'static str, share: f64 },
    /// Counting all solutions: in an engine, or else cutting up the graph or planning.
    Counting(Option<Headway>),
    /// Counting in parts, which are forecast to take so many more `seconds`.
    CountingParts { done: usize, total: usize, seconds: f64 },
    /// Going back over a count, for the solutions through each state or for particular ones.
    Tracing,
    /// Estimating the number of solutions.
    Estimating,
    /// Listing solutions.
    Listing { solutions: u64 },
    /// Following a claimed solution.
    Checking { moves: usize },
    /// Going through the rows of a sweep.
    Sweeping { done: u64, total: u64 },
    /// Writing an export.
    Writing { done: usize, total: usize, unit: &'static str },
    /// Sending output somewhere other than a file, where a line of progress might garble it.
    Streaming,
    /// Waiting for Graphviz.
    Drawing,
}

/// How far a counting engine has got.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Headway {
    /// The stages that are done.
    pub stage: usize,
    /// The stages that there are.
    pub stages: usize,
    /// The kinds of path that it holds a count for.
    pub records: usize,
    /// The seconds still to go and the most bytes to come, once those can be forecast.
    pub forecast: Option<(f64, f64)>,
}

impl Progress {
    /// With so many of a count's `steps` still to go back over.
    pub(crate) fn going_back(left: usize, steps: usize) -> Self {
        Self::Pass { task: "going back over the count", share: 1.0 - left as f64 / steps as f64 }
    }

    /// As the end of a sentence that names a limit.
    pub(crate) fn so_far(&self) -> String {
        match self {
            Self::Opening { .. } => format!("on {self}"),
            Self::Counting(Some(headway)) => {
                format!("at {headway}, {}", Self::Counting(None).so_far())
            }
            Self::CountingParts { done, total, .. } => {
                format!(
                    "after {} of {} parts, {}",
                    grouped(done),
                    grouped(total),
                    Self::Counting(None).so_far()
                )
            }
            Self::Analysing { .. } | Self::Counting(_) | Self::Tracing | Self::Estimating => {
                format!("while {self}")
            }
            Self::Drawing => "while Graphviz laid out the picture".into(),
            _ => format!("after {self}"),
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Opening { ref what } => write!(f, "reading {what}"),
            Self::Reading { done, unit } => write!(f, "reading {} {unit}", grouped(done)),
            Self::Exploring { found, waiting } => {
                let (found, waiting) = (grouped(found), grouped(waiting));
                write!(f, "finding {found} states, with {waiting} still to expand")
            }
            Self::Analysing { states, moves } => {
                let (states, moves) = (grouped(states), grouped(moves));
                write!(f, "analysing the whole graph of {states} states and {moves} moves")
            }
            Self::Pass { task, share } => write!(f, "{task}: {:.0}%", (100.0 * share).min(99.0)),
            Self::Counting(Some(headway @ Headway { forecast: Some((seconds, bytes)), .. })) => {
                let (time, size) = (rough_time(seconds), rough_size(bytes));
                write!(f, "counting: {headway}; forecast {time} more, in {size}")
            }
            Self::Counting(Some(headway)) => write!(f, "counting: {headway}"),
            Self::Counting(None) => f.write_str("counting the solutions"),
            Self::CountingParts { done, total, seconds } => {
                let [done, total] = [done, total].map(grouped);
                write!(
                    f,
                    "counting: {done} of {total} parts; forecast {} more",
                    rough_time(seconds)
                )
            }
            Self::Tracing => f.write_str("going back over the count"),
            Self::Estimating => f.write_str("estimating the solutions"),
            Self::Listing { solutions } => write!(f, "{solutions} solutions"),
            Self::Checking { moves } => write!(f, "checking {} moves", grouped(moves)),
            Self::Sweeping { done, total } => write!(f, "{done} of {total} rows"),
            Self::Writing { done, total, unit } => {
                write!(f, "writing {} of {} {unit}", grouped(done), grouped(total))
            }
            Self::Streaming => f.write_str("writing"),
            Self::Drawing => f.write_str("Graphviz is laying out the picture"),
        }
    }
}

impl Headway {
    /// The progress of an engine that cannot forecast the rest.
    pub(crate) fn at(stage: usize, stages: usize, records: usize) -> Progress {
        Progress::Counting(Some(Self { stage, stages, records, forecast: None }))
    }
}

impl fmt::Display for Headway {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [stage, stages, records] = [self.stage, self.stages, self.records].map(grouped);
        write!(f, "stage {stage} of {stages}, {records} records")
    }
}
