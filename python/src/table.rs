//! A table, whose columns are made afresh for each library that takes them.

use std::ops::Range;

use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};
use stategraph::export::{Cells, TypedColumn};
use stategraph::{Error, Limits, Result};

use crate::arrow;
use crate::cells::Objects;
use crate::job::Job;

type Reader = dyn Fn(Range<usize>, &Limits) -> Result<Vec<TypedColumn>> + Send + Sync;

#[pyclass(frozen, module = "stategraph._core")]
pub struct Table {
    #[pyo3(get)]
    rows: usize,
    reader: Box<Reader>,
}

impl Table {
    pub fn new(
        rows: usize,
        reader: impl Fn(Range<usize>, &Limits) -> Result<Vec<TypedColumn>> + Send + Sync + 'static,
    ) -> Self {
        Self { rows, reader: Box::new(reader) }
    }

    pub fn columns(&self, py: Python, job: &Job) -> PyResult<Vec<TypedColumn>> {
        job.run(py, |limits| (self.reader)(0..self.rows, limits))
    }
}

#[pymethods]
impl Table {
    /// A capsule, as the Arrow PyCapsule interface defines it.
    fn arrow<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bound<'py, PyCapsule>> {
        capsule(py, job, |limits| (self.reader)(0..self.rows, limits))
    }

    /// Some rows, as a list for each column, or for those from one position up to another.
    #[pyo3(signature = (job, start, stop, wanted=(0, usize::MAX)))]
    fn lists<'py>(
        &self,
        py: Python<'py>,
        job: &Job,
        start: usize,
        stop: usize,
        wanted: (usize, usize),
    ) -> PyResult<Bound<'py, PyDict>> {
        let (columns, lists) =
            (job.run(py, |limits| (self.reader)(start..stop, limits))?, PyDict::new(py));
        for column in columns.into_iter().take(wanted.1).skip(wanted.0) {
            lists.set_item(&column.name, Objects::of(py, &column).list(job)?)?;
        }
        Ok(lists)
    }

    /// For each column: its name, its kind, its values, and its nulls or categories.
    ///
    /// NumPy takes over the numbers. A column of text is a capsule if `has_arrow`, or else a list.
    fn arrays<'py>(
        &self,
        py: Python<'py>,
        job: &Job,
        has_arrow: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let array = |column: TypedColumn| {
            let name = column.name.clone();
            let nulls = |nulls: Option<Vec<bool>>| nulls.map(|it| it.into_pyarray(py));
            match column.cells {
                Cells::Whole(cells) => (name, "whole", cells.into_pyarray(py), nulls(column.nulls))
                    .into_bound_py_any(py),
                Cells::Truth(cells) => (name, "truth", cells.into_pyarray(py), nulls(column.nulls))
                    .into_bound_py_any(py),
                Cells::Real(cells) => {
                    (name, "real", cells.into_pyarray(py), py.None()).into_bound_py_any(py)
                }
                Cells::Category(codes, texts) => {
                    (name, "category", codes.into_pyarray(py), texts).into_bound_py_any(py)
                }
                Cells::Text(..) if has_arrow => {
                    (name, "arrow", capsule(py, job, |_| Ok(vec![column]))?, py.None())
                        .into_bound_py_any(py)
                }
                Cells::Text(..) => (name, "text", Objects::of(py, &column).list(job)?, py.None())
                    .into_bound_py_any(py),
                Cells::Exact(_) => (name, "exact", Objects::of(py, &column).list(job)?, py.None())
                    .into_bound_py_any(py),
            }
        };
        self.columns(py, job)?.into_iter().map(array).collect()
    }
}

fn capsule<'py>(
    py: Python<'py>,
    job: &Job,
    columns: impl FnOnce(&Limits) -> Result<Vec<TypedColumn>> + Send,
) -> PyResult<Bound<'py, PyCapsule>> {
    let refused = |why| Error::input(format!("Arrow cannot hold the table: {why}"));
    let stream = job.run(py, |limits| arrow::stream(columns(limits)?).map_err(refused))?;
    PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
}
