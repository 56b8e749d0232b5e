//! A sweep: all its rows here, or each one by itself wherever an executor sends it.

use pyo3::prelude::*;
use pyo3::types::PyList;
use stategraph::jobs::{self, Combinations, Counting, Settled, SweepRow, Values};

use crate::errors::bad_input;
use crate::job::Job;
use crate::options::from_word;
use crate::puzzle::PuzzleFile;
use crate::table::Table;

/// A row's cells, whether it reached a limit, and whether it lacks only its count.
type Row = (Vec<String>, bool, bool);

fn row(row: &SweepRow) -> Row {
    (row.cells(), row.is_at_limit(), row.is_uncounted())
}

#[pyclass(frozen, module = "stategraph._core")]
pub struct Sweep {
    file: stategraph::PuzzleFile,
    combinations: Combinations,
    settled: Settled,
    counting: Counting,
    headings: Vec<String>,
}

#[pymethods]
impl Sweep {
    /// Each parameter has values as the command takes them, such as `4` and `1..monks`.
    #[new]
    fn new(
        py: Python,
        job: &Job,
        file: &PuzzleFile,
        params: Vec<(String, Vec<String>)>,
        counting: &str,
    ) -> PyResult<Self> {
        let (file, mut combinations) = (file.0.clone(), Combinations::default());
        for (name, values) in params {
            let is_text = file.is_text(&name);
            let parse =
                |value: String| if is_text { Ok(Values::One(value)) } else { value.parse() };
            let values = values.into_iter().map(parse).collect::<Result<_, _>>();
            if let Err(why) = values.and_then(|values| combinations.add(&name, values)) {
                return bad_input(py, format!("{name}: {why}"));
            }
        }
        let (counting, headings) =
            (from_word(py, "count", counting)?, SweepRow::headings(&combinations, &job.limits));
        let settled = job.run(py, |limits| combinations.settled(&file, limits))?;
        Ok(Self { file, combinations, settled, counting, headings })
    }

    #[getter]
    fn count(&self) -> u64 {
        self.settled.count()
    }

    fn settings(&self, index: u64) -> Option<Vec<(String, String)>> {
        (index < self.settled.count()).then(|| self.settled.get(index))
    }

    /// Appends to `finished` the rows that it gets to, even if it then raises.
    fn run(&self, job: &Job, finished: &Bound<PyList>) -> PyResult<()> {
        let mut rows = Vec::new();
        let keep = |it: &SweepRow| {
            rows.push(row(it));
            Ok(())
        };
        let swept = job.run(finished.py(), |limits| {
            jobs::sweep(&self.file, &self.combinations, self.counting, keep, limits)
        });
        rows.into_iter().try_for_each(|row| finished.append(row)).and(swept.map(drop))
    }

    fn table(&self, rows: Vec<Vec<String>>) -> Table {
        let (file, headings) = (self.file.clone(), self.headings.clone());
        Table::new(rows.len(), move |wanted, _| {
            Ok(SweepRow::columns(&file, &headings, rows.get(wanted).unwrap_or_default()))
        })
    }
}

#[pyfunction]
pub fn sweep_row(
    py: Python,
    job: &Job,
    file: &PuzzleFile,
    settings: Vec<(String, String)>,
    counting: &str,
) -> PyResult<Row> {
    let counting = from_word(py, "count", counting)?;
    job.run(py, |limits| Ok(row(&SweepRow::new(&file.0, settings, counting, limits))))
}
