//! Fills the three dicts that a networkx `DiGraph` consists of.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::cells::{Objects, ROWS_AT_A_TIME};
use crate::graph::Graph;
use crate::job::Job;

/// `nodes` has the key of each state. The attributes are those of `graph.json`.
#[pyfunction]
pub fn fill_networkx<'py>(
    py: Python<'py>,
    job: &Job,
    graph: &Graph,
    nodes: Vec<Bound<'py, PyAny>>,
    dicts: [Bound<'py, PyDict>; 3],
) -> PyResult<()> {
    let [attributes, successors, predecessors] = dicts;
    let dict_of = |columns: &[Objects<'_, 'py>], row| {
        let dict = PyDict::new(py);
        if row % ROWS_AT_A_TIME == 0 {
            job.pace(py)?;
        }
        columns.iter().try_for_each(|it| dict.set_item(&it.name, it.get(row)?)).map(|()| dict)
    };

    let mut states = graph.states().columns(py, job)?;
    let own = states.len() - graph.graph.columns().len();
    // In a dict of their own, the state columns need no renaming.
    states[own..]
        .iter_mut()
        .zip(graph.graph.columns())
        .for_each(|(it, column)| it.name.clone_from(&column.name));
    let columns: Vec<_> = states.iter().map(|column| Objects::of(py, column)).collect();
    let mut neighbours = Vec::with_capacity(nodes.len());
    for (row, node) in nodes.iter().enumerate() {
        let (fields, onward, back) =
            (dict_of(&columns[..own], row)?, PyDict::new(py), PyDict::new(py));
        fields.set_item(pyo3::intern!(py, "state"), dict_of(&columns[own..], row)?)?;
        attributes.set_item(node, fields)?;
        successors.set_item(node, &onward)?;
        predecessors.set_item(node, &back)?;
        neighbours.push((onward, back));
    }

    let moves = graph.moves().columns(py, job)?;
    let columns: Vec<_> = moves[2..].iter().map(|column| Objects::of(py, column)).collect();
    for (row, edge) in graph.graph.petgraph().raw_edges().iter().enumerate() {
        let (source, target, fields) =
            (edge.source().index(), edge.target().index(), dict_of(&columns, row)?);
        neighbours[source].0.set_item(&nodes[target], &fields)?;
        neighbours[target].1.set_item(&nodes[source], fields)?;
    }
    Ok(())
}
