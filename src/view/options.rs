//! What a diagram shows, and how it is arranged.

use serde::{Deserialize, Serialize};

/// How to draw a graph. The default is the whole graph, downwards, with one rank for each depth.
///
/// [`fitted`](Self::fitted) fills in whatever is `None` with what suits a particular graph.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PictureOptions {
    /// Which states to show. `None` is all of them.
    pub view: Option<View>,
    /// Shows only the states within this many moves of the start.
    pub first_moves: Option<usize>,
    /// Picks out a solution of least cost, in place of one with the fewest moves.
    pub cheapest: bool,
    /// Adds the forbidden states one move away, each with the rule that it breaks.
    pub forbidden: bool,
    /// Which way the solution runs. `None` is down, but across for an overview.
    pub direction: Option<Direction>,
    /// The Graphviz engine that the file asks for. `None` is `dot`.
    pub layout: Option<Layout>,
    /// How much is named in the picture. With `None`, detail falls with size.
    pub labels: Option<Labels>,
    /// What colour means. `None` is status.
    pub color: Option<Color>,
    /// The font family. `None` is Helvetica, or the nearest that is installed.
    pub font: Option<String>,
    /// Writes one arrow for each move and no decoration, for programs that read DOT as data.
    pub plain: bool,
    /// Makes the page open with its answers hidden. A still picture ignores it.
    pub hide_answers: bool,
}

/// Which states a diagram shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// Every state and every move.
    #[default]
    All,
    /// Everything but dead states and dead ends.
    Live,
    /// Only the shortest solutions.
    Shortest,
    /// Only one shortest solution.
    Solution,
    /// One box for each depth and status, with the number of states in it.
    Overview,
}

/// Which way a diagram runs from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Top to bottom, for handouts.
    Down,
    /// Left to right, for slides.
    Across,
}

/// The Graphviz engine that places the states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// One rank for each depth, with a ruler.
    #[default]
    Dot,
    /// Springs, which bring out the shape of a sparse graph.
    Neato,
    /// Quicker, rougher springs, for thousands of states.
    Sfdp,
}

/// How much a diagram names. Whatever it does not name has a tooltip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Labels {
    /// Every state and every move.
    All,
    /// Every state, and the moves of one shortest solution.
    States,
    /// The states of one shortest solution; the others are dots.
    Solution,
    /// Nothing: states are dots.
    None,
}

/// What the colour of a state means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Color {
    /// The part that it can play in a solution.
    #[default]
    Status,
    /// The fewest moves from the start.
    Depth,
    /// The fewest moves to a goal.
    #[serde(alias = "to-goal")]
    ToGoal,
    /// The share of the solutions that pass it. Each move is as wide as its share.
    Solutions,
}

impl Labels {
    pub(crate) fn has_dots(self) -> bool {
        self > Self::States
    }
}

impl PictureOptions {
    pub(crate) fn is_across(&self) -> bool {
        match self.direction {
            Some(direction) => direction == Direction::Across,
            None => self.view == Some(View::Overview),
        }
    }
}
