//! A state graph that remembers where its states came from.

use std::ops::Deref;
use std::sync::Arc;

use petgraph::graph::NodeIndex;

use crate::StateGraph;

/// A [`StateGraph`], with the caller's own state or node behind each id.
///
/// It dereferences to the graph, so it goes wherever a `&StateGraph` does.
pub struct Mapped<T> {
    pub(super) graph: StateGraph,
    pub(super) originals: Arc<Vec<T>>,
}

impl<T> Mapped<T> {
    /// The state or node that was given the id `state`.
    pub fn original(&self, state: NodeIndex) -> &T {
        &self.originals[state.index()]
    }

    /// Every state or node that the start reaches, in order of id.
    pub fn originals(&self) -> &[T] {
        &self.originals
    }

    /// The graph alone.
    pub fn into_graph(self) -> StateGraph {
        self.graph
    }
}

impl<T> Deref for Mapped<T> {
    type Target = StateGraph;

    fn deref(&self) -> &StateGraph {
        &self.graph
    }
}
