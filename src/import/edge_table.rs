//! Finds an edge list's table, with a header or without, and what each column holds.

use super::attributes::Purpose;
use super::format::Foreign;
use super::sample::{END_HEADINGS, FirstRows};
use super::source::Reading;
use crate::Result;
use crate::files::sheet::{DELIMITERS, Row, SPACES, Sheet, split};
use crate::text::{fold, quoted};

pub(super) struct EdgeTable<'a> {
    pub table: Sheet<'a>,
    /// The columns of the source and the target.
    pub ends: [usize; 2],
    /// Each other column, and what it holds.
    pub others: Vec<(usize, Purpose)>,
    /// Whether each row ends in a Python dict, and not in columns.
    pub has_dicts: bool,
}

impl<'a> EdgeTable<'a> {
    pub fn find(source: &'a Reading) -> Result<Self> {
        let headed = if source.columns.no_header { None } else { Self::with_header(source)? };
        headed.map_or_else(|| Self::without_header(source), Ok)
    }

    fn with_header(source: &'a Reading) -> Result<Option<Self>> {
        let given = [&source.columns.source, &source.columns.target].map(Option::as_deref);
        let pairs =
            END_HEADINGS.map(|pair| [0, 1].map(|end| fold(given[end].unwrap_or(pair[end]))));
        let pair_in = |headings: &[String]| {
            let has = |name: &String| headings.iter().any(|heading| fold(heading) == *name);
            pairs.iter().find(|pair| pair.iter().all(has))
        };
        let find = |delimiters: &[u8]| {
            let is_header = |headings: &[String]| {
                pair_in(headings).is_some_and(|pair| !are_positions(pair, headings))
            };
            Sheet::find(source.text, &source.origin, delimiters, is_header)
        };
        // Split at spaces, a remark such as `edges from a to b` looks like a header too.
        let found = (find(&DELIMITERS).filter(|table| first_row_fits(table, 2..=usize::MAX)))
            .or_else(|| find(&[SPACES]).filter(|table| first_row_fits(table, full_width(table))))
            .or_else(|| find(&DELIMITERS).filter(|_| !source.text.trim_start().starts_with('#')));
        let Some(table) = found else { return Ok(None) };

        let mut ends = [0; 2];
        for (end, name) in ends.iter_mut().zip(pair_in(table.headings()).into_iter().flatten()) {
            *end = table.column(name)?.unwrap_or_default();
        }
        let roles = table.headings().iter().map(|heading| Purpose::of(heading)).enumerate();
        let others: Vec<_> = roles.filter(|(column, _)| !ends.contains(column)).collect();
        let read = others.iter().filter(|(_, role)| !matches!(role, Purpose::Id | Purpose::Other));
        let read = read.map(|&(column, _)| &table.headings()[column]).chain(&source.columns.cost);
        read.into_iter().try_for_each(|name| table.column(name).map(drop))?;
        Ok(Some(Self { table, ends, others, has_dicts: false }))
    }

    fn without_header(source: &'a Reading) -> Result<Self> {
        let sample = FirstRows::of(source)?;
        let (first, columns) = (&sample.rows[0], source.columns);
        let table = Sheet::without_header(
            source.text,
            &source.origin,
            sample.top,
            sample.delimiter,
            first.len(),
        );
        let names_ends = columns.source.is_some() || columns.target.is_some();
        if !columns.no_header {
            if names_ends || sample.has_header() {
                return Err(sample.unknown_headings(source));
            } else if !sample.opens_with_an_edge(&table, source)? {
                return Err(sample.header_or_edge(&table));
            } else if sample.is_matrix() {
                return Err(Foreign::ADJACENCY_MATRIX.refusal(&source.origin));
            }
        }
        let end = |given: &Option<String>, usual| {
            let name = given.as_deref().unwrap_or(usual);
            let problem =
                || format!("the columns are 1 to {}, and {} is none", first.len(), quoted(name));
            table.column(name)?.ok_or_else(|| source.error(problem()))
        };
        let ends = [end(&columns.source, "1")?, end(&columns.target, "2")?];
        let mut others: Vec<_> =
            (0..first.len()).filter(|n| !ends.contains(n)).map(|n| (n, Purpose::Other)).collect();
        if !names_ends {
            sample.check_that_ends_come_first(source)?;
            if let [(third, role)] = &mut others[..] {
                *role = if sample.has_numbers(*third) { Purpose::Weight } else { Purpose::Move };
            }
        }
        Ok(Self { table, ends, others, has_dicts: sample.has_dicts })
    }
}

/// Whether `ends` were likelier meant as the positions of columns, so that `headings` is an edge
/// that happens to have those numbers. A header of numbers comes from pandas, and counts from 0.
fn are_positions(ends: &[String; 2], headings: &[String]) -> bool {
    let is_position = |name: &String| name.parse().is_ok_and(|n| (1..=headings.len()).contains(&n));
    ends.iter().all(is_position) && !matches!(&*headings[0], "" | "0")
}

fn full_width(table: &Sheet) -> std::ops::RangeInclusive<usize> {
    table.headings().len()..=table.headings().len()
}

/// Whether the first row that is no comment has so many cells, or there is none.
fn first_row_fits(table: &Sheet, cells: std::ops::RangeInclusive<usize>) -> bool {
    let mut table = table.rewound();
    while let Ok(Some(row)) = table.next_row() {
        if row == Row::Data {
            return cells.contains(&split(table.raw(), table.delimiter()).len());
        }
    }
    true
}
