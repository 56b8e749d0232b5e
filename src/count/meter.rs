//! Reckons the work and memory of a count, and stops it at a budget or a limit.
//!
//! Work is counted in steps, each about a nanosecond of one core. Choices made by steps, unlike
//! choices made by the clock, come out the same on every machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::tally::Tally;
use crate::{Error, Limits};

/// The steps in about a second.
pub(super) const SECOND: u64 = 1_000_000_000;

/// Why a count has no answer.
#[derive(Debug)]
pub(super) enum Stop {
    /// It needs more steps than the meter allows.
    OverBudget,
    Failed(Error),
}

impl Stop {
    pub fn with_progress(self, progress: impl FnOnce() -> String) -> Self {
        match self {
            Self::OverBudget => self,
            Self::Failed(error) => Self::Failed(error.with_progress(progress)),
        }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Outcome<T> = Result<T, Stop>;

/// Turns running over budget into `None`.
pub(super) fn if_affordable<T>(outcome: Outcome<T>) -> crate::Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Stop::OverBudget) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

#[derive(Default)]
struct Readings {
    steps: AtomicU64,
    steps_at_report: AtomicU64,
    unchecked_bytes: AtomicUsize,
}

pub(super) struct Meter<'a> {
    pub limits: &'a Limits,
    readings: Arc<Readings>,
    /// The reading at which the budget is used up.
    last_step: u64,
}

impl<'a> Meter<'a> {
    /// A meter with no budget but the limits.
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, readings: Arc::default(), last_step: u64::MAX }
    }

    /// A meter that allows at most `steps` more, and charges them to this one too.
    pub fn allowing(&self, steps: u64) -> Self {
        let last_step = self.last_step.min(self.spent().saturating_add(steps));
        Self { limits: self.limits, readings: self.readings.clone(), last_step }
    }

    pub fn spent(&self) -> u64 {
        self.readings.steps.load(Relaxed)
    }

    /// The steps still allowed, if there is a budget.
    pub fn left(&self) -> Option<u64> {
        (self.last_step != u64::MAX).then(|| self.last_step.saturating_sub(self.spent()))
    }

    pub fn spend(&self, steps: usize) -> Outcome<()> {
        const STEPS_BETWEEN_CHECKS: u64 = 1 << 18;
        let before = self.readings.steps.fetch_add(steps as u64, Relaxed);
        let after = before + steps as u64;
        if after > self.last_step {
            return Err(Stop::OverBudget);
        }
        if before / STEPS_BETWEEN_CHECKS != after / STEPS_BETWEEN_CHECKS {
            self.limits.check_time()?;
        }
        Ok(())
    }

    /// Checks the clock during a linear pass, which no budget is charged for.
    #[inline]
    pub fn pace(&self, position: usize) -> Outcome<()> {
        if position % 0x4000 == 0x3fff {
            self.limits.check_time()?;
        }
        Ok(())
    }

    /// Checks that `bytes` more fit in memory. Small amounts add up until they are worth a check.
    pub fn reserve(&self, bytes: usize) -> Outcome<()> {
        const BYTES_BETWEEN_CHECKS: usize = 8 << 20;
        if self.readings.unchecked_bytes.fetch_add(bytes, Relaxed) + bytes >= BYTES_BETWEEN_CHECKS {
            self.readings.unchecked_bytes.store(0, Relaxed);
            self.limits.check_memory(bytes + BYTES_BETWEEN_CHECKS)?;
        }
        Ok(())
    }

    /// Makes room for `length` items in all, growing by half at a time.
    #[inline]
    pub fn make_room<T>(&self, items: &mut Vec<T>, length: usize) -> Outcome<()> {
        if length > items.capacity() {
            let capacity = length.max(items.capacity() / 2 * 3);
            self.reserve(capacity * size_of::<T>())?;
            items.reserve_exact(capacity - items.len());
        }
        Ok(())
    }

    /// Pays for multiplying two tallies and keeping the product.
    pub fn pay_for_product(&self, first: &Tally, second: &Tally) -> Outcome<()> {
        // Past this many words, multiplication is no longer quadratic.
        const SCHOOLBOOK_WORDS: usize = 32;
        let (a, b) = (first.words(), second.words());
        let terms = first.terms().len() * second.terms().len();
        self.reserve((a + b) * size_of::<u64>())?;
        self.spend(
            25 * (terms.max(1) - 1)
                + a.max(b) * (a.min(b) * SCHOOLBOOK_WORDS).isqrt().min(a.min(b)),
        )
    }

    /// Passes on a line of progress, a few times a second at most.
    pub fn report(&self, progress: impl FnOnce() -> String) {
        let spent = self.spent();
        if spent >= self.readings.steps_at_report.load(Relaxed) + SECOND / 20 {
            self.readings.steps_at_report.store(spent, Relaxed);
            self.limits.report(progress);
        }
    }
}

/// The refusal of a count that is predicted to need far more memory than there is.
pub(super) fn beyond_memory(bytes: f64) -> Stop {
    let need = rough_size(bytes);
    Error::Limit(format!("far more memory than there is (roughly {need}) would be needed")).into()
}

pub(super) fn rough_size(bytes: f64) -> String {
    match bytes {
        ..1e9 => format!("{:.0} MB", bytes / 1e6),
        ..1e12 => format!("{:.0} GB", bytes / 1e9),
        ..1e15 => format!("{:.0} TB", bytes / 1e12),
        _ => format!("{bytes:.0e} bytes"),
    }
}
