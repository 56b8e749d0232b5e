//! The arguments that say which puzzle or graph a command works on.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use stategraph::import::GraphFile;
use stategraph::puzzle::BUILT_IN;
use stategraph::{Error, Puzzle, PuzzleFile, Result, StateGraph};

use super::{Context, print_note, progress};

/// A puzzle and its settings, or a graph file and its ends.
#[derive(clap::Args)]
pub struct Source {
    /// A built-in puzzle's name, a puzzle file, or a graph as .json, .csv or .tsv
    puzzle: PathBuf,

    /// Replace a parameter of the puzzle; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Setting>,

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

impl Source {
    /// The file that is read, which no output may replace.
    pub fn path(&self) -> Option<&Path> {
        builtin_name(&self.puzzle).is_none().then_some(&self.puzzle)
    }

    /// The puzzle with its settings, or `None` for a graph file.
    pub fn puzzle(&self) -> Result<Option<Puzzle>> {
        let refuse = |why| Err(Error::Input(format!("{} {why}", self.puzzle.display())));
        let has_graph_options = self.from.is_some() || !self.to.is_empty() || self.undirected;
        match GraphFile::recognises(&self.puzzle) {
            true if self.set.is_empty() => Ok(None),
            true => refuse("is a graph, so it has no parameter to --set"),
            false if has_graph_options => refuse(
                "is not a graph file (.json, .csv or .tsv), so it takes no --from, --to or \
                 --undirected",
            ),
            false => {
                progress::set("reading the puzzle");
                with_settings(puzzle_file(&self.puzzle)?, &self.set).build().map(Some)
            }
        }
    }

    /// The whole state graph.
    pub fn graph(&self, context: &Context) -> Result<StateGraph> {
        if let Some(puzzle) = self.puzzle()? {
            return puzzle.explore(&context.limits);
        }
        progress::set("reading the graph");
        let (from, to) = (self.from.clone(), self.to.clone());
        let file = GraphFile { from, to, undirected: self.undirected };
        let imported = file.open(&self.puzzle, &context.limits)?;
        imported.notes.iter().for_each(|note| print_note(note));
        Ok(imported.graph)
    }
}

/// One `--set NAME=VALUE`.
#[derive(Clone)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in monks=4")?;
        Ok(Self { name: name.trim().into(), value: value.trim().into() })
    }
}

pub fn with_settings(file: PuzzleFile, settings: &[Setting]) -> PuzzleFile {
    settings.iter().fold(file, |file, setting| file.set(&setting.name, &setting.value))
}

/// The puzzle that `argument` names. A built-in name wins over a file, which `./` can pick.
pub fn puzzle_file(argument: &Path) -> Result<PuzzleFile> {
    let shown = argument.display();
    let with_extension = argument.with_added_extension("toml");
    let is_bare_word = argument.extension().is_none() && argument.parent() == Some("".as_ref());
    if let Some(name) = builtin_name(argument) {
        PuzzleFile::builtin(name)
    } else if GraphFile::recognises(argument) {
        Err(Error::Input(format!("{shown} is a graph, and this command needs a puzzle")))
    } else if !argument.is_file() && with_extension.is_file() {
        let likely = with_extension.display();
        Err(Error::Input(format!("there is no puzzle called `{shown}`; did you mean `{likely}`?")))
    } else if is_bare_word && !argument.exists() {
        PuzzleFile::builtin(&shown.to_string())
            .map_err(|error| Error::Input(format!("{error}\n`stategraph puzzles` lists them")))
    } else {
        PuzzleFile::open(argument)
    }
}

fn builtin_name(argument: &Path) -> Option<&'static str> {
    BUILT_IN.iter().map(|&(name, _)| name).find(|name| argument.as_os_str() == *name)
}
