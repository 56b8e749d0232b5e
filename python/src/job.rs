//! One call's limits, and running its work while Python's thread watches for Ctrl-C.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use pyo3::prelude::*;
use stategraph::{Error, Limits, Progress, Result};

use crate::errors::{OrRaise, bad_input, spell};
use crate::parts::Part;
use crate::pools::Pool;

/// How often Python's thread looks at signals and memory, and shows progress.
const TICK: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "stategraph._core")]
pub struct Job {
    pub limits: Limits,
    threads: usize,
    heard: Arc<Heard>,
    cancelled: Arc<AtomicBool>,
    on_progress: Py<PyAny>,
    started: Instant,
    /// The number of ticks from the start to the last look.
    looked: AtomicU64,
}

/// What the library has said.
#[derive(Default)]
struct Heard {
    progress: Mutex<Option<Progress>>,
    notes: Mutex<Vec<String>>,
    parts: Mutex<Vec<Part>>,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pymethods]
impl Job {
    #[new]
    #[pyo3(signature = (on_progress, *, max_memory, timeout, threads, max_depth=None, max_states=None, fold=false, stop_at_goal=false, resume=None, shares_parts=false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        on_progress: Bound<PyAny>,
        max_memory: Option<&str>,
        timeout: Option<f64>,
        threads: usize,
        max_depth: Option<usize>,
        max_states: Option<usize>,
        fold: bool,
        stop_at_goal: bool,
        resume: Option<PathBuf>,
        shares_parts: bool,
    ) -> PyResult<Self> {
        let (py, mut limits) = (on_progress.py(), Limits::default());
        if let Some(size) = max_memory {
            let Ok(ByteSize(bytes)) = size.parse() else {
                return bad_input(py, "max_memory is a number of bytes, or a size such as \"4GB\"");
            };
            limits = limits.max_new_memory(bytes);
        }
        if let Some(seconds) = timeout.filter(|&seconds| seconds != f64::INFINITY) {
            let Ok(time) = Duration::try_from_secs_f64(seconds) else {
                return bad_input(py, "timeout is a number of seconds from 0 up");
            };
            limits = limits.timeout(time).started();
        }
        limits = max_depth.into_iter().fold(limits, Limits::max_depth);
        limits = max_states.into_iter().fold(limits, Limits::max_states);
        limits = if fold { limits.fold() } else { limits };
        limits = if stop_at_goal { limits.stop_at_goal() } else { limits };

        let (heard, cancelled) = (Arc::<Heard>::default(), Arc::default());
        let [progress, notes, parts] = [(); 3].map(|()| Arc::clone(&heard));
        limits = resume.into_iter().fold(limits, Limits::resume);
        if shares_parts {
            limits = limits.share_parts(move |task, reply_to| {
                lock(&parts.parts).push(Part { task, reply_to })
            });
        }
        let limits = limits
            .cancel_on(Arc::clone(&cancelled))
            .on_progress(move |latest| *lock(&progress.progress) = Some(latest.clone()))
            .on_note(move |note| lock(&notes.notes).push(note.spelled(spell)));
        let (on_progress, started, looked) = (on_progress.unbind(), Instant::now(), 0.into());
        Ok(Self { limits, threads, heard, cancelled, on_progress, started, looked })
    }

    fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.heard.notes))
    }

    fn take_parts(&self) -> Vec<Part> {
        std::mem::take(&mut lock(&self.heard.parts))
    }

    fn count_part(&self, py: Python, task: &str) -> PyResult<String> {
        self.run(py, |limits| stategraph::count::part(task, limits))
    }

    /// For a sweep that Python runs: raises if it is time to stop.
    fn swept(&self, py: Python, done: u64, total: u64) -> PyResult<()> {
        *lock(&self.heard.progress) = Some(Progress::Sweeping { done, total });
        self.pace(py)
    }
}

impl Job {
    /// Raises if it is time to stop. A long loop that holds the GIL calls this often.
    #[inline]
    pub fn pace(&self, py: Python) -> PyResult<()> {
        let ticks = self.started.elapsed().as_millis() as u64 / TICK.as_millis() as u64;
        if ticks == self.looked.load(Relaxed) {
            return Ok(());
        }
        self.looked.store(ticks, Relaxed);
        // Other threads get their turn at the GIL here.
        let within_limits = py.detach(|| self.check());
        self.listen(py).and_then(|()| within_limits.or_raise(py))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn note(&self, note: String) {
        lock(&self.heard.notes).push(note);
    }

    pub fn pool(&self, py: Python) -> PyResult<Pool> {
        Pool::take(py, self.threads).or_raise(py)
    }

    /// Does `work` on other threads, without the GIL. It must not call Python.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Limits) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (pool, limits) = (self.pool(py)?, &self.limits);
        let outcome = pool.threads().in_place_scope(|scope| {
            let (sender, mut receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(work(limits))));
            self.receive(py, &mut receiver)
        });
        pool.give_back(py);
        // Ctrl-C also reaches Graphviz, whose failure is then not the cause.
        py.check_signals()?;
        Ok(outcome?.expect("the scope passes on a panic"))
    }

    /// Waits for what the work sends next, or `None` if it has ended. After an error the work has
    /// stopped.
    pub fn receive<T: Send>(
        &self,
        py: Python,
        receiver: &mut Receiver<Result<T>>,
    ) -> PyResult<Option<T>> {
        let (mut interruption, mut backstop) = (None, None);
        loop {
            let receiver = &mut *receiver;
            let received = py.detach(move || receiver.recv_timeout(TICK));
            match (received, interruption.take()) {
                (Err(RecvTimeoutError::Timeout), None) if backstop.is_none() => {
                    (interruption, backstop) = (self.listen(py).err(), self.check().err());
                    if interruption.is_some() || backstop.is_some() {
                        self.cancel();
                    }
                }
                (Err(RecvTimeoutError::Timeout), earlier) => interruption = earlier,
                (_, Some(interruption)) => return Err(interruption),
                (Ok(Err(Error::Cancelled)), _) => {
                    return Err(backstop.unwrap_or(Error::Cancelled)).or_raise(py);
                }
                (outcome, _) => return outcome.ok().transpose().or_raise(py),
            }
        }
    }

    /// Runs Python's signal handlers, and shows progress.
    fn listen(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        let progress = lock(&self.heard.progress).as_ref().map(ToString::to_string);
        let seconds = self.started.elapsed().as_secs_f64();
        self.on_progress
            .call1(py, (progress.unwrap_or_else(|| "working".into()), seconds))
            .map(drop)
    }

    /// The library checks its limits as it goes, but knows nothing of what Python does meanwhile.
    fn check(&self) -> Result<()> {
        let mut outcome = self.limits.check();
        if let Err(Error::Limit(stopped)) = &mut outcome {
            stopped.progress = lock(&self.heard.progress).clone();
        }
        outcome
    }
}
