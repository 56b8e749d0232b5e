//! Solutions that another thread finds a little ahead of the Python loop that takes them.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use stategraph::petgraph::graph::EdgeIndex;
use stategraph::solutions::Solution;
use stategraph::{Error, Result, StateGraph};

use crate::job::{Job, lock};
use crate::path::Path;
use crate::pools::Pool;

/// The search waits once it is ahead by so many moves and solutions.
const MOST_AHEAD: usize = 1 << 16;

/// The solutions that wait to be taken.
#[derive(Default)]
struct Tray {
    moves: Vec<EdgeIndex>,
    ends: Vec<usize>,
    is_abandoned: bool,
}

#[derive(Default)]
struct Shared {
    tray: Mutex<Tray>,
    emptied: Condvar,
}

#[pyclass(module = "stategraph._core")]
pub struct Stream {
    job: Py<Job>,
    graph: Arc<StateGraph>,
    shared: Arc<Shared>,
    /// `true` comes for each tray that is begun and `false` at the end, so that a search which died
    /// cannot pass for a finished one.
    bell: Mutex<Receiver<Result<bool>>>,
    /// Until the search has ended.
    pool: Option<Pool>,
}

impl Stream {
    pub fn start(
        py: Python,
        job: Py<Job>,
        graph: Arc<StateGraph>,
        search: impl FnOnce(&dyn Fn(&Solution) -> Result<()>) -> Result<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (pool, shared) = (job.get().pool(py)?, Arc::<Shared>::default());
        let ((ring, bell), theirs) = (mpsc::channel(), Arc::clone(&shared));
        pool.threads().spawn(move || {
            let is_full =
                |it: &mut Tray| it.moves.len() + it.ends.len() >= MOST_AHEAD && !it.is_abandoned;
            let put = |solution: &Solution| {
                let tray = theirs.emptied.wait_while(lock(&theirs.tray), is_full);
                let tray = &mut *tray.unwrap_or_else(PoisonError::into_inner);
                tray.moves.extend_from_slice(&solution.moves);
                tray.ends.push(tray.moves.len());
                let is_unheard = tray.ends.len() == 1 && ring.send(Ok(true)).is_err();
                if is_unheard || tray.is_abandoned { Err(Error::Cancelled) } else { Ok(()) }
            };
            drop(ring.send(search(&put).map(|()| false)));
        });
        Ok(Self { job, graph, shared, bell: bell.into(), pool: Some(pool) })
    }
}

#[pymethods]
impl Stream {
    /// Waits for a solution, and gives it with any others that are ready. It gives none at the end.
    fn take(&mut self, py: Python) -> PyResult<Vec<Path>> {
        let lost = || PyRuntimeError::new_err("the search has died, or is in another process");
        let is_here = self.pool.as_ref().is_some_and(|pool| !pool.is_inherited());
        let bell = self.bell.get_mut().ok().filter(|_| is_here).ok_or_else(lost)?;
        if !self.job.get().receive(py, bell)?.ok_or_else(lost)? {
            self.pool.take().into_iter().for_each(|pool| pool.give_back(py));
            return Ok(Vec::new());
        }
        let Tray { moves, ends, .. } = std::mem::take(&mut *lock(&self.shared.tray));
        self.shared.emptied.notify_one();
        let starts = [0].into_iter().chain(ends.iter().copied());
        Ok(starts
            .zip(&ends)
            .map(|(start, &end)| Path::new(&self.graph, &moves[start..end]))
            .collect())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.job.get().cancel();
        if self.pool.as_ref().is_some_and(|pool| !pool.is_inherited()) {
            lock(&self.shared.tray).is_abandoned = true;
            self.shared.emptied.notify_one();
        }
    }
}
