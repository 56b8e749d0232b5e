//! A state graph, with its analysis once something has needed that.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use stategraph::analysis::Analysis;
use stategraph::export::{CsvOptions, ExportOptions, adjacency, move_columns, state_columns};
use stategraph::graph::Value;
use stategraph::import::{EdgeColumns, GraphFile};
use stategraph::jobs::{self, AnalyzeOptions, Analyzed, Counting, Source};
use stategraph::petgraph::graph::NodeIndex;
use stategraph::{Error, Limits, Result, StateGraph};

use crate::errors::{OrRaise, spell};
use crate::job::Job;
use crate::numbers;
use crate::options::{from_json, from_word, to_json};
use crate::table::Table;

self_cell::self_cell!(
    struct Analysed {
        owner: Arc<StateGraph>,
        #[covariant]
        dependent: Analysis,
    }
);

#[pyclass(frozen, module = "stategraph._core")]
#[derive(Clone)]
pub struct Graph {
    pub graph: Arc<StateGraph>,
    analysed: Arc<OnceLock<Analysed>>,
}

impl Graph {
    pub fn new(graph: impl Into<Arc<StateGraph>>) -> Self {
        Self { graph: graph.into(), analysed: Arc::default() }
    }

    pub fn source(&self) -> Source {
        Source::Graph(Arc::clone(&self.graph))
    }

    /// Two jobs may both work it out, since one that waited for the other could not be cancelled.
    pub fn analysis(&self, limits: &Limits) -> Result<&Analysis<'_>> {
        if let Some(analysed) = self.analysed.get() {
            return Ok(analysed.borrow_dependent());
        }
        let analysed = Analysed::try_new(Arc::clone(&self.graph), |it| Analysis::new(it, limits))?;
        Ok(self.analysed.get_or_init(|| analysed).borrow_dependent())
    }
}

#[pymethods]
impl Graph {
    #[getter]
    fn name(&self) -> &str {
        &self.graph.about().name
    }

    #[getter]
    fn is_complete(&self) -> bool {
        self.graph.is_complete()
    }

    #[getter]
    fn is_folded(&self) -> bool {
        self.graph.is_folded()
    }

    #[getter]
    fn goals(&self) -> Option<Vec<usize>> {
        self.graph.goals().map(|goals| goals.iter().map(|goal| goal.index()).collect())
    }

    #[getter]
    pub fn states(&self) -> Table {
        let graph = self.clone();
        Table::new(self.graph.state_count(), move |rows, limits| {
            state_columns(graph.analysis(limits)?, rows, limits)
        })
    }

    #[getter]
    pub fn moves(&self) -> Table {
        let graph = self.clone();
        Table::new(self.graph.move_count(), move |rows, limits| {
            move_columns(graph.analysis(limits)?, rows, limits)
        })
    }

    fn state<'py>(&self, py: Python<'py>, id: usize) -> PyResult<Bound<'py, PyDict>> {
        state_dict(py, &self.graph, state_with_id(&self.graph, id).or_raise(py)?)
    }

    fn label(&self, py: Python, id: usize) -> PyResult<String> {
        Ok(self.graph.label(state_with_id(&self.graph, id).or_raise(py)?))
    }

    fn matching(&self, py: Python, job: &Job, text: &str) -> PyResult<Vec<usize>> {
        let states = job.run(py, |limits| self.graph.states_matching(text, limits))?;
        Ok(states.into_iter().map(NodeIndex::index).collect())
    }

    /// As JSON, and the one count in it as a number.
    fn summary<'py>(
        &self,
        py: Python<'py>,
        job: &Job,
    ) -> PyResult<(String, Option<Bound<'py, PyAny>>)> {
        let options =
            &AnalyzeOptions { counting: Counting::Skip, no_report: true, ..Default::default() };
        let (json, count) = job.run(py, |limits| {
            let mut analyzed = Analyzed::of(self.analysis(limits)?, options, limits)?;
            let count = analyzed.summary.shortest_solutions.take();
            Ok((to_json(&analyzed), count))
        })?;
        Ok((json, count.map(|count| numbers::count(py, &count)).transpose()?))
    }

    fn report(&self, py: Python, job: &Job, counting: &str) -> PyResult<String> {
        let options =
            &AnalyzeOptions { counting: from_word(py, "count", counting)?, ..Default::default() };
        let analyzed =
            job.run(py, |limits| Analyzed::of(self.analysis(limits)?, options, limits))?;
        Ok(analyzed.report.unwrap_or_default().spelled(spell))
    }

    /// `picture` is the options of a diagram, as JSON.
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn export(
        &self,
        py: Python,
        job: &Job,
        path: PathBuf,
        format: Option<&str>,
        picture: &str,
        byte_order_mark: bool,
        unguarded: bool,
    ) -> PyResult<()> {
        let format = format.map(|format| from_word(py, "format", format)).transpose()?;
        let csv = CsvOptions { byte_order_mark, unguarded };
        let options = &ExportOptions { picture: from_json(py, picture)?, csv };
        job.run(py, |limits| jobs::export(&self.source(), format, Some(&path), options, limits))
            .map(drop)
    }

    /// The three arrays of a matrix in compressed rows: costs, targets and bounds.
    fn matrix<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bound<'py, PyAny>> {
        let matrix = job.run(py, |limits| adjacency(&self.graph, limits))?;
        (
            matrix.costs.into_pyarray(py),
            matrix.targets.into_pyarray(py),
            matrix.bounds.into_pyarray(py),
        )
            .into_bound_py_any(py)
    }

    /// The sources and the targets of some of the moves.
    fn ends(
        &self,
        py: Python,
        job: &Job,
        start: usize,
        count: usize,
    ) -> PyResult<(Vec<usize>, Vec<usize>)> {
        let edges = self.graph.petgraph().raw_edges().iter().skip(start).take(count);
        job.pace(py).map(|()| edges.map(|it| (it.source().index(), it.target().index())).unzip())
    }
}

pub fn state_with_id(graph: &StateGraph, id: usize) -> Result<NodeIndex> {
    let state = (id < graph.state_count()).then(|| NodeIndex::new(id));
    state.ok_or_else(|| Error::input(format!("no state has the id {id}")))
}

/// The state columns, or else the label.
pub fn state_dict<'py>(
    py: Python<'py>,
    graph: &StateGraph,
    state: NodeIndex,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (column, value) in graph.columns().iter().zip(graph.values(state)) {
        match value {
            Value::Number(number) => dict.set_item(&column.name, number)?,
            Value::Text(text) => dict.set_item(&column.name, text)?,
        }
    }
    if graph.columns().is_empty() {
        dict.set_item("label", graph.label(state))?;
    }
    Ok(dict)
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read(
    py: Python,
    job: &Job,
    path: PathBuf,
    start: Option<String>,
    goals: Vec<String>,
    undirected: bool,
    columns: [Option<String>; 3],
    no_header: bool,
) -> PyResult<Graph> {
    let [source, target, cost] = columns;
    let (ends, columns) = (
        GraphFile { from: start, to: goals, undirected },
        EdgeColumns { source, target, cost, no_header },
    );
    let read = job.run(py, |limits| ends.open_with(&columns, &path, limits))?;
    read.notes.iter().for_each(|note| job.note(note.spelled(spell)));
    Ok(Graph::new(read.graph))
}
