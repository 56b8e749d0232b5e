//! Cuts a count into pieces, and hands those that will not cut further to an engine.
//!
//! Paths multiply along the chain of blocks between start and goal, and within a block they cross
//! each strongly connected part once. What is left loses the arcs that lead back to a dominator,
//! and has its chains contracted.

mod contract;
mod dominators;
mod strong;

use super::meter::{Meter, Outcome};
use super::network::{GOAL, NONE, Network, START};
use super::tally::Tally;
use crate::analysis::blocks::BlockChain;
pub(super) use contract::contract;
use strong::StrongParts;

/// Counts the paths of a network that is not to be reduced further.
pub(super) type Engine = fn(&Network, &Meter) -> Outcome<Tally>;

/// Blocks and strong parts can nest without end; this deep, the engine gets them as they are.
const MOST_NESTING: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Reducer<'a> {
    engine: Engine,
    meter: &'a Meter<'a>,
    nesting: usize,
}

impl<'a> Reducer<'a> {
    pub fn new(engine: Engine, meter: &'a Meter) -> Self {
        Self { engine, meter, nesting: 0 }
    }

    pub fn count(self, network: Network) -> Outcome<Tally> {
        let mut product = Product { factors: Vec::new(), slack: network.slack, meter: self.meter };
        for_each_block(network, self.meter, |block| match block {
            Block::Bridge(paths) => product.multiply(paths),
            Block::Wide(block) => product.multiply(self.count_block(block)?),
        })?;
        product.finish()
    }

    fn count_block(self, block: Network) -> Outcome<Tally> {
        if self.nesting < MOST_NESTING {
            let parts = StrongParts::of(&block, self.meter)?;
            let inner = Self { nesting: self.nesting + 1, ..self };
            if !parts.is_one_piece() {
                return parts.count(&block, self.meter, |part| inner.count(part));
            } else if let Some(pruned) = dominators::without_returns(&block, self.meter)? {
                drop((parts, block));
                return inner.count(pruned);
            }
        }
        let block = contract(block, self.meter)?;
        match block.vertex_count() {
            2 => Ok(paths_across(&block, START, GOAL)),
            _ => (self.engine)(&block, self.meter),
        }
    }
}

/// One factor of a count.
pub(super) enum Block {
    /// A block with nothing between its ends, and the paths across it.
    Bridge(Tally),
    Wide(Network),
}

/// Visits the blocks between start and goal. If no path joins them, that is a bridge with none.
pub(super) fn for_each_block(
    network: Network,
    meter: &Meter,
    mut visit: impl FnMut(Block) -> Outcome<()>,
) -> Outcome<()> {
    let successors = |vertex| network.arcs_from(vertex).iter().map(|arc| arc.to);
    let chain = BlockChain::between(START, GOAL, network.vertex_count(), successors, meter.limits)?;
    if chain.joints.is_empty() {
        return visit(Block::Bridge(Tally::default()));
    }
    meter.reserve(3 * network.vertex_count() * size_of::<u32>())?;
    // A joint belongs to the block that it ends, so in its own block it is the goal.
    let mut positions = vec![NONE; network.vertex_count()];
    chain.joints.iter().for_each(|&joint| positions[joint as usize] = GOAL);
    let is_inner = |&vertex: &u32| positions[vertex as usize] == NONE;
    let mut inner: Vec<_> = network.vertices().filter(is_inner).collect();
    inner.retain(|&vertex| chain.block_of(vertex).is_some());
    inner.sort_by_key(|&vertex| chain.block_of(vertex));

    let mut rest = &inner[..];
    for (index, ends) in chain.joints.windows(2).enumerate() {
        meter.pace(index)?;
        let is_here = |vertex| chain.block_of(vertex) == Some(index as u32) && vertex != START;
        let size = rest.iter().take_while(|&&vertex| is_here(vertex)).count();
        if size == 0 {
            visit(Block::Bridge(paths_across(&network, ends[0], ends[1])))?;
            continue;
        }
        let members = [ends, &rest[..size]].concat();
        rest = &rest[size..];
        (2..members.len()).for_each(|at| positions[members[at] as usize] = at as u32);
        let renumber = |vertex| if is_here(vertex) { positions[vertex as usize] } else { NONE };
        visit(Block::Wide(network.part(&members, renumber, meter)?))?;
    }
    Ok(())
}

/// The part of `network` that paths no longer than `longest` can touch, with the slack that this
/// leaves them, or `None` if there is no such path.
pub(super) fn corridor(network: Network, longest: u32, meter: &Meter) -> Outcome<Option<Network>> {
    let from_start = network.distances_from(START, meter)?;
    let to_goal = network.distances_to_goal(meter)?;
    let longest = longest.min(NONE - 1);
    let Some(slack) = longest.checked_sub(to_goal[START as usize]) else { return Ok(None) };
    let detour = |vertex: u32| from_start[vertex as usize].saturating_add(to_goal[vertex as usize]);
    let members: Vec<_> = network.vertices().filter(|&vertex| detour(vertex) <= longest).collect();
    let mut positions = vec![NONE; network.vertex_count()];
    members.iter().zip(0..).for_each(|(&member, at)| positions[member as usize] = at);
    let mut corridor = network.part(&members, |vertex| positions[vertex as usize], meter)?;
    corridor.slack = slack;
    Ok(Some(corridor))
}

fn paths_across(network: &Network, from: u32, to: u32) -> Tally {
    let arc = network.arcs_from(from).iter().find(|arc| arc.to == to);
    arc.map_or_else(Tally::default, |arc| network.weight(arc.weight).clone())
}

/// A product taken between factors of like size, which keeps a million of them far from quadratic.
struct Product<'a> {
    /// In descending order of size.
    factors: Vec<Tally>,
    slack: u32,
    meter: &'a Meter<'a>,
}

impl Product<'_> {
    fn multiply(&mut self, mut factor: Tally) -> Outcome<()> {
        while let Some(last) = self.factors.pop_if(|last| last.words() <= factor.words()) {
            factor = self.times(&last, &factor)?;
        }
        self.factors.push(factor);
        Ok(())
    }

    fn finish(self) -> Outcome<Tally> {
        let one = Tally::one_path(0);
        self.factors.iter().rev().try_fold(one, |product, factor| self.times(&product, factor))
    }

    fn times(&self, first: &Tally, second: &Tally) -> Outcome<Tally> {
        self.meter.pay_for_product(first, second)?;
        Ok(first.times(second, self.slack))
    }
}
