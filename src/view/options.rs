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
    /// How the states are placed. `None` is `dot`, but a storyboard for one solution.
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
    /// One shortest solution, as a storyboard.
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

/// How the states are placed. The first three are Graphviz's engines.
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
    /// A map of the graph's shape, with a mirror symmetry kept. It is quick at any size.
    Structure,
    /// One rank for each depth, each centred on the next. It is quick at any size.
    Ranks,
    /// A table, for states that are two numbers.
    Grid,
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
    /// The states of one shortest solution; the others are dots. Under a map, as many as fit.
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

impl Layout {
    pub(crate) fn is_by_depth(self) -> bool {
        matches!(self, Self::Dot | Self::Ranks)
    }

    /// Whether Graphviz is told where each state goes.
    pub(crate) fn is_map(self) -> bool {
        matches!(self, Self::Structure | Self::Ranks | Self::Grid)
    }
}

impl PictureOptions {
    /// One solution is a storyboard, unless an option asks for what only a diagram has.
    pub(crate) fn is_storyboard(&self) -> bool {
        let is_diagram =
            self.forbidden || self.layout.is_some() || self.labels == Some(Labels::None);
        self.view == Some(View::Solution) && !self.plain && !is_diagram
    }

    pub(crate) fn is_across(&self) -> bool {
        match self.direction {
            Some(direction) => direction == Direction::Across,
            None => self.view == Some(View::Overview),
        }
    }
}
