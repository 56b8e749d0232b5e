//! The part that each state can play in a solution.

use petgraph::graph::NodeIndex;
use serde::Serialize;

use super::NO_WAY;
use super::blocks::BlockChain;
use crate::{Limits, Result, StateGraph};

/// The part that a state can play in a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// The goal holds.
    Goal,
    /// Not ruled out of a solution. In a reversible or an acyclic graph, it is on one.
    Live,
    /// A goal can be reached from it, but no solution passes through it.
    DeadEnd,
    /// It has moves, but no goal can be reached from it.
    Dead,
    /// It is not a goal, and no move leaves it.
    Stuck,
}

impl Status {
    /// Every status, in order of declaration.
    pub const ALL: [Self; 5] = [Self::Goal, Self::Live, Self::DeadEnd, Self::Dead, Self::Stuck];

    /// The name that exports use, such as `dead_end`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Live => "live",
            Self::DeadEnd => "dead_end",
            Self::Dead => "dead",
            Self::Stuck => "stuck",
        }
    }
}

/// How many states have each [`Status`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatusCounts([usize; Status::ALL.len()]);

impl StatusCounts {
    pub(super) fn of(statuses: &[Status]) -> Self {
        Self(Status::ALL.map(|wanted| statuses.iter().filter(|&&status| status == wanted).count()))
    }

    /// The number of states with this status.
    pub fn get(&self, status: Status) -> usize {
        self.0[status as usize]
    }
}

impl Serialize for StatusCounts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Status::ALL.map(|status| (status.name(), self.get(status))))
    }
}

pub(super) fn statuses(
    graph: &StateGraph,
    to_goal: &[u32],
    limits: &Limits,
) -> Result<Vec<Status>> {
    limits.check_memory(to_goal.len())?;
    let lost = if graph.goals().is_some() { Status::Dead } else { Status::Live };
    let mut statuses: Vec<_> = (to_goal.iter().enumerate())
        .map(|(state, &distance)| match distance {
            0 => Status::Goal,
            NO_WAY if graph.edge_range(NodeIndex::new(state)).is_empty() => Status::Stuck,
            NO_WAY => lost,
            _ => Status::Live,
        })
        .collect();
    if let Some(goal) = graph.goals().and_then(<[_]>::first) {
        limits.report(|| "looking for dead ends".into());
        let chain = chain_to_goal(graph, goal.index() as u32, &statuses, limits)?;
        for (state, status) in statuses.iter_mut().enumerate() {
            if *status == Status::Live && chain.block_of(state as u32).is_none() {
                *status = Status::DeadEnd;
            }
        }
    }
    Ok(statuses)
}

/// The blocks that a solution can use. A solution ends at its first goal, so `goal` stands for all.
fn chain_to_goal(
    graph: &StateGraph,
    goal: u32,
    statuses: &[Status],
    limits: &Limits,
) -> Result<BlockChain> {
    let edges = graph.petgraph().raw_edges();
    let successors = |state: u32| {
        let leaving = if state == goal { &[] } else { &edges[graph.edge_range(state.into())] };
        leaving.iter().filter_map(move |edge| match statuses[edge.target().index()] {
            Status::Live => Some(edge.target().index() as u32),
            Status::Goal => Some(goal),
            _ => None,
        })
    };
    BlockChain::between(0, goal, graph.state_count(), successors, limits)
}
