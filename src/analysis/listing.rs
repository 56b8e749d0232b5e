//! Solutions one after another, in memory that does not depend on how many there are.

use std::ops::Range;

use foldhash::HashSet;
use petgraph::Direction::Incoming;
use petgraph::graph::NodeIndex;

use super::Solution;
use super::cheapest::why_no_cheapest;
use super::choices::{Choices, Wanted, choices};
use super::partial::{has_every_solution, is_surely_least};
use crate::{Context, Limits, Pacer, Result, StateGraph};

/// After this many steps with no solution, and at each doubling, the search looks from the goals.
const FIRST_LOOK: usize = if cfg!(test) { 1 } else { 256 };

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
/// has been taken back (Johnson's rule), so each solution takes about linear time at worst. That
/// worst is a path that has walled in the goals, with a huge graph outside. So a search that runs
/// long also looks backwards from the goals, and retreats if it finds them walled in.
pub struct Listing<'a> {
    graph: &'a StateGraph,
    choices: Choices,
    marks: Vec<Mark>,
    cut_off: usize,
    path: Solution,
    /// For each state on the path but a goal, the choices that are still to try.
    untried: Vec<Range<usize>>,
    /// How many states of the path, from the start, are not to be marked as cut off.
    fruitful: usize,
    reopened: Vec<NodeIndex>,
    started: bool,
    pacer: Pacer,
}

impl<'a> Listing<'a> {
    /// Prepares to list, in a few passes over the moves.
    ///
    /// It is an error to want the cheapest solutions if a cost is negative, or a file left its costs
    /// in doubt. So it is if the graph is folded, or is partial and may lack some that are wanted.
    pub fn new(graph: &'a StateGraph, wanted: Wanted, limits: &Limits) -> Result<Self> {
        let pacer = Pacer::new(limits);
        graph.require_unfolded("a list of solutions")?;
        if !(wanted == Wanted::Shortest && graph.nearest_goal().is_some()
            || has_every_solution(graph, &pacer)?)
        {
            graph.require_complete()?;
        }
        Self::of_this_graph(graph, wanted, pacer)
    }

    /// Lists the paths of the graph as it stands.
    fn of_this_graph(graph: &'a StateGraph, wanted: Wanted, pacer: Pacer) -> Result<Self> {
        let choices = choices(graph, wanted, &pacer).during(|| graph.analysing())?;
        let mut marks = vec![Mark::Open; graph.state_count()];
        graph.goals().into_iter().flatten().for_each(|goal| marks[goal.index()] = Mark::Goal);
        let (cut_off, path, untried, fruitful, reopened, started) = Default::default();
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
            pacer,
        })
    }

    /// The next solution, or `None` once all have been listed.
    pub fn next_solution(&mut self) -> Result<Option<&Solution>> {
        // The caller has just spent time in step with the last solution's length.
        self.pacer.tick(self.path.states.len())?;
        if std::mem::replace(&mut self.started, true) {
            self.step_back();
        } else if self.enter(self.graph.start()) {
            return Ok(Some(&self.path));
        }
        let (mut steps, mut next_look) = (0, FIRST_LOOK);
        while let Some(untried) = self.untried.last_mut() {
            let choice = untried
                .map(|position| self.choices.items[position])
                .find(|(_, target)| matches!(self.marks[target.index()], Mark::Open | Mark::Goal));
            match choice {
                Some((edge, target)) => {
                    self.path.moves.push(edge);
                    self.pacer.tick(1)?;
                    if self.enter(target) {
                        return Ok(Some(&self.path));
                    }
                }
                None => self.leave()?,
            }
            steps += 1;
            if steps == next_look {
                next_look *= 2;

                if let Some(near) = self.states_that_reach_a_goal(steps / 4 + 64) {
                    self.retreat_to(&near);
                }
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
            self.untried.push(self.choices.range(state.index()));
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
        self.pacer.tick(1)?;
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

    /// The states that can reach a goal without touching the path, if `budget` steps find them all.
    fn states_that_reach_a_goal(&self, budget: usize) -> Option<HashSet<NodeIndex>> {
        let goals = self.graph.goals()?;
        let mut budget = budget.checked_sub(goals.len())?;
        let mut open = goals.to_vec();
        let mut found: HashSet<_> = goals.iter().copied().collect();
        while let Some(state) = open.pop() {
            for before in self.graph.petgraph().neighbors_directed(state, Incoming) {
                budget = budget.checked_sub(1)?;
                if self.marks[before.index()] == Mark::Open && found.insert(before) {
                    open.push(before);
                }
            }
        }
        Some(found)
    }

    /// Takes the path back to its last state with a move into `near`, and skips to that move.
    fn retreat_to(&mut self, near: &HashSet<NodeIndex>) {
        while let Some(untried) = self.untried.last_mut() {
            let state = self.path.states[self.path.moves.len()];
            let leads_near = |&position: &usize| near.contains(&self.choices.items[position].1);
            if self.choices.range(state.index()).any(|position| leads_near(&position)) {
                untried.start = untried.clone().find(leads_near).unwrap_or(untried.end);
                break;
            }
            self.untried.pop();
            self.step_back();
            self.reopen(state);
        }
        // What was skipped bears no mark, so no state before it may be marked as cut off.
        self.fruitful = self.untried.len();
    }

    /// Opens `state`, and the cut-off states that can now reach a goal through it.
    fn reopen(&mut self, state: NodeIndex) {
        self.marks[state.index()] = Mark::Open;
        let mut next = (self.cut_off > 0).then_some(state);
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

impl Solution {
    /// A solution of least total cost, and of those one with the fewest moves.
    ///
    /// There is none if no goal can be reached, a cost is negative, or a file left its costs in
    /// doubt, or if a cheaper one may lie beyond a partial graph.
    pub fn cheapest(graph: &StateGraph, limits: &Limits) -> Result<Option<Self>> {
        if why_no_cheapest(graph, "").is_some() {
            return Ok(None);
        }
        let pacer = &Pacer::new(limits);
        let Some(best) = Listing::of_this_graph(graph, Wanted::Cheapest, Pacer::new(pacer))?
            .next_solution()?
            .cloned()
        else {
            return Ok(None);
        };
        Ok((graph.is_complete() || is_surely_least(graph, &best.total_cost(graph), pacer)?)
            .then_some(best))
    }
}
