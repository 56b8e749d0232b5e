//! The graph that counting works on: one start, one goal, and arcs that stand for many paths.

use std::collections::BTreeMap;

use petgraph::graph::NodeIndex;

use super::meter::{Meter, Outcome};
use super::tally::{ANY_LENGTH, Tally};
use crate::StateGraph;

pub(super) const START: u32 = 0;
pub(super) const GOAL: u32 = 1;
/// No vertex, no position, or no distance.
pub(super) const NONE: u32 = u32::MAX;

/// A position among a network's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WeightId(u32);

/// The weight of nearly every arc.
const ONE_MOVE: WeightId = WeightId(0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub to: u32,
    pub weight: WeightId,
}

/// A weighted directed graph, in which the paths from [`START`] to [`GOAL`] are to be counted.
///
/// No arc is a loop, enters the start, leaves the goal, or runs beside another.
#[derive(Clone, Debug)]
pub(super) struct Network {
    /// The first arc of each vertex, then the number of arcs.
    first_arcs: Vec<u32>,
    arcs: Vec<Arc>,
    weights: Vec<Tally>,
    /// How much longer than the shortest a path may be.
    pub slack: u32,
}

impl Network {
    /// The graph with its `goals`, of which the start is not one, made a single vertex.
    ///
    /// Every move has length `move_length`: 1 to tell lengths apart, or 0 not to.
    pub fn of_graph(
        graph: &StateGraph,
        goals: &[NodeIndex],
        move_length: u32,
        meter: &Meter,
    ) -> Outcome<Self> {
        let vertices = graph.state_count() + 1;
        meter.reserve(vertices * size_of::<u32>())?;
        let mut vertex_of: Vec<u32> = (1..vertices as u32).collect();
        vertex_of[0] = START;
        goals.iter().for_each(|goal| vertex_of[goal.index()] = GOAL);
        let mut builder = Builder::new(vertices, move_length, ANY_LENGTH, meter)?;
        meter.make_room(&mut builder.network.arcs, graph.move_count())?;
        for (state, &vertex) in vertex_of.iter().enumerate() {
            if vertex != GOAL {
                for (_, next) in graph.moves_from(NodeIndex::new(state)) {
                    builder.add_move(vertex_of[next.index()]);
                }
            }
            builder.end_vertex()?;
            if vertex == START {
                builder.end_vertex()?;
            }
        }
        Ok(builder.finish())
    }

    pub fn vertex_count(&self) -> usize {
        self.first_arcs.len() - 1
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.vertex_count() as u32
    }

    pub fn arc_count(&self) -> usize {
        self.arcs.len()
    }

    #[inline]
    pub fn arcs_from(&self, vertex: u32) -> &[Arc] {
        let vertex = vertex as usize;
        &self.arcs[self.first_arcs[vertex] as usize..self.first_arcs[vertex + 1] as usize]
    }

    #[inline]
    pub fn weight(&self, id: WeightId) -> &Tally {
        &self.weights[id.0 as usize]
    }

    /// Whether paths are told apart by length.
    pub fn has_lengths(&self) -> bool {
        self.weight(ONE_MOVE).shortest() > 0
    }

    /// A builder for a network of `vertices` that treats lengths as this one does.
    pub fn builder<'a>(&self, vertices: usize, meter: &'a Meter) -> Outcome<Builder<'a>> {
        Builder::new(vertices, self.weight(ONE_MOVE).shortest(), self.slack, meter)
    }

    /// The part made of `members`, which begin with its start and its goal.
    /// `renumber` gives a vertex's position among them, or [`NONE`].
    pub fn part(
        &self,
        members: &[u32],
        renumber: impl Fn(u32) -> u32,
        meter: &Meter,
    ) -> Outcome<Self> {
        let mut builder = self.builder(members.len(), meter)?;
        let most_arcs = members.iter().map(|&member| self.arcs_from(member).len()).sum();
        meter.make_room(&mut builder.network.arcs, most_arcs)?;
        for &member in members {
            for arc in self.arcs_from(member) {
                builder.copy(renumber(arc.to), self, arc.weight);
            }
            builder.end_vertex()?;
        }
        Ok(builder.finish())
    }

    /// The arcs that enter each vertex, with `to` holding where they come from.
    pub fn reversed(&self, meter: &Meter) -> Outcome<Reversed> {
        meter.reserve(size_of_val(&self.arcs[..]) + size_of_val(&self.first_arcs[..]))?;
        let mut first_arcs = vec![0; self.first_arcs.len()];
        self.arcs.iter().for_each(|arc| first_arcs[arc.to as usize] += 1);
        (1..first_arcs.len()).for_each(|vertex| first_arcs[vertex] += first_arcs[vertex - 1]);
        let mut arcs = vec![Arc { to: NONE, weight: ONE_MOVE }; self.arcs.len()];
        for vertex in self.vertices().rev() {
            meter.pace(vertex as usize)?;
            for arc in self.arcs_from(vertex) {
                first_arcs[arc.to as usize] -= 1;
                arcs[first_arcs[arc.to as usize] as usize] = Arc { to: vertex, ..*arc };
            }
        }
        Ok(Reversed { first_arcs, arcs })
    }

    /// The network with every arc turned round, and its vertices [mirrored](Self::mirror).
    pub fn transposed(&self, meter: &Meter) -> Outcome<Self> {
        let (reversed, mut builder) =
            (self.reversed(meter)?, self.builder(self.vertex_count(), meter)?);
        meter.make_room(&mut builder.network.arcs, self.arc_count())?;
        for vertex in self.vertices() {
            for arc in reversed.arcs_into(Self::mirror(vertex)) {
                builder.copy(Self::mirror(arc.to), self, arc.weight);
            }
            builder.end_vertex()?;
        }
        Ok(builder.finish())
    }

    /// Swaps the start and the goal.
    pub fn mirror(vertex: u32) -> u32 {
        if vertex == START || vertex == GOAL { START + GOAL - vertex } else { vertex }
    }

    /// The least length from `origin` to each vertex, or [`NONE`].
    pub fn distances_from(&self, origin: u32, meter: &Meter) -> Outcome<Vec<u32>> {
        self.distances(origin, |vertex| self.arcs_from(vertex), Tally::shortest, meter)
    }

    /// The least length from each vertex to the goal, or [`NONE`].
    pub fn distances_to_goal(&self, meter: &Meter) -> Outcome<Vec<u32>> {
        let reversed = self.reversed(meter)?;
        self.distances(GOAL, |vertex| reversed.arcs_into(vertex), Tally::shortest, meter)
    }

    /// The fewest arcs from each vertex to the goal, or [`NONE`].
    pub fn arcs_to_goal(&self, meter: &Meter) -> Outcome<Vec<u32>> {
        let reversed = self.reversed(meter)?;
        self.distances(GOAL, |vertex| reversed.arcs_into(vertex), |_| 1, meter)
    }

    /// The greatest length that counts, given the least.
    pub fn longest(&self, shortest: u32) -> u32 {
        shortest.saturating_add(self.slack).min(NONE - 1)
    }

    /// Dijkstra's algorithm, with one bucket for each distance since nearly all arcs are alike.
    fn distances<'a>(
        &self,
        origin: u32,
        arcs: impl Fn(u32) -> &'a [Arc],
        length: impl Fn(&Tally) -> u32,
        meter: &Meter,
    ) -> Outcome<Vec<u32>> {
        meter.reserve(2 * self.vertex_count() * size_of::<u32>())?;
        let mut distances = vec![NONE; self.vertex_count()];
        distances[origin as usize] = 0;
        let mut buckets = BTreeMap::from([(0, vec![origin])]);
        while let Some((distance, bucket)) = buckets.pop_first() {
            for vertex in bucket {
                meter.pace(vertex as usize)?;
                for arc in arcs(vertex) {
                    let through = distance + length(self.weight(arc.weight));
                    if through < distances[arc.to as usize] {
                        distances[arc.to as usize] = through;
                        buckets.entry(through).or_default().push(arc.to);
                    }
                }
            }
        }
        Ok(distances)
    }
}

/// The arcs of a network, by the vertex that they enter.
pub(super) struct Reversed {
    first_arcs: Vec<u32>,
    arcs: Vec<Arc>,
}

impl Reversed {
    #[inline]
    pub fn arcs_into(&self, vertex: u32) -> &[Arc] {
        let vertex = vertex as usize;
        &self.arcs[self.first_arcs[vertex] as usize..self.first_arcs[vertex + 1] as usize]
    }
}

/// Takes the arcs of each vertex in turn. It drops those that no path can use, and those to
/// [`NONE`], and adds parallel ones together.
pub(super) struct Builder<'a> {
    network: Network,
    /// Where the latest arc to each vertex lies.
    latest_arcs: Vec<u32>,
    meter: &'a Meter<'a>,
}

impl<'a> Builder<'a> {
    fn new(vertices: usize, move_length: u32, slack: u32, meter: &'a Meter) -> Outcome<Self> {
        meter.reserve(2 * vertices * size_of::<u32>())?;
        let mut first_arcs = Vec::with_capacity(vertices + 1);
        first_arcs.push(0);
        let weights = vec![Tally::one_path(move_length)];
        let network = Network { first_arcs, arcs: Vec::new(), weights, slack };
        Ok(Self { network, latest_arcs: vec![NONE; vertices], meter })
    }

    /// Adds an arc with a weight of `source`.
    #[inline]
    pub fn copy(&mut self, to: u32, source: &Network, weight: WeightId) {
        match weight {
            ONE_MOVE => self.add_move(to),
            _ => self.add(to, source.weight(weight).clone()),
        }
    }

    pub fn add(&mut self, to: u32, weight: Tally) {
        if weight == self.network.weights[0] {
            self.add_move(to);
        } else if self.is_usable(to) && !weight.is_zero() {
            self.network.weights.push(weight);
            self.push(Arc { to, weight: WeightId(self.network.weights.len() as u32 - 1) });
        }
    }

    /// Moves on to the next vertex.
    #[inline]
    pub fn end_vertex(&mut self) -> Outcome<()> {
        const HEADROOM: usize = 16;
        let Network { first_arcs, arcs, weights, .. } = &mut self.network;
        first_arcs.push(arcs.len() as u32);
        let room = weights.len() + HEADROOM;
        self.meter.make_room(weights, room)?;
        self.meter.pace(first_arcs.len())
    }

    pub fn finish(self) -> Network {
        self.network
    }

    #[inline]
    fn add_move(&mut self, to: u32) {
        if self.is_usable(to) {
            self.push(Arc { to, weight: ONE_MOVE });
        }
    }

    #[inline]
    fn is_usable(&self, to: u32) -> bool {
        let from = self.network.vertex_count() as u32;
        to != NONE && to != START && to != from && from != GOAL
    }

    #[inline]
    fn push(&mut self, arc: Arc) {
        let Network { first_arcs, arcs, weights, .. } = &mut self.network;
        let latest = &mut self.latest_arcs[arc.to as usize];
        if *latest == NONE || *latest < first_arcs[first_arcs.len() - 1] {
            *latest = arcs.len() as u32;
            arcs.push(arc);
        } else {
            let parallel = &mut arcs[*latest as usize].weight;
            let mut sum = weights[parallel.0 as usize].clone();
            sum.add(&weights[arc.weight.0 as usize]);
            if *parallel == ONE_MOVE {
                *parallel = WeightId(weights.len() as u32);
                weights.push(sum);
            } else {
                weights[parallel.0 as usize] = sum;
            }
        }
    }
}
