//! Follows moves from one state at a time, with no enumeration, and says exactly what went wrong.

use super::columns::{Machine, Routine, Sink};
use super::packing::{Field, Layout};
use crate::expr::{Checked, Fault, Term};
use crate::puzzle::{Move, Puzzle, Rules};
use crate::{Error, Result};

/// A move whose `when` holds in some state.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub name: String,
    /// The name as a diagram shows it.
    pub short_name: String,
    /// Meaningful only if the move is made: it changes the state, and breaks no rule.
    pub cost: u64,
    pub next: Vec<i64>,
    pub broken_rule: Option<String>,
}

/// A state is the value of each of the program's inputs; [`Look`](crate::puzzle::Look) shows one.
pub(crate) struct Stepper<'a> {
    rules: &'a Rules,
    layout: Layout,
    machine: Machine,
    /// For each move, whether its `when` fails, and then each of its flags.
    guards: Probe,
    /// Whether a rule fails, and then whether each is broken.
    forbidden: Probe,
    /// Whether the goal fails, and whether it holds.
    goal: Probe,
    /// For each move that has been tried, its [`Move::results`].
    results: Vec<Option<Probe>>,
}

/// Evaluates some terms in one state, by storing each in a word of its own after the state's.
struct Probe {
    routine: Routine,
    columns: Vec<Vec<u64>>,
}

impl Probe {
    fn new(rules: &Rules, layout: &Layout, terms: impl IntoIterator<Item = Term>) -> Self {
        let outputs = terms
            .into_iter()
            .zip(layout.words..)
            .map(|(term, word)| (term, Sink::Field(Field::whole_word(word))));
        let outputs: Vec<(Term, Sink)> = outputs.collect();
        Self {
            routine: Routine::new(&rules.program, layout, &outputs),
            columns: vec![vec![0]; layout.words + outputs.len()],
        }
    }

    fn run(&mut self, machine: &mut Machine, layout: &Layout, state: &[i64]) -> Vec<i64> {
        self.columns.iter_mut().zip(layout.pack(state)).for_each(|(column, word)| column[0] = word);
        machine.run(&self.routine, &mut self.columns, 0..1, &mut []);
        self.columns[layout.words..].iter().map(|column| column[0] as i64).collect()
    }
}

impl Move {
    /// Whether `do` fails, whether the caption does, the cost, each new value, and each blank.
    fn results(&self) -> impl Iterator<Item = Term> {
        let Self { writes, caption, .. } = self;
        let numbers = writes.value.iter().chain(&caption.value.blanks).map(|&(_, term)| term);
        [writes.fails, caption.fails, caption.value.cost].into_iter().chain(numbers)
    }
}

impl<'a> Stepper<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let rules = &*puzzle.0;
        let layout = Layout::new(rules.program.inputs());
        let guards = rules.moves.iter().flat_map(|Move { when, .. }| {
            [when.fails].into_iter().chain(when.value.iter().copied())
        });
        let forbidden = [rules.forbidden.any.fails]
            .into_iter()
            .chain(rules.forbidden.rules.iter().map(|&(_, flag)| flag));
        Self {
            rules,
            machine: Machine::default(),
            guards: Probe::new(rules, &layout, guards),
            forbidden: Probe::new(rules, &layout, forbidden),
            goal: Probe::new(
                rules,
                &layout,
                rules.goal.iter().flat_map(|goal| [goal.fails, goal.value]),
            ),
            results: rules.moves.iter().map(|_| None).collect(),
            layout,
        }
    }

    /// The error of the first of some packed states on which `step` fails.
    pub(super) fn explain(
        puzzle: &'a Puzzle,
        rows: &[u64],
        step: impl Fn(&mut Self, &[i64]) -> Result<()>,
    ) -> Error {
        let mut stepper = Self::new(puzzle);
        let layout = stepper.layout.clone();
        rows.chunks_exact(layout.words)
            .find_map(|row| step(&mut stepper, &layout.unpack(row).collect::<Vec<_>>()).err())
            .expect("a batch fails only if one of its states does")
    }

    pub fn start(&self) -> Vec<i64> {
        self.rules.start.clone()
    }

    /// False in every state if the puzzle sets no goal.
    pub fn is_goal(&mut self, state: &[i64]) -> Result<bool> {
        let Some(goal) = &self.rules.goal else { return Ok(false) };
        let (flags, look) =
            (self.goal.run(&mut self.machine, &self.layout, state), &self.rules.look);
        if flags[0] != 0 {
            self.check(goal, state, || {
                format!("in the goal, at the state `{}`", look.label(state))
            })?;
        }
        Ok(flags[1] != 0)
    }

    /// Every move whose `when` holds, in file order, whether or not it changes anything.
    pub fn attempts(&mut self, state: &[i64]) -> Result<Vec<Attempt>> {
        let flags = self.guards.run(&mut self.machine, &self.layout, state);
        let (mut flags, mut attempts) = (&flags[..], Vec::new());
        for (position, candidate) in self.rules.moves.iter().enumerate() {
            let own;
            (own, flags) = flags.split_at(1 + candidate.when.value.len());
            if own[0] != 0 {
                self.check_move(&candidate.when, candidate, state)?;
            }
            if own[1..].iter().all(|&flag| flag != 0) {
                attempts.push(self.attempt(position, state)?);
            }
        }
        Ok(attempts)
    }

    fn attempt(&mut self, position: usize, state: &[i64]) -> Result<Attempt> {
        let (rules, candidate) = (self.rules, &self.rules.moves[position]);
        let (writes, caption) = (&candidate.writes.value, &candidate.caption.value);
        let probe = self.results[position]
            .get_or_insert_with(|| Probe::new(rules, &self.layout, candidate.results()));
        let results = probe.run(&mut self.machine, &self.layout, state);
        let (do_fails, caption_fails, cost) = (results[0] != 0, results[1] != 0, results[2] as u64);
        let (new_values, blanks) = results[3..].split_at(writes.len());
        if do_fails {
            self.check_move(&candidate.writes, candidate, state)?;
        }
        let mut next = state.to_vec();
        for (&(input, _), &new) in writes.iter().zip(new_values) {
            next[input] = new;
        }
        let name = caption.name(blanks);
        let flags = self.forbidden.run(&mut self.machine, &self.layout, &next);
        if flags[0] != 0 {
            self.check(&rules.forbidden.any, &next, || {
                format!(
                    "in a rule, after the move `{name}` from the state `{}`",
                    rules.look.label(state)
                )
            })?;
        }
        let broken_rule = flags[1..]
            .iter()
            .position(|&flag| flag != 0)
            .map(|rule| rules.forbidden.rules[rule].0.clone());
        if caption_fails && broken_rule.is_none() && next != state {
            self.check_move(&candidate.caption, candidate, state)?;
        }
        let short_name = caption.short.clone().unwrap_or_else(|| name.clone());
        Ok(Attempt { name, short_name, cost, next, broken_rule })
    }

    fn name(&mut self, candidate: &Move, state: &[i64]) -> String {
        let caption = &candidate.caption.value;
        caption.name(self.evaluate(caption.blanks.iter().map(|&(_, blank)| blank), state))
    }

    fn evaluate(&mut self, terms: impl IntoIterator<Item = Term>, state: &[i64]) -> Vec<i64> {
        Probe::new(self.rules, &self.layout, terms).run(&mut self.machine, &self.layout, state)
    }

    fn check_move<T>(&mut self, part: &Checked<T>, candidate: &Move, state: &[i64]) -> Result<()> {
        let (name, look) = (self.name(candidate, state), &self.rules.look);
        self.check(part, state, || {
            format!("in the move `{name}` from the state `{}`", look.label(state))
        })
    }

    /// Reports the first fault of `part` that holds in `state`.
    fn check<T>(
        &mut self,
        part: &Checked<T>,
        state: &[i64],
        circumstances: impl FnOnce() -> String,
    ) -> Result<()> {
        let values = self.evaluate(
            part.faults.iter().flat_map(|&Fault { when, culprit, .. }| [when, culprit]),
            state,
        );
        match part.faults.iter().zip(values.chunks(2)).find(|(_, values)| values[0] != 0) {
            Some((fault, values)) => {
                Err(self.rules.error(&fault.mistake(values[1]).context(circumstances())))
            }
            None => Ok(()),
        }
    }
}
