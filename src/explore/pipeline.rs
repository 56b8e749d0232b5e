//! A puzzle as a space to search: batches are expanded on any threads, and numbered on one.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use fixedbitset::FixedBitSet;
use petgraph::graph::NodeIndex;
use rayon::prelude::*;

use super::candidates::Batch;
use super::captions::CaptionTable;
use super::columns::LANES;
use super::expand::Expander;
use super::packing::Packing;
use super::plan::Plan;
use super::portrayal::Portrayal;
use super::rows::Rows;
use super::search::{FIRST_ROUND, Space, search_in_parallel};
use super::states::PuzzleStates;
use crate::graph::{MoveId, Moves, Round};
use crate::puzzle::Puzzle;
use crate::{Pacer, Result, StateGraph};

/// The most batches that are expanded at once, while as many are numbered.
const BATCHES_AHEAD: usize = 16;
/// A batch is cut so that its successors take about this many words, at most.
const WORDS_IN_A_BATCH: usize = 1 << 18;
/// And so that it has at most this many operations, since it cannot be cancelled halfway.
const OPERATIONS_IN_A_BATCH: usize = 1 << 26;

/// Something that is done to each batch once it has been expanded.
#[derive(Clone, Copy)]
pub(super) struct Sieving<'a> {
    pub sieve: &'a (dyn Fn(&mut Expander, &mut Batch) -> Result<()> + Sync),
    /// How many times smaller a batch should be for it.
    pub burden: usize,
    /// As for a [`Space`].
    pub notes_merges: bool,
}

/// The graph, its packed states, and those of them that had a loop or parallel moves.
pub(super) fn explore_with(
    puzzle: &Puzzle,
    plan: &Plan,
    sieving: Option<Sieving>,
    pacer: &Pacer,
) -> Result<(StateGraph, Arc<Vec<u64>>, FixedBitSet)> {
    Portrayal::check(plan, &plan.packing.pack(&plan.rules.start), pacer)?;
    let mut pipeline = Pipeline::new(plan, sieving, pacer)?;
    let mut found = search_in_parallel(&mut pipeline, pacer)?;
    let (portrayal, mut rows) =
        (Portrayal::new(puzzle, plan, pacer)?, pipeline.numbering.states.into_words());
    rows.truncate(found.state_count() * plan.packing.words);
    Portrayal::check(plan, &rows, pacer)?;
    let (rows, merged) = (Arc::new(rows), found.take_merged());
    let states = PuzzleStates { portrayal, rows: Arc::clone(&rows) };
    Ok((found.into_graph(states, puzzle.about().clone()), rows, merged))
}

#[inline]
fn expand(
    expander: &mut Expander,
    plan: &Plan,
    sieving: Option<Sieving>,
    batch: &mut Batch,
    pacer: &Pacer,
) {
    expander.expand(plan, batch, pacer);
    if let Some(Sieving { sieve, .. }) = sieving.filter(|_| batch.error.is_none()) {
        batch.error = sieve(expander, batch).err();
    }
}

struct Pipeline<'a> {
    numbering: Numbering<'a>,
    sieving: Option<Sieving<'a>>,
    /// The states before this one have been put in a batch.
    next_source: usize,
    /// The first `expanded_count` wait to be numbered.
    expanded: [Batch; BATCHES_AHEAD],
    expanded_count: usize,
    ahead: [Batch; BATCHES_AHEAD],
    /// How many states go in a batch, and for how many more batches.
    batch_size: (usize, usize),
    expander: Expander,
    /// Those of the other threads, between uses.
    spare_expanders: Mutex<Vec<Expander>>,
}

/// The one stage that must see every state in order: it turns successors into ids.
struct Numbering<'a> {
    plan: &'a Plan<'a>,
    states: Rows,
    /// The packed captions, in order of [`MoveId`].
    captions: Option<Rows>,
    table: CaptionTable<'a>,
    /// How many successors have been numbered.
    successors: usize,
}

impl<'a> Pipeline<'a> {
    fn new(plan: &'a Plan, sieving: Option<Sieving<'a>>, pacer: &Pacer) -> Result<Self> {
        let rows = |packing: &Packing| Rows::new(packing.words, packing.bits);
        let (mut states, start) = (rows(&plan.packing), plan.packing.pack(&plan.rules.start));
        states.add(&start, start.len(), &mut [()], |(), _| (), pacer)?;
        let captions = plan.captions.as_ref().map(|captions| rows(&captions.packing));
        let table = CaptionTable::new(plan.rules, captions.is_some());
        Ok(Self {
            numbering: Numbering { plan, states, captions, table, successors: 0 },
            sieving,
            next_source: 0,
            expanded: Default::default(),
            expanded_count: 0,
            ahead: Default::default(),
            batch_size: (0, 0),
            expander: Expander::new(plan),
            spare_expanders: Mutex::default(),
        })
    }

    /// Takes `count` states from the queue into one of the batches ahead.
    #[inline]
    fn cut(&mut self, batch: usize, count: usize) {
        let rows = self.numbering.states.get(self.next_source..self.next_source + count);
        rows.clone_into(&mut self.ahead[batch].sources);
        self.next_source += count;
    }

    /// Numbers the expanded batches while `count` more are expanded.
    fn overlap(&mut self, round: &mut Round, count: usize, pacer: &Pacer) -> Result<()> {
        (0..count).for_each(|batch| self.cut(batch, self.batch_size.0));
        let Self { numbering, expanded, expanded_count, ahead, spare_expanders, sieving, .. } =
            self;
        let (plan, ready) = (numbering.plan, &mut expanded[..*expanded_count]);
        let shared = &*spare_expanders;
        let spare = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let sieving = *sieving;
        let work = |batch: &mut Batch| {
            let idle = spare().pop();
            let mut expander = idle.unwrap_or_else(|| Expander::new(plan));
            expand(&mut expander, plan, sieving, batch, pacer);
            spare().push(expander);
            pacer.poll()
        };
        let (numbered, polled) = rayon::join(
            || ready.iter_mut().try_for_each(|batch| numbering.number(batch, round, pacer)),
            || ahead[..count].par_iter_mut().with_max_len(1).try_for_each(work),
        );
        std::mem::swap(expanded, ahead);
        (*expanded_count, self.batch_size.1) = (count, 0);
        numbered.and(polled)
    }
}

impl Space for Pipeline<'_> {
    fn notes_merges(&self) -> bool {
        self.sieving.is_some_and(|sieving| sieving.notes_merges)
    }

    fn found(&self) -> usize {
        self.numbering.states.len()
    }

    fn moves(&mut self) -> &mut Moves {
        &mut self.numbering.table.moves
    }

    #[inline]
    fn expand(&mut self, states: Range<usize>, round: &mut Round, pacer: &Pacer) -> Result<()> {
        const BATCHES_OF_ONE_SIZE: usize = 16;
        let Numbering { plan, successors, .. } = self.numbering;
        let operations = plan.rules.program.node_count() + plan.rules.moves.len();
        pacer.tick(64 + operations / 8)?;
        if self.batch_size.1 == 0 || round.ends.is_empty() {
            let branching = successors.checked_div(states.start).unwrap_or(plan.rules.moves.len());
            let burden = self.sieving.map_or(1, |sieving| sieving.burden);
            let size =
                WORDS_IN_A_BATCH / ((branching + 1) * plan.successor_words * burden.div_ceil(4));
            self.batch_size = (
                size.min(OPERATIONS_IN_A_BATCH / (operations + 1) / burden).clamp(1, LANES),
                BATCHES_OF_ONE_SIZE,
            );
        }
        self.batch_size.1 -= 1;
        let (waiting, size) = (states.end - self.next_source, self.batch_size.0);
        if self.expanded_count > 0
            || (waiting >= 2 * size && states.start + successors >= FIRST_ROUND)
        {
            return self.overlap(round, (waiting / size).min(BATCHES_AHEAD), pacer);
        }
        self.cut(0, waiting.min(size));
        expand(&mut self.expander, plan, self.sieving, &mut self.ahead[0], pacer);
        self.numbering.number(&mut self.ahead[0], round, pacer)
    }

    fn goals(&mut self, ids: Range<usize>, pacer: &Pacer) -> Result<Option<Vec<NodeIndex>>> {
        let Numbering { plan, states, .. } = &self.numbering;
        let goals = |_| self.expander.all_goals(plan, ids.clone(), states.get(ids), pacer);
        plan.goal.as_ref().map(goals).transpose()
    }
}

impl Numbering<'_> {
    /// Appends the batch's moves to `round`.
    #[inline]
    fn number(&mut self, batch: &mut Batch, round: &mut Round, pacer: &Pacer) -> Result<()> {
        batch.outcome()?;
        let (first, count) = (round.moves.len(), batch.ends.last().map_or(0, |&end| end as usize));
        round.ends.extend(batch.ends.iter().map(|end| first as u32 + end));
        round.moves.extend(batch.moves[..count].iter().map(|&position| (0, MoveId(position))));
        let (moves, stride) = (&mut round.moves[first..], self.plan.successor_words);
        self.states.add(&batch.successors, stride, moves, |edge, id| edge.0 = id, pacer)?;
        if let Some((rows, captions)) =
            self.captions.as_mut().zip(self.plan.captions.as_ref()).filter(|_| count > 0)
        {
            let (packed, known) = (&batch.successors[self.plan.packing.words..], rows.len());
            rows.add(packed, stride, moves, |edge, id| edge.1 = MoveId(id), pacer)?;
            (known..rows.len()).for_each(|id| self.table.add(captions, rows.get(id..id + 1)));
        }
        self.successors += count;
        Ok(())
    }
}
