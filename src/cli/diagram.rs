//! The options that `draw` and `export --format dot` share.

use stategraph::export::{Direction, DotOptions, Labels, Layout, View};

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

    /// Add the forbidden states one move away, each with the rule that it breaks
    #[arg(long, conflicts_with = "plain")]
    forbidden: bool,

    /// Which way the solution runs
    #[arg(long, conflicts_with = "plain")]
    direction: Option<Direction>,

    /// The Graphviz engine that places the states
    #[arg(long, conflicts_with = "plain")]
    layout: Option<Layout>,

    /// How much to name in the picture; the rest has tooltips
    #[arg(long, conflicts_with = "plain")]
    labels: Option<Labels>,

    /// The font family, such as "Noto Sans CJK SC"
    #[arg(long, value_name = "NAME", conflicts_with = "plain")]
    font: Option<String>,

    /// One arrow for each move and no decoration, for programs that read DOT as data
    #[arg(long)]
    plain: bool,
}

impl DiagramArgs {
    pub fn options(&self) -> DotOptions {
        DotOptions {
            view: self.view,
            first_moves: self.first,
            forbidden: self.forbidden,
            direction: self.direction,
            layout: self.layout,
            labels: self.labels,
            font: self.font.clone(),
            plain: self.plain,
        }
    }

    /// Whether no option was given.
    pub fn is_default(&self) -> bool {
        self.options() == DotOptions::default()
    }
}
