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
}
