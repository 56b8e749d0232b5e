//! Finds the states of a batch in which each move may be tried.
//!
//! Each distinct test is evaluated once, to a mask. Moves that follow one another often begin with
//! the same tests, so they form a tree, and a test that no state passes skips all the moves under it.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;

use super::columns::{Routine, Sink, compile};
use super::packing::{Field, Packing};
use crate::expr::{Node, NodeId, Op, Program, Term};
use crate::puzzle::Rules;
use crate::{Pacer, Result};

pub(super) struct Guards {
    /// Fills the mask of each test that is not in a switch, and the column of each switch.
    pub routine: Routine,
    pub switches: Vec<Switch>,
    pub test_count: usize,
    /// Each test that means that a `when` has failed, after the first move that has it.
    pub faults: Vec<(u32, u32)>,
    /// The tree, parents first.
    pub steps: Vec<Branch>,
    pub depth: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Branch {
    /// Narrows the states that passed `depth` tests, by the test's mask with `flip` XORed in. If
    /// none is left, go on from `skip_to`.
    Test { test: u32, flip: u32, depth: u16, skip_to: u32 },
    /// The move applies in the states that passed `depth` tests.
    Move { index: u32, depth: u16 },
}

/// The tests `subject == low`, `subject == low + 1` and so on. A state passes at most one, so it
/// is quicker to send each state to its test than to try each test on every state.
pub(super) struct Switch {
    /// Where the subject's values are, after the columns of the states.
    pub column: usize,
    pub low: i64,
    pub tests: Range<usize>,
}

/// Numbers the distinct tests.
#[derive(Default)]
struct Tests {
    ids: HashMap<Term, u32>,
    count: u32,
    outputs: Vec<(Term, Sink)>,
}

impl Tests {
    fn id(&mut self, flag: Term) -> u32 {
        *self.ids.entry(flag).or_insert_with(|| {
            self.outputs.push((flag, Sink::Mask(self.count)));
            self.count += 1;
            self.count - 1
        })
    }

    /// Makes a switch for each subject that is compared with many numbers that lie close together.
    fn switches(
        &mut self,
        program: &Program,
        flags: impl Iterator<Item = Term>,
        first_column: usize,
    ) -> Vec<Switch> {
        const FEWEST_CASES: usize = 24;
        const MOST_SPREAD: u64 = 4;
        let mut subjects: BTreeMap<NodeId, BTreeMap<i64, Term>> = BTreeMap::new();
        for flag in flags {
            if let Some(Node::Apply(Op::Eq, Term::Node(subject), Term::Known(number))) =
                program.definition(flag)
            {
                subjects.entry(subject).or_default().insert(number, flag);
            }
        }
        let mut switches = Vec::new();
        for (subject, cases) in subjects {
            let (Some((&low, _)), Some((&high, _))) =
                (cases.first_key_value(), cases.last_key_value())
            else {
                continue;
            };
            if cases.len() >= FEWEST_CASES && high.abs_diff(low) < cases.len() as u64 * MOST_SPREAD
            {
                let (first, column) = (self.count, first_column + switches.len());
                self.ids.extend(
                    cases.into_iter().map(|(number, flag)| (flag, first + (number - low) as u32)),
                );
                self.count += (high - low) as u32 + 1;
                self.outputs.push((Term::Node(subject), Sink::Field(Field::whole_word(column))));
                switches.push(Switch { column, low, tests: first as usize..self.count as usize });
            }
        }
        switches
    }
}

impl Guards {
    pub fn new(rules: &Rules, packing: &Packing, pacer: &Pacer) -> Result<Self> {
        let (program, mut tests) = (&rules.program, Tests::default());
        let all_flags =
            rules.moves.iter().flat_map(|candidate| candidate.when.value.iter().copied());
        let switches = tests.switches(program, all_flags, packing.words);
        let (mut steps, mut faults, mut deepest) = (Vec::new(), Vec::new(), 0);
        // The tests above the latest move, each with its position in `steps`.
        let mut open: Vec<(Term, usize)> = Vec::new();
        for (index, candidate) in (0..).zip(&rules.moves) {
            let when = &candidate.when;
            pacer.tick(1 + when.value.len())?;
            if when.fails != Term::FALSE {
                faults.push((index, tests.id(when.fails)));
            }
            let shared =
                open.iter().zip(&when.value).take_while(|((open, _), flag)| open == *flag).count();
            open.truncate(shared);
            for &flag in &when.value[shared..] {
                let (tested, flip) =
                    program.negated_flag(flag).map_or((flag, 0), |inner| (inner, u32::MAX));
                steps.push(Branch::Test {
                    test: tests.id(tested),
                    flip,
                    depth: open.len() as u16,
                    skip_to: 0,
                });
                open.push((flag, steps.len() - 1));
            }
            steps.push(Branch::Move { index, depth: open.len() as u16 });
            deepest = deepest.max(open.len());
            let end = steps.len() as u32;
            for &(_, position) in &open {
                if let Branch::Test { skip_to, .. } = &mut steps[position] {
                    *skip_to = end;
                }
            }
        }
        faults.sort_by_key(|fault| fault.1);
        faults.dedup_by_key(|fault| fault.1);
        let routine = compile(program, packing, &tests.outputs, pacer)?;
        let test_count = tests.count as usize;
        Ok(Self { routine, switches, test_count, faults, steps, depth: deepest })
    }
}
