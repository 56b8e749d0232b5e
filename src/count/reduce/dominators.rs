//! Drops the one-way arcs that lead back to a vertex which every path has used by then.
//!
//! Dominators are found by the simple form of Lengauer and Tarjan's algorithm, in O(m log n).

use crate::count::cost;
use crate::count::network::{Arc, GOAL, NONE, Network, START};
use crate::count::trace::Recorder;
use crate::{Pacer, Result};

/// The network without the arcs that no path can use for this reason, if it has any.
pub(super) fn without_returns(network: &Network, pacer: &Pacer) -> Result<Option<Network>> {
    // In a block whose moves can all be undone, only the ends dominate.
    if seems_reversible(network) {
        return Ok(None);
    }
    pacer.spend(cost::FINDING_DOMINATORS.of(network.arc_count()))?;
    let reversed = network.reversed(pacer)?;
    let (forth, back) = (&|at| network.arcs_from(at), &|at: u32| reversed.of(at as usize));
    let before = Dominators::of(START, network.vertex_count(), forth, back, pacer)?;
    let after = Dominators::of(GOAL, network.vertex_count(), back, forth, pacer)?;
    let pruned = network.rebuilt(
        network.vertex_count(),
        network.arc_count(),
        Recorder::default(),
        pacer,
        |from, builder| {
            let is_return = |to| before.dominates(to, from) || after.dominates(from, to);
            builder.copy_all(forth(from), |to| if is_return(to) { NONE } else { to })
        },
    )?;
    Ok(Some(pruned).filter(|pruned| pruned.arc_count() < network.arc_count()))
}

/// The arcs at each vertex, in one direction.
type Arcs<'a> = &'a dyn Fn(u32) -> &'a [Arc];

/// Compares a checksum of the inner arcs with that of their reverses. A collision costs only speed.
fn seems_reversible(network: &Network) -> bool {
    let mix = |from: u32, to: u32| {
        fastrand::Rng::with_seed(u64::from(from) << 32 | u64::from(to)).u64(..)
    };
    let inner = network.arcs().filter(|(from, arc)| *from != START && arc.to != GOAL);
    let gaps = inner.map(|(from, arc)| mix(from, arc.to).wrapping_sub(mix(arc.to, from)));
    gaps.fold(0, u64::wrapping_add) == 0
}

/// The dominator tree, as the range that each vertex's subtree fills in a preorder of it.
struct Dominators {
    ranges: Vec<(u32, u32)>,
}

impl Dominators {
    fn of(root: u32, vertices: usize, forth: Arcs, back: Arcs, pacer: &Pacer) -> Result<Self> {
        pacer.reserve(16 * vertices * size_of::<u32>())?;
        let search = Preorder::of(root, vertices, forth, pacer)?;
        let dominators = search.immediate_dominators(back, pacer)?;
        let mut sizes = vec![1; dominators.len()];
        (1..sizes.len()).rev().for_each(|rank| sizes[dominators[rank] as usize] += sizes[rank]);
        let (mut ranges, mut next_free) = (vec![(0, 0); vertices], vec![1; sizes.len()]);
        ranges[root as usize] = (0, sizes[0]);
        for rank in 1..sizes.len() {
            let first = next_free[dominators[rank] as usize];
            next_free[dominators[rank] as usize] += sizes[rank];
            next_free[rank] = first + 1;
            ranges[search.vertices[rank] as usize] = (first, first + sizes[rank]);
        }
        Ok(Self { ranges })
    }

    /// Whether every path from the root to `lower` passes `upper`.
    fn dominates(&self, upper: u32, lower: u32) -> bool {
        let (first, end) = self.ranges[upper as usize];
        (first..end).contains(&self.ranges[lower as usize].0)
    }
}

/// A depth-first search from the root. A rank is a position in its preorder.
struct Preorder {
    vertices: Vec<u32>,
    parents: Vec<u32>,
    /// By vertex; [`NONE`] if it is not reached.
    ranks: Vec<u32>,
}

impl Preorder {
    fn of(root: u32, vertices: usize, forth: Arcs, pacer: &Pacer) -> Result<Self> {
        let mut search =
            Self { vertices: vec![root], parents: vec![0], ranks: vec![NONE; vertices] };
        search.ranks[root as usize] = 0;
        let mut path = vec![(0, forth(root).iter())];
        while let Some((parent, arcs)) = path.last_mut() {
            let Some(arc) = arcs.find(|arc| search.ranks[arc.to as usize] == NONE) else {
                path.pop();
                continue;
            };
            let rank = search.vertices.len() as u32;
            pacer.tick(1)?;
            search.ranks[arc.to as usize] = rank;
            search.vertices.push(arc.to);
            search.parents.push(*parent);
            path.push((rank, forth(arc.to).iter()));
        }
        Ok(search)
    }

    /// For each rank, that of the last vertex which every path to it passes.
    fn immediate_dominators(&self, back: Arcs, pacer: &Pacer) -> Result<Vec<u32>> {
        let count = self.vertices.len();
        let mut forest = Forest::new(count);
        // Each rank heads a list of the ranks whose semidominator it is.
        let (mut first_waiting, mut next_waiting) = (vec![NONE; count], vec![NONE; count]);
        let mut dominators = vec![0; count];
        for rank in (1..count).rev() {
            pacer.tick(1)?;
            for arc in back(self.vertices[rank]) {
                let source = self.ranks[arc.to as usize];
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
        let (pacer, mut random, mut found) = (&Pacer::default(), fastrand::Rng::with_seed(3), 0);
        for _ in 0..1000 {
            let count = random.u32(3..20);
            let mut edges: Vec<_> =
                (1..count).map(|to| (random.u32(to.saturating_sub(3)..to), to)).collect();
            edges.extend(
                (0..random.u32(..2 * count)).map(|_| (random.u32(..count), random.u32(..count))),
            );
            let graph = test_graph(&edges, 0, &[count - 1]);
            let network = &crate::count::tests::plain_network(&graph);
            let reversed = network.reversed(pacer).unwrap();
            let (forth, back) = (&|at| network.arcs_from(at), &|at: u32| reversed.of(at as usize));
            let tree = Dominators::of(START, network.vertex_count(), forth, back, pacer).unwrap();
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
