//! The library's errors and messages, as Python exceptions and in Python's spelling.

use pyo3::create_exception;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use stategraph::{Error, Limit, Mention, Progress, Stopped};

create_exception!(
    stategraph,
    InputError,
    PyValueError,
    "A puzzle, a file or an argument is wrong. `origin` and `line` say where, or are None."
);
create_exception!(
    stategraph,
    LimitError,
    PyRuntimeError,
    "A job reached a limit. `limit` is 'states', 'time', 'memory', 'size' or 'other'."
);

/// Raises the library's error as Python's.
pub trait OrRaise<T> {
    fn or_raise(self, py: Python) -> PyResult<T>;
}

impl<T> OrRaise<T> for stategraph::Result<T> {
    #[inline]
    fn or_raise(self, py: Python) -> PyResult<T> {
        self.map_err(|error| exception(py, error).unwrap_or_else(|failure| failure))
    }
}

pub fn bad_input<T>(py: Python, problem: impl Into<String>) -> PyResult<T> {
    Err(Error::input(problem.into())).or_raise(py)
}

fn exception(py: Python, error: Error) -> PyResult<PyErr> {
    Ok(match error {
        Error::Input(input) => {
            let raised = InputError::new_err(input.spelled(spell));
            raised.value(py).setattr("origin", &input.origin)?;
            raised.value(py).setattr("line", input.line)?;
            raised
        }
        Error::Limit(stopped) => {
            let raised = LimitError::new_err(format!("{stopped}{}", advice(&stopped)));
            raised.value(py).setattr("limit", kind(&stopped.limit))?;
            raised
        }
        Error::Write(error) => error.into(),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        other => PyRuntimeError::new_err(other.to_string()),
    })
}

fn kind(limit: &Limit) -> &'static str {
    match limit {
        Limit::States(_) => "states",
        Limit::Time(_) | Limit::TimeForecast => "time",
        Limit::Memory(..) | Limit::MemoryForecast(_) | Limit::PartsForecast { .. } => "memory",
        Limit::Size(..) => "size",
        _ => "other",
    }
}

fn advice(stopped: &Stopped) -> &'static str {
    match stopped.progress {
        _ if stopped.could_fold => "; the puzzle has symmetries, so try fold=True",
        Some(Progress::Exploring { .. }) => "; max_depth=N keeps to the first N moves",
        Some(Progress::CountingParts { .. }) => {
            "; a count goes on from the parts that resume=FILE has kept"
        }
        Some(Progress::Counting(_)) => "; try a small max_length=, or estimate()",
        Some(Progress::Drawing) => "; view=\"overview\" is always quick",
        _ => "",
    }
}

/// An option or a job as it is written in Python.
pub fn spell(mention: &Mention) -> String {
    match mention {
        Mention::Job("count", _) => "`solutions().count()`".into(),
        Mention::Job(name, None) => format!("`{name}()`"),
        Mention::Job(name, Some(format)) => format!("`{name}(path, format=\"{format}\")`"),
        Mention::Setting(name, value) => {
            let name = match *name {
                "from" => "start",
                "to" => "goals",
                other => other,
            };
            match value {
                None => format!("`{name}=`"),
                Some(number) if name.starts_with("max_") => format!("`{name}={number}`"),
                Some(text) => format!("`{name}={}`", serde_json::Value::from(&**text)),
            }
        }
    }
}
