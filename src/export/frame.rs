//! The tables of states and of moves, as lists of typed columns. Every format reads these.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashSet;
use petgraph::graph::{EdgeIndex, NodeIndex};

use crate::StateGraph;
use crate::analysis::{Analysis, Status};
use crate::graph::fields::{CIRCLES, CLASS_SIZE, CUT_OFF, STATE_FIELDS, TARGET_CUT_OFF, WAYS};
use crate::graph::{Column, MoveId};
use crate::text::free_name;

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Type {
    Text,
    Whole,
    /// A whole number, or nothing if the code is negative.
    WholeOrNull,
    Decimal,
    /// Nothing, too, if the code is negative.
    Truth,
}

/// What the codes of a column stand for.
pub(crate) enum Coding<'a> {
    Themselves,
    /// The label of the state with that id.
    Labels,
    /// So many values, each as it is written.
    Dictionary(usize, Box<dyn Fn(usize) -> Cow<'a, str> + Sync + 'a>),
}

pub(crate) struct Series<'a> {
    pub name: String,
    pub holds: Type,
    pub coding: Coding<'a>,
}

/// Fills in one column of some rows of codes, given their width and the codes from that column on.
type Reader<'a> = Box<dyn Fn(Range<usize>, usize, &mut [i64]) + Sync + 'a>;

/// A table whose every cell is a code.
pub(crate) struct Frame<'a> {
    pub graph: &'a StateGraph,
    /// What the rows are, and how many.
    pub rows: (&'static str, usize),
    /// Our own fields, and then any state columns.
    pub columns: Vec<Series<'a>>,
    /// One for each of our own.
    readers: Vec<Reader<'a>>,
}

impl<'a> Frame<'a> {
    pub fn of_states(analysis: &'a Analysis) -> Self {
        let (graph, state) = (analysis.graph(), NodeIndex::new);
        let [id, label, status, depth, to_goal, on_shortest] = STATE_FIELDS;
        let statuses =
            Coding::Dictionary(Status::ALL.len(), Box::new(|at| Status::ALL[at].name().into()));
        Self::new(graph, ("states", graph.state_count()))
            .with(id, Type::Whole, Coding::Themselves, |row| row as i64)
            .with(label, Type::Text, Coding::Labels, |row| row as i64)
            .with(status, Type::Text, statuses, move |row| analysis.status(state(row)) as i64)
            .with(depth, Type::Whole, Coding::Themselves, move |row| graph.depth(state(row)) as i64)
            .with(to_goal, Type::WholeOrNull, Coding::Themselves, move |row| {
                analysis.to_goal(state(row)).map_or(-1, i64::from)
            })
            .with(on_shortest, Type::Truth, truths(), move |row| {
                if_known(analysis, analysis.on_shortest(state(row)))
            })
            .with_if(!graph.is_complete(), CUT_OFF, Type::Truth, truths(), move |row| {
                graph.is_cut_off(state(row)).into()
            })
            .with_if(graph.is_folded(), CLASS_SIZE, Type::Whole, Coding::Themselves, move |row| {
                graph.class_size(state(row)) as i64
            })
            .with_if(graph.is_folded(), CIRCLES, Type::Truth, truths(), move |row| {
                graph.circles(state(row)).into()
            })
            .with_state_columns()
    }

    pub fn of_moves(analysis: &'a Analysis) -> Self {
        let (graph, moves) = (analysis.graph(), analysis.graph().moves());
        let (edges, carried) =
            (graph.petgraph().raw_edges(), |row: usize| graph.petgraph().raw_edges()[row].weight);
        let names =
            Coding::Dictionary(moves.names.len(), Box::new(|at| (&*moves.names[at].full).into()));
        let whole = |id| i64::try_from(moves.cost(id).whole()?).ok();
        let are_whole = moves.ids().all(|id| whole(id).is_some());
        let decimal = Box::new(|at| moves.cost(MoveId(at as u32)).to_string().into());
        let (cost, costs) = match are_whole {
            true => (Type::Whole, Coding::Themselves),
            false => (Type::Decimal, Coding::Dictionary(moves.ids().len(), decimal)),
        };
        Self::new(graph, ("moves", edges.len()))
            .with("source", Type::Whole, Coding::Themselves, |row| {
                edges[row].source().index() as i64
            })
            .with("target", Type::Whole, Coding::Themselves, |row| {
                edges[row].target().index() as i64
            })
            .with("move", Type::Text, names, move |row| moves.name_id(carried(row)).0.into())
            .with("cost", cost, costs, move |row| {
                whole(carried(row)).filter(|_| are_whole).unwrap_or(carried(row).0.into())
            })
            .with("on_shortest", Type::Truth, truths(), |row| {
                if_known(analysis, analysis.move_on_shortest(EdgeIndex::new(row)))
            })
            .with_if(!graph.is_complete(), TARGET_CUT_OFF, Type::Truth, truths(), |row| {
                graph.is_cut_off(edges[row].target()).into()
            })
            .with_if(graph.is_folded(), WAYS, Type::Whole, Coding::Themselves, |row| {
                graph.ways(EdgeIndex::new(row)).into()
            })
    }

    /// The state columns alone.
    pub fn of_contents(graph: &'a StateGraph) -> Self {
        Self::new(graph, ("states", graph.state_count())).with_state_columns()
    }

    fn new(graph: &'a StateGraph, rows: (&'static str, usize)) -> Self {
        Self { graph, rows, columns: Vec::new(), readers: Vec::new() }
    }

    fn with(
        mut self,
        name: &str,
        holds: Type,
        coding: Coding<'a>,
        code: impl Fn(usize) -> i64 + Sync + 'a,
    ) -> Self {
        self.columns.push(Series { name: name.into(), holds, coding });
        self.readers.push(Box::new(move |rows, width, codes| {
            rows.zip(codes.iter_mut().step_by(width)).for_each(|(row, cell)| *cell = code(row));
        }));
        self
    }

    fn with_if(
        self,
        is_wanted: bool,
        name: &str,
        holds: Type,
        coding: Coding<'a>,
        code: impl Fn(usize) -> i64 + Sync + 'a,
    ) -> Self {
        if is_wanted { self.with(name, holds, coding, code) } else { self }
    }

    fn with_state_columns(mut self) -> Self {
        self.columns.extend(self.graph.columns().iter().map(|Column { name, texts }| {
            let each = |texts: &'a Vec<String>| {
                Coding::Dictionary(texts.len(), Box::new(|at| (&texts[at]).into()))
            };
            let holds = if texts.is_some() { Type::Text } else { Type::Whole };
            Series {
                name: name.clone(),
                holds,
                coding: texts.as_ref().map_or(Coding::Themselves, each),
            }
        }));
        self
    }

    /// How many of the columns are our own fields.
    pub fn own(&self) -> usize {
        self.readers.len()
    }

    /// The columns' names, for a table in which `others` come first and no name may be repeated.
    pub fn headings(&self, others: &[&str]) -> Vec<String> {
        free_names(others, self.columns.iter().map(|column| &*column.name))
    }

    /// Sets `codes` to those of some rows, one row after another.
    pub fn read(&self, rows: Range<usize>, codes: &mut Vec<i64>) {
        let width = self.columns.len();
        codes.resize(rows.len() * width, 0);
        (0..).zip(&self.readers).for_each(|(at, read)| read(rows.clone(), width, &mut codes[at..]));
        if width > self.own() {
            for (row, codes) in rows.zip(codes.chunks_exact_mut(width)) {
                self.graph.states.read_codes(NodeIndex::new(row), &mut codes[self.own()..]);
            }
        }
    }
}

/// Whether something is on a shortest solution, or null.
#[inline]
fn if_known(analysis: &Analysis, is_on_shortest: bool) -> i64 {
    if analysis.knows_shortest() { is_on_shortest.into() } else { -1 }
}

fn truths<'a>() -> Coding<'a> {
    Coding::Dictionary(2, Box::new(|truth| ["false", "true"][truth].into()))
}

/// Headings for the `wanted` columns: each that is among the `taken` gets a trailing `_`.
///
/// ```
/// assert_eq!(stategraph::export::free_names(&["id"], ["id", "id_", "x"]), ["id__", "id_", "x"]);
/// ```
pub fn free_names<'a>(taken: &[&str], wanted: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let wanted: Vec<&str> = wanted.into_iter().collect();
    let mut used = taken.iter().chain(&wanted).map(|&name| name.into()).collect();
    let mut given: HashSet<&str> = taken.iter().copied().collect();
    let free =
        |name| if given.insert(name) { name.into() } else { free_name(name.into(), &mut used) };
    wanted.into_iter().map(free).collect()
}
