//! A packed state as a label or a scene, by the puzzle's `[show]` or else by its variables.

use super::columns::LANES;
use super::packing::Packing;
use super::plan::Plan;
use super::probe::{Probe, Probed};
use crate::expr::Term;
use crate::graph::Scene;
use crate::puzzle::Puzzle;
use crate::{Pacer, Result};

pub(super) struct Portrayal {
    pub puzzle: Puzzle,
    pub packing: Packing,
    /// Each reads whether `[show]` fails, and then the blanks.
    label: Option<Probe>,
    board: Option<Probe>,
}

impl Portrayal {
    pub fn new(puzzle: &Puzzle, plan: &Plan, pacer: &Pacer) -> Result<Self> {
        let show = &plan.rules.show;
        let probe = |terms: &mut dyn Iterator<Item = Term>| {
            plan.probe([show.fails].into_iter().chain(terms), pacer)
        };
        Ok(Self {
            puzzle: puzzle.clone(),
            packing: plan.packing.clone(),
            label: show.value.label.as_ref().map(|label| probe(&mut label.terms())).transpose()?,
            board: show.value.board_terms().map(|mut terms| probe(&mut terms)).transpose()?,
        })
    }

    /// Fails if `[show]` does in any of the states. Showing one can then never fail.
    pub fn check(plan: &Plan, rows: &[u64], pacer: &Pacer) -> Result<()> {
        let (show, words) = (&plan.rules.show, plan.packing.words);
        if show.fails == Term::FALSE {
            return Ok(());
        }
        let (probe, mut readings) =
            (plan.probe([show.fails].into_iter(), pacer)?, Probed::default());
        for batch in rows.chunks(LANES * words) {
            pacer.poll()?;
            probe.run(batch, &mut readings);
            let mut lanes = batch.chunks(words).enumerate();
            if let Some((_, row)) =
                lanes.find(|&(lane, _)| probe.values(&readings, lane).any(|it| it != 0))
            {
                return plan.fail(
                    &show.faults,
                    row,
                    &format!("in showing the state `{}`", plan.label(row)),
                    pacer,
                );
            }
        }
        Ok(())
    }

    /// Lends out the numbers of a state. Exports do this for every row, so it seldom allocates.
    #[inline]
    pub fn with_numbers<T>(&self, row: &[u64], read: impl FnOnce(&[i64]) -> T) -> T {
        const ON_THE_STACK: usize = 32;
        let (count, unpacked) = (self.packing.fields.len(), self.packing.unpack(row));
        if count > ON_THE_STACK {
            return read(&unpacked.collect::<Vec<_>>());
        }
        let mut numbers = [0; ON_THE_STACK];
        numbers.iter_mut().zip(unpacked).for_each(|(slot, number)| *slot = number);
        read(&numbers[..count])
    }

    /// Appends the label of the state at `position` among `rows`.
    ///
    /// It works out the labels of a block of states together, and `block` remembers which.
    #[inline]
    pub fn write_label(
        &self,
        rows: &[u64],
        position: usize,
        block: &mut (Option<usize>, Probed),
        label: &mut String,
    ) {
        const AT_ONCE: usize = 128;
        let (rules, words) = (&self.puzzle.0, self.packing.words);
        if let Some((probe, phrase)) = self.label.as_ref().zip(rules.show.value.label.as_ref()) {
            let first = position - position % AT_ONCE;
            if block.0.replace(first) != Some(first) {
                probe.run(
                    &rows[first * words..rows.len().min((first + AT_ONCE) * words)],
                    &mut block.1,
                );
            }
            let mut values = probe.values(&block.1, position - first);
            if values.next() == Some(0) {
                return phrase.write(&mut values, label);
            }
        }
        self.with_numbers(&rows[position * words..][..words], |numbers| {
            rules.look.write_label(numbers, label)
        });
    }

    pub fn label(&self, row: &[u64]) -> String {
        let mut label = String::new();
        self.write_label(row, 0, &mut Default::default(), &mut label);
        label
    }

    pub fn scene(&self, row: &[u64]) -> Scene {
        let show = &self.puzzle.0.show.value;
        let line = show.is_label_own.then(|| self.label(row));
        let board = self.board.as_ref().map(|probe| probe.once(row));
        match (board.and_then(|mut values| (values.next() == Some(0)).then_some(values)), line) {
            (Some(values), line) => Scene::Board(show.board(values, line)),
            (None, Some(line)) if self.puzzle.0.look.river().is_none() => Scene::Text(line),
            _ => self.with_numbers(row, |numbers| self.puzzle.0.look.scene(numbers)),
        }
    }
}
