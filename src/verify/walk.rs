//! Follows a claimed solution from the start.

use std::rc::Rc;

use foldhash::HashMap;

use super::referee::{Referee, State};
use super::step::{Choice, Here, Step};
use super::verdict::{Halt, Outcome};
use super::vocabulary::Vocabulary;
use super::{Checked, Fault};
use crate::explore::{Attempt, Rows};
use crate::graph::Total;
use crate::text::quoted;
use crate::{Context, Pacer, Progress, Result};

pub(super) struct Walk<'a, 'r> {
    pub rules: &'a Referee<'r>,
    pacer: &'a Pacer,
    vocabulary: Option<Vocabulary>,
    /// The solutions in one file mostly pass through the same few states.
    known: HashMap<State, Rc<Known>>,
    known_attempts: usize,
    state: State,
    step: usize,
    cost: Total,
    /// The position of each move so far among the attempts before it.
    choices: Vec<u32>,
    is_unfinished: bool,
    has_ignored_a_name: bool,
    /// The states of this solution. Until one is repeated, its id is the number of moves before it.
    visited: Rows,
    first_goal: Option<usize>,
    has_repeated: bool,
    has_passed_a_goal: bool,
    checked: Checked,
}

struct Known {
    attempts: Vec<Attempt>,
    is_goal: bool,
}

impl<'a, 'r> Walk<'a, 'r> {
    pub fn new(rules: &'a Referee<'r>, pacer: &'a Pacer) -> Self {
        Self {
            rules,
            pacer,
            vocabulary: rules.river.map(Vocabulary::new),
            known: HashMap::default(),
            known_attempts: 0,
            state: rules.start.clone(),
            step: 0,
            cost: Total::default(),
            choices: Vec::new(),
            is_unfinished: false,
            has_ignored_a_name: false,
            visited: no_states(rules),
            first_goal: None,
            has_repeated: false,
            has_passed_a_goal: false,
            checked: Checked::default(),
        }
    }

    /// Lends `look` the current state and its moves.
    pub fn here<T>(&mut self, look: impl FnOnce(&Here) -> T) -> Outcome<T> {
        let known = self.known()?;
        let (rules, vocabulary) = (self.rules, self.vocabulary.as_ref());
        Ok(look(&Here { rules, vocabulary, state: &self.state, attempts: &known.attempts }))
    }

    fn known(&mut self) -> Outcome<Rc<Known>> {
        // Keeping more would slow a long solution, which never comes back to them.
        const MOST_ATTEMPTS_KEPT: usize = 1 << 11;
        if let Some(known) = self.known.get(&self.state) {
            return Ok(Rc::clone(known));
        }
        let attempts = self.rules.attempts(&self.state)?;
        self.known_attempts += attempts.len() + 1;
        if self.known_attempts > MOST_ATTEMPTS_KEPT {
            self.known.clear();
            self.known_attempts = 0;
        }
        let known = Rc::new(Known { attempts, is_goal: self.rules.is_goal(&self.state)? });
        self.known.insert(self.state.clone(), Rc::clone(&known));
        Ok(known)
    }

    /// Checks what a file says the first state is.
    pub fn begin(&mut self, start: &Step) -> Outcome {
        if self.here(|here| here.fits(start, here.state))? {
            return Ok(());
        }
        let start = quoted(&self.rules.label(&self.state));
        Err(Halt::Fault(format!("the first state is not the start, which is {start}")))
    }

    pub fn advance(&mut self, step: &Step) -> Outcome {
        let moves = self.step;
        self.pacer.poll().and_then(|()| self.visit()).during(|| Progress::Checking { moves })?;
        let known = self.known()?;
        if known.is_goal {
            self.first_goal.get_or_insert(self.step);
        }
        self.step += 1;
        let Choice { position, ignores_text } = self.here(|here| here.choose(step))??;
        if ignores_text && !std::mem::replace(&mut self.has_ignored_a_name, true) {
            let (number, text) = (self.step, quoted(step.text));
            self.skip(format!(
                "{text} in move {number} names no move, so only the state was checked"
            ));
        }
        let made = &known.attempts[position];
        self.cost += made.cost;
        self.choices.push(position as u32);
        self.state.clone_from(&made.next);
        Ok(())
    }

    /// Notes the state that the walk is in, and remarks on the first that it has been in before.
    fn visit(&mut self) -> Result<()> {
        if !self.has_repeated {
            // The zero gives a row to a state with no variables.
            let row: Vec<u64> = self.state.iter().map(|&number| number as u64).chain([0]).collect();
            let mut first = [0];
            self.visited.add(&row, 0, &mut first, |it, id| *it = id as usize, self.pacer)?;
            if first[0] < self.step {
                self.has_repeated = true;
                self.note(format!("move {} repeats a state: {}", self.step, state_after(first[0])));
            }
        }
        Ok(())
    }

    /// Checks that the walk is at a goal, and goes back to the start for another solution.
    pub fn end_solution(&mut self) -> Outcome {
        self.visit()?;
        if !self.rules.is_goal(&self.state)? {
            let last = quoted(&self.rules.label(&self.state));
            let mut reason = format!("it ends at {last}, which is not a goal");
            if let Some(step) = self.first_goal {
                reason += &format!(", though {} was one", state_after(step));
            }
            self.is_unfinished = true;
            return Err(Halt::Fault(reason));
        }
        if let Some(step) = self.first_goal.take().filter(|_| !self.has_passed_a_goal) {
            self.has_passed_a_goal = true;
            self.note(format!("{} is already a goal", state_after(step)));
        }
        if self.checked.solutions == 0 || self.step > self.checked.length {
            (self.checked.length, self.checked.cost) = (self.step, self.cost.clone());
        }
        self.checked.solutions += 1;
        (self.state, self.step, self.cost) = (self.rules.start.clone(), 0, Total::default());
        self.choices.clear();
        self.visited = no_states(self.rules);
        Ok(())
    }

    /// Adds a remark on the current solution.
    pub fn note(&mut self, note: String) {
        self.checked.notes.push(match self.checked.solutions {
            0 => note,
            earlier => format!("in solution {}, {note}", earlier + 1),
        });
    }

    /// Reports something in the file that is passed over.
    pub fn skip(&mut self, what: String) {
        self.checked.skipped.push(what);
    }

    pub fn fault(self, reason: String) -> Fault {
        let Checked { solutions, skipped, .. } = self.checked;
        let legal_moves = self.is_unfinished.then_some(self.choices);
        Fault {
            solution: solutions + 1,
            step: self.step,
            reason,
            skipped,
            outlook: None,
            legal_moves,
        }
    }

    pub fn checked(self) -> Checked {
        self.checked
    }
}

fn state_after(step: usize) -> String {
    if step == 0 { "the start".into() } else { format!("the state after move {step}") }
}

fn no_states(rules: &Referee) -> Rows {
    Rows::new(rules.start.len().max(1), usize::MAX / 2)
}
