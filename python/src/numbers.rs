//! Exact numbers, on their way to and from Python.

use std::fmt::{Display, Write};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyString};
use pyo3::{IntoPyObjectExt, intern};
use stategraph::BigUint;
use stategraph::graph::Cost;

use crate::errors::bad_input;

/// It goes by way of bytes, since Python refuses to read a long number from text.
pub fn count<'py>(py: Python<'py>, count: &BigUint) -> PyResult<Bound<'py, PyAny>> {
    if let Ok(small) = u64::try_from(count) {
        return small.into_bound_py_any(py);
    }
    let arguments = (PyBytes::new(py, &count.to_bytes_le()), intern!(py, "little"));
    py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), arguments)
}

/// An `int` if the decimal is written as one, and otherwise the nearest `float`.
pub fn decimal<'py>(py: Python<'py>, number: impl Display) -> PyResult<Bound<'py, PyAny>> {
    let text = number.to_string();
    let class =
        if text.contains(['.', 'e']) { py.get_type::<PyFloat>() } else { py.get_type::<PyInt>() };
    class.call1((text,))
}

/// A float counts as the shortest decimal that it prints as, so 0.1 and 0.2 add up to 0.3.
pub fn cost(number: &Bound<PyAny>) -> PyResult<Cost> {
    if number.is_instance_of::<PyInt>()
        && let Ok(whole) = number.extract()
    {
        return Ok(Cost::Whole(whole));
    }
    let mut text = String::new();
    push_text(number, &mut text)?;
    text.parse().or_else(|why| bad_input(number.py(), format!("the cost {number:?} {why}")))
}

/// Appends `str(value)`, with no call to Python for a text or a small `int`.
#[inline]
pub fn push_text(value: &Bound<PyAny>, text: &mut String) -> PyResult<()> {
    if let Ok(string) = value.cast_exact::<PyString>() {
        *text += &string.to_string_lossy();
    } else if value.is_exact_instance_of::<PyInt>()
        && let Ok(whole) = value.extract::<i64>()
    {
        *text += itoa::Buffer::new().format(whole);
    } else if let Ok(real) = value.cast_exact::<PyFloat>()
        && (1e-4..1e16).contains(&real.value().abs())
    {
        // In this range Rust and Python print a float alike.
        write!(text, "{:?}", real.value()).expect("a String takes any text");
    } else {
        *text += &value.str()?.to_string_lossy();
    }
    Ok(())
}
