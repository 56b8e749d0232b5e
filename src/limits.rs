//! How much a job may use, and who hears of its progress.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::text::grouped;
use crate::{Error, Result};

type Listener = Arc<dyn Fn(&str) + Send + Sync>;

/// Bounds on states, memory and time. The default stops only before memory runs out.
///
/// Threads come from the current [rayon](https://docs.rs/rayon) pool.
#[derive(Clone, Default)]
pub struct Limits {
    max_states: Option<usize>,
    max_memory: Option<u64>,
    deadline: Option<Instant>,
    listener: Option<Listener>,
}

impl Limits {
    /// Stops when a graph would have more states than this.
    pub fn max_states(self, states: usize) -> Self {
        Self { max_states: Some(states), ..self }
    }

    /// Stops before the process would hold more bytes than this.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Stops when this much time has passed, counted from now.
    pub fn timeout(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    /// Calls `listener` with a line of text now and then, while something slow runs.
    pub fn on_progress(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    pub(crate) fn check_states(&self, states: usize) -> Result<()> {
        match self.max_states {
            Some(most) if states > most => {
                Err(Error::Limit(format!("the limit of {} states was passed", grouped(most))))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_time(&self) -> Result<()> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => {
                Err(Error::Limit("time ran out".into()))
            }
            _ => Ok(()),
        }
    }

    /// Checks that `bytes` more can be allocated and filled. Small requests cost nothing.
    pub(crate) fn check_memory(&self, bytes: usize) -> Result<()> {
        const TOO_SMALL_TO_ASK: usize = 1 << 20;
        if bytes >= TOO_SMALL_TO_ASK && bytes as u64 > self.memory_left() {
            return Err(Error::Limit("memory would run out".into()));
        }
        Ok(())
    }

    /// How many more bytes the process may take.
    pub(crate) fn memory_left(&self) -> u64 {
        let Ok(mut system) = System::new() else { return self.max_memory.unwrap_or(u64::MAX) };
        system.refresh_memory();
        let mut left = system.available_memory() / 10 * 9;
        if let (Some(most), Ok(pid)) = (self.max_memory, sysinfo::get_current_pid()) {
            let memory = ProcessRefreshKind::nothing().with_memory();
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
            let held = system.process(pid).map_or(0, |process| process.memory());
            left = left.min(most.saturating_sub(held));
        }
        left
    }

    pub(crate) fn report(&self, progress: impl FnOnce() -> String) {
        if let Some(listener) = &self.listener {
            listener(&progress());
        }
    }

    /// Paces a pass over `states` states, reporting it as `task`.
    pub(crate) fn pace(&self, task: &'static str, states: usize) -> Pace<'_> {
        Pace { task: Some((task, states)), ..self.quiet_pace() }
    }

    /// Paces a loop that has no progress to report.
    pub(crate) fn quiet_pace(&self) -> Pace<'_> {
        Pace { limits: self, task: None, done: 0, next_check: Pace::STEPS_BETWEEN_CHECKS }
    }
}

/// Checks the time and reports progress now and then, cheaply enough for an inner loop.
pub(crate) struct Pace<'a> {
    limits: &'a Limits,
    task: Option<(&'static str, usize)>,
    done: usize,
    next_check: usize,
}

impl Pace<'_> {
    const STEPS_BETWEEN_CHECKS: usize = 1 << 15;

    #[inline]
    pub fn advance(&mut self, steps: usize) -> Result<()> {
        self.done += steps;
        if self.done < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        self.next_check = self.done + Self::STEPS_BETWEEN_CHECKS;
        if let Some((task, states)) = self.task {
            let progress =
                || format!("{task}: {} of {} states", grouped(self.done), grouped(states));
            self.limits.report(progress);
        }
        self.limits.check_time()
    }
}
