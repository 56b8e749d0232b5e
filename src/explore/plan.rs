//! A puzzle's rules, compiled for packed states.

use petgraph::graph::NodeIndex;

use super::Stepper;
use super::captions::Captions;
use super::columns::{Columns, LANES, Machine, Mask, Routine, Sink, lanes_in, transpose};
use super::guards::Guards;
use super::packing::{Field, Layout};
use crate::expr::{Checked, Node, Op, Program, Term};
use crate::puzzle::{Puzzle, Rules};
use crate::{Limits, Result};

/// Some rule failed, as by dividing by zero. A [`Stepper`] can say which, and in what state.
pub(super) struct Failed;

pub(super) struct Plan {
    pub layout: Layout,
    pub guards: Guards,
    /// One for each move.
    pub effects: Vec<Effect>,
    /// `None` if no state is forbidden.
    pub forbidden: Option<Test>,
    /// If there are any, a successor's words are followed by those of its caption.
    pub captions: Option<Captions>,
    pub successor_words: usize,
}

/// Turns copies of states into their successors.
pub(super) struct Effect {
    /// Writes what has to be worked out. If it `can_fail`, it fills mask 0 with where it does.
    pub routine: Routine,
    pub can_fail: bool,
    /// Then these set constants and add offsets, with no unpacking.
    pub patches: Vec<Patch>,
}

/// Changes a word to `(word & keep) + add`.
pub(super) struct Patch {
    pub word: usize,
    pub keep: u64,
    pub add: u64,
}

/// A flag over states, such as the goal.
pub(super) struct Test {
    routine: Routine,
    can_fail: bool,
}

impl Plan {
    pub fn new(rules: &Rules) -> Self {
        let layout = Layout::new(rules.program.inputs());
        let forbidden = &rules.forbidden.any;
        let has_rules = forbidden.value != Term::FALSE || forbidden.fails != Term::FALSE;
        let captions = Captions::new(rules);
        let effects = rules.moves.iter().enumerate().map(|(position, candidate)| {
            let changes =
                candidate.writes.value.iter().map(|&(input, new)| (layout.fields[input], new));
            let caption = captions
                .iter()
                .flat_map(|captions| captions.writes(position, candidate, layout.words));
            Effect::new(changes.chain(caption), candidate.writes.fails, &rules.program, &layout)
        });
        Self {
            guards: Guards::new(rules, &layout),
            effects: effects.collect(),
            forbidden: has_rules.then(|| Test::new(forbidden, rules, &layout)),
            successor_words: layout.words
                + captions.as_ref().map_or(0, |captions| captions.layout.words),
            captions,
            layout,
        }
    }

    /// The goals among the packed states in `rows`.
    pub fn goals(
        &self,
        puzzle: &Puzzle,
        rows: &[u64],
        limits: &Limits,
    ) -> Result<Option<Vec<NodeIndex>>> {
        let Some(goal) = &puzzle.0.goal else { return Ok(None) };
        let (test, words) = (Test::new(goal, &puzzle.0, &self.layout), self.layout.words);
        let (mut machine, mut columns) = (Machine::default(), vec![vec![0; LANES]; words]);
        let mut goals = Vec::new();
        for (batch, rows) in rows.chunks(LANES * words).enumerate() {
            limits.check_time()?;
            let count = rows.len() / words;
            transpose(rows, count, &mut columns);
            let holds = test.run(&mut machine, &mut columns, 0, count).map_err(|Failed| {
                Stepper::explain(puzzle, rows, |stepper, state| stepper.is_goal(state).map(drop))
            })?;
            goals.extend(lanes_in(&holds, count).map(|lane| NodeIndex::new(batch * LANES + lane)));
        }
        Ok(Some(goals))
    }
}

impl Effect {
    fn new(
        writes: impl Iterator<Item = (Field, Term)>,
        fails: Term,
        program: &Program,
        layout: &Layout,
    ) -> Self {
        let (mut outputs, mut patches) = (Vec::new(), Vec::<Patch>::new());
        for (field, new) in writes {
            let (keep, add) = match (new, program.definition(new)) {
                (Term::Known(number), _) => {
                    (field.write(u64::MAX, field.low), field.write(0, number))
                }
                // A sum that would spill out of its field is a fault, so the result is never used.
                (_, Some(Node::Apply(Op::Add, old, Term::Known(offset))))
                    if let Some(Node::Input(input)) = program.definition(old)
                        && layout.fields[input as usize] == field =>
                {
                    (u64::MAX, (offset as u64) << field.shift)
                }
                _ => {
                    outputs.push((new, Sink::Field(field)));
                    continue;
                }
            };
            match patches.last_mut().filter(|patch| patch.word == field.word as usize) {
                Some(patch) => {
                    (patch.keep, patch.add) = (patch.keep & keep, patch.add.wrapping_add(add))
                }
                None => patches.push(Patch { word: field.word as usize, keep, add }),
            }
        }
        let can_fail = fails != Term::FALSE;
        outputs.extend(can_fail.then_some((fails, Sink::Mask(0))));
        let routine = if outputs.is_empty() {
            Routine::default()
        } else {
            Routine::new(program, layout, &outputs)
        };
        Self { routine, can_fail, patches }
    }
}

impl Test {
    fn new(flag: &Checked<Term>, rules: &Rules, layout: &Layout) -> Self {
        let can_fail = flag.fails != Term::FALSE;
        let outputs = [(flag.value, Sink::Mask(0)), (flag.fails, Sink::Mask(1))];
        Self {
            routine: Routine::new(&rules.program, layout, &outputs[..=usize::from(can_fail)]),
            can_fail,
        }
    }

    /// Where the flag holds among `count` states, from lane `first`.
    #[inline(always)]
    pub fn run(
        &self,
        machine: &mut Machine,
        columns: &mut Columns,
        first: usize,
        count: usize,
    ) -> Result<Mask, Failed> {
        let mut masks = [Mask::default(); 2];
        machine.run(&self.routine, columns, first..first + count, &mut masks);
        if self.can_fail && lanes_in(&masks[1], count).next().is_some() {
            Err(Failed)
        } else {
            Ok(masks[0])
        }
    }
}
