//! One solution, which becomes Python objects only as they are asked for.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use stategraph::StateGraph;
use stategraph::petgraph::graph::EdgeIndex;
use stategraph::report::{SolutionFormat, SolutionWriter};
use stategraph::solutions::Solution;

use crate::errors::OrRaise;
use crate::graph::state_dict;
use crate::numbers;

#[pyclass(frozen, module = "stategraph._core")]
pub struct Path {
    graph: Arc<StateGraph>,
    moves: Box<[EdgeIndex]>,
}

impl Path {
    pub fn new(graph: &Arc<StateGraph>, moves: &[EdgeIndex]) -> Self {
        Self { graph: Arc::clone(graph), moves: moves.into() }
    }

    fn solution(&self) -> Solution {
        let mut solution = Solution::default();
        solution.retrace(&self.graph, &self.moves);
        solution
    }
}

#[pymethods]
impl Path {
    fn length(&self) -> usize {
        self.moves.len()
    }

    fn ids(&self) -> Vec<usize> {
        self.solution().states.iter().map(|&state| self.graph.outward_id(state)).collect()
    }

    fn labels(&self) -> Vec<String> {
        self.solution().states.iter().map(|&state| self.graph.label(state)).collect()
    }

    fn states<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        self.solution().states.iter().map(|&state| state_dict(py, &self.graph, state)).collect()
    }

    fn moves(&self) -> Vec<&str> {
        self.moves.iter().map(|&edge| self.graph.move_name(edge)).collect()
    }

    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        numbers::decimal(py, self.solution().total_cost(&self.graph))
    }

    /// As `solve` writes it.
    fn text(&self, py: Python, as_json: bool) -> PyResult<String> {
        let (format, mut text) =
            (if as_json { SolutionFormat::Json } else { SolutionFormat::Text }, Vec::new());
        let writer = SolutionWriter::new(&self.graph, format, &mut text);
        writer.and_then(|mut it| it.write(&self.solution(), Some("A solution"))).or_raise(py)?;
        Ok(String::from_utf8_lossy(&text).into())
    }
}
