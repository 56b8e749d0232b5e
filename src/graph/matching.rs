//! Finds the states that a text stands for.

use petgraph::graph::NodeIndex;

use super::state_graph::StateGraph;
use crate::text::{a_few, nearest, quoted};
use crate::{Error, Limits, Pacer, Result};

const MOST_COMPARED: usize = 100_000;

impl StateGraph {
    /// The states in which an expression holds, if this is a puzzle's graph. Otherwise the node
    /// with this name, or else those with this label; a node that the start does not reach is no state.
    pub fn states_matching(&self, text: &str, limits: &Limits) -> Result<Vec<NodeIndex>> {
        let pacer = &Pacer::new(limits);
        if let Some(states) = self.states.satisfying(text, pacer) {
            return states;
        }
        if let Some(state) = self.states.named(text) {
            return Ok(vec![state]);
        }
        let (mut labeller, mut label, mut states) =
            (self.states.labeller(), String::new(), Vec::new());
        for state in self.graph.node_indices() {
            pacer.tick(1)?;
            label.clear();
            labeller(state, &mut label);
            states.extend((label == text).then_some(state));
        }
        if !states.is_empty() || self.omitted.nodes.iter().any(|node| node == text) {
            return Ok(states);
        }
        let labels: Vec<_> =
            self.graph.node_indices().take(MOST_COMPARED).map(|it| self.label(it)).collect();
        let problem = format!("no node that the start reaches is called {}", quoted(text));
        Err(Error::input(match nearest(text, labels.iter().map(String::as_str)) {
            Some(near) => format!("{problem}; did you mean {}?", quoted(near)),
            None => format!("{problem}; there are {}", a_few(labels)),
        }))
    }
}
