//! Which vertices are worth finishing next, and how broad each would leave the boundary.

use fixedbitset::FixedBitSet;

use super::boundary::{Degrees, kind};
use crate::count::cost::{self, Breadth};
use crate::count::links::Links;
use crate::count::network::{GOAL, START};
use crate::count::record::MOST_SLOTS;
use crate::{Pacer, Result};

/// A division of the network into what is finished and what is not.
#[derive(Default)]
pub(super) struct Rim {
    pub finished: FixedBitSet,
    /// Each boundary vertex, and the links that it has left.
    pub boundary: Vec<(u32, Degrees)>,
    breadth: Breadth,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub vertex: u32,
    /// The links that it has left.
    pub links: u32,
    /// The breadth of the boundary once it is finished.
    pub breadth: Breadth,
    /// How many classes of twins its links lead to, if those are looked for.
    pub classes: u32,
}

/// How one vertex stands, in the rim that is being looked at.
#[derive(Clone, Copy)]
struct Standing {
    left: Degrees,
    breadth: Breadth,
    /// The change in breadth if a link to it is done, by that link's arcs in and out.
    changes: [[i16; 2]; 2],
    is_on_boundary: bool,
}

impl Standing {
    #[inline]
    fn new(vertex: u32, all: Degrees, left: Degrees, links: &Links) -> Self {
        let breadth_at = |left| cost::BREADTHS[kind(vertex, all, left, links.is_reversible)];
        let breadth = breadth_at(left);
        let change = |inward, outward| {
            let is_left = left.links > 0 && left.inward >= inward && left.outward >= outward;
            let done = Degrees { links: 1, inward, outward };
            if is_left { (breadth_at(left - done) - breadth) as i16 } else { 0 }
        };
        let changes = match links.is_reversible {
            true => [[0, 0], [0, change(1, 1)]],
            false => [[0, change(0, 1)], [change(1, 0), change(1, 1)]],
        };
        Self { left, breadth, changes, is_on_boundary: false }
    }
}

pub(super) struct Scorer<'a> {
    /// If there are any, vertices are finished in order of these.
    pub layers: Vec<u32>,
    /// The vertices that are never to be finished.
    pub beyond: FixedBitSet,
    links: &'a Links<'a>,
    untouched: Vec<Standing>,
    standings: Vec<Standing>,
    /// The number of the last look in which each vertex was listed.
    last_listed: Vec<u64>,
    looks: u64,
    listed: Vec<u32>,
    /// What the last look found.
    pub candidates: Vec<Candidate>,
}

impl<'a> Scorer<'a> {
    pub fn new(links: &'a Links, pacer: &Pacer) -> Result<Self> {
        pacer.reserve(links.vertex_count() * 3 * size_of::<Standing>())?;
        let degrees = Degrees::of_all(links).into_iter().zip(0..);
        let untouched: Vec<_> =
            degrees.map(|(all, vertex)| Standing::new(vertex, all, all, links)).collect();
        let (standings, last_listed) = (untouched.clone(), vec![0; untouched.len()]);
        let (looks, listed, candidates) = Default::default();
        Ok(Self {
            layers: Vec::new(),
            beyond: FixedBitSet::new(),
            links,
            untouched,
            standings,
            last_listed,
            looks,
            listed,
            candidates,
        })
    }

    /// The rim with nothing finished.
    pub fn first_rim(&self) -> Rim {
        let boundary = [START, GOAL].map(|end| (end, self.all_links(end))).to_vec();
        Rim { finished: FixedBitSet::with_capacity(self.untouched.len()), boundary, breadth: 0 }
    }

    /// Finds the candidates of `rim`, or weighs `only` one, and returns the steps that this took.
    pub fn look(&mut self, rim: &Rim, only: Option<u32>) -> usize {
        for &(vertex, left) in &rim.boundary {
            let standing = Standing::new(vertex, self.all_links(vertex), left, self.links);
            self.standings[vertex as usize] = Standing { is_on_boundary: true, ..standing };
        }
        self.listed.clear();
        let mut steps = cost::LOADING_A_BOUNDARY.of(rim.boundary.len());
        match only {
            Some(only) => self.listed.push(only),
            None => steps += self.list_nearby(rim),
        }
        self.candidates.clear();
        for &vertex in &self.listed {
            let standing = &self.standings[vertex as usize];
            if standing.left.links as usize > MOST_SLOTS || self.beyond.contains(vertex as usize) {
                continue;
            }
            let mut breadth = rim.breadth - standing.breadth;
            let mut slots = rim.boundary.len() - usize::from(standing.is_on_boundary);
            for link in self.links.at(vertex) {
                let is_left = !rim.finished.contains(link.to as usize);
                let neighbour = &self.standings[link.to as usize];
                let changes = neighbour.changes[usize::from(link.outward.is_some())];
                let change = changes[usize::from(link.inward.is_some())];
                breadth += Breadth::from(change) * Breadth::from(is_left);
                slots += usize::from(is_left & !neighbour.is_on_boundary);
            }
            steps += cost::WEIGHING_LINKS.of(self.links.at(vertex).len());
            if slots <= MOST_SLOTS {
                self.candidates.push(Candidate {
                    vertex,
                    links: standing.left.links,
                    breadth,
                    classes: 0,
                });
            }
        }
        for &(vertex, _) in &rim.boundary {
            self.standings[vertex as usize] = self.untouched[vertex as usize];
        }
        steps
    }

    /// Lists the vertices on the boundary and beside it, or a single one that costs nothing to
    /// finish. Returns the steps that this took.
    fn list_nearby(&mut self, rim: &Rim) -> usize {
        let untouched = &self.untouched;
        let is_touched =
            |&&(vertex, left): &&(u32, Degrees)| left != untouched[vertex as usize].left;
        let is_free =
            |entry: &&(u32, Degrees)| entry.1.links <= 1 && !self.beyond.contains(entry.0 as usize);
        if let Some(free) = rim.boundary.iter().filter(is_touched).find(is_free) {
            self.listed.push(free.0);
            return 0;
        }
        if !self.layers.is_empty() {
            let layer = |vertex: u32| self.layers[vertex as usize];
            let boundary = rim.boundary.iter().map(|entry| entry.0);
            let nearest = boundary.clone().map(layer).min();
            self.listed.extend(boundary.filter(|&vertex| Some(layer(vertex)) == nearest));
            return 0;
        }
        self.looks += 1;
        // An untouched start or goal would open a second front, and a hub has too many neighbours.
        let is_near = |entry: &&_| is_touched(entry) && entry.1.links as usize <= MOST_SLOTS;
        let is_any_near = rim.boundary.iter().any(|entry| is_near(&entry));
        let mut steps = 0;
        for &(vertex, left) in rim.boundary.iter().filter(|entry| is_near(entry) || !is_any_near) {
            // A few of a hub's neighbours will do. At random, no run of finished ones is in the way.
            let (all, is_hub) = (self.links.at(vertex), left.links as usize > MOST_SLOTS);
            let looks =
                if is_hub { MOST_SLOTS * all.len() / left.links as usize } else { all.len() };
            let mut random = fastrand::Rng::with_seed(left.links.into());
            let near = (0..looks).map(|place| {
                all[if is_hub { random.u32(..all.len() as u32) as usize } else { place }].to
            });
            steps += cost::LISTING_LINKS.of(looks);
            for nearby in near.filter(|&it| !rim.finished.contains(it as usize)).chain([vertex]) {
                let last_listed = &mut self.last_listed[nearby as usize];
                if *last_listed != self.looks {
                    *last_listed = self.looks;
                    self.listed.push(nearby);
                }
            }
        }
        steps
    }

    /// Makes `next`, which already has the finished set of `rim`, that rim with `candidate` finished.
    pub fn finish(&self, rim: &Rim, candidate: Candidate, next: &mut Rim) {
        next.finished.insert(candidate.vertex as usize);
        next.breadth = candidate.breadth;
        next.boundary.clear();
        next.boundary.extend(rim.boundary.iter().filter(|entry| entry.0 != candidate.vertex));
        for link in self.links.at(candidate.vertex) {
            if !next.finished.contains(link.to as usize) {
                let done = Degrees::arriving(link);
                match next.boundary.iter_mut().find(|entry| entry.0 == link.to) {
                    Some((_, left)) => *left = *left - done,
                    None => next.boundary.push((link.to, self.all_links(link.to) - done)),
                }
            }
        }
    }

    fn all_links(&self, vertex: u32) -> Degrees {
        self.untouched[vertex as usize].left
    }
}
