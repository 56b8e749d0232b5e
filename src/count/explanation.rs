//! How a count was made: what the reductions did, and which engine took each piece.

use serde::Serialize;

use super::cost::KINDS;

/// How a count was made, as far as it got.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// States that no solution within the bound on length can touch.
    pub states_too_far: usize,
    /// The biconnected blocks between the start and the goal, other than single moves.
    pub blocks: usize,
    /// The states of each of those, added up. No other state offers a solution any choice.
    pub states_in_blocks: usize,
    /// The strongly connected parts that were crossed in turn.
    pub strong_parts: usize,
    /// One-way moves that lead back to a state which every path has used by then.
    pub returns_dropped: usize,
    /// States with one way in, one way out or two neighbours.
    pub states_bypassed: usize,
    /// How many pieces were left for an engine.
    pub piece_count: usize,
    /// The largest ten of them, largest first.
    pub pieces: Vec<Piece>,
}

/// A part of the graph that could not be reduced further. A step is about a nanosecond of one core.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its states, with the two ends.
    pub states: usize,
    /// Its moves, each of which may stand for many paths.
    pub moves: usize,
    /// The best plan that was found.
    pub forecast: Forecast,
    /// The engine that finished, if any did. A search can beat the plan, as it is tried meanwhile.
    pub engine: Option<Engine>,
    /// The steps that went on planning, and on tries that came to nothing.
    pub planning_steps: u64,
    /// The steps in all.
    pub steps: u64,
    /// Whether the frontier's order was one for a tangled graph, in which twins are merged.
    pub is_tangled: bool,
    /// How many parts it was counted in, if it was cut into any.
    pub parts: Option<usize>,
    /// How the frontier's records grew, beside the forecast.
    pub levels: Vec<LevelSize>,
}

/// A way to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Engine {
    /// Dynamic programming along an order of the states.
    Frontier,
    /// Dynamic programming over a tree decomposition.
    Joins,
    /// A search that merges paths which could still use the same states.
    #[default]
    OpenSets,
    /// A search for paths near the shortest length.
    Trails,
    /// Inclusion and exclusion over short walks.
    Promises,
}

/// What an engine is predicted to take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The engine.
    pub engine: Engine,
    /// Its steps. For a search, this is only a bound.
    pub steps: f64,
    /// Its memory, which only the frontier can predict. For the others it is time that runs out.
    pub bytes: Option<f64>,
}

/// The frontier's records after one stage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelSize {
    /// How many there were.
    pub records: usize,
    /// How many were predicted.
    pub predicted: f64,
    /// The boundary states of each kind that the prediction goes by.
    pub boundary: [u8; KINDS],
}

impl Explanation {
    pub(super) fn add(&mut self, piece: Piece) {
        const MOST_KEPT: usize = 10;
        self.piece_count += 1;
        self.pieces.insert(self.pieces.partition_point(|kept| kept.moves >= piece.moves), piece);
        self.pieces.truncate(MOST_KEPT);
    }
}
