//! Counts across one-way moves: a path crosses each strongly connected part at most once.
//!
//! The parts are taken in topological order, carrying the paths that arrive at each vertex. In an
//! acyclic graph every part is one vertex, and this is the whole count.

use std::mem::take;

use crate::count::cost;
use crate::count::network::{Arc, GOAL, NONE, Network, START};
use crate::count::polynomial::Polynomial;
use crate::count::trace::{Origin, Paths, Recorder};
use crate::graph::Lists;
use crate::{Pacer, Result};

/// The strongly connected parts that lie between the start and the goal.
pub(super) struct StrongParts {
    /// Their vertices, part by part, in reverse topological order.
    pub members: Lists<u32>,
    /// Each vertex's place in `members`, or [`NONE`] if no path passes it.
    places: Vec<u32>,
}

/// A vertex that Tarjan's search has entered and not yet left.
struct Entered<'a> {
    vertex: u32,
    height: u32,
    arcs: std::slice::Iter<'a, Arc>,
}

impl StrongParts {
    /// Tarjan's algorithm, with a vertex's height on the stack as its index.
    pub fn of(network: &Network, pacer: &Pacer) -> Result<Self> {
        const UNSEEN: u32 = NONE - 1;
        const PLACED: u32 = NONE;
        let vertices = network.vertex_count();
        pacer.reserve(vertices * (5 * size_of::<u32>() + size_of::<Entered>()))?;
        let mut parts = Self { members: Lists::default(), places: vec![NONE; vertices] };
        let mut lowest = vec![UNSEEN; vertices];
        lowest[START as usize] = 0;
        let mut stack = vec![START];
        let mut path =
            vec![Entered { vertex: START, height: 0, arcs: network.arcs_from(START).iter() }];
        'search: while let Some(visit) = path.last_mut() {
            let vertex = visit.vertex as usize;
            for &Arc { to, .. } in &mut visit.arcs {
                if lowest[to as usize] == UNSEEN {
                    pacer.tick(1)?;
                    let height = stack.len() as u32;
                    lowest[to as usize] = height;
                    stack.push(to);
                    path.push(Entered { vertex: to, height, arcs: network.arcs_from(to).iter() });
                    continue 'search;
                }
                lowest[vertex] = lowest[vertex].min(lowest[to as usize]);
            }
            if lowest[vertex] == visit.height {
                let part = &stack[visit.height as usize..];
                part.iter().for_each(|&member| lowest[member as usize] = PLACED);
                parts.add_if_it_reaches_the_goal(part, network);
                stack.truncate(visit.height as usize);
            }
            path.pop();
            if let Some(parent) = path.last() {
                lowest[parent.vertex as usize] = lowest[parent.vertex as usize].min(lowest[vertex]);
            }
        }
        Ok(parts)
    }

    fn add_if_it_reaches_the_goal(&mut self, part: &[u32], network: &Network) {
        let mut arcs = part.iter().flat_map(|&member| network.arcs_from(member));
        if part == [GOAL] || arcs.any(|arc| self.places[arc.to as usize] != NONE) {
            let places = part.iter().zip(self.members.next_start() as u32..);
            places.for_each(|(&member, place)| self.places[member as usize] = place);
            self.members.end_list(part.iter().copied());
        }
    }

    /// Whether everything between the start and the goal is a single part with cycles in it.
    pub fn is_one_piece(&self) -> bool {
        self.places.len() > 3
            && self.members.len() == 3
            && self.members.of(1).len() == self.places.len() - 2
    }

    /// Counts the paths of `network`, with `count_part` for the ways through a part with cycles.
    pub fn count(
        &self,
        network: &Network,
        recorder: Recorder,
        pacer: &Pacer,
        count_part: impl Fn(Network) -> Result<Paths>,
    ) -> Result<Paths> {
        let arrivals = pacer.filled(Polynomial::default(), network.vertex_count())?;
        let first_sum = recorder.open(arrivals.len(), pacer)?;
        let mut traversal =
            Traversal { parts: self, network, recorder, pacer, arrivals, first_sum };
        traversal.arrive(START, &Paths { numbers: Polynomial::one(), origin: Origin::NOTHING })?;
        for part in (0..self.members.len()).rev() {
            let first_place = self.members.range(part).start as u32;
            match self.members.of(part) {
                [GOAL] => {}
                &[vertex] => {
                    let paths = traversal.take_arrivals(vertex)?;
                    traversal.leave(vertex, &paths, first_place)?;
                }
                part => traversal.cross(part, first_place, &count_part)?,
            }
        }
        traversal.take_arrivals(GOAL)
    }
}

struct Traversal<'a> {
    parts: &'a StrongParts,
    network: &'a Network,
    recorder: Recorder<'a>,
    pacer: &'a Pacer,
    /// The paths that enter each vertex from an earlier part, and the origin of the first of these.
    arrivals: Vec<Polynomial>,
    first_sum: Origin,
}

impl<'a> Traversal<'a> {
    fn arrive(&mut self, vertex: u32, paths: &Paths) -> Result<()> {
        self.arrivals[vertex as usize].add(&paths.numbers);
        let factors = [paths.origin, Origin::NOTHING];
        // Where there are no paths, their origin means nothing.
        if paths.numbers.is_zero() {
            Ok(())
        } else {
            self.recorder.add_product(self.first_sum.plus(vertex), factors, self.pacer)
        }
    }

    #[inline]
    fn take_arrivals(&mut self, vertex: u32) -> Result<Paths> {
        let (numbers, origin) =
            (take(&mut self.arrivals[vertex as usize]), self.first_sum.plus(vertex));
        self.recorder.close(origin, &numbers, self.pacer).map(|()| Paths { numbers, origin })
    }

    /// The arcs from `vertex` to later parts. Its own part has the places from `first_place` up.
    fn exits(&self, vertex: u32, first_place: u32) -> impl Iterator<Item = &'a Arc> + use<'a> {
        let places = &self.parts.places;
        let arcs = self.network.arcs_from(vertex).iter();
        arcs.filter(move |arc| places[arc.to as usize] < first_place)
    }

    /// Extends `paths`, which end at `vertex`, into later parts.
    fn leave(
        &mut self,
        vertex: u32,
        Paths { numbers, origin }: &Paths,
        first_place: u32,
    ) -> Result<()> {
        for arc in self.exits(vertex, first_place).take_while(|_| !numbers.is_zero()) {
            let weight = self.network.weight(arc.weight);
            numbers.pay_for_product(weight, self.pacer)?;
            self.arrivals[arc.to as usize].add_product(numbers, weight, &self.network.grading);
            self.recorder.add_product(
                self.first_sum.plus(arc.to),
                [*origin, arc.origin],
                self.pacer,
            )?;
        }
        Ok(())
    }

    /// Takes one count for each vertex that paths leave `part` from, or for each that they leave
    /// it for, whichever are fewer.
    fn cross(
        &mut self,
        part: &[u32],
        first_place: u32,
        count_part: &impl Fn(Network) -> Result<Paths>,
    ) -> Result<()> {
        let entries: Vec<_> = part.iter().map(|&v| self.take_arrivals(v)).collect::<Result<_>>()?;
        let mut doors = part.to_vec();
        doors.retain(|&vertex| self.exits(vertex, first_place).next().is_some());
        let exits = doors.iter().flat_map(|&door| self.exits(door, first_place));
        let mut targets: Vec<_> = exits.map(|arc| arc.to).collect();
        targets.sort_unstable();
        targets.dedup();
        let ends = if targets.len() <= doors.len() { targets } else { doors };
        for (index, &end) in ends.iter().enumerate() {
            let way = self.way_through(part, first_place, &entries, end)?;
            if index > 0 {
                // Only the first time through is a linear pass.
                self.pacer.spend(cost::CROSSING_AGAIN.of(way.arc_count()))?;
            }
            let paths = count_part(way)?;
            if self.parts.places[end as usize] < first_place {
                self.arrive(end, &paths)?;
            } else {
                self.leave(end, &paths, first_place)?;
            }
        }
        Ok(())
    }

    /// The network whose paths enter `part` as `entries` do, and stop at `end`, in it or just past.
    fn way_through(
        &self,
        part: &[u32],
        first_place: u32,
        entries: &[Paths],
        end: u32,
    ) -> Result<Network> {
        let renumber = |vertex: u32| match self.parts.places[vertex as usize] {
            _ if vertex == end => GOAL,
            place if place != NONE && place >= first_place => place - first_place + 2,
            _ => NONE,
        };
        let arcs = part.iter().map(|&member| self.network.arcs_from(member).len() + 1).sum();
        self.network.rebuilt(part.len() + 2, arcs, self.recorder, self.pacer, |vertex, builder| {
            match vertex {
                START => part
                    .iter()
                    .zip(entries)
                    .try_for_each(|(&to, paths)| builder.add(renumber(to), paths.clone())),
                GOAL => Ok(()),
                _ => builder.copy_all(self.network.arcs_from(part[vertex as usize - 2]), renumber),
            }
        })
    }
}
