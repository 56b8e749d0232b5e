//! Works out the successors of a batch of states.
//!
//! A move at a time, the states where it applies are copied out and changed. Those that are
//! forbidden are dropped, and the rest are sorted back into the order of their sources.

use multiversion::multiversion;

use super::columns::{
    BLOCK, LANES, Machine, Mask, lanes_in, lanes_in_block, list_lanes, transpose,
};
use super::guards::Step;
use super::plan::{Failed, Plan};
use crate::{Error, Limits};

/// Some states, and once they are expanded, their successors in order.
#[derive(Default)]
pub(super) struct Batch {
    /// At most [`LANES`] packed states.
    pub sources: Vec<u64>,
    /// Where each source's successors end.
    pub ends: Vec<u32>,
    /// Each successor's words, and then its move's details. There may be spare room at the end.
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

/// One thread's scratch space.
pub(super) struct Expander {
    machine: Machine,
    sources: Vec<Vec<u64>>,
    tests: Vec<Mask>,
    /// For each depth in the tree of guards, the states that have passed so far.
    passed: Vec<Mask>,
    fails: [Mask; 1],
    candidates: Candidates,
}

/// Successors in the order of their moves. Every vector is as long as there is room.
struct Candidates {
    len: usize,
    /// Those before this are known not to be forbidden.
    allowed: usize,
    lanes: Vec<u16>,
    moves: Vec<u32>,
    columns: Vec<Vec<u64>>,
}

impl Expander {
    pub fn new(plan: &Plan) -> Self {
        let columns = vec![Vec::new(); plan.layout.words + plan.detail_words];
        Self {
            machine: Machine::default(),
            sources: vec![vec![0; LANES]; plan.layout.words],
            tests: vec![Mask::default(); plan.guards.test_count],
            passed: vec![Mask::default(); plan.guards.depth + 1],
            fails: Default::default(),
            candidates: Candidates {
                len: 0,
                allowed: 0,
                lanes: Vec::new(),
                moves: Vec::new(),
                columns,
            },
        }
    }

    pub fn expand(&mut self, plan: &Plan, batch: &mut Batch, limits: &Limits) {
        batch.trouble = expand_with_best_instructions(self, plan, batch, limits).err();
    }

    /// `BLOCKS` is how much of each mask is in use, at most.
    #[inline(always)]
    fn try_moves<const BLOCKS: usize>(
        &mut self,
        plan: &Plan,
        count: usize,
        limits: &Limits,
    ) -> Result<(), Trouble> {
        let (guards, blocks) = (&plan.guards, count.div_ceil(BLOCK).min(BLOCKS));
        self.machine.run(&guards.routine, &mut self.sources, 0..count, &mut self.tests);
        if guards.faults.iter().any(|&test| lanes_in(&self.tests[test], count).next().is_some()) {
            return Err(Trouble::Failed);
        }
        for (block, bits) in self.passed[0][..BLOCKS].iter_mut().enumerate() {
            *bits = if block < blocks { lanes_in_block(block, count) } else { 0 };
        }
        (self.candidates.len, self.candidates.allowed) = (0, 0);
        let mut position = 0;
        while let Some(&step) = guards.steps.get(position) {
            position += 1;
            match step {
                Step::Test { test, depth, skip_to } => {
                    let (before, test) = (&self.passed[depth as usize], &self.tests[test as usize]);
                    let (mut after, mut any) = ([0; BLOCKS], 0);
                    for (block, bits) in after.iter_mut().enumerate() {
                        *bits = before[block] & test[block];
                        any |= *bits;
                    }
                    if any == 0 {
                        position = skip_to as usize;
                    } else {
                        self.passed[depth as usize + 1][..BLOCKS].copy_from_slice(&after);
                    }
                }
                Step::Move { index, depth } => {
                    self.candidates.make_room(count, limits)?;
                    self.make_move(plan, index, depth as usize, blocks)?;
                    // Sifting as they come keeps the candidates in the cache.
                    if self.candidates.len - self.candidates.allowed >= LANES {
                        self.drop_forbidden(plan)?;
                    }
                }
            }
        }
        Ok(self.drop_forbidden(plan)?)
    }

    #[inline(always)]
    fn make_move(
        &mut self,
        plan: &Plan,
        index: u32,
        depth: usize,
        blocks: usize,
    ) -> Result<(), Failed> {
        let Candidates { len, lanes, moves, columns, .. } = &mut self.candidates;
        let count = list_lanes(&self.passed[depth][..blocks], &mut lanes[*len..]);
        let new = *len..*len + count;
        *len = new.end;
        moves[new.clone()].fill(index);
        let (words, details) = columns.split_at_mut(self.sources.len());
        for (column, source) in words.iter_mut().zip(&self.sources) {
            let source = &source[..LANES];
            for (word, &lane) in column[new.clone()].iter_mut().zip(&lanes[new.clone()]) {
                *word = source[usize::from(lane) % LANES];
            }
        }
        details.iter_mut().for_each(|column| column[new.clone()].fill(0));
        let effect = &plan.effects[index as usize];
        if !effect.routine.is_empty() {
            let fails = &mut self.fails;
            self.machine.run(&effect.routine, columns, new.clone(), fails);
            if effect.can_fail && lanes_in(&fails[0], count).next().is_some() {
                return Err(Failed);
            }
        }
        for patch in &effect.patches {
            for word in &mut columns[patch.word][new.clone()] {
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

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand_with_best_instructions(
    expander: &mut Expander,
    plan: &Plan,
    batch: &mut Batch,
    limits: &Limits,
) -> Result<(), Trouble> {
    let count = batch.sources.len() / plan.layout.words;
    transpose(&batch.sources, &mut expander.sources);
    if count <= BLOCK {
        expander.try_moves::<1>(plan, count, limits)?;
    } else {
        expander.try_moves::<{ LANES / BLOCK }>(plan, count, limits)?;
    }
    expander.candidates.sort_into(batch, count, limits)
}

impl Candidates {
    #[inline(always)]
    fn make_room(&mut self, more: usize, limits: &Limits) -> Result<(), Trouble> {
        let needed = self.len + more + BLOCK;
        if needed > self.lanes.len() {
            self.grow(needed * 2, limits)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, room: usize, limits: &Limits) -> Result<(), Trouble> {
        limits
            .check_memory(room * (self.columns.len() + 1) * size_of::<u64>())
            .map_err(Trouble::Limit)?;
        self.lanes.resize(room, 0);
        self.moves.resize(room, 0);
        self.columns.iter_mut().for_each(|column| column.resize(room, 0));
        Ok(())
    }

    /// Of `count` candidates from `first`, moves those that are not `forbidden` up to the allowed ones.
    #[inline(always)]
    fn keep_unless(&mut self, mut forbidden: Mask, first: usize, count: usize) {
        let (blocks, to) = (&mut forbidden[..count.div_ceil(BLOCK)], self.allowed);
        let mut kept = 0;
        for (block, bits) in blocks.iter_mut().enumerate() {
            *bits = !*bits & lanes_in_block(block, count);
            kept += bits.count_ones() as usize;
        }
        self.allowed += kept;
        if (to, kept) != (first, count) {
            close_up(&mut self.lanes[to..], first - to, blocks);
            close_up(&mut self.moves[to..], first - to, blocks);
            self.columns
                .iter_mut()
                .for_each(|column| close_up(&mut column[to..], first - to, blocks));
        }
    }

    /// A counting sort by source, which keeps each source's moves in order.
    #[inline(always)]
    fn sort_into(
        &mut self,
        batch: &mut Batch,
        sources: usize,
        limits: &Limits,
    ) -> Result<(), Trouble> {
        let (lanes, width) = (&self.lanes[..self.len], self.columns.len());
        if batch.moves.len() < lanes.len() {
            limits
                .check_memory(lanes.len() * (width + 1) * size_of::<u64>())
                .map_err(Trouble::Limit)?;
            batch.moves.resize(lanes.len(), 0);
            batch.successors.resize(lanes.len() * width, 0);
        }
        batch.ends.clear();
        batch.ends.resize(sources, 0);
        let (next, moves, successors) =
            (&mut batch.ends[..], &mut batch.moves[..], &mut batch.successors[..]);
        lanes.iter().for_each(|&lane| next[usize::from(lane)] += 1);
        let mut total = 0;
        for next in next.iter_mut() {
            (*next, total) = (total, total + *next);
        }
        for ((&lane, slot), &word) in lanes.iter().zip(&mut self.moves).zip(&self.columns[0]) {
            let position = next[usize::from(lane)];
            next[usize::from(lane)] += 1;
            successors[position as usize * width] = word;
            // The move's slot is now free to remember the position, for the other columns.
            moves[position as usize] = std::mem::replace(slot, position);
        }
        for (offset, column) in self.columns.iter().enumerate().skip(1) {
            for (&position, &word) in self.moves[..lanes.len()].iter().zip(column) {
                successors[position as usize * width + offset] = word;
            }
        }
        Ok(())
    }
}

/// Moves to the front the items whose bits are set in `keep`, counting from item `first`.
#[inline(always)]
fn close_up<T: Copy>(items: &mut [T], first: usize, keep: &[u32]) {
    let mut to = 0;
    for (block, mut bits) in keep.iter().copied().enumerate() {
        let from = first + block * BLOCK;
        if bits == u32::MAX {
            items.copy_within(from..from + BLOCK, to);
            to += BLOCK;
            continue;
        }
        while bits != 0 {
            items[to] = items[from + bits.trailing_zeros() as usize];
            (to, bits) = (to + 1, bits & (bits - 1));
        }
    }
}
