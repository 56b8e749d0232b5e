//! A graph and the options to draw it with.

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use stategraph::export::DotOptions;
use stategraph::jobs::{Drawn, Painter, Source};

use crate::graph::Graph;
use crate::job::Job;
use crate::options::{from_json, from_word};

#[pyclass(frozen, module = "stategraph._core")]
pub struct Picture {
    source: Source,
    options: DotOptions,
    painter: Painter,
}

#[pymethods]
impl Picture {
    /// `options` is JSON, and `stand_in` the command to run if there is no `dot`.
    #[new]
    fn new(py: Python, graph: &Graph, options: &str, stand_in: Vec<OsString>) -> PyResult<Self> {
        Ok(Self {
            source: graph.source(),
            options: from_json(py, options)?,
            painter: Painter { stand_in },
        })
    }

    fn render(&self, py: Python, job: &Job, format: &str) -> PyResult<Vec<u8>> {
        let (medium, mut picture) = (from_word(py, "format", format)?, Vec::new());
        let drawn = job.run(py, |limits| {
            self.painter.write(&self.source, medium, &self.options, &mut picture, limits)
        })?;
        pass_on_warnings(&drawn, job);
        Ok(picture)
    }

    fn save(&self, py: Python, job: &Job, path: PathBuf) -> PyResult<()> {
        let drawn =
            job.run(py, |limits| self.painter.save(&self.source, &path, &self.options, limits))?;
        pass_on_warnings(&drawn, job);
        Ok(())
    }
}

/// What a picture leaves out is written in the picture, and so needs no note.
fn pass_on_warnings(drawn: &Drawn, job: &Job) {
    // The Fontconfig in pygraphviz's wheel remarks on the settings of any newer one.
    let warnings = drawn.warnings.lines().filter(|line| !line.starts_with("Fontconfig warning"));
    warnings.for_each(|warning| job.note(format!("Graphviz says: {warning}")));
}
