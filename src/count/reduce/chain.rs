//! Cuts a network into its chain of blocks.

use crate::count::network::{GOAL, NONE, Network, START};
use crate::count::trace::Paths;
use crate::graph::{BlockChain, Lists};
use crate::{Pacer, Result};

/// One factor of a count.
pub(in crate::count) enum Block {
    /// A block with nothing between its ends, and the paths across it.
    Bridge(Paths),
    Wide(Network),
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
        return visit(Block::Bridge(Paths::default()));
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

pub(super) fn paths_across(network: &Network, from: u32, to: u32) -> Paths {
    let arc = network.arcs_from(from).iter().find(|arc| arc.to == to);
    arc.map_or_else(Paths::default, |arc| network.paths(arc))
}
