//! The tables as typed columns in memory, laid out as Arrow and NumPy want them.

use std::borrow::Cow;
use std::ops::Range;

use indexmap::IndexSet;
use num_bigint::BigUint;
use petgraph::graph::NodeIndex;
use rayon::prelude::*;

use super::frame::{Coding, Frame, Series, Type};
use crate::analysis::Analysis;
use crate::machine::prefer_huge_pages;
use crate::{Context, Limits, Pacer, Progress, Result, StateGraph};

/// The rows that one thread takes at a time.
const CHUNK: usize = if cfg!(test) { 7 } else { 1 << 14 };

/// One column of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct TypedColumn {
    /// Its heading, as in the CSV file.
    pub name: String,
    /// A value for each row. Where the row is null, that value means nothing.
    pub cells: Cells,
    /// Whether each row is null, if the column can have such rows.
    pub nulls: Option<Vec<bool>>,
}

/// The values of a column.
#[derive(Clone, Debug, PartialEq)]
pub enum Cells {
    /// Whole numbers.
    Whole(Vec<i64>),
    /// Whole numbers of any size.
    Exact(Vec<BigUint>),
    /// The nearest floats to costs that are not all whole.
    Real(Vec<f64>),
    /// True or false.
    Truth(Vec<bool>),
    /// A position for each row, among some distinct texts.
    Category(Vec<i32>, Vec<String>),
    /// Every row's text, joined, and the bounds between them: 0 and then the end of each.
    Text(String, Vec<i64>),
}

impl Cells {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        match self {
            Self::Whole(cells) => cells.len(),
            Self::Exact(cells) => cells.len(),
            Self::Real(cells) => cells.len(),
            Self::Truth(cells) => cells.len(),
            Self::Category(cells, _) => cells.len(),
            Self::Text(_, bounds) => bounds.len() - 1,
        }
    }

    /// A [`Text`](Self::Text) column of these.
    pub fn of_texts(texts: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let (mut joined, mut bounds) = (String::new(), vec![0]);
        for text in texts {
            joined += text.as_ref();
            bounds.push(joined.len() as i64);
        }
        Self::Text(joined, bounds)
    }
}

/// The columns of `states.csv`, for those of `rows` that it has.
pub fn state_columns(
    analysis: &Analysis,
    rows: Range<usize>,
    limits: &Limits,
) -> Result<Vec<TypedColumn>> {
    typed(&Frame::of_states(analysis), rows, &Pacer::new(limits))
}

/// The columns of `moves.csv`, for those of `rows` that it has.
pub fn move_columns(
    analysis: &Analysis,
    rows: Range<usize>,
    limits: &Limits,
) -> Result<Vec<TypedColumn>> {
    typed(&Frame::of_moves(analysis), rows, &Pacer::new(limits))
}

fn typed(frame: &Frame, rows: Range<usize>, pacer: &Pacer) -> Result<Vec<TypedColumn>> {
    let (unit, all) = frame.rows;
    let rows = rows.start.min(rows.end).min(all)..rows.end.min(all);
    let build = || -> Result<Vec<_>> {
        // Pages count as used only once they are written to, so all are asked for at once.
        pacer.reserve(rows.len() * frame.columns.len() * size_of::<i64>())?;
        let named = frame.columns.iter().zip(frame.headings(&[]));
        let mut drafts: Vec<_> = named.map(|(it, name)| Draft::new(it, name, &rows, all)).collect();
        fill(frame, &mut drafts, &rows, pacer)?;
        drafts.into_iter().map(|draft| draft.finish(frame.graph, &rows, pacer)).collect()
    };
    build().during(|| Progress::Writing { done: 0, total: rows.len(), unit })
}

/// A column that is being filled from a frame's codes.
struct Draft<'a, 'g> {
    series: &'a Series<'g>,
    column: TypedColumn,
    /// For each code of a dictionary, its category or its float.
    categories: Vec<i32>,
    reals: Vec<f64>,
}

/// Stores a column's codes from so many rows into a chunk, given the width of a row of them.
type Filler<'a> = Box<dyn FnMut(usize, &[i64], usize) + Send + 'a>;

impl<'a, 'g> Draft<'a, 'g> {
    fn new(series: &'a Series<'g>, name: String, rows: &Range<usize>, all: usize) -> Self {
        let (mut categories, mut reals, count) = (Vec::new(), Vec::new(), rows.len());
        let cells = match (&series.coding, series.holds) {
            (Coding::Labels, _) => Cells::Text(String::new(), Vec::new()),
            (_, Type::Truth) => Cells::Truth(zeros(count)),
            (Coding::Dictionary(values, value), Type::Decimal) => {
                reals.extend((0..*values).map(|at| value(at).parse().unwrap_or(f64::NAN)));
                Cells::Real(zeros(count))
            }
            // Each node of an imported graph has a name of its own, so those are no categories.
            (Coding::Dictionary(values, value), _) if (&*series.name, *values) != ("name", all) => {
                let mut distinct = IndexSet::<Cow<str>, foldhash::fast::RandomState>::default();
                categories.extend((0..*values).map(|at| distinct.insert_full(value(at)).0 as i32));
                Cells::Category(zeros(count), distinct.into_iter().map(Into::into).collect())
            }
            _ => Cells::Whole(zeros(count)),
        };
        let nulls = matches!(series.holds, Type::WholeOrNull | Type::Truth).then(|| zeros(count));
        Self { series, column: TypedColumn { name, cells, nulls }, categories, reals }
    }

    /// Gives each chunk of rows the stores for this column, which is at `position`.
    fn lend<'s>(&'s mut self, position: usize, chunks: &mut [Vec<(usize, Filler<'s>)>]) {
        let Self { column: TypedColumn { cells, nulls, .. }, categories, reals, .. } = self;
        let (categories, reals) = (&*categories, &*reals);
        let mut lend = |stores: Vec<_>| {
            chunks.iter_mut().zip(stores).for_each(|(chunk, it)| chunk.push((position, it)));
        };
        match cells {
            Cells::Whole(cells) => lend(stores(cells, |code| code)),
            Cells::Truth(cells) => lend(stores(cells, |code| code > 0)),
            Cells::Real(cells) => lend(stores(cells, |code| reals[code as usize])),
            Cells::Category(cells, _) => lend(stores(cells, |code| categories[code as usize])),
            Cells::Text(..) | Cells::Exact(_) => {}
        }
        if let Some(nulls) = nulls {
            lend(stores(nulls, |code| code < 0));
        }
    }

    fn finish(self, graph: &StateGraph, rows: &Range<usize>, pacer: &Pacer) -> Result<TypedColumn> {
        let Self { series, mut column, .. } = self;
        column.nulls.take_if(|nulls| series.holds == Type::Truth && !nulls.contains(&true));
        match (&series.coding, &column.cells) {
            (Coding::Labels, _) => column.cells = labels(graph, rows, pacer)?,
            (Coding::Dictionary(_, text), Cells::Whole(codes)) => {
                column.cells = Cells::of_texts(codes.iter().map(|&code| text(code as usize)));
            }
            _ => {}
        }
        Ok(column)
    }
}

fn zeros<T: Clone + Default>(count: usize) -> Vec<T> {
    let cells = vec![T::default(); count];
    prefer_huge_pages(&cells, count);
    cells
}

fn stores<'a, T: Send>(
    cells: &'a mut [T],
    value: impl Fn(i64) -> T + Copy + Send + 'a,
) -> Vec<Filler<'a>> {
    let store = |chunk: &'a mut [T]| -> Filler<'a> {
        Box::new(move |first, codes, width| {
            let cells = chunk[first..].iter_mut().zip(codes.iter().step_by(width));
            cells.for_each(|(cell, &code)| *cell = value(code));
        })
    };
    cells.chunks_mut(CHUNK).map(store).collect()
}

fn fill(frame: &Frame, drafts: &mut [Draft], rows: &Range<usize>, pacer: &Pacer) -> Result<()> {
    const ROWS_AT_ONCE: usize = 128;
    let mut chunks: Vec<_> = rows.clone().step_by(CHUNK).map(|_| Vec::new()).collect();
    drafts.iter_mut().enumerate().for_each(|(position, draft)| draft.lend(position, &mut chunks));
    chunks.into_par_iter().enumerate().try_for_each(|(number, mut stores)| {
        let (chunk, mut codes) = (chunk_of(rows, number), Vec::new());
        for first in chunk.clone().step_by(ROWS_AT_ONCE) {
            frame.read(first..chunk.end.min(first + ROWS_AT_ONCE), &mut codes);
            for (position, store) in &mut stores {
                store(first - chunk.start, &codes[*position..], frame.columns.len());
            }
        }
        pacer.poll()
    })
}

fn chunk_of(rows: &Range<usize>, number: usize) -> Range<usize> {
    rows.start + number * CHUNK..rows.end.min(rows.start + (number + 1) * CHUNK)
}

fn labels(graph: &StateGraph, rows: &Range<usize>, pacer: &Pacer) -> Result<Cells> {
    let chunk = |number| {
        let (mut labeller, mut joined) = (graph.states.labeller(), String::new());
        let end = |row| {
            labeller(NodeIndex::new(row), &mut joined);
            joined.len() as i64
        };
        let ends: Vec<_> = chunk_of(rows, number).map(end).collect();
        pacer.reserve(joined.len()).and_then(|()| pacer.poll()).map(|()| (joined, ends))
    };
    let chunks = (0..rows.len().div_ceil(CHUNK)).into_par_iter().map(chunk);
    let chunks = chunks.collect::<Result<Vec<_>>>()?;
    let bytes = chunks.iter().map(|(joined, _)| joined.len()).sum();
    pacer.reserve(bytes)?;
    let (mut all, mut bounds) = (String::with_capacity(bytes), vec![0]);
    prefer_huge_pages(all.as_bytes(), bytes);
    pacer.make_room(&mut bounds, rows.len())?;
    for (joined, ends) in chunks {
        bounds.extend(ends.into_iter().map(|end| all.len() as i64 + end));
        all += &joined;
    }
    Ok(Cells::Text(all, bounds))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;
    use crate::export::{CsvOptions, moves_csv, states_csv};
    use crate::import::GraphFile;

    fn text(column: &TypedColumn, row: usize) -> String {
        match &column.cells {
            _ if column.nulls.as_ref().is_some_and(|nulls| nulls[row]) => String::new(),
            Cells::Whole(cells) => cells[row].to_string(),
            Cells::Exact(cells) => cells[row].to_string(),
            Cells::Real(cells) => cells[row].to_string(),
            Cells::Truth(cells) => cells[row].to_string(),
            Cells::Category(cells, texts) => texts[cells[row] as usize].clone(),
            Cells::Text(joined, at) => joined[at[row] as usize..at[row + 1] as usize].into(),
        }
    }

    #[test]
    fn any_rows_hold_what_the_csv_files_do() {
        let limits = &Limits::default();
        let explore = |name, limits| Puzzle::builtin(name).unwrap().explore(&limits).unwrap();
        let roads = GraphFile { from: Some("a".into()), to: vec!["c".into()], undirected: false };
        let edges = b"source,target,cost\na,b,0.5\nb,c,-2\na,d,1\n";
        let graphs = [
            explore("bridge-and-torch", Limits::default()),
            explore("hanoi", Limits::default().max_depth(4)),
            explore("tic-tac-toe", Limits::default().fold()),
            roads.read(edges, "roads.csv", limits).unwrap().graph,
        ];
        for (graph, rows) in graphs.iter().flat_map(|it| [(it, 0..usize::MAX), (it, 2..19)]) {
            let (analysis, mut files) = (&Analysis::new(graph, limits).unwrap(), [vec![], vec![]]);
            let options = &CsvOptions { unguarded: true, ..Default::default() };
            states_csv(analysis, options, &mut files[0], limits).unwrap();
            moves_csv(analysis, options, &mut files[1], limits).unwrap();
            for (file, read) in files.iter().zip([state_columns, move_columns]) {
                let columns = read(analysis, rows.clone(), limits).unwrap();
                let mut file = csv::Reader::from_reader(&file[..]);
                assert!(file.headers().unwrap().iter().eq(columns.iter().map(|it| &it.name)));
                for (row, record) in file.records().take(rows.end).skip(rows.start).enumerate() {
                    assert_eq!(
                        record.unwrap(),
                        Vec::from_iter(columns.iter().map(|it| text(it, row)))
                    );
                }
            }
        }
    }
}
