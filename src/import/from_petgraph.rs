//! A state graph from any petgraph graph.

use std::sync::Arc;

use petgraph::visit::{EdgeRef, GraphProp, IntoEdgeReferences, NodeIndexable};

use super::Mapped;
use super::edges::Edges;
use super::stored::{StoredStates, Texts};
use crate::graph::{About, Cost};
use crate::{Error, Limit, Limits, Pacer, Result, StateGraph};

type Describer<'a, Part, As> = Option<Box<dyn Fn(Part) -> As + 'a>>;

/// Brings in a petgraph graph with its labels, move names and costs.
///
/// An undirected edge becomes a move each way. If the shape is all that matters,
/// [`StateGraph::from_petgraph`] is shorter.
///
/// ```
/// use stategraph::import::FromPetgraph;
/// use stategraph::petgraph::graph::UnGraph;
/// use stategraph::Limits;
///
/// let mut roads = UnGraph::<&str, u64>::new_undirected();
/// let [ayr, bath, cork] = ["Ayr", "Bath", "Cork"].map(|town| roads.add_node(town));
/// roads.extend_with_edges([(ayr, bath, 4), (bath, cork, 3), (ayr, cork, 9)]);
///
/// let graph = FromPetgraph::new(&roads)
///     .label(|town| roads[town].to_string())
///     .cost(|road| *road.weight())
///     .build(cork, &[ayr], &Limits::default())?;
///
/// assert_eq!((graph.state_count(), graph.move_count()), (3, 6));
/// assert_eq!(graph.label(graph.start()), "Cork");
/// assert_eq!(*graph.original(graph.goals().unwrap()[0]), ayr);
/// # Ok::<(), stategraph::Error>(())
/// ```
#[must_use]
pub struct FromPetgraph<'a, G: IntoEdgeReferences> {
    graph: G,
    name: String,
    label: Describer<'a, G::NodeId, String>,
    move_name: Describer<'a, G::EdgeRef, String>,
    cost: Describer<'a, G::EdgeRef, u64>,
}

impl<'a, G: IntoEdgeReferences + NodeIndexable + GraphProp> FromPetgraph<'a, G> {
    /// Takes a reference to a `Graph`, `StableGraph`, `GraphMap` or the like.
    pub fn new(graph: G) -> Self {
        Self { graph, name: "Graph".into(), label: None, move_name: None, cost: None }
    }

    /// The title in reports and pictures.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// A node as one line of text. The default is `node 7`, with the node's own index.
    pub fn label(self, label: impl Fn(G::NodeId) -> String + 'a) -> Self {
        Self { label: Some(Box::new(label)), ..self }
    }

    /// The name of the move along an edge. By default moves have none.
    pub fn move_name(self, name: impl Fn(G::EdgeRef) -> String + 'a) -> Self {
        Self { move_name: Some(Box::new(name)), ..self }
    }

    /// The cost of the move along an edge. The default is 1.
    pub fn cost(self, cost: impl Fn(G::EdgeRef) -> u64 + 'a) -> Self {
        Self { cost: Some(Box::new(cost)), ..self }
    }

    /// The graph of what `start` reaches, in time linear in the whole graph's size.
    ///
    /// With `goals` empty it is a graph that sets no goal.
    pub fn build(
        self,
        start: G::NodeId,
        goals: &[G::NodeId],
        limits: &Limits,
    ) -> Result<Mapped<G::NodeId>> {
        let pacer = &Pacer::new(limits);
        let graph = self.graph;
        let bound = graph.node_bound();
        let mut given = goals.iter().chain([&start]).map(|&node| graph.to_index(node));
        if let Some(index) = given.find(|&index| index >= bound) {
            return Err(Error::input(format!("the graph has no node {index}")));
        }
        if bound >= u32::MAX as usize {
            return Err(Limit::Size(u32::MAX as usize - 1, "states").into());
        }
        let number = |node| graph.to_index(node) as u32;

        let mut edges = Edges::default();
        for edge in graph.edge_references() {
            let name = self.move_name.as_ref().map_or_else(String::new, |name| name(edge));
            let cost = self.cost.as_ref().map_or(Cost::ONE, |cost| Cost::Whole(cost(edge)));
            let carried = edges.table.id(&name, cost);
            edges.add([edge.source(), edge.target()].map(number), carried, None, pacer)?;
        }
        let goals =
            (!goals.is_empty()).then(|| goals.iter().map(|&it| graph.to_index(it)).collect());
        let (found, nodes) =
            edges.reach(bound, number(start), goals, !graph.is_directed(), pacer)?;
        let nodes: Vec<_> = nodes.into_iter().map(|node| graph.from_index(node as usize)).collect();
        let labels = nodes.iter().map(|&node| match &self.label {
            Some(label) => label(node),
            None => format!("node {}", number(node)),
        });
        let states = StoredStates { labels: Texts::of(labels, pacer)?, ..Default::default() };
        let graph = found.into_graph(states, About { name: self.name, ..Default::default() });
        Ok(Mapped { graph, originals: Arc::new(nodes) })
    }
}

impl StateGraph {
    /// The part of a petgraph graph that `start` reaches, with unnamed moves of cost 1.
    ///
    /// States are numbered afresh, and the result leads back to the nodes. With `goals` empty it
    /// is a graph that sets no goal. [`FromPetgraph`] also takes labels, names and costs.
    ///
    /// ```
    /// use stategraph::petgraph::graph::DiGraph;
    /// use stategraph::{Limits, StateGraph};
    ///
    /// let mine = DiGraph::<(), ()>::from_edges([(0, 1), (1, 2), (1, 3), (3, 2)]);
    /// let graph = StateGraph::from_petgraph(&mine, 1.into(), &[2.into()], &Limits::default())?;
    /// assert_eq!(graph.originals(), [1.into(), 2.into(), 3.into()]);
    /// # Ok::<(), stategraph::Error>(())
    /// ```
    pub fn from_petgraph<G: IntoEdgeReferences + NodeIndexable + GraphProp>(
        graph: G,
        start: G::NodeId,
        goals: &[G::NodeId],
        limits: &Limits,
    ) -> Result<Mapped<G::NodeId>> {
        FromPetgraph::new(graph).build(start, goals, limits)
    }
}
