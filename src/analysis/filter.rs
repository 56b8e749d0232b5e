//! Which solutions are asked about.

use std::fmt::Display;

use petgraph::graph::NodeIndex;

use super::choices::Wanted;
use crate::graph::Cost;
use crate::{Limits, Message, Pacer, Result, StateGraph};

/// Conditions on a solution, all of which must hold. The default keeps every solution.
///
/// `X` names a set of states: by their ids, or as a [`StateSet`] such as text, which
/// [`resolve`](Filter::resolve) looks up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter<X = Vec<NodeIndex>> {
    /// It passes a state of each of these sets, in any order. There may be up to 16.
    pub via: Vec<X>,
    /// It passes no state of these sets.
    pub avoid: Vec<X>,
    /// It has at least so many moves.
    pub min_length: usize,
    /// It has at most so many moves.
    pub max_length: Option<usize>,
    /// It costs at most so much.
    pub max_cost: Option<Cost>,
    /// It has the fewest moves of those that meet the conditions above.
    pub shortest: bool,
    /// It costs the least of those that meet the conditions above, `shortest` included.
    pub cheapest: bool,
    /// It may go on through one goal to another.
    pub past_goals: bool,
}

impl<X> Filter<X> {
    /// What a [`Listing`](super::Listing) would have to want, if there is no more to it than that.
    pub(crate) fn wanted(&self) -> Option<Wanted> {
        match (self.shortest, self.cheapest) {
            _ if self.has_conditions() => None,
            (false, false) => Some(Wanted::All),
            (true, false) => Some(Wanted::Shortest),
            (false, true) => Some(Wanted::Cheapest),
            (true, true) => None,
        }
    }

    fn names_states(&self) -> bool {
        !(self.via.is_empty() && self.avoid.is_empty())
    }

    /// Whether there is more to it than `shortest` and `cheapest`.
    pub fn has_conditions(&self) -> bool {
        self.names_states()
            || self.min_length > 0
            || self.max_length.is_some()
            || self.max_cost.is_some()
            || self.past_goals
    }

    /// Whether it asks only about lengths, which a folded graph can tell.
    pub(crate) fn is_of_lengths(&self) -> bool {
        !(self.names_states()
            || self.max_cost.is_some()
            || self.cheapest
            || self.shortest && self.min_length > 0)
    }

    /// A filter that a folded graph can apply, and that keeps every class which a solution of this one passes.
    pub(crate) fn for_classes(&self) -> Filter {
        let is_easy = !self.names_states() && self.min_length == 0;
        let &Self { max_length, max_cost, past_goals, .. } = self;
        let shortest = self.shortest && is_easy && max_cost.is_none();
        let cheapest = self.cheapest && is_easy && max_length.is_none() && !self.shortest;
        Filter { max_length, max_cost, shortest, cheapest, past_goals, ..Filter::default() }
    }
}

/// A way to name some states of a graph.
pub trait StateSet: Clone + Default + Display {
    /// Those that it names in `graph`.
    fn states(&self, graph: &StateGraph, limits: &Limits) -> Result<Vec<NodeIndex>>;
}

/// The [states that match](StateGraph::states_matching) the text.
impl StateSet for String {
    fn states(&self, graph: &StateGraph, limits: &Limits) -> Result<Vec<NodeIndex>> {
        graph.states_matching(self, limits)
    }
}

impl<X: StateSet> Filter<X> {
    /// Finds the states of each set, and [notes](Limits::on_note) any set that has none.
    pub fn resolve(&self, graph: &StateGraph, limits: &Limits) -> Result<Filter> {
        let pacer = &Pacer::new(limits);
        let sets = |sets: &[X], if_none: &'static str| -> Result<Vec<_>> {
            let states = |set: &X| {
                let states = set.states(graph, pacer)?;
                if states.is_empty() {
                    let is_whole = graph.is_complete() && graph.class_ids.is_empty();
                    let lead = if is_whole {
                        "no reachable state"
                    } else {
                        "no state in the part that was explored"
                    };
                    pacer.note(Message::new(lead, if_none, &[&set.to_string()]));
                }
                Ok(states)
            };
            sets.iter().map(states).collect()
        };
        let &Self { min_length, max_length, max_cost, shortest, cheapest, past_goals, .. } = self;
        Ok(Filter {
            via: sets(&self.via, " matches {via=}, so no solution does")?,
            avoid: sets(&self.avoid, " matches {avoid=}, so it rules nothing out")?,
            min_length,
            max_length,
            max_cost,
            shortest,
            cheapest,
            past_goals,
        })
    }
}
