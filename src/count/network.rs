//! The graph that counting works on: one start, one goal, and arcs that stand for many paths.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use petgraph::graph::EdgeIndex;

use super::gauge::Gauge;
use super::grade::{Grade, Grading, MOST_TOLL};
use super::polynomial::{Monomial, Polynomial};
use super::trace::{Origin, Paths, Recorder};
use crate::analysis::UNBOUNDED;
use crate::graph::{Lists, dijkstra};
use crate::{Pacer, Result};

pub(super) const START: u32 = 0;
pub(super) const GOAL: u32 = 1;
/// No vertex, no position, or no distance.
pub(super) const NONE: u32 = u32::MAX;

/// A position among a network's weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct WeightId(u32);

/// The weight of nearly every arc.
const ONE_MOVE: WeightId = WeightId(0);
/// The weight of the path with no moves, which no arc has by this id.
pub(super) const NO_MOVE: WeightId = WeightId(1);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arc {
    pub to: u32,
    pub weight: WeightId,
    pub origin: Origin,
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
    pub grading: Grading,
}

impl Network {
    /// A region as a network. The goals that end a solution become one vertex, and one that need
    /// not has an arc to it.
    pub fn of_region(gauge: &Gauge, recorder: Recorder, pacer: &Pacer) -> Result<Self> {
        let (region, start) = (gauge.region, gauge.region.graph.start());
        let mut vertex_of = pacer.filled(GOAL, region.graph.state_count())?;
        let inner = || region.open_states().filter(|&it| it != start && region.can_leave(it));
        let mut vertices = 2;
        for state in inner() {
            pacer.tick(1)?;
            (vertex_of[state.index()], vertices) = (vertices as u32, vertices + 1);
        }
        vertex_of[start.index()] = START;
        let arcs = region.graph.move_count().min(64 * vertices);
        let (mut states, is_graded) = (inner(), gauge.grading.words() > 0);
        let mut network = Self::empty(gauge.grading).rebuilt(
            vertices,
            arcs,
            recorder,
            pacer,
            |vertex, builder| {
                let state = match vertex {
                    START => Some(start).filter(|&it| region.is_open(it)),
                    GOAL => None,
                    _ => states.next(),
                };
                let Some(state) = state else { return Ok(()) };
                let each_way =
                    |it: (EdgeIndex, _)| std::iter::repeat_n(it, region.graph.ways(it.0) as usize);
                for (edge, next) in gauge.moves_from(state).flat_map(each_way) {
                    let (to, origin) = (vertex_of[next.index()], recorder.of_move(edge));
                    match is_graded
                        .then(|| gauge.of_move(edge))
                        .filter(|&it| it != gauge.grading.stride)
                    {
                        Some(grade) => builder
                            .add(to, Paths { numbers: Polynomial::one_path(grade), origin })?,
                        None => builder.copy(Arc { to, weight: ONE_MOVE, origin })?,
                    }
                }
                if region.is_goal(state) {
                    let numbers = Polynomial::one_path(gauge.of_stop(state));
                    builder.add(GOAL, Paths { numbers, origin: recorder.of_stop(state) })?;
                }
                Ok(())
            },
        )?;
        if network.grading.most != Grading::UNGRADED.most {
            let (most, least) = (network.grading.most, network.horizon(pacer)?.least(START));
            let length = if most.length() == NONE {
                NONE
            } else {
                most.length().saturating_sub(least.length())
            };
            network.grading.slack = Grade::new(length, 0, most.toll().saturating_sub(least.toll()));
        }
        Ok(network)
    }

    pub fn empty(grading: Grading) -> Self {
        let weights = vec![Polynomial::one_path(grading.stride), Polynomial::one()];
        Self { arcs: Lists::default(), reversed: OnceLock::new(), weights, grading }
    }

    /// A network of `vertices` and about so many `arcs`, which `fill` gives each vertex in turn.
    /// It grades paths as this one does, and may copy its weights. `recorder` hears of parallel arcs.
    #[inline]
    pub fn rebuilt(
        &self,
        vertices: usize,
        arcs: usize,
        recorder: Recorder,
        pacer: &Pacer,
        mut fill: impl FnMut(u32, &mut Builder) -> Result<()>,
    ) -> Result<Self> {
        const SPARE_ARCS: usize = 16;
        let mut network = Self::empty(self.grading);
        network.arcs.make_room(vertices, arcs + SPARE_ARCS, pacer)?;
        let latest_arcs = pacer.filled(NONE, vertices)?;
        let mut builder = Builder { source: self, network, latest_arcs, recorder, pacer };
        for vertex in 0..vertices as u32 {
            fill(vertex, &mut builder)?;
            builder.network.arcs.end_list([]);
            builder.network.arcs.make_room(0, SPARE_ARCS, pacer)?;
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

    /// The paths that an arc stands for.
    pub fn paths(&self, arc: &Arc) -> Paths {
        Paths { numbers: self.weight(arc.weight).clone(), origin: arc.origin }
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
        self.rebuilt(members.len(), most_arcs, Recorder::default(), pacer, |vertex, builder| {
            builder.copy_all(self.arcs_from(members[vertex as usize]), &renumber)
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
        self.rebuilt(
            self.vertex_count(),
            self.arc_count(),
            Recorder::default(),
            pacer,
            |vertex, builder| builder.copy_all(reversed.of(mirror(vertex) as usize), mirror),
        )
    }

    /// The least length from `origin` to each vertex, or [`NONE`].
    pub fn distances_from(&self, origin: u32, pacer: &Pacer) -> Result<Vec<u32>> {
        self.distances(origin, &self.arcs, Polynomial::shortest, NONE, pacer)
    }

    /// The least sum of `length` over the arcs from each vertex to the goal, or [`NONE`].
    pub fn to_goal_by(&self, length: fn(&Polynomial) -> u32, pacer: &Pacer) -> Result<Vec<u32>> {
        self.distances(GOAL, self.reversed(pacer)?, length, NONE, pacer)
    }

    /// What keeps paths within the slack.
    pub fn horizon(&self, pacer: &Pacer) -> Result<Horizon<'_>> {
        let to_goal = self.to_goal_by(Polynomial::shortest, pacer)?;
        let tolls = || {
            self.distances(GOAL, self.reversed(pacer)?, Polynomial::least_toll, UNBOUNDED, pacer)
        };
        let tolls_to_goal = self.grading.has_tolls().then(tolls).transpose()?.unwrap_or_default();
        let horizon = Horizon { network: self, to_goal, tolls_to_goal, ceiling: Grade::ZERO };
        Ok(Horizon { ceiling: self.grading.ceiling(horizon.least(START)), ..horizon })
    }

    #[inline]
    fn distances<T: Copy + Default + Ord + std::ops::Add<Output = T>>(
        &self,
        origin: u32,
        arcs: &Lists<Arc>,
        length: fn(&Polynomial) -> T,
        no_way: T,
        pacer: &Pacer,
    ) -> Result<Vec<T>> {
        let mut distances = pacer.filled(no_way, self.vertex_count())?;
        let onward = |vertex: u32, far: T| {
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

/// How far each vertex is from the goal, and how much a path may take.
pub(super) struct Horizon<'a> {
    network: &'a Network,
    pub to_goal: Vec<u32>,
    /// Empty if there are no tolls.
    tolls_to_goal: Vec<u128>,
    pub ceiling: Grade,
}

impl<'a> Horizon<'a> {
    /// The least length and the least toll from `vertex` to the goal.
    #[inline]
    fn least(&self, vertex: u32) -> Grade {
        let toll =
            self.tolls_to_goal.get(vertex as usize).map_or(0, |&toll| toll.min(MOST_TOLL + 1));
        Grade::new(self.to_goal[vertex as usize], 0, toll)
    }

    /// The grades that a path can have after `arc` and still count, each with the arc's term.
    #[inline]
    pub fn after(
        &self,
        so_far: Grade,
        arc: &Arc,
    ) -> impl Iterator<Item = (Grade, &'a Monomial)> + use<'a> {
        let (left, ceiling) = (self.least(arc.to), self.ceiling);
        let room = || Grade::new(ceiling.length() - left.length(), 0, ceiling.toll() - left.toll());
        let weight =
            if left.is_within(ceiling) { self.network.weight(arc.weight) } else { &NO_PATHS };
        weight.after(so_far, if weight.is_zero() { ceiling } else { room() })
    }
}

static NO_PATHS: Polynomial = Polynomial::ZERO;

/// Takes the arcs of one vertex after another. It drops those that no path can use, and those to
/// [`NONE`], and adds parallel ones together.
pub(super) struct Builder<'a> {
    source: &'a Network,
    network: Network,
    /// Where the latest arc to each vertex lies.
    latest_arcs: Vec<u32>,
    recorder: Recorder<'a>,
    pacer: &'a Pacer,
}

impl Builder<'_> {
    /// Adds an arc with a weight of the network that is being rebuilt.
    #[inline]
    pub fn copy(&mut self, arc: Arc) -> Result<()> {
        match arc.weight {
            _ if !self.is_usable(arc.to) => Ok(()),
            ONE_MOVE => self.push(arc),
            _ => self.add(arc.to, self.source.paths(&arc)),
        }
    }

    #[inline]
    pub fn copy_all(&mut self, arcs: &[Arc], renumber: impl Fn(u32) -> u32) -> Result<()> {
        arcs.iter().try_for_each(|arc| self.copy(Arc { to: renumber(arc.to), ..*arc }))
    }

    pub fn add(&mut self, to: u32, Paths { numbers, origin }: Paths) -> Result<()> {
        if numbers.is_zero() || !self.is_usable(to) {
            return Ok(());
        }
        let weight =
            if numbers == self.network.weights[0] { ONE_MOVE } else { self.enter(numbers)? };
        self.push(Arc { to, weight, origin })
    }

    fn enter(&mut self, weight: Polynomial) -> Result<WeightId> {
        self.pacer.make_room(&mut self.network.weights, 1)?;
        self.network.weights.push(weight);
        Ok(WeightId(self.network.weights.len() as u32 - 1))
    }

    #[inline]
    fn is_usable(&self, to: u32) -> bool {
        let from = self.network.vertex_count() as u32;
        to != NONE && to != START && to != from && from != GOAL
    }

    #[inline]
    fn push(&mut self, arc: Arc) -> Result<()> {
        let (first, latest) =
            (self.network.arcs.next_start(), &mut self.latest_arcs[arc.to as usize]);
        if *latest != NONE && *latest as usize >= first {
            return self.merge(arc);
        }
        *latest = self.network.arcs.items.len() as u32;
        self.network.arcs.items.push(arc);
        Ok(())
    }

    /// Adds `arc` to the one that runs beside it.
    fn merge(&mut self, arc: Arc) -> Result<()> {
        let position = self.latest_arcs[arc.to as usize] as usize;
        let Arc { mut weight, origin, .. } = self.network.arcs.items[position];
        if weight == ONE_MOVE {
            weight = self.enter(self.network.weights[0].clone())?;
        }
        let mut sum = std::mem::take(&mut self.network.weights[weight.0 as usize]);
        sum.add(self.network.weight(arc.weight));
        let summands = [origin, arc.origin].map(|it| [it, Origin::NOTHING]);
        let origin = self.recorder.note(&sum, &summands, self.pacer)?;
        self.network.weights[weight.0 as usize] = sum;
        self.network.arcs.items[position] = Arc { weight, origin, ..arc };
        Ok(())
    }
}
