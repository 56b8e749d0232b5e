//! Solutions that another thread finds a little ahead of the Python loop that takes them.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use stategraph::{Error, Result};

use crate::errors::OrRaise;
use crate::job::Job;
use crate::path::Path;
use crate::pools::Pool;

#[pyclass(module = "stategraph._core")]
pub struct Stream {
    job: Py<Job>,
    /// `None` marks the end, so that a search which died cannot pass for a finished one.
    found: Mutex<Receiver<Result<Option<Path>>>>,
    /// What came after the solutions that were last taken.
    last: Option<Result<()>>,
    /// Until the search has ended.
    pool: Option<Pool>,
    ahead: usize,
}

impl Stream {
    /// No solution has more than so many `states`.
    pub fn start(
        py: Python,
        job: Py<Job>,
        states: usize,
        search: impl FnOnce(&dyn Fn(Path) -> Result<()>) -> Result<()> + Send + 'static,
    ) -> PyResult<Self> {
        const STATES_AHEAD: usize = 1 << 24;
        let (pool, ahead) = (job.get().pool(py)?, (STATES_AHEAD / states).clamp(8, 1024));
        let (sender, found) = mpsc::sync_channel(ahead);
        pool.threads().spawn(move || {
            let ended = search(&|path| sender.send(Ok(Some(path))).map_err(|_| Error::Cancelled));
            drop(sender.send(ended.map(|()| None)));
        });
        Ok(Self { job, found: found.into(), last: None, pool: Some(pool), ahead })
    }
}

#[pymethods]
impl Stream {
    /// Waits for a solution, and gives it with any others that are ready. It gives none at the end.
    fn take(&mut self, py: Python) -> PyResult<Vec<Path>> {
        let lost = || {
            PyRuntimeError::new_err("the search for solutions has died, or is in another process")
        };
        let mut paths = Vec::new();
        if self.last.is_none() {
            let is_alive = self.pool.as_ref().is_some_and(|pool| !pool.is_inherited());
            let found = self.found.get_mut().ok().filter(|_| is_alive).ok_or_else(lost)?;
            let first = self.job.get().receive(py, found)?.ok_or_else(lost)?;
            for next in [Ok(first)].into_iter().chain(found.try_iter()).take(self.ahead) {
                match next {
                    Ok(Some(path)) => paths.push(path),
                    end => self.last = Some(end.map(drop)),
                }
            }
        }
        if paths.is_empty() {
            self.pool.take().into_iter().for_each(|pool| pool.give_back(py));
            self.last.replace(Ok(())).unwrap_or(Ok(())).or_raise(py)?;
        }
        Ok(paths)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.job.get().cancel();
    }
}
