//! Solutions one after another, in memory that does not depend on how many there are.

use std::ops::Range;

use petgraph::Direction::Incoming;
use petgraph::graph::{Edge, EdgeIndex, NodeIndex};

use super::cheapest::{LeastCosts, common_cost, costs_are_whole};
use super::distances::distances_along;
use super::{NO_WAY, Solution, after_exploring, distances_to_goal};
use crate::graph::MoveId;
use crate::limits::Pace;
use crate::{Error, Limits, Result, StateGraph};

/// Which solutions to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Every solution.
    All,
    /// Those with the fewest moves.
    Shortest,
    /// Those of least total cost.
    Cheapest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Open,
    Goal,
    OnPath,
    /// The current path cuts it off from every goal.
    CutOff,
}

/// A depth-first search that yields each wanted solution once.
///
/// It tries the moves nearest to a goal first, so the first solution is the shortest of them. A
/// state found to be cut off from every goal is not entered again until the path that cut it off
/// has been taken back (Johnson's rule), so each solution takes at most linear time to find.
pub struct Listing<'a> {
    graph: &'a StateGraph,
    choices: Choices,
    marks: Vec<Mark>,
    cut_off: usize,
    path: Solution,
    /// For each state on the path but a goal, the choices that are still to try.
    untried: Vec<Range<u32>>,
    /// How many states of the path, from the start, have led to a solution.
    fruitful: usize,
    reopened: Vec<NodeIndex>,
    started: bool,
    pace: Pace<'a>,
}

impl<'a> Listing<'a> {
    /// Prepares to list, in a few passes over the moves.
    ///
    /// It is an error to want the cheapest solutions if some cost is not a whole number.
    pub fn new(graph: &'a StateGraph, wanted: Wanted, limits: &'a Limits) -> Result<Self> {
        let choices = Choices::new(graph, wanted, limits)
            .map_err(|error| error.with_progress(|| after_exploring(graph)))?;
        let mut marks = vec![Mark::Open; graph.state_count()];
        graph.goals().into_iter().flatten().for_each(|goal| marks[goal.index()] = Mark::Goal);
        let (cut_off, path, untried, fruitful, reopened, started) = Default::default();
        let pace = limits.quiet_pace();
        Ok(Self {
            graph,
            choices,
            marks,
            cut_off,
            path,
            untried,
            fruitful,
            reopened,
            started,
            pace,
        })
    }

    /// The next solution, or `None` once all have been listed.
    pub fn next_solution(&mut self) -> Result<Option<&Solution>> {
        // The caller has just spent time in step with the last solution's length.
        self.pace.advance(self.path.states.len())?;
        if std::mem::replace(&mut self.started, true) {
            self.step_back();
        } else if self.enter(self.graph.start()) {
            return Ok(Some(&self.path));
        }
        while let Some(untried) = self.untried.last_mut() {
            let choice = untried
                .map(|position| self.choices.moves[position as usize])
                .find(|(_, target)| matches!(self.marks[target.index()], Mark::Open | Mark::Goal));
            match choice {
                Some((edge, target)) => {
                    self.path.moves.push(edge);
                    if self.enter(target) {
                        return Ok(Some(&self.path));
                    }
                }
                None => self.leave()?,
            }
        }
        Ok(None)
    }

    /// Extends the path, and says whether it is now a solution.
    #[inline]
    fn enter(&mut self, state: NodeIndex) -> bool {
        self.path.states.push(state);
        let is_goal = self.marks[state.index()] == Mark::Goal;
        if is_goal {
            self.fruitful = self.path.states.len();
        } else {
            self.marks[state.index()] = Mark::OnPath;
            self.fruitful = self.fruitful.min(self.untried.len());
            self.untried.push(self.choices.of(state));
        }
        is_goal
    }

    #[inline]
    fn step_back(&mut self) {
        self.path.states.pop();
        self.path.moves.pop();
    }

    /// Takes back the last state, all of whose choices have been tried.
    #[inline]
    fn leave(&mut self) -> Result<()> {
        self.pace.advance(1)?;
        self.untried.pop();
        let state = self.path.states[self.untried.len()];
        self.step_back();
        if self.untried.len() < self.fruitful {
            self.reopen(state);
        } else {
            self.marks[state.index()] = Mark::CutOff;
            self.cut_off += 1;
        }
        Ok(())
    }

    /// Opens `state`, and the cut-off states that can now reach a goal through it.
    fn reopen(&mut self, state: NodeIndex) {
        self.marks[state.index()] = Mark::Open;
        let mut next = Some(state).filter(|_| self.cut_off > 0);
        while let Some(state) = next {
            for before in self.graph.petgraph().neighbors_directed(state, Incoming) {
                if self.marks[before.index()] == Mark::CutOff {
                    self.marks[before.index()] = Mark::Open;
                    self.cut_off -= 1;
                    self.reopened.push(before);
                }
            }
            next = self.reopened.pop();
        }
    }
}

/// For each state the moves that a wanted solution might make, nearest to a goal first.
struct Choices {
    firsts: Vec<u32>,
    moves: Vec<(EdgeIndex, NodeIndex)>,
}

impl Choices {
    fn new(graph: &StateGraph, wanted: Wanted, limits: &Limits) -> Result<Self> {
        if wanted == Wanted::Cheapest && common_cost(graph).is_none_or(|cost| cost == 0) {
            if !costs_are_whole(graph) {
                return Err(Error::Input(
                    "a cheapest solution needs every cost to be a whole number from 0 up".into(),
                ));
            }
            let costs = LeastCosts::new(graph, limits)?;
            let usable = |edge: &Edge<MoveId>| costs.wastes_nothing(edge);
            let to_goal = distances_along(graph, &costs.goals, usable, limits)?;
            return Self::among(graph, &to_goal, usable, limits);
        }
        let to_goal = distances_to_goal(graph, limits)?;
        let usable = |edge: &Edge<MoveId>| {
            wanted == Wanted::All || to_goal[edge.target().index()] < to_goal[edge.source().index()]
        };
        Self::among(graph, &to_goal, usable, limits)
    }

    fn among(
        graph: &StateGraph,
        to_goal: &[u32],
        usable: impl Fn(&Edge<MoveId>) -> bool,
        limits: &Limits,
    ) -> Result<Self> {
        limits.check_memory((graph.state_count() + 2 * graph.move_count()) * size_of::<u32>())?;
        let edges = graph.petgraph().raw_edges();
        let mut firsts = Vec::with_capacity(graph.state_count() + 1);
        let mut moves = Vec::with_capacity(graph.move_count());
        let mut pace = limits.pace("ordering moves", graph.state_count());
        for state in graph.petgraph().node_indices() {
            pace.advance(1)?;
            let first = moves.len();
            firsts.push(first as u32);
            if to_goal[state.index()] != NO_WAY {
                moves.extend(graph.moves_from(state).filter(|(edge, target)| {
                    to_goal[target.index()] != NO_WAY && usable(&edges[edge.index()])
                }));
                moves[first..].sort_by_key(|(_, target)| to_goal[target.index()]);
            }
        }
        firsts.push(moves.len() as u32);
        Ok(Self { firsts, moves })
    }

    #[inline]
    fn of(&self, state: NodeIndex) -> Range<u32> {
        self.firsts[state.index()]..self.firsts[state.index() + 1]
    }
}
