//! Works out the successors of a batch of states.
//!
//! A move at a time, the states where it applies are copied out and changed. Those that are
//! forbidden are dropped, and the rest are sorted back into the order of their sources.

use multiversion::multiversion;

use super::candidates::Candidates;
use super::columns::{
    BLOCK, LANES, Machine, Mask, lanes_in, lanes_in_block, list_lanes, transpose,
};
use super::guards::{Step, Switch};
use super::plan::{Failed, Plan};
use crate::{Error, Limits};

/// Some states, and once they are expanded, their successors in order.
#[derive(Default)]
pub(super) struct Batch {
    /// At most [`LANES`] packed states.
    pub sources: Vec<u64>,
    /// Where each source's successors end.
    pub ends: Vec<u32>,
    /// Each successor's words, and then its caption's. There may be spare room at the end.
    pub successors: Vec<u64>,
    /// Each successor's move, and maybe spare room.
    pub moves: Vec<u32>,
    pub trouble: Option<Trouble>,
}

pub(super) enum Trouble {
    Failed,
    Limit(Error),
}

impl From<Failed> for Trouble {
    fn from(_: Failed) -> Self {
        Self::Failed
    }
}

impl From<Error> for Trouble {
    fn from(limit: Error) -> Self {
        Self::Limit(limit)
    }
}

/// One thread's scratch space.
pub(super) struct Expander {
    machine: Machine,
    /// The batch's words, and then the subject of each of the guards' switches.
    sources: Vec<Vec<u64>>,
    tests: Vec<Mask>,
    /// For each depth in the tree of guards, the states that have passed so far.
    passed: Vec<Mask>,
    fails: [Mask; 1],
    candidates: Candidates,
}

/// Small batches get their own copies of the code, in which most loops vanish.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand_by_size(
    expander: &mut Expander,
    plan: &Plan,
    batch: &mut Batch,
    limits: &Limits,
) -> Result<(), Trouble> {
    let (words, source_words) = (plan.layout.words, batch.sources.len());
    if source_words == words {
        expander.expand_up_to::<1, 1>(plan, batch, 1, limits)
    } else if source_words <= BLOCK * words {
        expander.expand_up_to::<BLOCK, 1>(plan, batch, source_words / words, limits)
    } else {
        expander.expand_up_to::<LANES, { LANES / BLOCK }>(plan, batch, source_words / words, limits)
    }
}

impl Expander {
    pub fn new(plan: &Plan) -> Self {
        Self {
            machine: Machine::default(),
            sources: vec![vec![0; LANES]; plan.layout.words + plan.guards.switches.len()],
            tests: vec![Mask::default(); plan.guards.test_count],
            passed: vec![Mask::default(); plan.guards.depth + 1],
            fails: Default::default(),
            candidates: Candidates::new(plan.successor_words),
        }
    }

    #[inline]
    pub fn expand(&mut self, plan: &Plan, batch: &mut Batch, limits: &Limits) {
        batch.trouble = expand_by_size(self, plan, batch, limits).err();
    }

    /// Expands `count` states, which is at most `MOST`, and fits `BLOCKS` blocks of a mask.
    #[inline(always)]
    fn expand_up_to<const MOST: usize, const BLOCKS: usize>(
        &mut self,
        plan: &Plan,
        batch: &mut Batch,
        count: usize,
        limits: &Limits,
    ) -> Result<(), Trouble> {
        transpose(&batch.sources, count, &mut self.sources[..plan.layout.words]);
        self.run_tests::<BLOCKS>(plan, count)?;
        (self.candidates.len, self.candidates.allowed) = (0, 0);
        let mut position = 0;
        while let Some(&step) = plan.guards.steps.get(position) {
            position += 1;
            match step {
                Step::Test { test, flip, depth, skip_to } => {
                    let (before, test) =
                        (&self.passed[usize::from(depth)], &self.tests[test as usize]);
                    let (mut after, mut any) = ([0; BLOCKS], 0);
                    for block in 0..BLOCKS {
                        after[block] = before[block] & (test[block] ^ flip);
                        any |= after[block];
                    }
                    if any == 0 {
                        position = skip_to as usize;
                    } else {
                        self.passed[usize::from(depth) + 1][..BLOCKS].copy_from_slice(&after);
                    }
                }
                Step::Move { index, depth } => {
                    self.candidates.make_room(count, limits)?;
                    self.make_move::<MOST, BLOCKS>(plan, index, depth.into())?;
                    // Sifting as they come keeps the candidates in the cache.
                    if self.candidates.len - self.candidates.allowed >= LANES {
                        self.drop_forbidden(plan)?;
                    }
                }
            }
        }
        self.drop_forbidden(plan)?;
        Ok(self.candidates.sort_into(batch, count, limits)?)
    }

    #[inline(always)]
    fn run_tests<const BLOCKS: usize>(&mut self, plan: &Plan, count: usize) -> Result<(), Failed> {
        let guards = &plan.guards;
        self.machine.run(&guards.routine, &mut self.sources, 0..count, &mut self.tests);
        for Switch { column, low, tests } in &guards.switches {
            let tests = &mut self.tests[tests.clone()];
            for mask in tests.iter_mut() {
                mask[..BLOCKS].fill(0);
            }
            for (lane, &subject) in self.sources[*column][..count].iter().enumerate() {
                if let Some(mask) = tests.get_mut(subject.wrapping_sub(*low as u64) as usize) {
                    mask[lane / BLOCK] |= 1 << (lane % BLOCK);
                }
            }
        }
        for (block, bits) in self.passed[0][..BLOCKS].iter_mut().enumerate() {
            *bits = if block * BLOCK < count { lanes_in_block(block, count) } else { 0 };
        }
        let fails = |&test: &usize| lanes_in(&self.tests[test], count).next().is_some();
        if guards.faults.iter().any(fails) { Err(Failed) } else { Ok(()) }
    }

    #[inline(always)]
    fn make_move<const MOST: usize, const BLOCKS: usize>(
        &mut self,
        plan: &Plan,
        index: u32,
        depth: usize,
    ) -> Result<(), Failed> {
        let Candidates { len, lanes, moves, columns, .. } = &mut self.candidates;
        let count = if MOST == 1 {
            lanes[*len] = 0;
            1
        } else {
            list_lanes(&self.passed[depth][..BLOCKS], &mut lanes[*len..])
        };
        let first = *len;
        *len += count;
        let lanes = &lanes[first..][..count];
        moves[first..][..count].fill(index);
        let (words, captions) = columns.split_at_mut(plan.layout.words);
        for (column, source) in words.iter_mut().zip(&self.sources) {
            let source = &source[..LANES];
            for (word, &lane) in column[first..][..count].iter_mut().zip(lanes) {
                *word = source[usize::from(lane) % LANES];
            }
        }
        for column in captions {
            column[first..][..count].fill(0);
        }
        let effect = &plan.effects[index as usize];
        if !effect.routine.is_empty() {
            self.machine.run(&effect.routine, columns, first..first + count, &mut self.fails);
            if effect.can_fail && lanes_in(&self.fails[0], count).next().is_some() {
                return Err(Failed);
            }
        }
        for patch in &effect.patches {
            for word in &mut columns[patch.word][first..][..count] {
                *word = (*word & patch.keep).wrapping_add(patch.add);
            }
        }
        Ok(())
    }

    /// Tries the rules on every candidate not yet tried.
    #[inline(always)]
    fn drop_forbidden(&mut self, plan: &Plan) -> Result<(), Failed> {
        let candidates = &mut self.candidates;
        if let Some(rules) = &plan.forbidden {
            for first in (candidates.allowed..candidates.len).step_by(LANES) {
                let count = LANES.min(candidates.len - first);
                let forbidden =
                    rules.run(&mut self.machine, &mut candidates.columns, first, count)?;
                candidates.keep_unless(forbidden, first, count);
            }
            candidates.len = candidates.allowed;
        }
        candidates.allowed = candidates.len;
        Ok(())
    }
}
