//! Weighs the candidates again for a network that is tangled, where twins count for little.

use std::mem::replace;

use super::boundary::{Degrees, kind};
use super::candidates::{Candidate, Rim};
use super::likeness::{self, Classes};
use crate::count::cost::{self, Breadth};
use crate::count::links::{Link, Links};
use crate::count::record::MOST_SLOTS;
use crate::{Pacer, Result};

/// How one vertex stands, in the rim that is being looked at.
#[derive(Clone, Copy)]
struct Looks {
    /// The hash of the neighbours that it has left.
    neighbours: u64,
    left: Degrees,
    is_spoke: bool,
}

pub(super) struct Tangles<'a> {
    links: &'a Links<'a>,
    keys: Vec<u64>,
    untouched: Vec<Looks>,
    looks: Vec<Looks>,
    classes: Classes,
}

impl<'a> Tangles<'a> {
    pub fn new(links: &'a Links, pacer: &Pacer) -> Result<Self> {
        pacer.reserve(3 * links.vertex_count() * size_of::<Looks>())?;
        let keys: Vec<_> = links.network.vertices().map(likeness::key).collect();
        let looks = |(left, vertex)| {
            let neighbours =
                links.at(vertex).iter().fold(0, |hash, it| hash ^ keys[it.to as usize]);
            Looks { neighbours, left, is_spoke: false }
        };
        let untouched: Vec<_> = Degrees::of_all(links).into_iter().zip(0..).map(looks).collect();
        Ok(Self { links, keys, looks: untouched.clone(), untouched, classes: Classes::default() })
    }

    /// Keeps one of each class of `candidates`, and weighs it. Returns the steps taken.
    pub fn weigh(&mut self, rim: &Rim, candidates: &mut Vec<Candidate>) -> usize {
        let mut steps = 0;
        for &(vertex, left) in &rim.boundary {
            self.looks[vertex as usize].left = left;
            if left.links <= likeness::MOST_LINKS {
                let neighbours = links_left(self.links, rim, vertex)
                    .fold(0, |hash, it| hash ^ self.keys[it.to as usize]);
                self.looks[vertex as usize].neighbours = neighbours;
                steps += cost::LISTING_LINKS.of(left.links as usize);
            }
        }
        let (mut seen, mut room) = ([[false; 2]; Classes::MOST], 0..Classes::MOST);
        self.classes.clear();
        candidates.retain(|candidate| {
            let at = candidate.vertex as usize;
            let Looks { neighbours, left, .. } = self.looks[at];
            let is_touched = usize::from(left != self.untouched[at].left);
            room.next().is_none()
                || !replace(&mut seen[self.classes.of(self.keys[at], neighbours)][is_touched], true)
        });
        for candidate in candidates {
            (candidate.breadth, candidate.classes) = self.after(rim, candidate.vertex);
            steps += cost::WEIGHING_TWINS.of(rim.boundary.len() + candidate.links as usize);
        }
        for &(vertex, _) in &rim.boundary {
            self.looks[vertex as usize] = self.untouched[vertex as usize];
        }
        steps
    }

    /// The breadth once `hub` is finished, and how many classes its links lead to.
    fn after(&mut self, rim: &Rim, hub: u32) -> (Breadth, u32) {
        let Self { links, keys, untouched, looks, classes } = self;
        let (mut sizes, mut breadths, mut spokes) = ([0; MOST_SLOTS], [0; MOST_SLOTS], 0_u32);
        classes.clear();
        let mut enter = |vertex: u32, neighbours: u64, left: Degrees| {
            let breadth = match untouched[vertex as usize].left {
                all if all == left => cost::UNTOUCHED_END_BREADTH,
                all => cost::TANGLED_BREADTHS[kind(vertex, all, left, links.is_reversible)],
            };
            let class = classes.of(keys[vertex as usize], neighbours);
            (sizes[class], breadths[class]) = (sizes[class] + 1, breadth.max(breadths[class]));
            class
        };
        for link in links_left(links, rim, hub) {
            let Looks { neighbours, left, is_spoke } = &mut looks[link.to as usize];
            spokes |= 1
                << enter(
                    link.to,
                    *neighbours ^ keys[hub as usize],
                    *left - Degrees::arriving(link),
                );
            *is_spoke = true;
        }
        for &(vertex, left) in
            rim.boundary.iter().filter(|it| it.0 != hub && !looks[it.0 as usize].is_spoke)
        {
            enter(vertex, looks[vertex as usize].neighbours, left);
        }
        links_left(links, rim, hub).for_each(|link| looks[link.to as usize].is_spoke = false);
        let classes = sizes.into_iter().zip(breadths).take_while(|class| class.0 > 0);
        (classes.map(|(size, each)| cost::breadth_of_twins(size, each)).sum(), spokes.count_ones())
    }
}

fn links_left<'a>(links: &'a Links, rim: &Rim, vertex: u32) -> impl Iterator<Item = &'a Link> {
    links.at(vertex).iter().filter(|link| !rim.finished.contains(link.to as usize))
}
