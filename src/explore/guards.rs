//! Finds the states of a batch in which each move may be tried.
//!
//! Each distinct test is evaluated once, to a mask. Moves that follow one another often begin with
//! the same tests, so they form a tree, and a test that no state passes skips all the moves under it.

use hashbrown::HashMap;

use super::columns::{Routine, Sink};
use super::packing::Layout;
use crate::expr::Term;
use crate::puzzle::Rules;

pub(super) struct Guards {
    /// Fills one mask for each test.
    pub routine: Routine,
    pub test_count: usize,
    /// The tests that mean that some move's `when` has failed.
    pub faults: Vec<usize>,
    /// The tree, parents first.
    pub steps: Vec<Step>,
    pub depth: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Narrows the states that passed `depth` tests. If none is left, go on from `skip_to`.
    Test { test: u32, depth: u32, skip_to: u32 },
    /// The move applies in the states that passed `depth` tests.
    Move { index: u32, depth: u32 },
}

impl Guards {
    pub fn new(rules: &Rules, layout: &Layout) -> Self {
        let mut outputs: Vec<(Term, Sink)> = Vec::new();
        let mut tests = HashMap::new();
        let mut test_for = |flag: Term| {
            *tests.entry(flag).or_insert_with(|| {
                outputs.push((flag, Sink::Mask(outputs.len() as u32)));
                outputs.len() as u32 - 1
            })
        };
        let (mut steps, mut faults, mut deepest) = (Vec::new(), Vec::new(), 0);
        // The tests above the latest move, each with its position in `steps`.
        let mut open: Vec<(Term, usize)> = Vec::new();
        for (index, candidate) in (0..).zip(&rules.moves) {
            let when = &candidate.when;
            if when.fails != Term::FALSE {
                faults.push(test_for(when.fails) as usize);
            }
            let shared =
                open.iter().zip(&when.value).take_while(|((open, _), flag)| open == *flag).count();
            open.truncate(shared);
            for &flag in &when.value[shared..] {
                steps.push(Step::Test {
                    test: test_for(flag),
                    depth: open.len() as u32,
                    skip_to: 0,
                });
                open.push((flag, steps.len() - 1));
            }
            steps.push(Step::Move { index, depth: open.len() as u32 });
            deepest = deepest.max(open.len());
            let end = steps.len() as u32;
            for &(_, position) in &open {
                if let Step::Test { skip_to, .. } = &mut steps[position] {
                    *skip_to = end;
                }
            }
        }
        faults.sort_unstable();
        faults.dedup();
        let routine = Routine::new(&rules.program, layout, &outputs);
        Self { routine, test_count: outputs.len(), faults, steps, depth: deepest }
    }
}
