//! The graph that counting works on: one start, one goal, and arcs that stand for many paths.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use num_bigint::BigUint;
use petgraph::graph::NodeIndex;

use super::polynomial::{ANY_LENGTH, Polynomial};
use crate::graph::{Lists, dijkstra};
use crate::{Pacer, Result, StateGraph};

pub(super) const START: u32 = 0;
pub(super) const GOAL: u32 = 1;
/// No vertex, no position, or no distance.
pub(super) const NONE: u32 = u32::MAX;

/// A position among a network's weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct WeightId(u32);

/// The weight of nearly every arc.
const ONE_MOVE: WeightId = WeightId(0);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arc {
    pub to: u32,
    pub weight: WeightId,
}

/// A weighted directed graph, in which the paths from [`START`] to [`GOAL`] are to be counted.
///
/// No arc is a loop, enters the start, leaves the goal, or runs beside another.
#[derive(Clone, Debug)]
pub(super) struct Network {
    arcs: Lists<Arc>,
    /// The arcs that enter each vertex, with `to` holding where they come from.
    reversed: OnceLock<Lists<Arc>>,
    weights: Vec<Polynomial>,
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
        pacer: &Pacer,
    ) -> Result<Self> {
        let vertices = graph.state_count() + 1;
        pacer.reserve(vertices * size_of::<u32>())?;
        let mut vertex_of: Vec<u32> = (1..vertices as u32).collect();
        vertex_of[0] = START;
        goals.iter().for_each(|goal| vertex_of[goal.index()] = GOAL);
        Self::empty(move_length, ANY_LENGTH).rebuilt(
            vertices,
            graph.move_count(),
            pacer,
            |vertex, builder| {
                let state = vertex.saturating_sub(1);
                if vertex_of[state as usize] == vertex {
                    let targets =
                        graph.moves_from(state.into()).map(|(_, next)| vertex_of[next.index()]);
                    targets.for_each(|to| builder.copy(to, ONE_MOVE));
                }
                Ok(())
            },
        )
    }

    fn empty(move_length: u32, slack: u32) -> Self {
        let weights = vec![Polynomial::one_path(move_length)];
        Self { arcs: Lists::default(), reversed: OnceLock::new(), weights, slack }
    }

    /// A network of `vertices` and about so many `arcs`, which `fill` gives each vertex in turn.
    /// It treats lengths as this one does, and may copy its weights.
    #[inline]
    pub fn rebuilt(
        &self,
        vertices: usize,
        arcs: usize,
        pacer: &Pacer,
        mut fill: impl FnMut(u32, &mut Builder) -> Result<()>,
    ) -> Result<Self> {
        const SPARE_WEIGHTS: usize = 16;
        let mut network = Self::empty(self.weight(ONE_MOVE).shortest(), self.slack);
        network.arcs.make_room(vertices, arcs, pacer)?;
        let mut builder =
            Builder { source: self, network, latest_arcs: pacer.filled(NONE, vertices)? };
        for vertex in 0..vertices as u32 {
            fill(vertex, &mut builder)?;
            builder.network.arcs.end_list([]);
            pacer.make_room(&mut builder.network.weights, SPARE_WEIGHTS)?;
            pacer.tick(1)?;
        }
        Ok(builder.network)
    }

    pub fn vertex_count(&self) -> usize {
        self.arcs.len()
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.vertex_count() as u32
    }

    pub fn arc_count(&self) -> usize {
        self.arcs.items.len()
    }

    #[inline]
    pub fn arcs_from(&self, vertex: u32) -> &[Arc] {
        self.arcs.of(vertex as usize)
    }

    /// Every arc, after the vertex that it leaves.
    pub fn arcs(&self) -> impl Iterator<Item = (u32, Arc)> + Clone {
        self.vertices().flat_map(|from| self.arcs_from(from).iter().map(move |&arc| (from, arc)))
    }

    #[inline]
    pub fn weight(&self, id: WeightId) -> &Polynomial {
        &self.weights[id.0 as usize]
    }

    /// Whether paths are told apart by length.
    pub fn has_lengths(&self) -> bool {
        self.weight(ONE_MOVE).shortest() > 0
    }

    /// The part made of `members`, which begin with its start and its goal.
    /// `renumber` gives a vertex's position among them, or [`NONE`].
    pub fn part(
        &self,
        members: &[u32],
        renumber: impl Fn(u32) -> u32,
        pacer: &Pacer,
    ) -> Result<Self> {
        let most_arcs = members.iter().map(|&member| self.arcs_from(member).len()).sum();
        self.rebuilt(members.len(), most_arcs, pacer, |vertex, builder| {
            builder.copy_all(self.arcs_from(members[vertex as usize]), &renumber);
            Ok(())
        })
    }

    /// The arcs that enter each vertex. They are sorted once, when first wanted.
    pub fn reversed(&self, pacer: &Pacer) -> Result<&Lists<Arc>> {
        if let Some(reversed) = self.reversed.get() {
            return Ok(reversed);
        }
        let turned = self.arcs().map(|(from, arc)| (arc.to, Arc { to: from, ..arc }));
        Lists::grouped(self.vertex_count(), turned, pacer)
            .map(|lists| self.reversed.get_or_init(|| lists))
    }

    /// The network with every arc turned round, and with the start and the goal swapped.
    pub fn transposed(&self, pacer: &Pacer) -> Result<Self> {
        let mirror = |vertex| if is_terminal(vertex) { START + GOAL - vertex } else { vertex };
        let reversed = self.reversed(pacer)?;
        self.rebuilt(self.vertex_count(), self.arc_count(), pacer, |vertex, builder| {
            builder.copy_all(reversed.of(mirror(vertex) as usize), mirror);
            Ok(())
        })
    }

    /// The least length from `origin` to each vertex, or [`NONE`].
    pub fn distances_from(&self, origin: u32, pacer: &Pacer) -> Result<Vec<u32>> {
        self.distances(origin, &self.arcs, Polynomial::shortest, pacer)
    }

    /// The least sum of `length` over the arcs from each vertex to the goal, or [`NONE`].
    pub fn to_goal_by(&self, length: fn(&Polynomial) -> u32, pacer: &Pacer) -> Result<Vec<u32>> {
        self.distances(GOAL, self.reversed(pacer)?, length, pacer)
    }

    /// What keeps paths within the slack.
    pub fn horizon(&self, pacer: &Pacer) -> Result<Horizon<'_>> {
        let to_goal = self.to_goal_by(Polynomial::shortest, pacer)?;
        Ok(Horizon { network: self, longest: self.longest(to_goal[START as usize]), to_goal })
    }

    /// The greatest length that counts, given the least.
    pub fn longest(&self, shortest: u32) -> u32 {
        shortest.saturating_add(self.slack).min(NONE - 1)
    }

    #[inline]
    fn distances(
        &self,
        origin: u32,
        arcs: &Lists<Arc>,
        length: fn(&Polynomial) -> u32,
        pacer: &Pacer,
    ) -> Result<Vec<u32>> {
        let mut distances = pacer.filled(NONE, self.vertex_count())?;
        let onward = |vertex: u32, far: u32| {
            arcs.of(vertex as usize)
                .iter()
                .map(move |arc| (arc.to, far + length(self.weight(arc.weight))))
        };
        dijkstra(BTreeMap::new(), origin, &mut distances, onward, |_| false, drop, pacer)?;
        Ok(distances)
    }
}

pub(super) fn is_terminal(vertex: u32) -> bool {
    vertex == START || vertex == GOAL
}

/// How far each vertex is from the goal, and how long a path may grow.
pub(super) struct Horizon<'a> {
    network: &'a Network,
    pub to_goal: Vec<u32>,
    pub longest: u32,
}

impl Horizon<'_> {
    /// The lengths that a path can have after `arc` and still count, each with its number of ways.
    #[inline]
    pub fn after(&self, length: u32, arc: &Arc) -> impl Iterator<Item = (u32, &BigUint)> {
        let left = self.to_goal[arc.to as usize];
        let terms = self.network.weight(arc.weight).terms().iter();
        terms
            .map(move |(more, ways)| (length + more, ways))
            .take_while(move |it| it.0.saturating_add(left) <= self.longest)
    }
}

/// Takes the arcs of one vertex after another. It drops those that no path can use, and those to
/// [`NONE`], and adds parallel ones together.
pub(super) struct Builder<'a> {
    source: &'a Network,
    network: Network,
    /// Where the latest arc to each vertex lies.
    latest_arcs: Vec<u32>,
}

impl Builder<'_> {
    /// Adds an arc with a weight of the network that is being rebuilt.
    #[inline]
    pub fn copy(&mut self, to: u32, weight: WeightId) {
        match weight {
            ONE_MOVE if self.is_usable(to) => self.push(Arc { to, weight }),
            ONE_MOVE => {}
            _ => self.add(to, self.source.weight(weight).clone()),
        }
    }

    #[inline]
    pub fn copy_all(&mut self, arcs: &[Arc], renumber: impl Fn(u32) -> u32) {
        arcs.iter().for_each(|arc| self.copy(renumber(arc.to), arc.weight));
    }

    pub fn add(&mut self, to: u32, weight: Polynomial) {
        if weight == self.network.weights[0] {
            self.copy(to, ONE_MOVE);
        } else if self.is_usable(to) && !weight.is_zero() {
            self.network.weights.push(weight);
            self.push(Arc { to, weight: WeightId(self.network.weights.len() as u32 - 1) });
        }
    }

    #[inline]
    fn is_usable(&self, to: u32) -> bool {
        let from = self.network.vertex_count() as u32;
        to != NONE && to != START && to != from && from != GOAL
    }

    #[inline]
    fn push(&mut self, arc: Arc) {
        let (first, weights) = (self.network.arcs.next_start(), &mut self.network.weights);
        let arcs = &mut self.network.arcs.items;
        let latest = &mut self.latest_arcs[arc.to as usize];
        if *latest == NONE || (*latest as usize) < first {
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
