//! The breadth-first search, and how its three stages share the threads.
//!
//! Batches are cut and numbered in an order that does not depend on the threads, so neither does
//! the graph, nor the first error.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Stepper;
use super::captions::CaptionWriter;
use super::columns::LANES;
use super::expand::{Batch, Expander, Trouble};
use super::index::Index;
use super::plan::Plan;
use crate::graph::{GraphBuilder, MoveId, Moves};
use crate::puzzle::Puzzle;
use crate::text::grouped;
use crate::{Limits, Result};

/// The first round is short and stays on the caller's thread, so small puzzles start no others.
const FIRST_ROUND: usize = 1 << 14;
/// The states and moves in a round: enough to hide waking a thread, few enough to stay in the cache.
const ROUND: usize = 1 << 17;
/// The most batches that are expanded at once, while as many are numbered.
const BATCHES_AHEAD: usize = 16;
/// A batch is cut so that its successors take about this many words, at most.
const WORDS_IN_A_BATCH: usize = 1 << 18;

/// The moves of some consecutive states, on their way into the graph.
#[derive(Default)]
struct Round {
    /// Where each state's moves end.
    ends: Vec<u32>,
    moves: Vec<(u32, MoveId)>,
    /// The rows of the captions that are first used here.
    captions: Vec<u64>,
}

/// Gives the graph, and the packed states in order of id.
pub(super) fn search(
    puzzle: &Puzzle,
    plan: &Plan,
    limits: &Limits,
) -> Result<(GraphBuilder, Vec<u64>)> {
    let mut graph = GraphBuilder::new(Moves::default());
    let writer = CaptionWriter::new(&puzzle.0, plan.captions.as_ref(), &mut graph.moves);
    let mut fill = |round: &Round| {
        writer.write(&round.captions, &mut graph.moves);
        graph.add_states(&round.ends, &round.moves, limits)
    };
    let mut search = Search::new(puzzle, plan, limits)?;
    let (mut full, mut empty) = (Round::default(), Round::default());
    let mut run = || {
        search.advance(&mut full, FIRST_ROUND)?;
        if !search.is_finished() {
            rayon::scope(|_| -> Result<()> {
                while !search.is_finished() {
                    let (searched, filled) =
                        rayon::join(|| search.advance(&mut empty, ROUND), || fill(&full));
                    filled.and(searched)?;
                    std::mem::swap(&mut full, &mut empty);
                    limits.report(|| format!("exploring: {}", search.numbering.progress()));
                }
                Ok(())
            })?;
        }
        fill(&full)
    };
    run().map_err(|error| {
        error.with_progress(|| format!("after finding {}", search.numbering.progress()))
    })?;
    Ok((graph, search.numbering.index.into_rows()))
}

struct Search<'a> {
    numbering: Numbering<'a>,
    /// The states before this one have been put in a batch.
    next_source: usize,
    /// The first `expanded_count` wait to be numbered.
    expanded: Vec<Batch>,
    expanded_count: usize,
    ahead: Vec<Batch>,
    expander: Expander,
    /// Those of the other threads, between uses.
    spare_expanders: Mutex<Vec<Expander>>,
}

/// The one stage that must see every state in order: it turns successors into ids.
struct Numbering<'a> {
    puzzle: &'a Puzzle,
    plan: &'a Plan,
    limits: &'a Limits,
    index: Index,
    /// The packed captions, in order of [`MoveId`].
    captions: Option<Index>,
    /// How many states have had their successors numbered, and how many successors those had.
    sources: usize,
    successors: usize,
}

impl<'a> Search<'a> {
    fn new(puzzle: &'a Puzzle, plan: &'a Plan, limits: &'a Limits) -> Result<Self> {
        let layout = &plan.layout;
        let mut index = Index::new(layout);
        index.add(&layout.pack(&puzzle.0.start), layout.words, &mut [()], |(), _| (), limits)?;
        let captions = plan.captions.as_ref().map(|captions| Index::new(&captions.layout));
        let batches = || (0..BATCHES_AHEAD).map(|_| Batch::default()).collect();
        Ok(Self {
            numbering: Numbering {
                puzzle,
                plan,
                limits,
                index,
                captions,
                sources: 0,
                successors: 0,
            },
            next_source: 0,
            expanded: batches(),
            expanded_count: 0,
            ahead: batches(),
            expander: Expander::new(plan),
            spare_expanders: Mutex::default(),
        })
    }

    fn is_finished(&self) -> bool {
        self.numbering.sources == self.numbering.index.len()
    }

    /// Refills `round` with about `size` states and moves.
    fn advance(&mut self, round: &mut Round, size: usize) -> Result<()> {
        const BATCHES_PER_CLOCK_READING: usize = 16;
        let Numbering { plan, limits, .. } = self.numbering;
        round.ends.clear();
        round.moves.clear();
        round.captions.clear();
        let (mut batch_size, mut passes) = (0, 0);
        while !self.is_finished() && round.ends.len() + round.moves.len() < size {
            if passes % BATCHES_PER_CLOCK_READING == 0 {
                limits.check_time()?;
                batch_size = self.numbering.batch_size();
            }
            passes += 1;
            let waiting = self.numbering.index.len() - self.next_source;
            if self.expanded_count == 0 && (waiting < 2 * batch_size || size == FIRST_ROUND) {
                self.cut(0, waiting.min(batch_size));
                self.expander.expand(plan, &mut self.ahead[0], limits);
                self.numbering.number(&mut self.ahead[0], round)?;
            } else {
                self.overlap(round, batch_size, (waiting / batch_size).min(BATCHES_AHEAD))?;
                passes = 0;
            }
        }
        Ok(())
    }

    /// Takes `count` states from the queue into one of the batches ahead.
    #[inline]
    fn cut(&mut self, batch: usize, count: usize) {
        let words = self.numbering.plan.layout.words;
        let sources = &mut self.ahead[batch].sources;
        sources.clear();
        sources.extend_from_slice(
            &self.numbering.index.rows()[self.next_source * words..][..count * words],
        );
        self.next_source += count;
    }

    /// Numbers the expanded batches while `count` more are expanded.
    fn overlap(&mut self, round: &mut Round, batch_size: usize, count: usize) -> Result<()> {
        (0..count).for_each(|batch| self.cut(batch, batch_size));
        let Self { numbering, expanded, expanded_count, ahead, spare_expanders, .. } = self;
        let Numbering { plan, limits, .. } = *numbering;
        let spare_expanders = &*spare_expanders;
        let spare = || spare_expanders.lock().unwrap_or_else(PoisonError::into_inner);
        let expand = |batch: &mut Batch| {
            let idle = spare().pop();
            let mut expander = idle.unwrap_or_else(|| Expander::new(plan));
            expander.expand(plan, batch, limits);
            spare().push(expander);
        };
        let (numbered, ()) = rayon::join(
            || {
                expanded[..*expanded_count]
                    .iter_mut()
                    .try_for_each(|batch| numbering.number(batch, round))
            },
            || ahead[..count].par_iter_mut().with_max_len(1).for_each(expand),
        );
        std::mem::swap(expanded, ahead);
        *expanded_count = count;
        numbered
    }
}

impl Numbering<'_> {
    fn batch_size(&self) -> usize {
        let branching =
            self.successors.checked_div(self.sources).unwrap_or(self.plan.effects.len());
        (WORDS_IN_A_BATCH / ((branching + 1) * self.plan.successor_words)).clamp(1, LANES)
    }

    fn progress(&self) -> String {
        let (found, waiting) = (self.index.len(), self.index.len() - self.sources);
        format!("{} states, with {} still to expand", grouped(found), grouped(waiting))
    }

    /// Appends the batch's moves to `round`.
    #[inline]
    fn number(&mut self, batch: &mut Batch, round: &mut Round) -> Result<()> {
        match batch.trouble.take() {
            Some(Trouble::Failed) => return Err(self.explain(batch)),
            Some(Trouble::Limit(error)) => return Err(error),
            None => {}
        }
        let (first, count) = (round.moves.len(), batch.ends.last().map_or(0, |&end| end as usize));
        round.ends.extend(batch.ends.iter().map(|end| first as u32 + end));
        round.moves.extend(batch.moves[..count].iter().map(|&position| (0, MoveId(position))));
        let (moves, stride) = (&mut round.moves[first..], self.plan.successor_words);
        self.index.add(
            &batch.successors[..count * stride],
            stride,
            moves,
            |edge, id| edge.0 = id,
            self.limits,
        )?;
        if let Some(captions) = self.captions.as_mut().filter(|_| count > 0) {
            let (packed, known) =
                (&batch.successors[self.plan.layout.words..count * stride], captions.rows().len());
            captions.add(packed, stride, moves, |edge, id| edge.1 = MoveId(id), self.limits)?;
            round.captions.extend_from_slice(&captions.rows()[known..]);
            self.check_captions(batch, moves)?;
        }
        self.sources += batch.ends.len();
        self.successors += count;
        self.limits.check_states(self.index.len())
    }

    /// The graph drops a move that changes nothing, so a fault in its name or cost is none.
    fn check_captions(&self, batch: &Batch, moves: &[(u32, MoveId)]) -> Result<()> {
        let Some(captions) = self.plan.captions.as_ref().filter(|captions| captions.can_fail)
        else {
            return Ok(());
        };
        let rows = batch.successors.chunks_exact(self.plan.successor_words);
        for (edge, (&(target, _), row)) in (0..).zip(moves.iter().zip(rows)) {
            let source = || self.sources + batch.ends.partition_point(|&end| end <= edge);
            if captions.has_failed(&row[self.plan.layout.words..]) && target as usize != source() {
                return Err(self.explain(batch));
            }
        }
        Ok(())
    }

    #[cold]
    fn explain(&self, batch: &Batch) -> crate::Error {
        Stepper::explain(self.puzzle, &batch.sources, |stepper, state| {
            stepper.attempts(state).map(drop)
        })
    }
}
