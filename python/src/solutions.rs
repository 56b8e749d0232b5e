//! A filter on solutions, and the questions that can be asked of it.

use std::fmt;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use stategraph::count::{Magnitude, Sampling};
use stategraph::jobs::{Answer, CountOptions, Counted, Pick, Picking, Solved, Source, Through};
use stategraph::petgraph::graph::NodeIndex;
use stategraph::solutions::{Filter, Measure, StateSet};
use stategraph::{Error, Limits, Result, StateGraph};

use crate::cells::list_of;
use crate::errors::{OrRaise, bad_input};
use crate::graph::state_with_id;
use crate::job::Job;
use crate::numbers;
use crate::path::Path;
use crate::stream::Stream;
use crate::subject::Subject;

const NO_GOAL: &str = "no goal is set, so nothing is a solution";

/// A text for the library to look up, or only a description if the ids are known.
#[derive(Clone, Default, FromPyObject)]
struct States(String, Option<Vec<usize>>);

impl fmt::Display for States {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl StateSet for States {
    fn states(&self, graph: &StateGraph, limits: &Limits) -> Result<Vec<NodeIndex>> {
        match &self.1 {
            Some(ids) => ids.iter().map(|&id| state_with_id(graph, id)).collect(),
            None => self.0.states(graph, limits),
        }
    }
}

#[pyclass(frozen, module = "stategraph._core")]
pub struct Solutions {
    source: Source,
    filter: Filter<States>,
}

#[pymethods]
impl Solutions {
    #[new]
    #[pyo3(signature = (subject, *, via, avoid, min_length, max_length, max_cost, shortest, cheapest, past_goals))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        subject: Subject,
        via: Vec<States>,
        avoid: Vec<States>,
        min_length: usize,
        max_length: Option<usize>,
        max_cost: Option<Bound<PyAny>>,
        shortest: bool,
        cheapest: bool,
        past_goals: bool,
    ) -> PyResult<Self> {
        let max_cost = max_cost.as_ref().map(numbers::cost).transpose()?;
        let filter =
            Filter { via, avoid, min_length, max_length, max_cost, shortest, cheapest, past_goals };
        Ok(Self { source: subject.source(), filter })
    }

    fn count<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bound<'py, PyAny>> {
        match self.counted(py, job, CountOptions::default())?.answer {
            Answer::Total(Some(total)) => numbers::count(py, &total),
            _ => bad_input(py, NO_GOAL),
        }
    }

    fn by_length<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bound<'py, PyDict>> {
        let options = CountOptions { by_length: true, ..Default::default() };
        let Answer::ByLength(Some(rows)) = self.counted(py, job, options)?.answer else {
            return bad_input(py, NO_GOAL);
        };
        let counts = PyDict::new(py);
        rows.iter()
            .try_for_each(|(length, it)| counts.set_item(length, numbers::count(py, it)?))?;
        Ok(counts)
    }

    fn explain(&self, py: Python, job: &Job) -> PyResult<String> {
        let counted =
            self.counted(py, job, CountOptions { explain: true, ..Default::default() })?;
        if let Answer::Stopped(why) = counted.answer {
            job.note(why.to_string());
        }
        Ok(counted.explanation.unwrap_or_default().to_string())
    }

    /// The estimate and its interval, if there is one, and then the three bounds.
    fn estimate(
        &self,
        py: Python,
        job: &Job,
        seed: u64,
        effort: f64,
    ) -> PyResult<(Option<[String; 3]>, [String; 3])> {
        if !Sampling::EFFORTS.contains(&effort) {
            let (least, most) = Sampling::EFFORTS.into_inner();
            return bad_input(py, format!("effort is a number from {least} to {most}"));
        }
        let options =
            CountOptions { estimate: Some(Sampling { seed, effort }), ..Default::default() };
        let Answer::Estimate(Some(it)) = self.counted(py, job, options)?.answer else {
            return bad_input(py, NO_GOAL);
        };
        let texts = |figures: [Magnitude; 3]| figures.map(|it| it.to_string());
        let likely = it.solutions.zip(it.interval).map(|(it, (low, high))| texts([it, low, high]));
        Ok((likely, texts([it.at_least, it.likely_at_least, it.at_most])))
    }

    fn through<'py>(
        &self,
        py: Python<'py>,
        job: &Job,
        moves: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let through = if moves { Through::Moves } else { Through::States };
        let counts = job
            .run(py, |limits| through.counts(&*self.source.graph(limits)?, &self.filter, limits))?;
        let Some(counts) = counts else { return bad_input(py, NO_GOAL) };
        list_of(py, counts.len(), job, |at| numbers::count(py, &counts[at]))
    }

    /// `how` is `shortest`, `longest`, `length` or `cost` for the best, or `random`.
    fn pick(&self, py: Python, job: &Job, how: &str, most: u64, seed: u64) -> PyResult<Vec<Path>> {
        let pick = match how {
            "shortest" => Pick::Shortest,
            "longest" => Pick::Longest,
            "random" => Pick::Random(most, seed),
            "cost" => Pick::Best(most, Measure::Cost),
            _ => Pick::Best(most, Measure::Length),
        };
        job.run(py, |limits| {
            let (picking, mut paths) =
                (Picking::new(&self.source, &self.filter, pick, limits)?, Vec::new());
            let solved = picking.for_each(|solution| {
                paths.push(Path::new(picking.graph(), &solution.moves));
                Ok(())
            });
            require_answer(solved?).map(|()| paths)
        })
    }

    fn stream(&self, py: Python, job: Py<Job>) -> PyResult<Stream> {
        let picking = job.get().run(py, |limits| {
            Picking::new(&self.source, &self.filter, Pick::List(u64::MAX), limits)
        })?;
        Stream::start(py, job, picking.graph().clone(), move |put| {
            require_answer(picking.for_each(put)?)
        })
    }
}

impl Solutions {
    fn counted(&self, py: Python, job: &Job, options: CountOptions<States>) -> PyResult<Counted> {
        let options = CountOptions { filter: self.filter.clone(), ..options };
        let counted = job.run(py, |limits| options.count(&self.source, limits))?;
        match counted.answer {
            Answer::Partial(why) => Err(Error::input(why)).or_raise(py),
            _ => Ok(counted),
        }
    }
}

/// An empty list must mean that there is no such solution, not that none is known.
fn require_answer(solved: Solved) -> Result<()> {
    match solved {
        Solved::NoGoal => Err(Error::input(NO_GOAL)),
        Solved::NoneWithin(depth) => Err(Error::input(format!(
            "there is no such solution up to length {depth}, and the graph is partial; try a higher `max_depth=`"
        ))),
        _ => Ok(()),
    }
}
