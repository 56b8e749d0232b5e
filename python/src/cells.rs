//! The cells of a typed column as Python's own objects.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use stategraph::export::{Cells, TypedColumn};

use crate::job::Job;
use crate::numbers;

/// How many rows become objects between two looks at the clock.
pub const ROWS_AT_A_TIME: usize = 1 << 10;

pub struct Objects<'a, 'py> {
    pub name: Bound<'py, PyString>,
    column: &'a TypedColumn,
    /// The rows of a category share one object.
    categories: Vec<Bound<'py, PyString>>,
}

impl<'a, 'py> Objects<'a, 'py> {
    pub fn of(py: Python<'py>, column: &'a TypedColumn) -> Self {
        let texts = if let Cells::Category(_, texts) = &column.cells { &texts[..] } else { &[] };
        let categories = texts.iter().map(|text| PyString::new(py, text)).collect();
        Self { name: PyString::intern(py, &column.name), column, categories }
    }

    #[inline]
    pub fn get(&self, row: usize) -> PyResult<Bound<'py, PyAny>> {
        let py = self.name.py();
        match &self.column.cells {
            _ if self.column.nulls.as_ref().is_some_and(|nulls| nulls[row]) => {
                Ok(py.None().into_bound(py))
            }
            Cells::Whole(cells) => cells[row].into_bound_py_any(py),
            Cells::Exact(cells) => numbers::count(py, &cells[row]),
            Cells::Real(cells) => cells[row].into_bound_py_any(py),
            Cells::Truth(cells) => cells[row].into_bound_py_any(py),
            Cells::Category(codes, _) => {
                Ok(self.categories[codes[row] as usize].clone().into_any())
            }
            Cells::Text(joined, at) => {
                joined[at[row] as usize..at[row + 1] as usize].into_bound_py_any(py)
            }
        }
    }

    pub fn list(&self, job: &Job) -> PyResult<Bound<'py, PyList>> {
        list_of(self.name.py(), self.column.cells.rows(), job, |row| self.get(row))
    }
}

/// A list that may be long enough to need stopping.
pub fn list_of<'py>(
    py: Python<'py>,
    length: usize,
    job: &Job,
    mut item: impl FnMut(usize) -> PyResult<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for position in 0..length {
        if position % ROWS_AT_A_TIME == 0 {
            job.pace(py)?;
        }
        list.append(item(position)?)?;
    }
    Ok(list)
}
