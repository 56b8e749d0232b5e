//! The arguments that say which puzzle or graph a command works on.

use std::path::{Path, PathBuf};

use stategraph::import::GraphFile;
use stategraph::{Error, Result, StateGraph};

use super::{Context, print_note};

/// A puzzle and its settings, or a graph file and its ends.
#[derive(clap::Args)]
pub struct Source {
    /// A built-in puzzle's name, a puzzle file, or a graph as .json or .csv
    #[arg(value_name = "PUZZLE")]
    puzzle: PathBuf,

    /// Replace a parameter of the puzzle; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,

    /// The start node
    #[arg(long, value_name = "NODE", help_heading = "Graph files", allow_negative_numbers = true)]
    from: Option<String>,

    /// A goal node; may be repeated
    #[arg(long, value_name = "NODE", help_heading = "Graph files", allow_negative_numbers = true)]
    to: Vec<String>,

    /// Take edges as two-way, unless the file gives its direction
    #[arg(long, help_heading = "Graph files")]
    undirected: bool,
}

pub fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in monks=4")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl Source {
    /// The file that is read, which no output may replace.
    pub fn path(&self) -> Option<&Path> {
        Some(&self.puzzle)
    }

    /// The whole state graph.
    pub fn graph(&self, context: &Context) -> Result<StateGraph> {
        if !self.set.is_empty() {
            let path = self.puzzle.display();
            return Err(Error::Input(format!(
                "{path} is a graph, so it has no parameter to --set"
            )));
        }
        let (from, to) = (self.from.clone(), self.to.clone());
        let file = GraphFile { from, to, undirected: self.undirected };
        let imported = file.open(&self.puzzle, &context.limits)?;
        imported.notes.iter().for_each(|note| print_note(note));
        Ok(imported.graph)
    }
}
