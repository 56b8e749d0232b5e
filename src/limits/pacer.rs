//! Holds a running job to its limits.
//!
//! Work that a choice depends on is reckoned in steps, each about a nanosecond of one core. Choices
//! made by steps, unlike choices made by the clock, come out the same on every machine.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::memory::Room;
use super::settings::Limits;
use crate::machine::prefer_huge_pages;
use crate::{Context, Limit, Progress, Result};

/// The steps in about a second.
pub(crate) const SECOND: u64 = 1_000_000_000;

/// The most bytes that are taken between two readings of the memory, which are slow.
const MOST_UNCHECKED: usize = 8 << 20;

/// A job's [`Limits`], with their clock running. Every loop that may be long calls on one.
pub(crate) struct Pacer {
    limits: Limits,
    accounts: Arc<Accounts>,
    /// The reading at which the budget of steps is used up.
    last_step: u64,
    /// Threads that tick on one pacer lose some ticks and slow each other, so each takes a pass.
    ticks: AtomicUsize,
    /// The name of the pass that this paces, and about how many ticks it has.
    pass: Option<(&'static str, usize)>,
}

/// What a pacer shares with those that are made from it.
#[derive(Default)]
struct Accounts {
    steps: AtomicU64,
    steps_at_report: AtomicU64,
    unchecked_bytes: AtomicUsize,
    bytes_between_checks: AtomicUsize,
}

impl Pacer {
    pub fn new(limits: &Limits) -> Self {
        let bytes = if limits.memory.is_some() { MOST_UNCHECKED / 8 } else { MOST_UNCHECKED };
        let accounts =
            Arc::new(Accounts { bytes_between_checks: bytes.into(), ..Default::default() });
        let limits = limits.clone().started();
        Self { limits, accounts, last_step: u64::MAX, ticks: 0.into(), pass: None }
    }

    /// A pacer that allows at most `steps` more, and charges them to this one too.
    pub fn allowing(&self, steps: u64) -> Self {
        let last_step = self.last_step.min(self.spent().saturating_add(steps));
        let (limits, accounts) = (self.limits.clone(), self.accounts.clone());
        Self { limits, accounts, last_step, ticks: 0.into(), pass: None }
    }

    /// A pacer that reports its ticks, of which there will be about `ticks`, as `task`.
    pub fn pass(&self, task: &'static str, ticks: usize) -> Self {
        Self { pass: Some((task, ticks)), ..self.allowing(u64::MAX) }
    }

    /// A pacer that reports this `progress`, whatever it is told.
    pub fn reporting(&self, progress: Progress) -> Self {
        let (outer, mut pacer) = (self.limits.clone(), self.allowing(u64::MAX));
        pacer.limits.on_progress = Some(Arc::new(move |_| outer.report(progress.clone())));
        pacer
    }

    /// Fails if the job is cancelled or out of time. This reads the clock.
    pub fn poll(&self) -> Result<()> {
        self.limits.poll()
    }

    pub fn check_states(&self, states: usize) -> Result<()> {
        self.max_states
            .filter(|&most| states > most)
            .map_or(Ok(()), |most| Err(Limit::States(most).into()))
    }

    /// Reports `progress`, and polls.
    pub fn checkpoint(&self, progress: Progress) -> Result<()> {
        self.report(progress.clone());
        self.poll().during(|| progress)
    }

    /// Counts `items` of a linear pass, which no budget is charged for, and polls now and then.
    #[inline]
    pub fn tick(&self, items: usize) -> Result<()> {
        const TICKS_BETWEEN_POLLS: usize = 1 << 13;
        let before = self.ticks.load(Relaxed);
        self.ticks.store(before + items, Relaxed);
        if (before + items) ^ before < TICKS_BETWEEN_POLLS { Ok(()) } else { self.poll_pass() }
    }

    #[cold]
    fn poll_pass(&self) -> Result<()> {
        if let Some((task, ticks)) = self.pass {
            let share = self.ticks.load(Relaxed) as f64 / ticks as f64;
            self.report(Progress::Pass { task, share });
        }
        self.poll()
    }

    /// Charges `steps` to the budget, and polls now and then.
    pub fn spend(&self, steps: usize) -> Result<()> {
        const STEPS_BETWEEN_POLLS: u64 = 1 << 18;
        let before = self.accounts.steps.fetch_add(steps as u64, Relaxed);
        match before + steps as u64 {
            after if after > self.last_step => Err(Limit::Work.into()),
            after if after ^ before < STEPS_BETWEEN_POLLS => Ok(()),
            _ => self.poll(),
        }
    }

    pub fn spent(&self) -> u64 {
        self.accounts.steps.load(Relaxed)
    }

    /// The steps still allowed, if there is a budget.
    pub fn left(&self) -> Option<u64> {
        (self.last_step != u64::MAX).then(|| self.last_step.saturating_sub(self.spent()))
    }

    /// Reports `progress` if a good many steps have been spent since the last time.
    pub fn report_if_due(&self, progress: impl FnOnce() -> Progress) {
        if self.spent() >= self.accounts.steps_at_report.load(Relaxed) + SECOND / 20 {
            self.accounts.steps_at_report.store(self.spent(), Relaxed);
            self.report(progress());
        }
    }

    /// Checks that `bytes` more fit in memory. Small amounts add up until they are worth a check.
    pub fn reserve(&self, bytes: usize) -> Result<()> {
        let Accounts { unchecked_bytes, bytes_between_checks, .. } = &*self.accounts;
        if unchecked_bytes.fetch_add(bytes, Relaxed) + bytes >= bytes_between_checks.load(Relaxed) {
            unchecked_bytes.store(0, Relaxed);
            self.poll()?;
            let room = Room::check(self.memory, |room| room.for_plans() >= bytes as u64)?;
            let spare = (room.for_plans() - bytes as u64) / 4;
            let between = spare.clamp(MOST_UNCHECKED as u64 / 32, MOST_UNCHECKED as u64);
            bytes_between_checks.store(between as usize, Relaxed);
        }
        Ok(())
    }

    /// Makes room for `more` items, growing by half at a time.
    #[inline]
    pub fn make_room<T>(&self, items: &mut Vec<T>, more: usize) -> Result<()> {
        if more > items.capacity() - items.len() {
            let more = more.max(items.capacity() + items.capacity() / 2 - items.len());
            self.reserve(more * size_of::<T>())?;
            items.reserve_exact(more);
            prefer_huge_pages(items, items.capacity());
        }
        Ok(())
    }

    /// Like `Vec::resize`, within the limits.
    #[inline]
    pub fn resize<T: Clone>(&self, items: &mut Vec<T>, length: usize, item: T) -> Result<()> {
        const ITEMS_BETWEEN_POLLS: usize = 1 << 20;
        self.make_room(items, length.saturating_sub(items.len()))?;
        while items.len() + ITEMS_BETWEEN_POLLS < length {
            items.resize(items.len() + ITEMS_BETWEEN_POLLS, item.clone());
            self.poll()?;
        }
        items.resize(length, item);
        Ok(())
    }

    /// Like `vec![item; length]`, within the limits.
    pub fn filled<T: Clone>(&self, item: T, length: usize) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.resize(&mut items, length, item).map(|()| items)
    }
}

impl std::ops::Deref for Pacer {
    type Target = Limits;

    fn deref(&self) -> &Limits {
        &self.limits
    }
}

impl Default for Pacer {
    fn default() -> Self {
        Self::new(&Limits::default())
    }
}
