//! The bounds that a caller sets on a job, and who hears from it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::memory::{Allowance, Room, mapping_limit, resident_bytes};
use crate::{Error, Limit, Message, Progress, Result};

type Listener<T> = Option<Arc<dyn Fn(&T) + Send + Sync>>;

pub(crate) type PartSender = Arc<dyn Fn(String, Sender<Result<String>>) + Send + Sync>;

/// Bounds on a job. The default stops only before memory runs out.
///
/// Threads come from the current [rayon](https://docs.rs/rayon) pool.
#[derive(Clone, Default)]
pub struct Limits {
    pub(crate) max_states: Option<usize>,
    pub(crate) max_depth: Option<usize>,
    pub(crate) stops_at_goal: bool,
    /// Whether the states at `max_depth` are left without their moves.
    pub(crate) skips_last_moves: bool,
    pub(crate) folds: bool,
    pub(super) memory: Option<Allowance>,
    timeout: Option<Duration>,
    started: Option<Instant>,
    cancel_flags: Vec<Arc<AtomicBool>>,
    pub(crate) parts_file: Option<PathBuf>,
    pub(crate) part_sender: Option<PartSender>,
    pub(super) on_progress: Listener<Progress>,
    on_note: Listener<Message>,
}

impl Limits {
    /// Fails when a graph would have more states than this.
    pub fn max_states(self, states: usize) -> Self {
        Self { max_states: Some(states), ..self }
    }

    /// Keeps to the states within so many moves of the start, which may leave the graph
    /// [partial](crate::StateGraph::is_complete).
    pub fn max_depth(self, moves: usize) -> Self {
        Self { max_depth: Some(moves), ..self }
    }

    /// Ends a search just where it has found every solution of so many moves.
    pub(crate) fn for_solutions_of(self, moves: usize) -> Self {
        match self.max_depth {
            Some(most) if most < moves => self,
            _ => Self { skips_last_moves: true, ..self.max_depth(moves) },
        }
    }

    /// Builds a puzzle's graph with one state for each [class](crate::StateGraph::class_size) under
    /// its `[symmetry]`.
    pub fn fold(self) -> Self {
        Self { folds: true, ..self }
    }

    /// Ends a search at the first depth that has a goal, whose states are left without their moves.
    pub fn stop_at_goal(self) -> Self {
        Self { stops_at_goal: true, ..self }
    }

    /// Fails before the process would hold more bytes than this.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { memory: Some(Allowance { bytes, held_before: 0 }), ..self }
    }

    /// Fails before the process would hold so many bytes more than it does now.
    pub fn max_new_memory(self, bytes: u64) -> Self {
        let held_before = resident_bytes(std::process::id());
        Self { memory: Some(Allowance { bytes, held_before }), ..self }
    }

    /// Fails when a call has run for this long.
    pub fn timeout(self, time: Duration) -> Self {
        Self { timeout: Some(time), ..self }
    }

    /// Starts the clock, unless it runs already, so that all later calls share one timeout.
    pub fn started(self) -> Self {
        Self { started: self.started.or_else(|| Some(Instant::now())), ..self }
    }

    /// Fails with [`Error::Cancelled`] soon after any thread raises `flag`, or one given earlier.
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel_flags.push(flag);
        self
    }

    /// Has a count that is cut into parts keep the finished ones in this file, and go on from those
    /// that it finds there.
    pub fn resume(self, file: impl Into<PathBuf>) -> Self {
        Self { parts_file: Some(file.into()), ..self }
    }

    /// Has a count that is cut into parts hand each one to `send`, as a task for
    /// [`count::part`](crate::count::part). What that gives must go to the sender that came with it.
    pub fn share_parts(
        self,
        send: impl Fn(String, Sender<Result<String>>) + Send + Sync + 'static,
    ) -> Self {
        Self { part_sender: Some(Arc::new(send)), ..self }
    }

    /// Whether parts are of use even where the whole would fit.
    pub(crate) fn wants_parts(&self) -> bool {
        self.parts_file.is_some() || self.part_sender.is_some()
    }

    /// Calls `listener` while something slow runs: from any thread, and maybe very often.
    pub fn on_progress(self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(listener)), ..self }
    }

    /// Calls `listener` with what a [job](crate::jobs) has to say beside its result, as it arises.
    pub fn on_note(self, listener: impl Fn(&Message) + Send + Sync + 'static) -> Self {
        Self { on_note: Some(Arc::new(listener)), ..self }
    }

    /// Whether a job has been cancelled, or has passed a limit on time or memory.
    ///
    /// Jobs check for themselves as they go. This is for a thread that watches over one.
    pub fn check(&self) -> Result<()> {
        self.check_beside(0)
    }

    /// The same, where another process of the job holds so many `bytes`.
    pub(crate) fn check_beside(&self, bytes: u64) -> Result<()> {
        self.poll()?;
        Room::check(self.memory, |room| room.bytes > 0 && room.for_plans() >= bytes).map(drop)
    }

    /// How many more bytes a job may plan to take.
    ///
    /// It is a little under the least that is left of [`max_memory`](Self::max_memory), the
    /// machine's memory, the container's limit and `ulimit -v` or `-d`.
    pub fn memory_left(&self) -> u64 {
        Room::measure(self.memory).for_plans()
    }

    /// The bytes that `ulimit -v` or `-d` lets the process map, if either is set.
    ///
    /// Under such a limit memory counts once it is reserved, even if it is never used.
    pub fn mapping_limit() -> Option<u64> {
        mapping_limit()
    }

    /// These limits for an optional job, which must leave time to finish without it.
    pub(crate) fn with_time_to_spare(&self) -> Self {
        let spare = (self.timeout.unwrap_or_default() / 10).min(Duration::from_secs(1));
        let started = self.started.unwrap_or_else(Instant::now);
        Self { started: started.checked_sub(spare).or(Some(started)), ..self.clone() }
    }

    pub(crate) fn check_cancelled(&self) -> Result<()> {
        if self.cancel_flags.iter().any(|flag| flag.load(Relaxed)) {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Fails if the job is cancelled or out of time. This reads the clock.
    pub(super) fn poll(&self) -> Result<()> {
        match self.timeout.zip(self.started) {
            Some((time, started)) if started.elapsed() >= time => Err(Limit::Time(time).into()),
            _ => self.check_cancelled(),
        }
    }

    pub(crate) fn report(&self, progress: Progress) {
        self.on_progress.iter().for_each(|listener| listener(&progress));
    }

    pub(crate) fn note(&self, note: impl Into<Message>) {
        self.on_note.iter().zip([note.into()]).for_each(|(listener, note)| listener(&note));
    }
}
