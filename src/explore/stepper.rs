//! Follows moves from one state at a time, with no enumeration.

use super::candidates::Batch;
use super::expand::{Expander, FORBIDDEN};
use super::plan::Plan;
use super::portrayal::Portrayal;
use super::probe::Probe;
use crate::expr::Term;
use crate::graph::Cost;
use crate::puzzle::Puzzle;
use crate::{Pacer, Result};

/// A move whose `when` holds in some state.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub name: String,
    /// The name as a diagram shows it, if that is another.
    pub short_name: Option<String>,
    /// Meaningful only if the move is made: it changes the state, and breaks no rule.
    pub cost: Cost,
    pub next: Vec<i64>,
    /// The rule that forbids `next`, if one does.
    pub broken_rule: Option<String>,
}

/// A state is the value of each of the program's inputs.
pub(crate) struct Stepper<'a> {
    plan: Plan<'a>,
    expander: Expander,
    batch: Batch,
    /// Whether each rule is broken.
    rules: Probe,
    portrayal: Portrayal,
    pacer: &'a Pacer,
}

impl<'a> Stepper<'a> {
    pub fn new(puzzle @ Puzzle(rules): &'a Puzzle, pacer: &'a Pacer) -> Result<Self> {
        let mut plan = Plan::new(rules, pacer)?;
        plan.keeps_forbidden = true;
        let rules = plan.probe(rules.forbidden.rules.iter().map(|&(_, flag)| flag), pacer)?;
        let (expander, portrayal) = (Expander::new(&plan), Portrayal::new(puzzle, &plan, pacer)?);
        Ok(Self { plan, expander, batch: Batch::default(), rules, portrayal, pacer })
    }

    pub fn label(&self, state: &[i64]) -> String {
        match self.plan.rules.show.value.label {
            Some(_) => self.portrayal.label(&self.plan.packing.pack(state)),
            None => self.plan.rules.look.label(state),
        }
    }

    /// The position of the first of `flags` that holds.
    pub fn first_of(
        &self,
        flags: impl Iterator<Item = Term>,
        state: &[i64],
    ) -> Result<Option<usize>> {
        Ok(self
            .plan
            .probe(flags, self.pacer)?
            .once(&self.plan.packing.pack(state))
            .position(|flag| flag != 0))
    }

    /// False in every state if the puzzle sets no goal.
    pub fn is_goal(&mut self, state: &[i64]) -> Result<bool> {
        Ok(self.expander.goals(&self.plan, &self.plan.packing.pack(state), self.pacer)?[0] & 1 == 1)
    }

    /// Every move whose `when` holds, in file order, whether or not it changes anything.
    pub fn attempts(&mut self, state: &[i64]) -> Result<Vec<Attempt>> {
        let Self { plan, expander, batch, rules, pacer, .. } = self;
        batch.sources = plan.packing.pack(state);
        expander.expand(plan, batch, pacer);
        batch.outcome()?;
        let attempt = |(&position, row): (&u32, &[u64])| {
            let caption = &plan.rules.moves[(position & !FORBIDDEN) as usize].caption.value;
            let (next, packed) = row.split_at(plan.packing.words);
            let (name, cost) = match plan.captions.as_ref().map(|captions| captions.read(packed)) {
                Some((_, cost, blanks)) => (caption.name.filled(blanks), cost),
                None => (
                    caption.name.text.clone(),
                    Cost::Whole(caption.cost.known().unwrap_or(0) as u64),
                ),
            };
            let broken =
                (position >= FORBIDDEN).then(|| rules.once(next).position(|flag| flag != 0));
            let broken_rule =
                broken.flatten().map(|rule| plan.rules.forbidden.rules[rule].0.clone());
            let (short_name, next) = (caption.short.clone(), plan.packing.unpack(next).collect());
            Attempt { name, short_name, cost, next, broken_rule }
        };
        let rows = batch.successors.chunks_exact(plan.successor_words);
        Ok(batch.moves[..batch.ends[0] as usize].iter().zip(rows).map(attempt).collect())
    }
}
