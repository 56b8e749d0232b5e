//! Applies the reductions in turn, and notes what each one did.

use std::cell::{RefCell, RefMut};

use super::chain::{Block, for_each_block, paths_across};
use super::contract::contract;
use super::dominators::without_returns;
use super::strong::StrongParts;
use crate::count::explanation::{Explanation, Piece};
use crate::count::gauge::Gauge;
use crate::count::logbook::{Logbook, LoggedPiece};
use crate::count::network::{GOAL, Network, START};
use crate::count::polynomial::Polynomial;
use crate::count::trace::{Detail, Origin, Paths, Recorder};
use crate::graph::Product;
use crate::{Pacer, Result};

/// Counts the paths of a network that is not to be reduced further, and says how. With a
/// [`Detail`], its logbook can be gone back over.
pub(in crate::count) type Counter =
    fn(&Network, Option<Detail>, &mut Piece, &Pacer) -> Result<(Polynomial, Logbook)>;

/// Blocks and strong parts can nest without end; this deep, the engine gets them as they are.
const MOST_NESTING: usize = 16;

#[derive(Default)]
pub(in crate::count) struct Log {
    pub explanation: Explanation,
    /// Only of a count that is traced.
    pub pieces: Vec<LoggedPiece>,
}

#[derive(Clone, Copy)]
pub(in crate::count) struct Reducer<'a> {
    counter: Counter,
    log: &'a RefCell<Log>,
    recorder: Recorder<'a>,
    pacer: &'a Pacer,
    nesting: usize,
}

impl<'a> Reducer<'a> {
    pub fn new(
        counter: Counter,
        log: &'a RefCell<Log>,
        recorder: Recorder<'a>,
        pacer: &'a Pacer,
    ) -> Self {
        Self { counter, log, recorder, pacer, nesting: 0 }
    }

    /// The solutions that the gauge's region accepts.
    pub fn count_region(self, gauge: &Gauge) -> Result<Paths> {
        let (region, network) =
            (gauge.region, Network::of_region(gauge, self.recorder, self.pacer)?);
        let closed_goals = region.graph.goals().map_or(0, <[_]>::len) - region.open_goals().count();
        let left_out = region.open_set().count_zeroes(..) - closed_goals;
        self.log.borrow_mut().explanation.states_too_far = left_out;
        let mut paths = self.count(network)?;
        paths.numbers.retain(|grade| gauge.grading.accepts(grade));
        Ok(paths)
    }

    pub fn count(self, network: Network) -> Result<Paths> {
        let grading = network.grading;
        let times = |first: &Paths, second: &Paths| {
            first.numbers.pay_for_product(&second.numbers, self.pacer)?;
            let numbers = first.numbers.times(&second.numbers, &grading);
            let origin =
                self.recorder.note(&numbers, &[[first.origin, second.origin]], self.pacer)?;
            Ok(Paths { numbers, origin })
        };
        let mut product = Product::new(|paths: &Paths| paths.numbers.words(), times);
        for_each_block(network, self.pacer, |block| match block {
            Block::Bridge(paths) => product.push(paths),
            Block::Wide(block) => product.push(self.count_block(block)?),
        })?;
        product.finish(Paths { numbers: Polynomial::one(), origin: Origin::NOTHING })
    }

    fn count_block(self, block: Network) -> Result<Paths> {
        let Self { recorder, pacer, .. } = self;
        let log = || RefMut::map(self.log.borrow_mut(), |log| &mut log.explanation);
        if self.nesting == 0 {
            log().blocks += 1;
            log().states_in_blocks += block.vertex_count();
        }
        if self.nesting < MOST_NESTING {
            let (parts, inner) =
                (StrongParts::of(&block, pacer)?, Self { nesting: self.nesting + 1, ..self });
            if !parts.is_one_piece() {
                log().strong_parts += parts.members.len();
                return parts.count(&block, recorder, pacer, |part| inner.count(part));
            } else if let Some(pruned) = without_returns(&block, pacer)? {
                log().returns_dropped += block.arc_count() - pruned.arc_count();
                drop((parts, block));
                return inner.count(pruned);
            }
        }
        let (before, block) = (block.vertex_count(), contract(block, recorder, pacer)?);
        log().states_bypassed += before - block.vertex_count();
        if block.vertex_count() == 2 {
            Ok(paths_across(&block, START, GOAL))
        } else {
            self.count_piece(block)
        }
    }

    fn count_piece(self, network: Network) -> Result<Paths> {
        let (states, moves, began) =
            (network.vertex_count(), network.arc_count(), self.pacer.spent());
        let tape = self.recorder.0.map(|tape| (tape.borrow().detail, tape.borrow().steps()));
        // Only the last piece is gone back over at once, so only it keeps its checkpoints.
        self.log.borrow_mut().pieces.last_mut().into_iter().for_each(|last| last.logbook.lighten());
        let mut piece = Piece { states, moves, ..Piece::default() };
        let counted = (self.counter)(&network, tape.map(|it| it.0), &mut piece, self.pacer);
        self.log.borrow_mut().explanation.add(Piece { steps: self.pacer.spent() - began, ..piece });
        let (numbers, logbook) = counted?;
        let origin = self.recorder.note(&numbers, &[], self.pacer)?;
        if let Some((_, steps_before)) = tape {
            self.pacer.reserve(1024 + 64 * moves)?;
            self.log.borrow_mut().pieces.push(LoggedPiece {
                network,
                logbook,
                origin,
                steps_before,
            });
        }
        Ok(Paths { numbers, origin })
    }
}
