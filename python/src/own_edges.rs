//! A graph from columns of Python objects.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString};
use stategraph::import::{EdgeColumns, EdgeRows};

use crate::cells::{ROWS_AT_A_TIME, list_of};
use crate::errors::{OrRaise, bad_input};
use crate::graph::Graph;
use crate::job::Job;
use crate::numbers::push_text;

/// Edges that wait for their start and goals.
#[pyclass(frozen, module = "stategraph._core")]
pub struct Edges(Mutex<Option<EdgeRows>>);

#[pyfunction]
pub fn ends_among(
    py: Python,
    headings: Vec<String>,
    source: Option<String>,
    target: Option<String>,
) -> PyResult<[usize; 2]> {
    EdgeColumns { source, target, ..Default::default() }.ends_among(&headings).or_raise(py)
}

#[pymethods]
impl Edges {
    /// Reads columns of one length. `numbers` has each node's number from 0, in order, and gains any others.
    /// If the direction `is_certain`, no attribute can change it.
    #[new]
    fn new(
        py: Python,
        job: &Job,
        numbers: &Bound<PyDict>,
        ends: [Bound<PyList>; 2],
        attributes: Vec<(String, Bound<PyList>)>,
        cost: Option<&str>,
        direction: (bool, bool),
    ) -> PyResult<Self> {
        let (undirected, is_certain) = direction;
        let names = attributes.iter().map(|(name, _)| &**name);
        let (mut edges, mut text) = (EdgeRows::new(names, cost, &job.limits), String::new());
        if is_certain {
            edges = edges.directed(!undirected);
        } else if undirected {
            edges = edges.undirected();
        }
        // This finds most nodes with one miss of the cache, where a dict takes four.
        let mut numbers_by_key = foldhash::HashMap::default();
        for row in 0..ends[0].len() {
            if row % ROWS_AT_A_TIME == 0 {
                job.pace(py)?;
            }
            for (position, (_, column)) in attributes.iter().enumerate() {
                let value = column.get_item(row)?;
                if !is_missing(&value) {
                    text.clear();
                    push_text(&value, &mut text)?;
                    edges.set(position, &text);
                }
            }
            let mut number = |end: usize| {
                let node = ends[end].get_item(row)?;
                let key = short_key(&node);
                if let Some(&number) = key.and_then(|key| numbers_by_key.get(&key)) {
                    return Ok(number);
                }
                let number = match numbers.get_item(&node)? {
                    Some(number) => number.extract()?,
                    None if is_missing(&node) => {
                        return bad_input(
                            py,
                            format!("edge {row} has no {}", ["source", "target"][end]),
                        );
                    }
                    None => {
                        numbers.set_item(node, numbers.len()).map(|()| numbers.len() as u32 - 1)?
                    }
                };
                numbers_by_key.extend(key.map(|key| (key, number)));
                Ok(number)
            };
            edges.add([number(0)?, number(1)?]).or_raise(py)?;
        }
        for (number, node) in numbers.keys().iter().enumerate() {
            if number % ROWS_AT_A_TIME == 0 {
                job.pace(py)?;
            }
            text.clear();
            push_text(&node, &mut text)?;
            edges.name_node(&text).or_raise(py)?;
        }
        Ok(Self(Some(edges).into()))
    }

    /// The graph, and which of `nodes` is behind each state.
    fn build<'py>(
        &self,
        job: &Job,
        title: &str,
        start: u32,
        goals: Option<Vec<u32>>,
        nodes: Bound<'py, PyList>,
    ) -> PyResult<(Graph, Bound<'py, PyList>)> {
        let py = nodes.py();
        let Some(edges) = self.0.lock().ok().and_then(|mut edges| edges.take()) else {
            return bad_input(py, "the edges have been used");
        };
        let graph = job.run(py, |_| edges.build(title, start, goals.as_deref()))?;
        let reached = graph.originals();
        let nodes =
            list_of(py, reached.len(), job, |state| nodes.get_item(reached[state] as usize))?;
        Ok((Graph::new(graph.into_graph()), nodes))
    }
}

/// All of an int or a short text. The last byte tells them apart, and is a text's length.
#[inline]
fn short_key(node: &Bound<PyAny>) -> Option<[u8; 16]> {
    let mut key = [u8::MAX; 16];
    let (bytes, length) = key.split_at_mut(15);
    if let Ok(whole) = node.cast_exact::<PyInt>() {
        bytes[..8].copy_from_slice(&whole.extract::<i64>().ok()?.to_le_bytes());
    } else {
        let text = node.cast_exact::<PyString>().ok()?.to_str().ok()?;
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        length[0] = text.len() as u8;
    }
    Some(key)
}

fn is_missing(value: &Bound<PyAny>) -> bool {
    value.is_none() || value.cast::<PyFloat>().is_ok_and(|real| real.value().is_nan())
}
