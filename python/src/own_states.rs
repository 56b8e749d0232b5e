//! A graph from a Python function, which runs on the caller's own thread.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use stategraph::Error;
use stategraph::graph::Cost;
use stategraph::import::{Model, Successors};

use crate::cells::ROWS_AT_A_TIME;
use crate::errors::{OrRaise, bad_input};
use crate::graph::Graph;
use crate::job::Job;
use crate::numbers::{cost, push_text};

thread_local! {
    /// What Python raised where the search cannot take an error. No more calls are made after it.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// What `call` gives, or the default if it or an earlier one has failed.
#[inline]
fn unless_raised<T: Default>(call: impl FnOnce() -> PyResult<T>) -> T {
    if has_raised() {
        return T::default();
    }
    call().unwrap_or_else(|error| {
        RAISED.set(Some(error));
        T::default()
    })
}

fn has_raised() -> bool {
    RAISED.with_borrow(Option::is_some)
}

/// Any hashable object, which is hashed only once.
struct State {
    hash: isize,
    object: Py<PyAny>,
}

impl State {
    #[inline]
    fn new(object: Bound<PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: object.unbind() })
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.hash);
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_equal = || Python::attach(|py| self.object.bind(py).eq(&other.object));
        self.hash == other.hash && (self.object.is(&other.object) || unless_raised(is_equal))
    }
}

impl Eq for State {}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.object.fmt(f)
    }
}

/// The graph, and the object behind each state.
#[pyfunction]
pub fn explore<'py>(
    job: &Job,
    name: String,
    start: Bound<'py, PyAny>,
    moves: Bound<'py, PyAny>,
    is_goal: Option<Bound<'py, PyAny>>,
    label: Option<Bound<'py, PyAny>>,
) -> PyResult<(Graph, Bound<'py, PyList>)> {
    let (py, mut text) = (start.py(), String::new());
    let successors = |state: &State, next: &mut Successors<State>| {
        step(py, job, || {
            for (number, item) in moves.call1((&state.object,))?.try_iter()?.enumerate() {
                add_move(&item?, &mut text, next)?;
                if (number + 1) % ROWS_AT_A_TIME == 0 {
                    job.pace(py)?;
                }
            }
            Ok(())
        });
    };
    let mut model = Model::new(State::new(start)?, successors).name(name);
    if let Some(is_goal) = is_goal {
        model =
            model.goal(move |state| step(py, job, || is_goal.call1((&state.object,))?.is_truthy()));
    }
    let write_label = |state: &State, text: &mut String| {
        step(py, job, || match &label {
            Some(label) => push_text(&label.call1((&state.object,))?, text),
            None => push_text(state.object.bind(py), text),
        });
        if has_raised() { Err(Error::Cancelled) } else { Ok(()) }
    };
    let explored = model.explore(&job.limits).and_then(|it| it.detach(write_label, &job.limits));
    RAISED.take().map_or(Ok(()), Err)?;
    let (graph, states) = explored.or_raise(py)?;
    Ok((Graph::new(graph), PyList::new(py, states.into_iter().map(|state| state.object))?))
}

/// One call of the user's code. If that or an earlier one fails, the search is cancelled.
#[inline]
fn step<T: Default>(py: Python, job: &Job, call: impl FnOnce() -> PyResult<T>) -> T {
    let result = unless_raised(|| job.pace(py).and_then(|()| call()));
    if has_raised() {
        job.cancel();
    }
    result
}

#[inline]
fn add_move(item: &Bound<PyAny>, text: &mut String, next: &mut Successors<State>) -> PyResult<()> {
    let Some(parts) = item.cast::<PyTuple>().ok().filter(|parts| matches!(parts.len(), 2 | 3))
    else {
        return match item.cast::<PyList>() {
            Ok(list) => add_move(&list.to_tuple(), text, next),
            _ => bad_input(
                item.py(),
                format!("`moves` must yield (name, state) or (name, state, cost), not {item:?}"),
            ),
        };
    };
    let cost = if parts.len() == 3 { cost(&parts.get_item(2)?)? } else { Cost::ONE };
    let name = parts.get_borrowed_item(0)?;
    text.clear();
    if !name.is_none() {
        push_text(&name, text)?;
    }
    next.add_with_any_cost(State::new(parts.get_item(1)?)?, text, cost);
    Ok(())
}
