//! Drops the one-way arcs that lead back to a vertex which every path has used by then.
//!
//! Dominators are found by the simple form of Lengauer and Tarjan's algorithm, in O(m log n).

use crate::count::meter::{Meter, Outcome};
use crate::count::network::{GOAL, NONE, Network, START};

/// The network without the arcs that no path can use for this reason, if it has any.
pub(super) fn without_returns(network: &Network, meter: &Meter) -> Outcome<Option<Network>> {
    // In a block whose moves can all be undone, only the ends dominate.
    if seems_reversible(network) {
        return Ok(None);
    }
    meter.spend(150 * network.arc_count())?;
    let backward = network.transposed(meter)?;
    let (before, after) =
        (Tree::of(network, &backward, meter)?, Tree::of(&backward, network, meter)?);
    let mut builder = network.builder(network.vertex_count(), meter)?;
    for vertex in network.vertices() {
        for arc in network.arcs_from(vertex) {
            // The ends swap numbers when transposed, but no arc at an end is ever a return.
            let is_inner = vertex != START && arc.to != GOAL;
            if !(is_inner && (before.dominates(arc.to, vertex) || after.dominates(vertex, arc.to)))
            {
                builder.copy(arc.to, network, arc.weight);
            }
        }
        builder.end_vertex()?;
    }
    Ok(Some(builder.finish()).filter(|pruned| pruned.arc_count() < network.arc_count()))
}

/// Compares a checksum of the inner arcs with that of their reverses. A collision costs only speed.
fn seems_reversible(network: &Network) -> bool {
    let mix = |from: u32, to: u32| {
        fastrand::Rng::with_seed(u64::from(from) << 32 | u64::from(to)).u64(..)
    };
    let arcs = network.vertices().skip(2).flat_map(|from| {
        network.arcs_from(from).iter().filter(|arc| arc.to != GOAL).map(move |arc| (from, arc.to))
    });
    arcs.fold(0_u64, |sum, (from, to)| sum.wrapping_add(mix(from, to)).wrapping_sub(mix(to, from)))
        == 0
}

/// The dominator tree, as the range that each vertex's subtree fills in a preorder of it.
struct Tree {
    ranges: Vec<(u32, u32)>,
}

impl Tree {
    /// `backward` is `network` transposed.
    fn of(network: &Network, backward: &Network, meter: &Meter) -> Outcome<Self> {
        meter.reserve(16 * network.vertex_count() * size_of::<u32>())?;
        let search = Search::of(network, meter)?;
        let dominators = search.immediate_dominators(backward, meter)?;
        let mut sizes = vec![1; dominators.len()];
        (1..sizes.len()).rev().for_each(|rank| sizes[dominators[rank] as usize] += sizes[rank]);
        let (mut ranges, mut next_free) =
            (vec![(0, 0); network.vertex_count()], vec![1; sizes.len()]);
        ranges[START as usize] = (0, sizes[0]);
        for rank in 1..sizes.len() {
            let first = next_free[dominators[rank] as usize];
            next_free[dominators[rank] as usize] += sizes[rank];
            next_free[rank] = first + 1;
            ranges[search.vertices[rank] as usize] = (first, first + sizes[rank]);
        }
        Ok(Self { ranges })
    }

    /// Whether every path from the start to `lower` passes `upper`.
    fn dominates(&self, upper: u32, lower: u32) -> bool {
        let (first, end) = self.ranges[upper as usize];
        (first..end).contains(&self.ranges[lower as usize].0)
    }
}

/// A depth-first search from the start. A rank is a position in its preorder.
struct Search {
    vertices: Vec<u32>,
    parents: Vec<u32>,
    /// By vertex; [`NONE`] if it is not reached.
    ranks: Vec<u32>,
}

impl Search {
    fn of(network: &Network, meter: &Meter) -> Outcome<Self> {
        let ranks = vec![NONE; network.vertex_count()];
        let mut search = Self { vertices: vec![START], parents: vec![0], ranks };
        search.ranks[START as usize] = 0;
        let mut path = vec![(0, network.arcs_from(START).iter())];
        while let Some((parent, arcs)) = path.last_mut() {
            let Some(arc) = arcs.find(|arc| search.ranks[arc.to as usize] == NONE) else {
                path.pop();
                continue;
            };
            let rank = search.vertices.len() as u32;
            meter.pace(rank as usize)?;
            search.ranks[arc.to as usize] = rank;
            search.vertices.push(arc.to);
            search.parents.push(*parent);
            path.push((rank, network.arcs_from(arc.to).iter()));
        }
        Ok(search)
    }

    /// For each rank, that of the last vertex which every path to it passes.
    fn immediate_dominators(&self, backward: &Network, meter: &Meter) -> Outcome<Vec<u32>> {
        let count = self.vertices.len();
        let mut forest = Forest::new(count);
        // Each rank heads a list of the ranks whose semidominator it is.
        let (mut first_waiting, mut next_waiting) = (vec![NONE; count], vec![NONE; count]);
        let mut dominators = vec![0; count];
        for rank in (1..count).rev() {
            meter.pace(rank)?;
            for arc in backward.arcs_from(Network::mirror(self.vertices[rank])) {
                let source = self.ranks[Network::mirror(arc.to) as usize];
                if source != NONE {
                    let least = forest.least_above(source);
                    forest.semis[rank] = forest.semis[rank].min(forest.semis[least as usize]);
                }
            }
            let (semi, parent) = (forest.semis[rank] as usize, self.parents[rank]);
            next_waiting[rank] = std::mem::replace(&mut first_waiting[semi], rank as u32);
            forest.ancestors[rank] = parent;
            let mut waiting = std::mem::replace(&mut first_waiting[parent as usize], NONE);
            while waiting != NONE {
                let least = forest.least_above(waiting);
                let is_bypassed = forest.semis[least as usize] < forest.semis[waiting as usize];
                dominators[waiting as usize] = if is_bypassed { least } else { parent };
                waiting = next_waiting[waiting as usize];
            }
        }
        for rank in 1..count {
            if dominators[rank] != forest.semis[rank] {
                dominators[rank] = dominators[dominators[rank] as usize];
            }
        }
        Ok(dominators)
    }
}

/// The ranks that are done, linked to their parents, with paths compressed as they are followed.
struct Forest {
    semis: Vec<u32>,
    ancestors: Vec<u32>,
    /// The rank of least semidominator on the path that each link stands for.
    least: Vec<u32>,
    path: Vec<u32>,
}

impl Forest {
    fn new(count: usize) -> Self {
        let own: Vec<_> = (0..count as u32).collect();
        Self { semis: own.clone(), ancestors: vec![NONE; count], least: own, path: Vec::new() }
    }

    /// The rank of least semidominator from `rank` up to its root, which is left out if it can be.
    fn least_above(&mut self, rank: u32) -> u32 {
        let Self { semis, ancestors, least, path } = self;
        let mut at = rank as usize;
        while ancestors[at] != NONE && ancestors[ancestors[at] as usize] != NONE {
            path.push(at as u32);
            at = ancestors[at] as usize;
        }
        while let Some(below) = path.pop().map(|below| below as usize) {
            if semis[least[at] as usize] < semis[least[below] as usize] {
                least[below] = least[at];
            }
            (ancestors[below], at) = (ancestors[at], below);
        }
        least[rank as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::import::test_graph;

    fn reaches(network: &Network, target: u32, without: u32) -> bool {
        let mut seen = vec![START];
        for done in 0.. {
            let Some(&vertex) = seen.get(done) else { break };
            let arcs = network.arcs_from(vertex).iter().filter(|_| vertex != without);
            let new: Vec<_> = arcs.map(|arc| arc.to).filter(|to| !seen.contains(to)).collect();
            seen.extend(new);
        }
        seen.contains(&target)
    }

    #[test]
    fn a_vertex_dominates_those_that_cannot_be_reached_without_it() {
        let limits = Limits::default();
        let (meter, mut random, mut found) = (&Meter::new(&limits), fastrand::Rng::with_seed(3), 0);
        for _ in 0..1000 {
            let count = random.u32(3..20);
            let mut edges: Vec<_> =
                (1..count).map(|to| (random.u32(to.saturating_sub(3)..to), to)).collect();
            edges.extend(
                (0..random.u32(..2 * count)).map(|_| (random.u32(..count), random.u32(..count))),
            );
            let graph = test_graph(&edges, 0, &[count - 1]);
            let network = &Network::of_graph(&graph, graph.goals().unwrap(), 0, meter).unwrap();
            let tree = Tree::of(network, &network.transposed(meter).unwrap(), meter).unwrap();
            for lower in network.vertices().filter(|&lower| reaches(network, lower, NONE)) {
                for upper in network.vertices().skip(1).filter(|&upper| upper != lower) {
                    assert_eq!(
                        tree.dominates(upper, lower),
                        !reaches(network, lower, upper),
                        "{edges:?}"
                    );
                    found += usize::from(tree.dominates(upper, lower));
                }
            }
        }
        assert!(found > 2000);
    }
}
