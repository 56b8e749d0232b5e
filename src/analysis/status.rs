//! The part that each state can play in a solution.

use fixedbitset::FixedBitSet;
use petgraph::graph::NodeIndex;
use serde::Serialize;

use super::distances::{NO_WAY, has_stuck_states};
use super::filter::Filter;
use super::longest::is_acyclic;
use super::region::Region;
use crate::graph::BlockChain;
use crate::{Pacer, Result, StateGraph};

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
    /// In a partial graph: which of the others it has depends on what lies beyond.
    Open,
}

impl Status {
    /// Every status, in order of declaration.
    pub const ALL: [Self; 6] =
        [Self::Goal, Self::Live, Self::DeadEnd, Self::Dead, Self::Stuck, Self::Open];

    /// The name that exports use, such as `dead_end`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Live => "live",
            Self::DeadEnd => "dead_end",
            Self::Dead => "dead",
            Self::Stuck => "stuck",
            Self::Open => "open",
        }
    }
}

/// How many states have each [`Status`]. As JSON it has `open` only if there are any such.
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
        let shown = Status::ALL
            .into_iter()
            .filter(|&status| status != Status::Open || self.get(status) > 0);
        serializer.collect_map(shown.map(|status| (status.name(), self.get(status))))
    }
}

/// The statuses if every state can reach a goal, as in any solvable reversible puzzle.
///
/// This can be worked out while the distances that would confirm it are still being measured.
pub(super) struct Guess(Vec<Status>);

impl Guess {
    /// `None` if it is plain that some state cannot.
    pub fn new(graph: &StateGraph, pacer: &Pacer) -> Result<Option<Self>> {
        if graph.is_folded() || has_stuck_states(graph) {
            return Ok(None);
        }
        let mut statuses = pacer.filled(Status::Live, graph.state_count())?;
        graph.goals().into_iter().flatten().for_each(|goal| statuses[goal.index()] = Status::Goal);
        with_dead_ends(graph, statuses, pacer).map(Self).map(Some)
    }
}

pub(super) fn statuses(
    graph: &StateGraph,
    to_goal: &[u32],
    guess: Option<Guess>,
    pacer: &Pacer,
) -> Result<Vec<Status>> {
    if let Some(Guess(statuses)) = guess.filter(|_| !to_goal.contains(&NO_WAY)) {
        return Ok(statuses);
    }
    pacer.reserve(to_goal.len())?;
    let lost = if graph.goals().is_some() { Status::Dead } else { Status::Live };
    let has_no_move = |state| {
        graph.edge_range(state).is_empty() && !graph.circles(state) && !graph.is_cut_off(state)
    };
    let statuses = to_goal.iter().enumerate().map(|(state, &distance)| match distance {
        0 => Status::Goal,
        NO_WAY if has_no_move(NodeIndex::new(state)) => Status::Stuck,
        NO_WAY => lost,
        _ => Status::Live,
    });
    with_dead_ends(graph, statuses.collect(), pacer)
}

/// Turns each live state that lies outside the blocks between start and goal into a dead end.
fn with_dead_ends(
    graph: &StateGraph,
    mut statuses: Vec<Status>,
    pacer: &Pacer,
) -> Result<Vec<Status>> {
    let Some(goal) = graph.goals().and_then(<[_]>::first) else { return Ok(statuses) };
    let pacer = &pacer.pass("looking for dead ends", 2 * graph.state_count());
    // A solution ends at its first goal, so one goal with no moves stands for them all.
    let (goal, edges) = (goal.index() as u32, graph.petgraph().raw_edges());
    let successors = |state: u32| {
        let leaving = if state == goal { &[] } else { &edges[graph.edge_range(state.into())] };
        leaving.iter().filter_map(|edge| match statuses[edge.target().index()] {
            Status::Live => Some(edge.target().index() as u32),
            Status::Goal => Some(goal),
            _ => None,
        })
    };
    let states = graph.state_count() as u32;
    // A solution may pass a class twice, through two members, unless no move can be undone. So
    // only a class of one can cut others off, and any other is given a twin.
    let has_twins = graph.is_folded() && {
        let mut region = Region::new(graph, &Filter::default(), pacer)?;
        (0..statuses.len())
            .filter(|&state| statuses[state] > Status::Live)
            .for_each(|state| region.open.remove(state));
        !is_acyclic(&region, pacer)?
    };
    let with_twins = |state: u32| {
        let twin = move |next: u32| {
            (next != goal && graph.class_size(next.into()) > 1).then_some(next + states)
        };
        successors(state % states).flat_map(move |next| [Some(next), twin(next)]).flatten()
    };
    let chain = match has_twins {
        true => BlockChain::between(0, goal, 2 * states as usize, with_twins, pacer)?,
        false => BlockChain::between(0, goal, states as usize, successors, pacer)?,
    };
    for (state, status) in statuses.iter_mut().enumerate() {
        if *status == Status::Live && chain.block_of(state as u32).is_none() {
            *status = Status::DeadEnd;
        }
    }
    Ok(statuses)
}

/// The states, neither goals nor live, that can be reached only by going on from a goal.
pub(super) fn beyond_goals(
    graph: &StateGraph,
    statuses: &[Status],
    pacer: &Pacer,
) -> Result<FixedBitSet> {
    let mut unseen = FixedBitSet::with_capacity(statuses.len());
    let goes_on = |goal: &NodeIndex| !graph.edge_range(*goal).is_empty();
    if !graph.goals().unwrap_or_default().iter().any(goes_on) || !graph.is_complete() {
        return Ok(unseen);
    }
    unseen.extend((1..statuses.len()).filter(|&state| statuses[state] > Status::Live));
    if unseen.is_clear() {
        return Ok(unseen);
    }
    // Every live state is reached before a goal. The search takes the states in order, which is
    // how their moves lie in memory, and turns back only for those that it has passed.
    let mut open = Vec::new();
    for turn in (0..statuses.len()).filter(|&state| statuses[state] != Status::Goal) {
        open.extend((!unseen.contains(turn)).then_some(NodeIndex::new(turn)));
        while let Some(state) = open.pop() {
            pacer.tick(1)?;
            for (_, next) in graph.moves_from(state) {
                if unseen.contains(next.index()) {
                    unseen.remove(next.index());
                    open.extend((next.index() < turn).then_some(next));
                }
            }
        }
    }
    Ok(unseen)
}
