//! The biconnected blocks that lie between two states.
//!
//! With moves taken as two-way, a path that repeats no state passes through one fixed chain of
//! blocks and never leaves it. The dead-end test asks which states are on the chain, and counting
//! multiplies along it.

use crate::{Pacer, Result};

const NONE: u32 = u32::MAX;

/// The blocks from a start to a goal. Together they are the block of an added start-goal edge.
pub(crate) struct BlockChain {
    block_of: Vec<u32>,
    /// The start, each cut state in turn, and the goal: block `i` joins `joints[i]` to the next.
    pub joints: Vec<u32>,
}

impl BlockChain {
    /// Finds the chain in one pass over the moves, in near-linear time.
    ///
    /// States are `0..state_count`, and only those that `successors` reaches from `start` take
    /// part. If `goal` is not among them the chain is empty.
    pub fn between<I: Iterator<Item = u32>>(
        start: u32,
        goal: u32,
        state_count: usize,
        successors: impl Fn(u32) -> I,
        pacer: &Pacer,
    ) -> Result<Self> {
        pacer.reserve(state_count * 4 * size_of::<u32>())?;
        let mut tree = Tree::default();
        let mut rank_of = pacer.filled(NONE, state_count)?;
        rank_of[start as usize] = tree.add(start, 0);
        let mut rank = 0;
        while let Some(&state) = tree.states.get(rank as usize) {
            pacer.tick(1)?;
            successors(state).for_each(|next| match rank_of[next as usize] {
                NONE => rank_of[next as usize] = tree.add(next, rank),
                other => tree.close_cycle(rank, other),
            });
            rank += 1;
        }
        let goal_rank = rank_of[goal as usize];
        let mut chain = Self { block_of: rank_of, joints: Vec::new() };
        chain.block_of.fill(NONE);
        if goal_rank != NONE {
            chain.trace(&mut tree, goal_rank, pacer)?;
        }
        Ok(chain)
    }

    /// The first block along the chain that holds `state`, or `None` if it is off the chain.
    #[inline]
    pub fn block_of(&self, state: u32) -> Option<u32> {
        Some(self.block_of[state as usize]).filter(|&block| block != NONE)
    }

    fn trace(&mut self, tree: &mut Tree, goal_rank: u32, pacer: &Pacer) -> Result<()> {
        let mut leaders = Vec::new();
        let mut joint = goal_rank;
        while joint != 0 {
            self.joints.push(tree.states[joint as usize]);
            let leader = tree.leader(joint);
            leaders.push(leader);
            joint = tree.parents[leader as usize];
        }
        self.joints.push(tree.states[0]);
        self.joints.reverse();
        self.block_of[tree.states[0] as usize] = 0;
        for (block, &leader) in leaders.iter().rev().enumerate() {
            self.block_of[tree.states[leader as usize] as usize] = block as u32;
        }
        (0..tree.states.len()).try_for_each(|rank| {
            let leader = tree.leader(rank as u32) as usize;
            self.block_of[tree.states[rank] as usize] = self.block_of[tree.states[leader] as usize];
            pacer.tick(1)
        })
    }
}

/// A breadth-first tree, indexed by rank of discovery, with its edges grouped into blocks.
///
/// A rank stands for the edge to its parent. The groups are a union-find forest whose leader is
/// the lowest rank, so the leader's parent is the cut state from which the block hangs.
#[derive(Default)]
struct Tree {
    states: Vec<u32>,
    parents: Vec<u32>,
    links: Vec<u32>,
    /// The leaders along the cycle that is being closed, in descending order.
    cycle: Vec<u32>,
}

impl Tree {
    fn add(&mut self, state: u32, parent: u32) -> u32 {
        let rank = self.states.len() as u32;
        self.states.push(state);
        self.parents.push(parent);
        self.links.push(rank);
        rank
    }

    #[inline]
    fn leader(&mut self, mut rank: u32) -> u32 {
        while self.links[rank as usize] != rank {
            let above = self.links[self.links[rank as usize] as usize];
            self.links[rank as usize] = above;
            rank = above;
        }
        rank
    }

    /// Merges the blocks on the cycle that an edge between `a` and `b` closes.
    #[inline]
    fn close_cycle(&mut self, mut a: u32, mut b: u32) {
        if self.links[a as usize] == self.links[b as usize] {
            return;
        }
        self.cycle.clear();
        while a != b {
            let (above_a, above_b) = (self.leader(a), self.leader(b));
            self.cycle.push(above_a.max(above_b));
            match above_a.cmp(&above_b) {
                std::cmp::Ordering::Equal => break,
                std::cmp::Ordering::Greater => a = self.parents[above_a as usize],
                std::cmp::Ordering::Less => b = self.parents[above_b as usize],
            }
        }
        if let Some((&lowest, rest)) = self.cycle.split_last() {
            rest.iter().for_each(|&leader| self.links[leader as usize] = lowest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every path from 0 to `goal` that repeats no state, with `edges` taken as two-way.
    fn paths(edges: &[(u32, u32)], goal: u32) -> Vec<Vec<u32>> {
        let (mut open, mut done) = (vec![vec![0]], Vec::new());
        while let Some(path) = open.pop() {
            let last = path[path.len() - 1];
            if last == goal {
                done.push(path);
                continue;
            }
            for (from, to) in edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
                if from == last && !path.contains(&to) {
                    open.push([&path[..], &[to]].concat());
                }
            }
        }
        done
    }

    #[test]
    fn the_chain_holds_the_states_on_some_path_and_its_joints_are_on_all() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let count = random.u32(1..10);
            let mut edges: Vec<_> = (1..count).map(|state| (random.u32(..state), state)).collect();
            edges.extend((0..random.u32(..6)).map(|_| (random.u32(..count), random.u32(..count))));
            let goal = random.u32(..count);
            let successors = |state| edges.iter().filter(move |e| e.0 == state).map(|e| e.1);
            let chain = BlockChain::between(0, goal, count as usize, successors, &Pacer::default())
                .unwrap();
            let paths = paths(&edges, goal);
            for state in 0..count {
                let visits = paths.iter().filter(|path| path.contains(&state)).count();
                assert_eq!(chain.block_of(state).is_some(), visits > 0, "{edges:?} {goal}");
                assert_eq!(chain.joints.contains(&state), visits == paths.len());
            }
            assert!(paths.iter().all(|path| path.is_sorted_by_key(|&s| chain.block_of(s))));
        }
    }

    #[test]
    fn the_chain_is_empty_when_the_goal_is_out_of_reach() {
        let chain = BlockChain::between(0, 1, 2, |_| [].into_iter(), &Pacer::default()).unwrap();
        assert_eq!((chain.block_of(0), chain.joints.len()), (None, 0));
    }
}
