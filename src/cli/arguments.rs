//! The arguments that several commands share.

use std::path::PathBuf;

use stategraph::Result;
use stategraph::export::{Color, CsvOptions, Direction, DotOptions, Labels, Layout, View};
use stategraph::graph::Cost;
use stategraph::import::{EdgeColumns, GraphFile};
use stategraph::jobs::{Counting, Named, Source};
use stategraph::solutions::Filter;

const GRAPH_FILES: &str = "Graph files";

/// A puzzle and its settings, or a graph file and its ends.
#[derive(clap::Args)]
pub struct SourceArgs {
    /// A built-in puzzle's name, a puzzle file, a graph (edge list, JSON or GraphML), or - for
    /// standard input
    puzzle: PathBuf,

    /// Replace a parameter of the puzzle; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<Setting>,

    /// A graph's goal node, or an expression that replaces a puzzle's goal; may be repeated
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    to: Vec<String>,

    /// The start node
    #[arg(long, value_name = "NODE", help_heading = GRAPH_FILES, allow_negative_numbers = true)]
    from: Option<String>,

    /// Take edges as two-way, unless the file gives its direction
    #[arg(long, help_heading = GRAPH_FILES)]
    undirected: bool,

    /// The column or attribute that holds the costs [default: cost, or else weight]
    #[arg(long, value_name = "COLUMN", help_heading = GRAPH_FILES)]
    cost: Option<String>,

    /// The column that edges start from [default: source, or else from]
    #[arg(long = "source", value_name = "COLUMN", help_heading = GRAPH_FILES)]
    source_column: Option<String>,

    /// The column that edges lead to [default: target, or else to]
    #[arg(long = "target", value_name = "COLUMN", help_heading = GRAPH_FILES)]
    target_column: Option<String>,

    /// Take the first row as an edge; the columns are then called 1, 2 and so on
    #[arg(long, help_heading = GRAPH_FILES)]
    no_header: bool,
}

impl SourceArgs {
    pub fn source(self) -> Source {
        let Self { puzzle: path, set, from, to, undirected, cost, no_header, .. } = self;
        let (source, target) = (self.source_column, self.target_column);
        let columns = EdgeColumns { source, target, cost, no_header };
        Source::Named(Box::new(Named {
            path,
            set,
            ends: GraphFile { from, to, undirected },
            columns,
        }))
    }
}

/// A parameter's name and value.
pub type Setting = (String, String);

pub fn parse_setting(text: &str) -> Result<Setting, &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in monks=4")?;
    Ok((name.trim().into(), value.into()))
}

/// Which solutions a command is about.
#[derive(clap::Args)]
#[command(
    next_help_heading = "Filters (X is a graph's node, or an expression over a puzzle's state)"
)]
pub struct FilterArgs {
    /// Keep the solutions that pass such a state; may be repeated, in any order
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    via: Vec<String>,

    /// Keep those that pass no such state; may be repeated
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    avoid: Vec<String>,

    /// Keep those with at least N moves
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,

    /// Keep those with at most N moves
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,

    /// Keep those that cost at most C
    #[arg(long, value_name = "C", allow_negative_numbers = true, value_parser = parse_cost)]
    max_cost: Option<Cost>,

    /// Of those that are left, keep those with the fewest moves
    #[arg(long)]
    shortest: bool,

    /// Of those that are left, keep those of least cost; with --best, rank by cost
    #[arg(long)]
    cheapest: bool,

    /// Also take those that go on through one goal to another
    #[arg(long)]
    past_goals: bool,
}

fn parse_cost(text: &str) -> Result<Cost, String> {
    text.trim().parse().map_err(|why| format!("it {why}"))
}

impl FilterArgs {
    pub fn filter(&self) -> Filter<String> {
        let &Self { max_length, max_cost, shortest, cheapest, past_goals, .. } = self;
        let (via, avoid, min_length) =
            (self.via.clone(), self.avoid.clone(), self.min_length.unwrap_or(0));
        Filter { via, avoid, min_length, max_length, max_cost, shortest, cheapest, past_goals }
    }
}

/// How hard a command tries to count all solutions.
#[derive(clap::Args)]
pub struct CountingArgs {
    /// Do not count all solutions; the shortest are still counted
    #[arg(long)]
    no_count: bool,

    /// Count all solutions however long it takes, not just for about a second
    #[arg(long, conflicts_with = "no_count")]
    full_count: bool,
}

impl CountingArgs {
    pub fn counting(&self) -> Counting {
        match (self.no_count, self.full_count) {
            (true, _) => Counting::Skip,
            (_, true) => Counting::Full,
            _ => Counting::Quick,
        }
    }
}

#[derive(clap::Args)]
pub struct CsvArgs {
    /// Start CSV with a byte-order mark, which Excel needs for text that is not ASCII
    #[arg(long, help_heading = "CSV")]
    bom: bool,

    /// Put no ' before CSV text that a spreadsheet would run as a formula
    #[arg(long, help_heading = "CSV")]
    no_guard: bool,
}

impl CsvArgs {
    pub fn options(&self) -> CsvOptions {
        CsvOptions { byte_order_mark: self.bom, unguarded: self.no_guard }
    }
}

/// What a diagram shows, and how it is arranged.
#[derive(clap::Args)]
#[command(next_help_heading = "Diagram")]
pub struct DiagramArgs {
    /// Which states to show
    #[arg(long)]
    view: Option<View>,

    /// Show only the first N moves from the start
    #[arg(long, value_name = "N")]
    first: Option<usize>,

    /// Pick out a solution of least cost, in place of one with the fewest moves
    #[arg(long)]
    cheapest: bool,

    /// Add the forbidden states one move away, each with the rule that it breaks
    #[arg(long, conflicts_with = "plain")]
    forbidden: bool,

    /// Which way the solution runs
    #[arg(long, conflicts_with = "plain")]
    direction: Option<Direction>,

    /// How the states are placed
    #[arg(long, conflicts_with = "plain")]
    layout: Option<Layout>,

    /// How much to name in the picture; the rest has tooltips
    #[arg(long, conflicts_with = "plain")]
    labels: Option<Labels>,

    /// What the colour of a state means
    #[arg(long, conflicts_with = "plain")]
    color: Option<Color>,

    /// The font family, such as "Noto Sans CJK SC"
    #[arg(long, value_name = "NAME", conflicts_with = "plain")]
    font: Option<String>,

    /// One arrow for each move and no decoration, for programs that read DOT as data
    #[arg(long)]
    plain: bool,
}

impl DiagramArgs {
    pub fn options(self) -> DotOptions {
        DotOptions {
            view: self.view,
            first_moves: self.first,
            cheapest: self.cheapest,
            forbidden: self.forbidden,
            direction: self.direction,
            layout: self.layout,
            labels: self.labels,
            color: self.color,
            font: self.font,
            plain: self.plain,
            hide_answers: false,
        }
    }
}
