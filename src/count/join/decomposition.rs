//! Finds a tree decomposition, as an order in which to eliminate vertices.
//!
//! Eliminating a vertex makes its neighbours adjacent. The vertex that adds the fewest such
//! adjacencies goes first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use crate::count::cost;
use crate::count::links::Links;
use crate::count::network::{GOAL, START};
use crate::{Pacer, Result};

/// The most vertices in a bag, whose record then fits in a word.
pub(super) const MOST_IN_BAG: usize = 12;

#[derive(Clone)]
pub(in crate::count) struct Decomposition {
    /// In order of elimination: the vertex, then its neighbours at that time in ascending order.
    pub(super) bags: Vec<Vec<u32>>,
}

impl Decomposition {
    /// `None` if some bag would be too large.
    pub fn find(links: &Links, pacer: &Pacer) -> Result<Option<Self>> {
        let network = links.network;
        pacer.spend(cost::DECOMPOSING.of(network.arc_count()))?;
        pacer.reserve(32 * network.arc_count() + 200 * network.vertex_count())?;
        let neighbours_of = |vertex| links.at(vertex).iter().map(|link| link.to).collect();
        let mut neighbours: Vec<HashSet<u32>> = network.vertices().map(neighbours_of).collect();
        neighbours[START as usize].insert(GOAL);
        neighbours[GOAL as usize].insert(START);

        let mut scores = vec![None; network.vertex_count()];
        let mut queue = BinaryHeap::new();
        let mut changed: Vec<_> = network.vertices().collect();
        let mut bags = Vec::new();
        loop {
            for vertex in changed {
                let score = score(&neighbours, vertex, pacer)?;
                scores[vertex as usize] = score;
                queue.extend(score.map(|score| Reverse((score, vertex))));
            }
            let mut current = std::iter::from_fn(|| queue.pop()).map(|entry| entry.0);
            let Some((_, vertex)) = current.find(|entry| scores[entry.1 as usize] == Some(entry.0))
            else {
                return Ok((bags.len() == network.vertex_count()).then_some(Self { bags }));
            };
            scores[vertex as usize] = None;
            changed = std::mem::take(&mut neighbours[vertex as usize]).into_iter().collect();
            changed.sort_unstable();
            for &neighbour in &changed {
                let adjacent = &mut neighbours[neighbour as usize];
                adjacent.remove(&vertex);
                adjacent.extend(changed.iter().filter(|&&other| other != neighbour));
            }
            bags.push([&[vertex], &changed[..]].concat());
        }
    }

    /// For each bag, the later one that takes its table, unless nothing is left of it.
    pub(super) fn parents(&self) -> Vec<Option<usize>> {
        let mut turns = vec![0; self.bags.len()];
        self.bags.iter().enumerate().for_each(|(turn, bag)| turns[bag[0] as usize] = turn);
        self.bags.iter().map(|bag| bag[1..].iter().map(|&v| turns[v as usize]).min()).collect()
    }

    /// The predicted number of pairs of records that the joins try.
    pub fn pairs(&self, is_reversible: bool) -> f64 {
        let records = |vertices| cost::records_in_bag(vertices, is_reversible);
        let mut has_table = vec![false; self.bags.len()];
        let mut pairs = 0.0;
        for (bag, parent) in self.bags.iter().zip(self.parents()) {
            pairs += 4.0 * records(bag.len());
            if let Some(parent) = parent
                && std::mem::replace(&mut has_table[parent], true)
            {
                pairs += records(self.bags[parent].len() - 1) * records(bag.len() - 1);
            }
        }
        pairs
    }
}

/// The adjacencies that eliminating `vertex` would add, then its degree; `None` if that is too high.
fn score(neighbours: &[HashSet<u32>], vertex: u32, pacer: &Pacer) -> Result<Option<(u32, u32)>> {
    let around = &neighbours[vertex as usize];
    if around.len() >= MOST_IN_BAG {
        return Ok(None);
    }
    pacer.spend(cost::SCORING_PAIRS.of(around.len().pow(2)))?;
    let missing = |&a: &u32| {
        around.iter().filter(|&&b| a < b && !neighbours[a as usize].contains(&b)).count() as u32
    };
    Ok(Some((around.iter().map(missing).sum(), around.len() as u32)))
}
