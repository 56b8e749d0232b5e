//! What a caller says about a graph file, and what comes back.

use crate::{Message, StateGraph};

/// How to read a graph from an edge list, node-link JSON such as `graph.json`, or GraphML.
///
/// ```
/// use stategraph::import::GraphFile;
/// use stategraph::Limits;
///
/// let csv = "source,target,cost\nAyr,Bath,4\nBath,Cork,3\nDeal,Ayr,1\n";
/// let options = GraphFile { from: Some("Ayr".into()), to: vec!["Cork".into()], undirected: false };
/// let imported = options.read(csv.as_bytes(), "roads.csv", &Limits::default())?;
///
/// assert_eq!(imported.graph.state_count(), 3);
/// assert_eq!(imported.notes, ["left out 1 of 4 nodes, which the start does not reach: `Deal`"]);
/// # Ok::<(), stategraph::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GraphFile {
    /// The start node, by name or else by label. Our own exports have one, which this replaces.
    pub from: Option<String>,
    /// The goal nodes. Our own exports have theirs, which these replace if there are any.
    pub to: Vec<String>,
    /// Whether edges go both ways, where the file does not say.
    pub undirected: bool,
}

/// Which columns of a file hold what, where their names do not say.
///
/// ```
/// use stategraph::import::{EdgeColumns, GraphFile};
/// use stategraph::Limits;
///
/// let [source, target, cost] = ["origin", "destination", "km"].map(|name| Some(name.into()));
/// let columns = EdgeColumns { source, target, cost, ..Default::default() };
/// let options = GraphFile { from: Some("Ayr".into()), ..Default::default() };
/// let csv = b"origin,destination,km\nAyr,Bath,612.5\n";
/// let graph = options.read_with(&columns, csv, "roads.csv", &Limits::default())?.graph;
///
/// assert_eq!(graph.move_cost(0.into()).to_string(), "612.5");
/// # Ok::<(), stategraph::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EdgeColumns {
    /// The column of an edge list that edges start from.
    pub source: Option<String>,
    /// The column of an edge list that edges lead to.
    pub target: Option<String>,
    /// The column or attribute that holds the costs.
    pub cost: Option<String>,
    /// Whether an edge list's first row is an edge. Its columns are then called `1`, `2` and so on.
    pub no_header: bool,
}

/// A graph that was read from a file.
pub struct Imported {
    /// What the start reaches. A node's name is in the state column `name`, and is its label too
    /// unless the file gives another; our own exports bring their labels and columns.
    pub graph: StateGraph,
    /// What the person who gave the file should be told, such as which nodes were left out.
    pub notes: Vec<Message>,
}
