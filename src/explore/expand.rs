//! Works out the successors of a batch of states.
//!
//! A move at a time, the states where it applies are copied out and changed. Those that are
//! forbidden are dropped, and the rest are sorted back into the order of their sources.

use std::ops::Range;

use multiversion::multiversion;
use petgraph::graph::NodeIndex;

use super::candidates::{Batch, Candidates};
use super::columns::{
    BLOCK, LANES, Machine, Mask, lanes_in, lanes_in_block, list_lanes, transpose,
};
use super::guards::{Branch, Switch};
use super::plan::Plan;
use crate::{Error, Pacer, Result};

/// Marks the move of a successor that is forbidden, where those are kept.
pub(super) const FORBIDDEN: u32 = 1 << 31;

enum Trouble {
    /// A part of the move at this position failed, as by dividing by zero.
    Failed(u32, MovePart),
    Limit(Error),
}

/// The parts of a move, in the order that they are worked out.
#[derive(Clone, Copy)]
enum MovePart {
    When,
    Do,
    /// With the candidate that the rules were tried on.
    Forbid(usize),
    Caption,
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
    /// Only the moves before this one are tried.
    last_move: u32,
}

/// Small batches get their own copies of the code, in which most loops vanish.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand_by_size(
    expander: &mut Expander,
    plan: &Plan,
    batch: &mut Batch,
    pacer: &Pacer,
) -> Result<(), Trouble> {
    let (words, source_words) = (plan.packing.words, batch.sources.len());
    if source_words == words {
        expander.expand_up_to::<1, 1>(plan, batch, 1, pacer)
    } else if source_words <= BLOCK * words {
        expander.expand_up_to::<BLOCK, 1>(plan, batch, source_words / words, pacer)
    } else {
        expander.expand_up_to::<LANES, { LANES / BLOCK }>(plan, batch, source_words / words, pacer)
    }
}

impl Expander {
    pub fn new(plan: &Plan) -> Self {
        Self {
            machine: Machine::default(),
            sources: vec![vec![0; LANES]; plan.packing.words + plan.guards.switches.len()],
            tests: vec![Mask::default(); plan.guards.test_count],
            passed: vec![Mask::default(); plan.guards.depth + 1],
            fails: Default::default(),
            candidates: Candidates::new(plan.successor_words),
            last_move: u32::MAX,
        }
    }

    #[inline]
    pub fn expand(&mut self, plan: &Plan, batch: &mut Batch, pacer: &Pacer) {
        match expand_by_size(self, plan, batch, pacer) {
            Ok(()) => {}
            Err(Trouble::Limit(error)) => batch.error = Some(error),
            Err(Trouble::Failed(..)) => {
                let mut rows = batch.sources.chunks_exact(plan.packing.words);
                batch.error = rows.find_map(|row| self.find_fault(plan, row, pacer).err());
            }
        }
    }

    /// Fails as the first move that fails in one state does, by trying ever fewer of them.
    #[cold]
    fn find_fault(&mut self, plan: &Plan, row: &[u64], pacer: &Pacer) -> Result<()> {
        let (mut alone, mut first) = (Batch { sources: row.into(), ..Batch::default() }, None);
        while let Err(trouble) = expand_by_size(self, plan, &mut alone, pacer) {
            let (position, part) = match trouble {
                Trouble::Failed(position, part) => (position, part),
                Trouble::Limit(error) => return Err(error),
            };
            let next = if let MovePart::Forbid(at) = part {
                self.candidates.row(at, row.len())
            } else {
                Vec::new()
            };
            (self.last_move, first) = (position, Some((position as usize, part, next)));
        }
        self.last_move = u32::MAX;
        let Some((position, part, next)) = first else { return Ok(()) };
        let (name, label) = (plan.move_name(position, row, pacer)?, plan.label(row));
        let (candidate, made) =
            (&plan.rules.moves[position], format!("the move `{name}` from the state `{label}`"));
        let (faults, row, lead) = match part {
            MovePart::When => (&candidate.when.faults, row, "in"),
            MovePart::Do => (&candidate.writes.faults, row, "in"),
            MovePart::Forbid(_) => {
                (&plan.rules.forbidden.any.faults, &next[..], "in a rule, after")
            }
            MovePart::Caption => (&candidate.caption.faults, row, "in"),
        };
        plan.fail(faults, row, &format!("{lead} {made}"), pacer)
    }

    /// The goals among at most [`LANES`] packed states.
    pub fn goals(&mut self, plan: &Plan, rows: &[u64], pacer: &Pacer) -> Result<Mask> {
        let Some((test, goal)) = plan.goal.as_ref().zip(plan.rules.goal.as_ref()) else {
            return Ok(Mask::default());
        };
        let words = plan.packing.words;
        transpose(rows, rows.len() / words, &mut self.sources[..words]);
        test.run(&mut self.machine, &mut self.sources, 0..rows.len() / words).or_else(|lane| {
            let row = &rows[lane * words..][..words];
            plan.fail(
                &goal.faults,
                row,
                &format!("in {}, at the state `{}`", plan.goal_noun, plan.label(row)),
                pacer,
            )
        })
    }

    /// The goals among the states with these `ids`, which `rows` holds end to end.
    pub fn all_goals(
        &mut self,
        plan: &Plan,
        ids: Range<usize>,
        rows: &[u64],
        pacer: &Pacer,
    ) -> Result<Vec<NodeIndex>> {
        let (words, mut goals) = (plan.packing.words, Vec::new());
        for (first, batch) in ids.step_by(LANES).zip(rows.chunks(LANES * words)) {
            pacer.tick(8 * batch.len() / words)?;
            let holds = self.goals(plan, batch, pacer)?;
            goals.extend(
                lanes_in(&holds, batch.len() / words).map(|lane| NodeIndex::new(first + lane)),
            );
        }
        Ok(goals)
    }

    /// Expands `count` states, which is at most `MOST`, and fits `BLOCKS` blocks of a mask.
    #[inline(always)]
    fn expand_up_to<const MOST: usize, const BLOCKS: usize>(
        &mut self,
        plan: &Plan,
        batch: &mut Batch,
        count: usize,
        pacer: &Pacer,
    ) -> Result<(), Trouble> {
        transpose(&batch.sources, count, &mut self.sources[..plan.packing.words]);
        self.run_tests::<BLOCKS>(plan, count)?;
        (self.candidates.len, self.candidates.allowed) = (0, 0);
        let mut position = 0;
        while let Some(&step) = plan.guards.steps.get(position) {
            position += 1;
            match step {
                Branch::Test { test, flip, depth, skip_to } => {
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
                Branch::Move { index, .. } if index >= self.last_move => break,
                Branch::Move { index, depth } => {
                    self.candidates.make_room(count, pacer)?;
                    self.make_move::<MOST, BLOCKS>(plan, index, depth.into(), pacer)?;
                    // Sifting as they come keeps the candidates in the cache.
                    if self.candidates.len - self.candidates.allowed >= LANES {
                        self.drop_forbidden(plan)?;
                    }
                }
            }
        }
        self.drop_forbidden(plan)?;
        self.check_captions(plan)?;
        Ok(self.candidates.sort_into(batch, count, pacer)?)
    }

    #[inline(always)]
    fn run_tests<const BLOCKS: usize>(&mut self, plan: &Plan, count: usize) -> Result<(), Trouble> {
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
        let fails = |&&(index, test): &&(u32, u32)| {
            index < self.last_move && lanes_in(&self.tests[test as usize], count).next().is_some()
        };
        guards
            .faults
            .iter()
            .find(fails)
            .map_or(Ok(()), |it| Err(Trouble::Failed(it.0, MovePart::When)))
    }

    #[inline(always)]
    fn make_move<const MOST: usize, const BLOCKS: usize>(
        &mut self,
        plan: &Plan,
        index: u32,
        depth: usize,
        pacer: &Pacer,
    ) -> Result<(), Trouble> {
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
        let (words, captions) = columns.split_at_mut(plan.packing.words);
        for (column, source) in words.iter_mut().zip(&self.sources) {
            let source = &source[..LANES];
            for (word, &lane) in column[first..][..count].iter_mut().zip(lanes) {
                *word = source[usize::from(lane) % LANES];
            }
        }
        for column in captions {
            column[first..][..count].fill(0);
        }
        let effect = plan.effect(index as usize, pacer)?;
        if !effect.routine.is_empty() {
            self.machine.run(&effect.routine, columns, first..first + count, &mut self.fails);
            if effect.can_fail && lanes_in(&self.fails[0], count).next().is_some() {
                return Err(Trouble::Failed(index, MovePart::Do));
            }
        }
        for patch in &effect.patches {
            for word in &mut columns[patch.word][first..][..count] {
                *word = (*word & patch.keep).wrapping_add(patch.add);
            }
        }
        Ok(())
    }

    /// Sorts what is alike in every candidate not yet tried, and tries the rules on it.
    #[inline(always)]
    fn drop_forbidden(&mut self, plan: &Plan) -> Result<(), Trouble> {
        let candidates = &mut self.candidates;
        if !plan.sorting.is_empty() {
            for first in (candidates.allowed..candidates.len).step_by(LANES) {
                let lanes = first..candidates.len.min(first + LANES);
                self.machine.run(&plan.sorting, &mut candidates.columns, lanes, &mut []);
            }
        }
        if let Some(rules) = &plan.forbidden {
            for first in (candidates.allowed..candidates.len).step_by(LANES) {
                let count = LANES.min(candidates.len - first);
                let tried =
                    rules.run(&mut self.machine, &mut candidates.columns, first..first + count);
                let mut forbidden = tried
                    .map_err(|at| Trouble::Failed(candidates.moves[at], MovePart::Forbid(at)))?;
                if plan.keeps_forbidden {
                    lanes_in(&forbidden, count)
                        .for_each(|lane| candidates.moves[first + lane] |= FORBIDDEN);
                    forbidden = Mask::default();
                }
                candidates.keep_unless(forbidden, first, count);
            }
            candidates.len = candidates.allowed;
        }
        candidates.allowed = candidates.len;
        Ok(())
    }

    /// A move that is forbidden or changes nothing is not made, so a fault in its name or cost is none.
    #[inline(always)]
    fn check_captions(&self, plan: &Plan) -> Result<(), Trouble> {
        let Some(captions) = plan.captions.as_ref().filter(|it| it.can_fail) else { return Ok(()) };
        let Candidates { len, lanes, moves, columns, .. } = &self.candidates;
        let (fault, (words, rest)) = (captions.fault(), columns.split_at(plan.packing.words));
        let changes = |at: usize| {
            words.iter().zip(&self.sources).any(|(new, old)| new[at] != old[usize::from(lanes[at])])
        };
        let has_failed = |&at: &usize| {
            fault.read(rest[fault.word as usize][at]) != 0 && moves[at] < FORBIDDEN && changes(at)
        };
        (0..*len)
            .find(has_failed)
            .map_or(Ok(()), |at| Err(Trouble::Failed(moves[at], MovePart::Caption)))
    }
}
