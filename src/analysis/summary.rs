//! The figures for a whole graph, in the shape that JSON gives them.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::StatusCounts;
use crate::StateGraph;
use crate::graph::Total;

/// How large a graph is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Size {
    /// The puzzle's name.
    pub puzzle: String,
    /// The number of states.
    pub states: usize,
    /// The number of moves.
    pub moves: usize,
    /// The fewest moves to the state that is farthest from the start.
    pub depth: usize,
    /// The number of states at each depth.
    pub layers: Vec<u32>,
    /// Whether that is all the states that the start reaches.
    pub complete: bool,
    /// If the graph is folded, so that the figures above are of classes: the states in them all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unfolded_states: Option<u64>,
    /// If it is folded: by how many symmetries, the identity among them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetries: Option<usize>,
}

impl Size {
    /// Measures `graph`.
    pub fn of(graph: &StateGraph) -> Self {
        Self {
            puzzle: graph.about().name.clone(),
            states: graph.state_count(),
            moves: graph.move_count(),
            depth: graph.layers().len() - 1,
            layers: graph.layers().map(|layer| layer.len() as u32).collect(),
            complete: graph.is_complete(),
            unfolded_states: graph.is_folded().then(|| graph.unfolded_states()),
            symmetries: graph.folding.as_ref().map(|folding| folding.symmetries),
        }
    }
}

/// What an [`Analysis`](super::Analysis) finds about the graph as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How large the graph is.
    #[serde(flatten)]
    pub size: Size,
    /// How many states have each status.
    pub status: StatusCounts,
    /// The fewest moves in a solution, if one is known.
    pub shortest_length: Option<usize>,
    /// How many solutions have that many moves, if the puzzle sets a goal and that is known.
    #[serde(serialize_with = "as_decimal")]
    pub shortest_solutions: Option<BigUint>,
    /// The least total cost of a solution, if a [cheapest](super::Solution::cheapest) one exists.
    pub cheapest_cost: Option<Total>,
}

impl Summary {
    /// The summary and the number of all solutions, to serialize as `summary.json` has them.
    pub fn with_solutions(&self, solutions: Option<BigUint>) -> impl Serialize + use<'_> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            summary: &'a Summary,
            #[serde(serialize_with = "as_decimal")]
            solutions: Option<BigUint>,
        }
        Whole { summary: self, solutions }
    }
}

/// Counts are strings, since most readers of JSON round a long number.
fn as_decimal<S: Serializer>(count: &Option<BigUint>, serializer: S) -> Result<S::Ok, S::Error> {
    count.as_ref().map(BigUint::to_string).serialize(serializer)
}
