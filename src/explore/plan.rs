//! A puzzle's rules, compiled for packed states.

use std::ops::Range;
use std::sync::OnceLock;

use super::candidates::Batch;
use super::captions::Captions;
use super::columns::{Columns, Machine, Mask, Routine, Sink, compile, lanes_in};
use super::guards::Guards;
use super::packing::Packing;
use super::probe::Probe;
use crate::expr::{Fallible, Hazard, Node, Op, Term};
use crate::puzzle::Rules;
use crate::{Pacer, Result};

pub(super) struct Plan<'a> {
    pub rules: &'a Rules,
    pub packing: Packing,
    pub guards: Guards,
    /// One for each move, compiled when it is first tried.
    effects: Vec<OnceLock<Effect>>,
    /// `None` if no state is forbidden.
    pub forbidden: Option<Test>,
    /// Whether a forbidden successor is marked, and not dropped.
    pub keeps_forbidden: bool,
    pub goal: Option<Test>,
    /// What a message calls it.
    pub goal_noun: &'static str,
    /// Sorts the items that are alike. It is empty if there are none.
    pub sorting: Routine,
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

impl<'a> Plan<'a> {
    pub fn new(rules: &'a Rules, pacer: &Pacer) -> Result<Self> {
        let (packing, captions) = (Packing::new(rules.program.inputs()), Captions::new(rules));
        let can_forbid = |any: &&Fallible<Term>| [any.value, any.fails] != [Term::FALSE; 2];
        let sorted =
            rules.sorting.iter().map(|&(input, new)| (new, Sink::Field(packing.fields[input])));
        let test = |flag| Test::new(flag, rules, &packing, pacer);
        Ok(Self {
            rules,
            guards: Guards::new(rules, &packing, pacer)?,
            effects: rules.moves.iter().map(|_| OnceLock::new()).collect(),
            forbidden: Some(&rules.forbidden.any).filter(can_forbid).map(test).transpose()?,
            keeps_forbidden: false,
            goal_noun: "the goal",
            sorting: compile(&rules.program, &packing, &sorted.collect::<Vec<_>>(), pacer)?,
            goal: rules.goal.as_ref().map(test).transpose()?,
            successor_words: packing.words + captions.as_ref().map_or(0, |it| it.packing.words),
            captions,
            packing,
        })
    }

    #[inline(always)]
    pub fn effect(&self, position: usize, pacer: &Pacer) -> Result<&Effect> {
        self.effects[position].get().map_or_else(|| self.compile_effect(position, pacer), Ok)
    }

    #[cold]
    fn compile_effect(&self, position: usize, pacer: &Pacer) -> Result<&Effect> {
        let (program, packing, candidate) =
            (&self.rules.program, &self.packing, &self.rules.moves[position]);
        let changes =
            candidate.writes.value.iter().map(|&(input, new)| (packing.fields[input], new));
        let caption =
            self.captions.iter().flat_map(|it| it.writes(position, candidate, packing.words));
        let (writes, fails) = (changes.chain(caption), candidate.writes.fails);
        let (mut outputs, mut patches) = (Vec::new(), Vec::<Patch>::new());
        for (field, new) in writes {
            let (keep, add) = match (new, program.definition(new)) {
                (Term::Known(number), _) => {
                    (field.write(u64::MAX, field.low), field.write(0, number))
                }
                // A sum that would spill out of its field is a fault, so the result is never used.
                (_, Some(Node::Apply(Op::Add, old, Term::Known(offset))))
                    if let Some(Node::Input(input)) = program.definition(old)
                        && packing.fields[input as usize] == field =>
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
        let routine = compile(program, packing, &outputs, pacer)?;
        Ok(self.effects[position].get_or_init(|| Effect { routine, can_fail, patches }))
    }

    /// The name of a move, with its blanks filled in from the packed state `row`.
    pub fn move_name(&self, position: usize, row: &[u64], pacer: &Pacer) -> Result<String> {
        let name = &self.rules.moves[position].caption.value.name;
        Ok(name.filled(self.probe(name.terms(), pacer)?.once(row)))
    }

    /// The cost of the move to one of a batch's successors.
    #[inline]
    pub fn cost(&self, batch: &Batch, at: usize) -> u64 {
        let caption = &batch.successors[at * self.successor_words..]
            [self.packing.words..self.successor_words];
        match &self.captions {
            Some(captions) => captions.read(caption).1.whole().unwrap_or(0),
            None => {
                self.rules.moves[batch.moves[at] as usize].caption.value.cost.known().unwrap_or(0)
                    as u64
            }
        }
    }

    pub fn probe(&self, terms: impl Iterator<Item = Term>, pacer: &Pacer) -> Result<Probe> {
        Probe::new(&self.rules.program, &self.packing, terms, pacer)
    }

    /// The state by its variables, which is what a message about a rule needs.
    pub fn label(&self, row: &[u64]) -> String {
        self.rules.look.label(&self.packing.unpack(row).collect::<Vec<_>>())
    }

    /// Fails with the first of `faults` that holds in `row`, which arose in these `circumstances`.
    pub fn fail<T>(
        &self,
        faults: &[Hazard],
        row: &[u64],
        circumstances: &str,
        pacer: &Pacer,
    ) -> Result<T> {
        let terms = faults.iter().flat_map(|fault| [fault.when, fault.culprit]);
        let values: Vec<_> = self.probe(terms, pacer)?.once(row).collect();
        let first = faults.iter().zip(values.chunks(2)).find(|(_, values)| values[0] != 0);
        let (fault, values) = first.expect("a part fails only if one of its faults holds");
        Err(self.rules.source.error(&fault.mistake(values[1]).context(circumstances)))
    }
}

impl Test {
    fn new(flag: &Fallible<Term>, rules: &Rules, packing: &Packing, pacer: &Pacer) -> Result<Self> {
        let can_fail = flag.fails != Term::FALSE;
        let outputs = [(flag.value, Sink::Mask(0)), (flag.fails, Sink::Mask(1))];
        let routine = compile(&rules.program, packing, &outputs[..=usize::from(can_fail)], pacer)?;
        Ok(Self { routine, can_fail })
    }

    /// Where the flag holds among `lanes`, or else the first of them where it fails.
    #[inline(always)]
    pub fn run(
        &self,
        machine: &mut Machine,
        columns: &mut Columns,
        lanes: Range<usize>,
    ) -> Result<Mask, usize> {
        let mut masks = [Mask::default(); 2];
        machine.run(&self.routine, columns, lanes.clone(), &mut masks);
        let failed = self.can_fail.then(|| lanes_in(&masks[1], lanes.len()).next()).flatten();
        failed.map_or(Ok(masks[0]), |lane| Err(lanes.start + lane))
    }
}
