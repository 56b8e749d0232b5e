//! How much a job may use, and who hears of its progress.

mod container;
mod memory;

use std::sync::Arc;
use std::time::{Duration, Instant};

use memory::Room;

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
    deadline: Option<(Instant, Duration)>,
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
        Self { deadline: Instant::now().checked_add(time).map(|deadline| (deadline, time)), ..self }
    }

    /// Calls `listener` with a line of text now and then, while something slow runs.
    pub fn on_progress(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Whether a limit on time or memory has been passed already.
    ///
    /// Jobs check for themselves as they go. This is for a thread that watches over one.
    pub fn check(&self) -> Result<()> {
        self.check_time()?;
        Room::check(self.max_memory, |room| room.bytes > 0)
    }

    /// How many more bytes a job may plan to take.
    ///
    /// It is a little under the least that is left of [`max_memory`](Self::max_memory), the
    /// machine's memory, the container's limit and `ulimit -v` or `-d`.
    pub fn memory_left(&self) -> u64 {
        Room::measure(self.max_memory).for_plans()
    }

    /// The bytes that `ulimit -v` or `-d` lets the process map, if either is set.
    ///
    /// Under such a limit memory counts once it is reserved, even if it is never used.
    pub fn mapping_limit() -> Option<u64> {
        memory::mapping_limit()
    }

    /// These limits, with at most `states`.
    pub(crate) fn with_fewer_states(&self, states: usize) -> Self {
        self.clone().max_states(self.max_states.map_or(states, |most| most.min(states)))
    }

    /// These limits for an optional job, which must leave time to finish without it.
    pub(crate) fn with_time_to_spare(&self) -> Self {
        const MOST_SPARE: Duration = Duration::from_secs(1);
        let sooner = |(end, time): (Instant, Duration)| (end - (time / 10).min(MOST_SPARE), time);
        Self { deadline: self.deadline.map(sooner), ..self.clone() }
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
            Some((deadline, time)) if Instant::now() >= deadline => {
                Err(Error::Limit(format!("the time limit of {} s ran out", time.as_secs_f64())))
            }
            _ => Ok(()),
        }
    }

    /// Checks that `bytes` more can be allocated and filled. Small requests cost nothing.
    pub(crate) fn check_memory(&self, bytes: usize) -> Result<()> {
        const TOO_SMALL_TO_ASK: usize = 1 << 20;
        if bytes < TOO_SMALL_TO_ASK {
            return Ok(());
        }
        Room::check(self.max_memory, |room| room.for_plans() >= bytes as u64)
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
