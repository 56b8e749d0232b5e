//! A state graph that remembers where its states came from.

use std::ops::Deref;
use std::sync::Arc;

use petgraph::graph::NodeIndex;

use super::stored::{StoredStates, Texts};
use crate::{Limits, Pacer, Result, StateGraph};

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

    /// Parts the graph from the originals. It keeps what `label` appends for each of them, and no
    /// state columns, so it never looks at them again.
    pub fn detach(
        self,
        mut label: impl FnMut(&T, &mut String) -> Result<()>,
        limits: &Limits,
    ) -> Result<(StateGraph, Vec<T>)> {
        let (Self { mut graph, originals }, pacer) = (self, &Pacer::new(limits));
        let (mut labels, mut text) = (Texts::default(), String::new());
        for original in &*originals {
            text.clear();
            label(original, &mut text).and_then(|()| pacer.reserve(text.len()))?;
            labels.push(&text);
        }
        graph.states = Box::new(StoredStates { labels, ..Default::default() });
        Ok((graph, Arc::into_inner(originals).expect("only the graph shared them")))
    }
}

impl<T> Deref for Mapped<T> {
    type Target = StateGraph;

    fn deref(&self) -> &StateGraph {
        &self.graph
    }
}
