//! The arguments that say which puzzle or graph a command works on.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use stategraph::import::{EdgeColumns, GraphFile, Imported};
use stategraph::puzzle::BUILT_IN;
use stategraph::{Error, Puzzle, PuzzleFile, Result, StateGraph};

use super::{Context, print_note, progress};

/// What messages call the file `-`.
pub const STDIN: &str = "standard input";
const GRAPH_FILES: &str = "Graph files";

/// A puzzle and its settings, or a graph file and its ends.
#[derive(clap::Args)]
pub struct Source {
    /// A built-in puzzle's name, a puzzle file, a graph (edge list, JSON or GraphML), or - for
    /// standard input
    puzzle: PathBuf,

    /// Replace a parameter of the puzzle; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Setting>,

    /// The start node
    #[arg(long, value_name = "NODE", help_heading = GRAPH_FILES, allow_negative_numbers = true)]
    from: Option<String>,

    /// A goal node; may be repeated
    #[arg(long, value_name = "NODE", help_heading = GRAPH_FILES, allow_negative_numbers = true)]
    to: Vec<String>,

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

pub enum Opened {
    Puzzle(Puzzle),
    Graph(Box<StateGraph>),
}

impl Source {
    /// The file that is read, which no output may replace.
    pub fn path(&self) -> Option<&Path> {
        let path = if self.is_piped() { Path::new("/dev/stdin") } else { &self.puzzle };
        builtin_name(path).is_none().then_some(path)
    }

    pub fn is_piped(&self) -> bool {
        is_stdin(&self.puzzle)
    }

    /// The puzzle with its settings, or the graph in a file.
    pub fn open(&self, context: &Context) -> Result<Opened> {
        let (from, to, limits) = (self.from.clone(), self.to.clone(), &context.limits);
        let options = GraphFile { from, to, undirected: self.undirected };
        let (source, target) = (self.source_column.clone(), self.target_column.clone());
        let columns =
            EdgeColumns { source, target, cost: self.cost.clone(), no_header: self.no_header };
        let has_ends = self.from.is_some() || !self.to.is_empty();
        let wants_graph = has_ends || self.undirected || columns != EdgeColumns::default();
        let refuse = |why| Err(Error::Input(format!("{} {why}", name_of(&self.puzzle).display())));

        progress::set("reading the graph");
        let Imported { graph, notes } = match Input::of(&self.puzzle, wants_graph)? {
            Input::Puzzle(_) if wants_graph => {
                return refuse("is not a graph file, so it takes no --from, --to or the like");
            }
            Input::Puzzle(file) => {
                progress::set("reading the puzzle");
                return with_settings(file, &self.set).build().map(Opened::Puzzle);
            }
            _ if !self.set.is_empty() => {
                return refuse("is a graph, so it has no parameter to --set");
            }
            Input::Graph => options.open_with(&columns, &self.puzzle, limits)?,
            Input::GraphInPipe(bytes) => {
                options.read_with(&columns, &bytes, name_of(&self.puzzle), limits)?
            }
        };
        notes.iter().for_each(|note| print_note(note));
        Ok(Opened::Graph(Box::new(graph)))
    }

    /// The whole state graph.
    pub fn graph(&self, context: &Context) -> Result<StateGraph> {
        match self.open(context)? {
            Opened::Puzzle(puzzle) => puzzle.explore(&context.limits),
            Opened::Graph(graph) => Ok(*graph),
        }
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

/// The puzzle that `argument` names.
pub fn puzzle_file(argument: &Path) -> Result<PuzzleFile> {
    match Input::of(argument, false)? {
        Input::Puzzle(file) => Ok(file),
        _ => Err(Error::Input(format!(
            "{} is a graph, and this command needs a puzzle",
            name_of(argument).display()
        ))),
    }
}

/// What an argument turns out to name.
enum Input {
    Puzzle(PuzzleFile),
    Graph,
    /// A pipe can be read only once.
    GraphInPipe(Vec<u8>),
}

impl Input {
    /// A built-in name wins over a file, which `./` can pick. A file goes by its extension, or
    /// else by whether a graph is wanted, or else by its contents.
    fn of(argument: &Path, wants_graph: bool) -> Result<Self> {
        let shown = argument.display();
        let with_extension = argument.with_added_extension("toml");
        let is_bare_word = argument.extension().is_none() && argument.parent() == Some("".as_ref());
        if let Some(name) = builtin_name(argument) {
            PuzzleFile::builtin(name).map(Self::Puzzle)
        } else if is_stdin(argument) {
            Self::by_contents(io::stdin(), argument, wants_graph)
        } else if GraphFile::recognises(argument) {
            Ok(Self::Graph)
        } else if argument.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            PuzzleFile::open(argument).map(Self::Puzzle)
        } else if !argument.is_file() && with_extension.is_file() {
            let likely = with_extension.display();
            Err(Error::Input(format!(
                "there is no puzzle called `{shown}`; did you mean `{likely}`?"
            )))
        } else if is_bare_word && !argument.exists() {
            let builtin = PuzzleFile::builtin(&shown.to_string()).map(Self::Puzzle);
            builtin
                .map_err(|error| Error::Input(format!("{error}\n`stategraph puzzles` lists them")))
        } else {
            let file = File::open(argument).map_err(|error| unreadable(argument, error))?;
            Self::by_contents(file, argument, wants_graph)
        }
    }

    fn by_contents(mut file: impl Read, argument: &Path, wants_graph: bool) -> Result<Self> {
        let (mut bytes, unreadable) = (Vec::new(), |error| unreadable(argument, error));
        let mut head = file.by_ref().take(PuzzleFile::MOST_BYTES as u64 + 1);
        head.read_to_end(&mut bytes).map_err(unreadable)?;
        if !wants_graph && !GraphFile::recognises_contents(&bytes) {
            PuzzleFile::read(&bytes, name_of(argument)).map(Self::Puzzle)
        } else if !is_stdin(argument) && argument.is_file() {
            Ok(Self::Graph)
        } else {
            file.read_to_end(&mut bytes).map_err(unreadable)?;
            Ok(Self::GraphInPipe(bytes))
        }
    }
}

pub fn is_stdin(argument: &Path) -> bool {
    argument.as_os_str() == "-"
}

pub fn read_stdin() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map_err(|error| unreadable(STDIN.as_ref(), error))?;
    Ok(bytes)
}

fn name_of(argument: &Path) -> &Path {
    if is_stdin(argument) { STDIN.as_ref() } else { argument }
}

fn unreadable(argument: &Path, error: io::Error) -> Error {
    Error::Input(format!("cannot read {}: {error}", name_of(argument).display()))
}

fn builtin_name(argument: &Path) -> Option<&'static str> {
    BUILT_IN.iter().map(|&(name, _)| name).find(|name| argument.as_os_str() == *name)
}
