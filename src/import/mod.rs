//! State graphs that come from somewhere other than a puzzle file.
//!
//! However it arrives, a graph is what its start reaches, numbered in breadth-first order.

mod attributes;
mod contents;
mod decimal_mark;
mod edge_list;
mod edge_table;
mod edges;
mod file;
mod format;
mod from_petgraph;
mod graphml;
mod in_memory;
mod json_values;
mod mapped;
mod model;
mod named_edges;
mod names;
mod node_link;
mod node_link_syntax;
mod options;
mod python_dict;
mod sample;
mod source;
mod state_columns;
mod stored;

pub use from_petgraph::FromPetgraph;
pub use in_memory::EdgeRows;
pub use mapped::Mapped;
pub use model::{Model, Successors};
pub(crate) use node_link::FORMAT_VERSION;
pub use options::{EdgeColumns, GraphFile, Imported};

/// The part of a directed graph that `start` reaches. Each state's label is `node` and its old number.
#[cfg(test)]
pub(crate) fn test_graph(edges: &[(u32, u32)], start: u32, goals: &[u32]) -> crate::StateGraph {
    let mut graph = petgraph::Graph::<(), ()>::from_edges(edges);
    while goals.iter().chain([&start]).any(|&node| node as usize >= graph.node_count()) {
        graph.add_node(());
    }
    let goals: Vec<_> = goals.iter().map(|&goal| goal.into()).collect();
    let limits = crate::Limits::default();
    crate::StateGraph::from_petgraph(&graph, start.into(), &goals, &limits).unwrap().into_graph()
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryGuide;
