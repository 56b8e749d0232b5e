//! What may be asked of a puzzle and of a graph alike.

use std::path::PathBuf;

use pyo3::prelude::*;
use stategraph::jobs::{self, Source};
use stategraph::verify::Claim;

use crate::graph::Graph;
use crate::job::Job;
use crate::options::to_json;
use crate::puzzle::Puzzle;

#[derive(FromPyObject)]
pub enum Subject<'py> {
    Graph(Bound<'py, Graph>),
    Puzzle(Bound<'py, Puzzle>),
}

impl Subject<'_> {
    pub fn source(&self) -> Source {
        match self {
            Self::Graph(graph) => graph.get().source(),
            Self::Puzzle(puzzle) => Source::Puzzle(puzzle.get().0.clone()),
        }
    }
}

/// Checks `text`, or else the file at `path`. The verdict comes as JSON and in words.
#[pyfunction]
pub fn verify(
    py: Python,
    job: &Job,
    subject: Subject,
    path: PathBuf,
    text: Option<&str>,
    explores: bool,
) -> PyResult<(String, String)> {
    let source = subject.source();
    let verdict = job.run(py, |limits| {
        let claim = text
            .map_or_else(|| Claim::open(&path, limits), |it| Claim::read(it.as_bytes(), &path))?;
        jobs::verify_claim(&source, &claim, explores, |_| Ok(()), limits)
    })?;
    Ok((to_json(&verdict), verdict.to_string()))
}
