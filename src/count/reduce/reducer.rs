//! Applies the reductions in turn, and notes what each one did.

use std::cell::RefCell;

use super::chain::{Block, Lengths, for_each_block, paths_across, whole};
use super::contract::contract;
use super::dominators::without_returns;
use super::strong::StrongParts;
use crate::count::explanation::{Explanation, Piece};
use crate::count::network::{GOAL, Network, START};
use crate::count::polynomial::Polynomial;
use crate::graph::Product;
use crate::{Pacer, Result, StateGraph};

/// Counts the paths of a network that is not to be reduced further, and says how.
pub(in crate::count) type Counter = fn(&Network, &mut Piece, &Pacer) -> Result<Polynomial>;

/// Blocks and strong parts can nest without end; this deep, the engine gets them as they are.
const MOST_NESTING: usize = 16;

#[derive(Clone, Copy)]
pub(in crate::count) struct Reducer<'a> {
    counter: Counter,
    log: &'a RefCell<Explanation>,
    pacer: &'a Pacer,
    nesting: usize,
}

impl<'a> Reducer<'a> {
    pub fn new(counter: Counter, log: &'a RefCell<Explanation>, pacer: &'a Pacer) -> Self {
        Self { counter, log, pacer, nesting: 0 }
    }

    pub fn count_graph(self, graph: &StateGraph, lengths: Lengths) -> Result<Polynomial> {
        let network = match whole(graph, lengths, self.pacer)? {
            Block::Bridge(paths) => return Ok(paths),
            Block::Wide(network) => network,
        };
        // The goals have become one vertex.
        let states = graph.state_count() + 1 - graph.goals().map_or(0, <[_]>::len);
        self.log.borrow_mut().states_too_far = states.saturating_sub(network.vertex_count());
        self.count(network)
    }

    pub fn count(self, network: Network) -> Result<Polynomial> {
        let slack = network.slack;
        let mut product = Product::new(Polynomial::words, |first: &Polynomial, second| {
            first.pay_for_product(second, self.pacer).map(|()| first.times(second, slack))
        });
        for_each_block(network, self.pacer, |block| match block {
            Block::Bridge(paths) => product.push(paths),
            Block::Wide(block) => product.push(self.count_block(block)?),
        })?;

        product.finish(Polynomial::one_path(0))
    }

    fn count_block(self, block: Network) -> Result<Polynomial> {
        let (log, pacer) = (|| self.log.borrow_mut(), self.pacer);
        if self.nesting == 0 {
            log().blocks += 1;
            log().states_in_blocks += block.vertex_count();
        }
        if self.nesting < MOST_NESTING {
            let (parts, inner) =
                (StrongParts::of(&block, pacer)?, Self { nesting: self.nesting + 1, ..self });
            if !parts.is_one_piece() {
                log().strong_parts += parts.members.len();
                return parts.count(&block, pacer, |part| inner.count(part));
            } else if let Some(pruned) = without_returns(&block, pacer)? {
                log().returns_dropped += block.arc_count() - pruned.arc_count();
                drop((parts, block));
                return inner.count(pruned);
            }
        }
        let (before, block) = (block.vertex_count(), contract(block, pacer)?);
        let (states, moves, began) = (block.vertex_count(), block.arc_count(), pacer.spent());
        log().states_bypassed += before - states;
        if states == 2 {
            return Ok(paths_across(&block, START, GOAL));
        }
        let mut piece = Piece { states, moves, ..Piece::default() };
        let paths = (self.counter)(&block, &mut piece, pacer);
        log().add(Piece { steps: pacer.spent() - began, ..piece });
        paths
    }
}
