//! A puzzle's file, and the puzzle that it compiles to.

use std::path::PathBuf;

use pyo3::prelude::*;
use stategraph::jobs;

use crate::errors::OrRaise;
use crate::graph::Graph;
use crate::job::Job;
use crate::options::to_json;

/// A text with its settings and goals, which are all that pickling needs.
#[pyclass(frozen, module = "stategraph._core")]
pub struct PuzzleFile(pub stategraph::PuzzleFile);

#[pymethods]
impl PuzzleFile {
    #[new]
    fn new(
        py: Python,
        origin: &str,
        text: &str,
        settings: Vec<(String, String)>,
        goals: Vec<String>,
    ) -> PyResult<Self> {
        let file = stategraph::PuzzleFile::read(text.as_bytes(), origin).or_raise(py)?;
        let file = settings.iter().fold(file, |file, (name, value)| file.set(name, value));
        Ok(Self(file.with_goals(&goals)))
    }

    /// The origin and the text of a built-in puzzle or a file.
    #[staticmethod]
    fn find(py: Python, job: &Job, path: PathBuf) -> PyResult<(String, String)> {
        let file = job.run(py, |limits| jobs::puzzle_file(&path, limits))?;
        Ok((file.origin().into(), file.text()))
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn build(&self, py: Python, job: &Job) -> PyResult<Puzzle> {
        job.run(py, |limits| self.0.build_within(limits)).map(Puzzle)
    }
}

#[pyclass(frozen, module = "stategraph._core")]
pub struct Puzzle(pub stategraph::Puzzle);

#[pymethods]
impl Puzzle {
    #[getter]
    fn name(&self) -> &str {
        &self.0.about().name
    }

    #[getter]
    fn description(&self) -> &str {
        &self.0.about().description
    }

    /// As JSON, without those that only hold working values.
    #[getter]
    fn params(&self) -> String {
        let (about, mut params) = (self.0.about(), self.0.about().params.clone());
        params.retain(|name, _| !about.working.contains(name));
        to_json(&params)
    }

    fn explore(&self, py: Python, job: &Job) -> PyResult<Graph> {
        job.run(py, |limits| self.0.explore(limits)).map(Graph::new)
    }
}

/// The name and the description of each built-in puzzle.
#[pyfunction]
pub fn synopses() -> Vec<(&'static str, String)> {
    stategraph::puzzle::synopses().map(|it| (it.name, it.description)).collect()
}
