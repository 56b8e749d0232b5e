//! Keeps a few of the states that an engine passes through, and works the others out again.
//!
//! Going back needs them last first. Those that are dropped are the ones that are large, soon
//! worked out again, and not needed for a long time, as in dynamic tensor rematerialisation.

use crate::{Pacer, Result};

/// So much is kept whatever the size of the states.
const LEAST_BYTES: usize = if cfg!(test) { 200 } else { 4 << 20 };
/// Beyond that, so many times the largest state.
const TIMES_THE_LARGEST: usize = 4;
const MOST_KEPT: usize = 200;

#[derive(Default)]
pub(in crate::count) struct Checkpoints<S> {
    /// In order of their steps. The first is that of step 0.
    kept: Vec<(usize, S)>,
    /// The bytes of all the states before each, which stand for the work of getting there.
    bytes_before: Vec<usize>,
    largest: usize,
}

impl<S: Clone> Checkpoints<S> {
    /// How many states have been offered.
    pub fn steps(&self) -> usize {
        self.bytes_before.len().saturating_sub(1)
    }

    /// Takes the state after the last, which is of so many `bytes`.
    pub fn push(&mut self, state: S, bytes: usize, pacer: &Pacer) {
        if self.kept.is_empty() {
            self.bytes_before.push(0);
        }
        let step = self.steps();
        self.bytes_before.push(self.bytes_before[step] + bytes.max(1));
        self.largest = self.largest.max(bytes);
        self.keep(step, state, pacer);
    }

    pub fn latest(&self) -> &S {
        &self.kept[self.kept.len() - 1].1
    }

    pub fn keep_only_the_first(&mut self) {
        self.kept.truncate(1);
    }

    /// The state at `step`. `advance` takes a step and its state to the next state.
    pub fn restore(
        &mut self,
        step: usize,
        mut advance: impl FnMut(usize, &S) -> Result<S>,
        pacer: &Pacer,
    ) -> Result<S> {
        self.kept.retain(|kept| kept.0 <= step);
        while let Some((at, state)) = self.kept.last().filter(|last| last.0 < step) {
            self.keep(at + 1, advance(*at, state)?, pacer);
        }
        Ok(self.kept.pop_if(|last| last.0 > 0).map_or_else(|| self.latest().clone(), |last| last.1))
    }

    fn keep(&mut self, step: usize, state: S, pacer: &Pacer) {
        self.kept.push((step, state));
        let before = &self.bytes_before;
        let bytes = |step: usize| before[step + 1] - before[step];
        let mut held: usize = self.kept.iter().map(|kept| bytes(kept.0)).sum();
        let mut budget = LEAST_BYTES.max(TIMES_THE_LARGEST * self.largest);
        if held > LEAST_BYTES.max(1 << 26) {
            budget =
                budget.min((held + pacer.memory_left() as usize).saturating_sub(4 * self.largest));
        }
        while held > budget || self.kept.len() > MOST_KEPT {
            let worth = |&position: &usize| {
                let [last, this, next] =
                    [position - 1, position, position + 1].map(|it| self.kept[it].0);
                let (gap, wait) = (before[next] - before[last], before[step + 1] - before[this]);
                (gap as f64 / (bytes(this) as f64 * (wait as f64).sqrt())).to_bits()
            };
            let Some(position) = (1..self.kept.len() - 1).min_by_key(worth) else { break };
            held -= bytes(self.kept.remove(position).0);
        }
    }
}
