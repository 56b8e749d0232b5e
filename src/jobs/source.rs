//! What a job works on, and telling a puzzle from a graph.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::{Filter, StateSet};
use crate::files::read::{open, read_to_end};
use crate::import::{EdgeColumns, GraphFile, Imported};
use crate::puzzle::{BUILT_IN, Puzzle, PuzzleFile};
use crate::{Error, Limit, Limits, Message, Pacer, Progress, Result, StateGraph};

/// What a job works on.
#[derive(Clone)]
pub enum Source {
    /// A puzzle or a graph that has still to be read.
    Named(Box<Named>),
    /// A puzzle, which is explored if the job needs its graph.
    Puzzle(Puzzle),
    /// A graph from anywhere.
    Graph(Arc<StateGraph>),
}

/// A puzzle and its settings, or a graph file and how to read it.
#[derive(Clone, Debug, Default)]
pub struct Named {
    /// A built-in puzzle's name, a file, or `-` for standard input.
    pub path: PathBuf,
    /// Each parameter to replace and its value, as [`PuzzleFile::set_all`] takes them.
    pub set: Vec<(String, String)>,
    /// A graph's start, goals and direction. A puzzle takes only the goals, as expressions.
    pub ends: GraphFile,
    /// A graph's columns.
    pub columns: EdgeColumns,
}

impl Source {
    /// The state graph. What reading a file has to say goes to [`Limits::on_note`].
    pub fn graph(&self, limits: &Limits) -> Result<Arc<StateGraph>> {
        let limits = &limits.clone().started();
        match self {
            Self::Named(named) => named.open(&Pacer::new(limits))?.graph(limits),
            Self::Puzzle(puzzle) => puzzle.explore(limits).map(Arc::new),
            Self::Graph(graph) => Ok(Arc::clone(graph)),
        }
    }

    /// As much of the graph as has every solution that `filter` keeps, or the shortest of them if
    /// `wants_shortest`. A graph that has been read is left whole.
    pub(super) fn graph_for(
        &self,
        filter: &Filter<impl StateSet>,
        wants_shortest: bool,
        pacer: &Pacer,
    ) -> Result<Arc<StateGraph>> {
        let mut limits =
            filter.max_length.into_iter().fold(Limits::clone(pacer), Limits::for_solutions_of);
        let is_any_goal_enough =
            !Filter { max_length: None, past_goals: false, ..filter.clone() }.has_conditions();
        limits.stops_at_goal |=
            is_any_goal_enough && (filter.shortest || wants_shortest && !filter.cheapest);
        match self {
            Self::Named(named) => named.open(pacer)?.graph_for(filter, wants_shortest, pacer),
            _ => self.graph(&limits),
        }
    }

    /// The graph for a picture. If that shows only the first moves of a puzzle whose whole graph is
    /// not cheap, it goes no deeper.
    pub(super) fn graph_to_show(
        &self,
        first_moves: Option<usize>,
        pacer: &Pacer,
    ) -> Result<Arc<StateGraph>> {
        const CHEAP: usize = 2_000_000;
        match (self, first_moves) {
            (Self::Named(named), _) => named.open(pacer)?.graph_to_show(first_moves, pacer),
            (Self::Puzzle(_), Some(moves)) if pacer.max_depth.is_none_or(|depth| moves < depth) => {
                let limits = || Limits::clone(pacer);
                match self.graph(&limits().max_states(pacer.max_states.unwrap_or(CHEAP).min(CHEAP)))
                {
                    Err(error)
                        if matches!(error.limit(), Some(Limit::States(_) | Limit::Memory(..))) =>
                    {
                        self.graph(&limits().max_depth(moves))
                    }
                    whole => whole,
                }
            }
            _ => self.graph(pacer),
        }
    }

    /// A puzzle or a graph.
    pub(super) fn opened(&self, pacer: &Pacer) -> Result<Self> {
        if let Self::Named(named) = self { named.open(pacer) } else { Ok(self.clone()) }
    }

    /// The files that are read, which no output may replace.
    pub(super) fn paths(&self) -> Vec<&Path> {
        let Self::Named(named) = self else { return Vec::new() };
        let path = if is_stdin(&named.path) { "/dev/stdin".as_ref() } else { named.path.as_path() };
        let settings = named.set.iter().filter_map(|(_, value)| PuzzleFile::file_in(value));
        builtin_name(path).is_none().then_some(path).into_iter().chain(settings).collect()
    }
}

impl Named {
    pub(super) fn open(&self, pacer: &Pacer) -> Result<Source> {
        let Self { path, set, ends, columns } = self;
        let wants_graph =
            ends.from.is_some() || ends.undirected || *columns != EdgeColumns::default();
        let refuse =
            |why| Err(Error::input(Message::new(name_of(path).to_string_lossy(), why, &[])));
        pacer.report(Progress::Opening { what: "the graph".into() });
        let Imported { graph, notes } = match Input::of(path, wants_graph, pacer)? {
            Input::Puzzle(_) if wants_graph => {
                return refuse(" is not a graph file, so it takes no {from} or the like");
            }
            Input::Puzzle(file) => {
                return file
                    .set_all(set)?
                    .with_goals(&ends.to)
                    .build_within(pacer)
                    .map(Source::Puzzle);
            }
            _ if !set.is_empty() => return refuse(" is a graph, so it has no parameter to {set}"),
            Input::Graph => ends.open_with(columns, path, pacer)?,
            Input::GraphInPipe(bytes) => ends.read_with(columns, &bytes, name_of(path), pacer)?,
        };
        if pacer.folds && !graph.is_folded() {
            return refuse(" is a graph, so it has no symmetries to {fold} by");
        }
        notes.into_iter().for_each(|note| pacer.note(note));
        Ok(Source::Graph(graph.into()))
    }
}

/// The puzzle that `path` names, as in [`Named`].
pub fn puzzle_file(path: &Path, limits: &Limits) -> Result<PuzzleFile> {
    let Input::Puzzle(file) = Input::of(path, false, &Pacer::new(limits))? else {
        let name = name_of(path).display();
        return Err(Error::input(format!("{name} is a graph, and this command needs a puzzle")));
    };
    Ok(file)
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
    fn of(argument: &Path, wants_graph: bool, pacer: &Pacer) -> Result<Self> {
        let shown = argument.display();
        let with_extension = argument.with_added_extension("toml");
        let is_bare_word = argument.extension().is_none() && argument.parent() == Some("".as_ref());
        if let Some(name) = builtin_name(argument) {
            PuzzleFile::builtin(name).map(Self::Puzzle)
        } else if is_stdin(argument) {
            Self::by_contents(io::stdin(), argument, wants_graph, pacer)
        } else if GraphFile::recognises(argument) {
            Ok(Self::Graph)
        } else if argument.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            PuzzleFile::open(argument).map(Self::Puzzle)
        } else if !argument.is_file() && with_extension.is_file() {
            let likely = with_extension.display();
            Err(Error::input(format!(
                "there is no puzzle called `{shown}`; did you mean `{likely}`?"
            )))
        } else if is_bare_word && !argument.exists() {
            let listed =
                |error: Error| Message::new(error.to_string(), "\n{puzzles()} lists them", &[]);
            PuzzleFile::builtin(&shown.to_string())
                .map(Self::Puzzle)
                .map_err(|it| Error::input(listed(it)))
        } else {
            Self::by_contents(open(argument)?, argument, wants_graph, pacer)
        }
    }

    fn by_contents(
        mut file: impl Read,
        path: &Path,
        wants_graph: bool,
        pacer: &Pacer,
    ) -> Result<Self> {
        let (mut bytes, name) = (Vec::new(), name_of(path));
        read_to_end(
            file.by_ref().take(PuzzleFile::MOST_BYTES as u64 + 1),
            name,
            &mut bytes,
            pacer,
        )?;
        if !wants_graph && !GraphFile::recognises_contents(&bytes) {
            PuzzleFile::read(&bytes, name).map(Self::Puzzle)
        } else if !is_stdin(path) && path.is_file() {
            Ok(Self::Graph)
        } else {
            read_to_end(file, name, &mut bytes, pacer).map(|()| Self::GraphInPipe(bytes))
        }
    }
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call a file.
pub(super) fn name_of(path: &Path) -> &Path {
    if is_stdin(path) { "standard input".as_ref() } else { path }
}

fn builtin_name(argument: &Path) -> Option<&'static str> {
    BUILT_IN.iter().map(|&(name, _)| name).find(|name| argument.as_os_str() == *name)
}
