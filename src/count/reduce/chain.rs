//! Takes from a graph the part that solutions can touch, and cuts that into its chain of blocks.

use crate::count::network::{GOAL, NONE, Network, START};
use crate::count::polynomial::Polynomial;
use crate::graph::{BlockChain, Lists};
use crate::{Pacer, Result, StateGraph};

/// Which lengths a count tells apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::count) enum Lengths {
    Ignored,
    All,
    UpTo(u32),
}

impl Lengths {
    pub fn new(graph: &StateGraph, by_length: bool, max_length: Option<usize>) -> Self {
        match max_length {
            // A higher bound rules out no solution.
            Some(most) if most < graph.state_count() - 1 => Self::UpTo(most as u32),
            _ if by_length => Self::All,
            _ => Self::Ignored,
        }
    }
}

/// One factor of a count.
pub(in crate::count) enum Block {
    /// A block with nothing between its ends, and the paths across it.
    Bridge(Polynomial),
    Wide(Network),
}

/// A graph as one network, or else its paths if they are plain to see.
pub(in crate::count) fn whole(
    graph: &StateGraph,
    lengths: Lengths,
    pacer: &Pacer,
) -> Result<Block> {
    graph.require_complete()?;
    let network = match graph.goals().unwrap_or_default() {
        [] => return Ok(Block::Bridge(Polynomial::default())),
        [first, ..] if *first == graph.start() => {
            return Ok(Block::Bridge(Polynomial::one_path(0)));
        }
        goals => Network::of_graph(graph, goals, (lengths != Lengths::Ignored).into(), pacer)?,
    };
    if let Lengths::UpTo(longest) = lengths {
        corridor(network, longest, pacer)
    } else {
        Ok(Block::Wide(network))
    }
}

/// Visits the blocks between start and goal. If no path joins them, that is a bridge with none.
pub(in crate::count) fn for_each_block(
    network: Network,
    pacer: &Pacer,
    mut visit: impl FnMut(Block) -> Result<()>,
) -> Result<()> {
    let successors = |vertex| network.arcs_from(vertex).iter().map(|arc| arc.to);
    let chain = BlockChain::between(START, GOAL, network.vertex_count(), successors, pacer)?;
    if chain.joints.is_empty() {
        return visit(Block::Bridge(Polynomial::default()));
    }
    pacer.reserve(2 * network.vertex_count() * size_of::<u32>())?;
    // A joint belongs to the block that it ends, so in its own block it is the goal.
    let mut positions = pacer.filled(NONE, network.vertex_count())?;
    chain.joints.iter().for_each(|&joint| positions[joint as usize] = GOAL);
    let is_inner = |&vertex: &u32| positions[vertex as usize] == NONE;
    let entries =
        network.vertices().filter(is_inner).filter_map(|it| Some((chain.block_of(it)?, it)));
    let inner = Lists::grouped(chain.joints.len(), entries, pacer)?;
    for (index, ends) in chain.joints.windows(2).enumerate() {
        pacer.tick(1)?;
        if inner.of(index).is_empty() {
            visit(Block::Bridge(paths_across(&network, ends[0], ends[1])))?;
            continue;
        }
        let is_here = |vertex| chain.block_of(vertex) == Some(index as u32) && vertex != START;
        let members = [ends, inner.of(index)].concat();
        (2..members.len()).for_each(|at| positions[members[at] as usize] = at as u32);
        let renumber = |vertex| if is_here(vertex) { positions[vertex as usize] } else { NONE };
        visit(Block::Wide(network.part(&members, renumber, pacer)?))?;
    }
    Ok(())
}

/// The part of `network` that paths no longer than `longest` can touch, with the slack that this
/// leaves them.
fn corridor(network: Network, longest: u32, pacer: &Pacer) -> Result<Block> {
    let from_start = network.distances_from(START, pacer)?;
    let to_goal = network.horizon(pacer)?.to_goal;
    let longest = longest.min(NONE - 1);
    let Some(slack) = longest.checked_sub(to_goal[START as usize]) else {
        return Ok(Block::Bridge(Polynomial::default()));
    };
    let detour = |vertex: u32| from_start[vertex as usize].saturating_add(to_goal[vertex as usize]);
    let members: Vec<_> = network.vertices().filter(|&vertex| detour(vertex) <= longest).collect();
    let mut positions = pacer.filled(NONE, network.vertex_count())?;
    members.iter().zip(0..).for_each(|(&member, at)| positions[member as usize] = at);
    let mut corridor = network.part(&members, |vertex| positions[vertex as usize], pacer)?;
    corridor.slack = slack;
    Ok(Block::Wide(corridor))
}

pub(super) fn paths_across(network: &Network, from: u32, to: u32) -> Polynomial {
    let arc = network.arcs_from(from).iter().find(|arc| arc.to == to);
    arc.map_or_else(Polynomial::default, |arc| network.weight(arc.weight).clone())
}
