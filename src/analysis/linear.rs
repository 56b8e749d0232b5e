//! All that a few linear passes tell of a graph.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use petgraph::graph::{EdgeIndex, NodeIndex};

use super::bottlenecks::bottlenecks;
use super::distances::{NO_WAY, distances_to_goal};
use super::solution::Solution;
use super::status::{self, Status, StatusCounts};
use super::summary::{Size, Summary};
use super::{cheapest, partial, shortest_count};
use crate::{Context, Limits, Pacer, Result, StateGraph};

const WORTH_THREADS: usize = if cfg!(test) { 5 } else { 50_000 };

/// Everything about a graph that takes about linear time to find.
///
/// The number of all solutions is harder, and comes from [`count`](crate::count).
pub struct Analysis<'a> {
    graph: &'a StateGraph,
    to_goal: Vec<u32>,
    statuses: Vec<Status>,
    on_shortest: FixedBitSet,
    summary: Summary,
    bottlenecks: OnceLock<Vec<NodeIndex>>,
}

impl<'a> Analysis<'a> {
    /// Analyses `graph` in a few passes over its moves.
    pub fn new(graph: &'a StateGraph, limits: &Limits) -> Result<Self> {
        Self::analyse(graph, &Pacer::new(limits)).during(|| graph.analysing())
    }

    fn analyse(graph: &'a StateGraph, pacer: &Pacer) -> Result<Self> {
        let by_distance = || -> Result<_> {
            let to_goal = distances_to_goal(graph, pacer)?;
            let on_shortest = states_on_shortest(graph, &to_goal);
            let is_known = |_: &_| graph.is_complete() || graph.nearest_goal().is_some();
            let count = graph
                .goals()
                .filter(is_known)
                .map(|_| shortest_count::count(graph, &on_shortest, pacer));
            Ok((count.transpose()?, to_goal, on_shortest))
        };
        // Each of these mostly waits for memory, so a large graph gains from running them at once.
        let least_cost = || cheapest::least_cost(graph, pacer);
        let guess = || status::Guess::new(graph, pacer);
        let (cheapest_cost, (by_distance, guess)) =
            if graph.state_count() > WORTH_THREADS && rayon::current_num_threads() > 1 {
                rayon::join(least_cost, || rayon::join(by_distance, guess))
            } else {
                (least_cost(), (by_distance(), Ok(None)))
            };
        let (shortest_solutions, mut to_goal, on_shortest) = by_distance?;
        let (mut statuses, mut cheapest_cost) =
            (status::statuses(graph, &to_goal, guess?, pacer)?, cheapest_cost?);
        if !graph.is_complete() {
            partial::allow_for_the_rest(graph, &mut statuses, &mut to_goal, pacer)?;
            let is_sure = cheapest_cost
                .as_ref()
                .map(|cost| partial::is_surely_least(graph, cost, pacer))
                .transpose()?;
            cheapest_cost.take_if(|_| is_sure != Some(true));
        }

        let summary = Summary {
            size: Size::of(graph),
            status: StatusCounts::of(&statuses),
            shortest_length: graph.shortest_length(),
            shortest_solutions,
            cheapest_cost,
        };
        Ok(Self { graph, to_goal, statuses, on_shortest, summary, bottlenecks: OnceLock::new() })
    }

    /// The graph that was analysed.
    pub fn graph(&self) -> &'a StateGraph {
        self.graph
    }

    /// The figures for the whole graph.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What part `state` can play in a solution.
    #[inline]
    pub fn status(&self, state: NodeIndex) -> Status {
        self.statuses[state.index()]
    }

    /// The fewest moves from `state` to a goal, if one can be reached and that is known.
    #[inline]
    pub fn to_goal(&self, state: NodeIndex) -> Option<u32> {
        Some(self.to_goal[state.index()]).filter(|&distance| distance != NO_WAY)
    }

    /// Whether [`on_shortest`](Self::on_shortest) is known. It is not in a partial graph with no goal in it.
    pub fn knows_shortest(&self) -> bool {
        self.graph.is_complete()
            || self.graph.goals().is_none()
            || self.summary.shortest_length.is_some()
    }

    /// Whether some shortest solution passes through `state`.
    #[inline]
    pub fn on_shortest(&self, state: NodeIndex) -> bool {
        self.on_shortest.contains(state.index())
    }

    /// Whether some shortest solution makes this move.
    #[inline]
    pub fn move_on_shortest(&self, edge: EdgeIndex) -> bool {
        let edge = &self.graph.petgraph().raw_edges()[edge.index()];
        let (source, target) = (edge.source(), edge.target());
        self.on_shortest(source) && self.to_goal[target.index()] < self.to_goal[source.index()]
    }

    /// The states, neither goals nor live, that can be reached only by going on from a goal.
    pub(crate) fn beyond_goals(&self, pacer: &Pacer) -> Result<FixedBitSet> {
        status::beyond_goals(self.graph, &self.statuses, pacer)
    }

    /// The states that every solution passes, in that order, other than the start and the goals.
    /// They are not known of a partial graph.
    pub fn bottlenecks(&self, limits: &Limits) -> Result<Option<&[NodeIndex]>> {
        if self.bottlenecks.get().is_some() || !self.graph.is_complete() {
            return Ok(self.bottlenecks.get().map(Vec::as_slice));
        }
        let found = bottlenecks(self.graph, &self.to_goal, &Pacer::new(limits))
            .during(|| self.graph.analysing())?;
        Ok(Some(self.bottlenecks.get_or_init(|| found)))
    }

    /// The first of the states that need the most moves to reach a goal, if any can reach one,
    /// and those moves. It is not known of a partial graph.
    pub fn hardest_start(&self) -> Option<(NodeIndex, u32)> {
        if !self.graph.is_complete() {
            return None;
        }
        let most = self.to_goal.iter().filter(|&&moves| moves != NO_WAY).max()?;
        self.to_goal
            .iter()
            .position(|moves| moves == most)
            .map(|state| (NodeIndex::new(state), *most))
    }

    /// The same as [`Solution::shortest`].
    pub fn shortest(&self) -> Option<Solution> {
        Solution::shortest(self.graph)
    }

    /// The same as [`Solution::cheapest`].
    pub fn cheapest(&self, limits: &Limits) -> Result<Option<Solution>> {
        Solution::cheapest(self.graph, limits)
    }
}

fn states_on_shortest(graph: &StateGraph, to_goal: &[u32]) -> FixedBitSet {
    let mut on_shortest = FixedBitSet::with_capacity(graph.state_count());
    if graph.nearest_goal().is_some() {
        for (layer, moves_left) in graph.layers().zip((0..=to_goal[0]).rev()) {
            on_shortest.extend(layer.filter(|&state| to_goal[state] == moves_left));
        }
    }
    on_shortest
}
