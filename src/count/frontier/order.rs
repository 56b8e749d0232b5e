//! Searches for an order of the vertices that keeps the boundary narrow.
//!
//! Finishing a vertex does all its remaining links, which brings its neighbours onto the boundary.
//! A beam search extends the best few orders a vertex at a time.

use fixedbitset::FixedBitSet;
use foldhash::HashSet;

use super::boundary::{Breadth, Degrees, breadth, records};
use crate::count::links::Links;
use crate::count::meter::{Meter, Outcome};
use crate::count::network::{GOAL, NONE, START};
use crate::count::record::MOST_SLOTS;

/// A prefix is ranked as if its present boundary lasted this many more vertices.
const LOOKAHEAD: f64 = 8.0;

#[derive(Clone, Debug)]
pub(in crate::count) struct Order {
    pub vertices: Vec<u32>,
    /// The predicted number of records, summed over the vertices.
    pub records: f64,
}

/// The beginning of an order.
#[derive(Default)]
struct Prefix {
    finished: FixedBitSet,
    /// Each boundary vertex, and the links that it has left.
    boundary: Vec<(u32, Degrees)>,
    breadth: Breadth,
    records: f64,
    /// A hash of `finished`. A collision can only lose a candidate order.
    hash: u64,
    /// Its last vertex's position in the search's history.
    history: u32,
}

/// A prefix of the beam, with one more vertex.
#[derive(Clone, Copy)]
struct Extension {
    rank: f64,
    prefix: u32,
    vertex: u32,
    breadth: Breadth,
}

/// How one vertex stands, for the prefix that is being extended.
#[derive(Clone, Copy)]
struct Standing {
    left: Degrees,
    breadth: Breadth,
    /// The change in breadth if a link to it is done, by that link's arcs in and out.
    changes: [[i16; 2]; 2],
    is_on_boundary: bool,
}

pub(in crate::count) struct Beam<'a> {
    links: &'a Links<'a>,
    untouched: Vec<Standing>,
    standings: Vec<Standing>,
    /// The number of the last prefix for which each vertex was a candidate.
    last_tried: Vec<u64>,
    prefixes_tried: u64,
    candidates: Vec<u32>,
}

impl<'a> Beam<'a> {
    pub fn new(links: &'a Links, meter: &Meter) -> Outcome<Self> {
        let vertices = links.vertex_count();
        meter.reserve(vertices * 3 * size_of::<Standing>())?;
        let degrees = Degrees::of_all(links).into_iter().zip(0..);
        let untouched: Vec<_> =
            degrees.map(|(all, vertex)| Standing::new(vertex, all, all, links)).collect();
        let (standings, last_tried) = (untouched.clone(), vec![0; vertices]);
        Ok(Self { links, untouched, standings, last_tried, prefixes_tried: 0, candidates: vec![] })
    }

    /// The best order found that begins with `first`, if it predicts fewer records than `to_beat`.
    pub fn search(
        &mut self,
        first: u32,
        width: usize,
        to_beat: f64,
        meter: &Meter,
    ) -> Outcome<Option<Order>> {
        let finished = FixedBitSet::with_capacity(self.links.vertex_count());
        meter.reserve(2 * width * size_of_val(finished.as_slice()))?;
        let boundary = [START, GOAL].map(|end| (end, self.untouched[end as usize].left)).to_vec();
        let mut beam = vec![Prefix { finished, boundary, history: NONE, ..Prefix::default() }];
        let (mut spare, mut extensions) = (Vec::new(), Vec::new());
        let mut history = Vec::new();
        let mut seen = HashSet::default();
        while beam.first().is_some_and(|best| !best.boundary.is_empty()) {
            extensions.clear();
            for (prefix, index) in beam.iter().zip(0..) {
                let first = history.is_empty().then_some(first);
                meter.spend(self.extend(prefix, index, first, &mut extensions))?;
            }
            extensions.retain(|next| beam[next.prefix as usize].records < to_beat);
            keep_best(&mut extensions, 4 * width);
            seen.clear();
            extensions.retain(|next| {
                seen.len() < width
                    && seen.insert(beam[next.prefix as usize].hash ^ hash(next.vertex))
            });
            let length = history.len() + extensions.len();
            meter.make_room(&mut history, length)?;
            spare.resize_with(extensions.len(), Prefix::default);
            for (next, child) in extensions.iter().zip(&mut spare) {
                let parent = &mut beam[next.prefix as usize];
                history.push((next.vertex, parent.history));
                // Copying the set would make a greedy pass over a long graph quadratic.
                if extensions.len() == 1 {
                    std::mem::swap(&mut child.finished, &mut parent.finished);
                } else {
                    child.finished.clone_from(&parent.finished);
                }
                self.finish(next, parent, child);
                child.history = history.len() as u32 - 1;
            }
            meter.spend((spare.len().max(1) - 1) * self.links.vertex_count() / 256)?;
            std::mem::swap(&mut beam, &mut spare);
        }
        Ok(beam.first().filter(|best| best.records < to_beat).map(|best| {
            let steps = std::iter::successors(history.get(best.history as usize), |step| {
                history.get(step.1 as usize)
            });
            let mut vertices: Vec<_> = steps.map(|step| step.0).collect();
            vertices.reverse();
            Order { vertices, records: best.records }
        }))
    }

    /// Lists the ways to extend `prefix`, and returns the steps that this took.
    fn extend(
        &mut self,
        prefix: &Prefix,
        index: u32,
        first: Option<u32>,
        extensions: &mut Vec<Extension>,
    ) -> usize {
        for &(vertex, left) in &prefix.boundary {
            let standing =
                Standing::new(vertex, self.untouched[vertex as usize].left, left, self.links);
            self.standings[vertex as usize] = Standing { is_on_boundary: true, ..standing };
        }
        self.candidates.clear();
        match first {
            Some(first) => self.candidates.push(first),
            None => self.list_candidates(prefix),
        }
        let mut steps = 150 + 10 * prefix.boundary.len();
        for &vertex in &self.candidates {
            let standing = &self.standings[vertex as usize];
            if standing.left.links as usize > MOST_SLOTS {
                continue;
            }
            let mut breadth = prefix.breadth - standing.breadth;
            let mut slots = prefix.boundary.len() - usize::from(standing.is_on_boundary);
            for link in self.links.at(vertex) {
                let is_left = !prefix.finished.contains(link.to as usize);
                let neighbour = &self.standings[link.to as usize];
                let change = neighbour.changes[usize::from(link.outward.is_some())]
                    [usize::from(link.inward.is_some())];
                breadth += Breadth::from(change) * Breadth::from(is_left);
                slots += usize::from(is_left & !neighbour.is_on_boundary);
            }
            steps += 15 + 3 * self.links.at(vertex).len();
            if slots <= MOST_SLOTS {
                let rank = prefix.records + LOOKAHEAD * records(breadth);
                extensions.push(Extension { rank, prefix: index, vertex, breadth });
            }
        }
        for &(vertex, _) in &prefix.boundary {
            self.standings[vertex as usize] = self.untouched[vertex as usize];
        }
        steps
    }

    /// The vertices on the boundary and beside it, or a single one that costs nothing to finish.
    fn list_candidates(&mut self, prefix: &Prefix) {
        let is_touched =
            |&&(vertex, left): &&(u32, Degrees)| left != self.untouched[vertex as usize].left;
        let mut touched = prefix.boundary.iter().filter(is_touched);
        if let Some(&(vertex, _)) = touched.find(|(_, left)| left.links <= 1) {
            return self.candidates.push(vertex);
        }
        self.prefixes_tried += 1;
        // An untouched start or goal would open a second front, and a hub has too many neighbours.
        let is_near =
            |entry: &&(u32, Degrees)| is_touched(entry) && entry.1.links as usize <= MOST_SLOTS;
        let is_any_near = prefix.boundary.iter().any(|entry| is_near(&entry));
        for &(vertex, _) in prefix.boundary.iter().filter(|entry| is_near(entry) || !is_any_near) {
            let neighbours = self.links.at(vertex).iter().map(|link| link.to);
            for candidate in neighbours.chain([vertex]) {
                let last_tried = &mut self.last_tried[candidate as usize];
                if *last_tried != self.prefixes_tried
                    && !prefix.finished.contains(candidate as usize)
                {
                    *last_tried = self.prefixes_tried;
                    self.candidates.push(candidate);
                }
            }
        }
    }

    /// Makes `child`, which already has the parent's finished set, the extension `next`.
    fn finish(&self, next: &Extension, parent: &Prefix, child: &mut Prefix) {
        child.finished.insert(next.vertex as usize);
        child.boundary.clear();
        child.boundary.extend(parent.boundary.iter().filter(|entry| entry.0 != next.vertex));
        for link in self.links.at(next.vertex) {
            if !child.finished.contains(link.to as usize) {
                let done = Degrees::arriving(link);
                match child.boundary.iter_mut().find(|entry| entry.0 == link.to) {
                    Some((_, left)) => *left = *left - done,
                    None => {
                        child.boundary.push((link.to, self.untouched[link.to as usize].left - done))
                    }
                }
            }
        }
        child.breadth = next.breadth;
        child.records = parent.records + records(next.breadth);
        child.hash = parent.hash ^ hash(next.vertex);
    }
}

impl Standing {
    #[inline]
    fn new(vertex: u32, all: Degrees, left: Degrees, links: &Links) -> Self {
        let breadth_at = |left| breadth(vertex, all, left, links.is_reversible);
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

/// Leaves the best `count` extensions, best first.
fn keep_best(extensions: &mut Vec<Extension>, count: usize) {
    // Ranks are positive, so their bits sort as they do.
    let key = |next: &Extension| (next.rank.to_bits(), next.breadth, next.prefix, next.vertex);
    if extensions.len() > count {
        extensions.select_nth_unstable_by_key(count, key);
        extensions.truncate(count);
    }
    extensions.sort_unstable_by_key(key);
}

fn hash(vertex: u32) -> u64 {
    fastrand::Rng::with_seed(vertex.into()).u64(..)
}
