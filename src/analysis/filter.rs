//! Which solutions are asked about.

use super::choices::Wanted;
use petgraph::graph::NodeIndex;

use crate::graph::Cost;
use crate::{Limits, Message, Pacer, Result, StateGraph};

/// Conditions on a solution, all of which must hold. The default keeps every solution.
///
/// `X` names a set of states: by their ids, or as text that [`resolve`](Filter::resolve) reads.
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

    /// Whether there is more to it than `shortest` and `cheapest`.
    pub fn has_conditions(&self) -> bool {
        !(self.via.is_empty() && self.avoid.is_empty())
            || self.min_length > 0
            || self.max_length.is_some()
            || self.max_cost.is_some()
            || self.past_goals
    }
}

impl Filter<String> {
    /// Finds the [states that match](StateGraph::states_matching) each text, and
    /// [notes](Limits::on_note) any text that matches none.
    pub fn resolve(&self, graph: &StateGraph, limits: &Limits) -> Result<Filter> {
        let pacer = &Pacer::new(limits);
        let sets = |texts: &[String], if_none: &'static str| -> Result<Vec<_>> {
            let states = |text: &String| {
                let states = graph.states_matching(text, pacer)?;
                if states.is_empty() {
                    pacer.note(Message::new("", if_none, &[text]));
                }
                Ok(states)
            };
            texts.iter().map(states).collect()
        };
        let &Self { min_length, max_length, max_cost, shortest, cheapest, past_goals, .. } = self;
        Ok(Filter {
            via: sets(&self.via, "no reachable state matches {via=}, so no solution does")?,
            avoid: sets(
                &self.avoid,
                "no reachable state matches {avoid=}, so it rules nothing out",
            )?,
            min_length,
            max_length,
            max_cost,
            shortest,
            cheapest,
            past_goals,
        })
    }
}
