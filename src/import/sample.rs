//! The shape of an edge list in which no header was recognised, going by its first rows.

use super::attributes::Purpose;
use super::python_dict::before_dict;
use super::source::Reading;
use crate::files::sheet::{DELIMITERS, SPACES, Sheet, lines, split};
use crate::graph::Cost;
use crate::text::{a_few, fold, quoted};
use crate::{Error, Message, Result};

/// The headings of an edge's two ends. A pair that belongs together comes before a mixed one.
pub(super) const END_HEADINGS: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["source", "to"], ["from", "target"]];
/// How many lines show the shape of a list with no header.
const SAMPLED_LINES: usize = 100;

pub(super) struct FirstRows {
    /// Where the table starts, and where the first of `rows` does.
    pub top: usize,
    first_row: usize,
    pub delimiter: u8,
    pub has_dicts: bool,
    /// There is at least one, and the first has at least two cells.
    pub rows: Vec<Vec<String>>,
}

impl FirstRows {
    pub fn of(source: &Reading) -> Result<Self> {
        let all = || lines(source.text).skip_while(|(_, line)| line.starts_with('%'));
        let unhashed = all().filter(|(_, line)| !line.starts_with('#'));
        let mut sampled: Vec<_> = unhashed.take(SAMPLED_LINES).collect();
        if sampled.is_empty() {
            sampled.extend(all().filter(|(_, line)| !line.starts_with("# ")).take(SAMPLED_LINES));
        }
        let rows = |delimiter| {
            let cells = |line| before_dict(line).map_or(line, |(cells, _)| cells);
            sampled.iter().map(move |&(_, line)| split(cells(line), delimiter))
        };
        let is_wide = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count() >= 2;
        let splits_most =
            |&delimiter: &u8| 2 * rows(delimiter).filter(is_wide).count() > sampled.len();
        let delimiter = DELIMITERS.into_iter().find(splits_most).unwrap_or(SPACES);
        let Some(titles) = rows(delimiter).position(|row| is_wide(&row)) else {
            return Err(source.error(
                "no line names two nodes; an edge list has a line for each edge, such as `a,b`",
            ));
        };
        let (first_row, line) = sampled[titles];
        let top = if titles == 0 { all().next().map_or(0, |(top, _)| top) } else { first_row };
        let (rows, has_dicts) =
            (rows(delimiter).skip(titles).collect(), before_dict(line).is_some());
        Ok(Self { top, first_row, delimiter, has_dicts, rows })
    }

    /// The cells of a column that are not empty.
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().filter_map(move |row| row.get(column));
        cells.map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn has_numbers(&self, column: usize) -> bool {
        self.cells(column).any(is_number)
    }

    /// Whether the first row has a gap, or words over columns of numbers.
    pub fn has_header(&self) -> bool {
        let first = &self.rows[0];
        let heads_numbers = |column: usize| {
            let mut below = self.cells(column).skip(1).peekable();
            let is_word = !first[column].is_empty() && !is_number(&first[column]);
            is_word && below.peek().is_some() && below.all(is_number)
        };
        first[0].is_empty() || (0..2).all(heads_numbers) || (2..first.len()).any(heads_numbers)
    }

    /// Whether the first row has numbers, or names a node that is known from elsewhere.
    pub fn opens_with_an_edge(&self, table: &Sheet, source: &Reading) -> Result<bool> {
        let (ends, others) = self.rows[0].split_at(2);
        // pandas numbers the columns that have no names.
        let counts_up = (0..).zip(&self.rows[0]).all(|(number, cell)| cell.parse() == Ok(number));
        let has_numbers =
            ends.iter().all(|end| is_number(end)) || others.iter().any(|it| is_number(it));
        // That a node is called `source` does not show that `source,dest` is no header.
        let is_a_heading = |name: &str| END_HEADINGS.as_flattened().contains(&&*fold(name));
        let is_an_end = |name: &str| ends.iter().any(|end| end == name) && !is_a_heading(name);
        if self.has_dicts || (has_numbers && !counts_up) || source.asked_nodes().any(is_an_end) {
            return Ok(true);
        }
        let mut table = table.rewound();
        while table.next_row()?.is_some() {
            source.pacer.tick(1)?;
            if (0..2).any(|end| is_an_end(table.cell(end))) && table.position() > self.first_row {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn is_matrix(&self) -> bool {
        let width = self.rows[0].len();
        let is_zero = |cell: &String| cell.parse() == Ok(Cost::Whole(0));
        let fits = |(n, row): (usize, &Vec<String>)| row.len() == width && is_zero(&row[n]);
        width > 2
            && self.rows.len() == width.min(SAMPLED_LINES)
            && self.rows.iter().enumerate().all(fits)
    }

    /// A node's name in a later column shows an index, a relation or a name with spaces before it.
    pub fn check_that_ends_come_first(&self, source: &Reading) -> Result<()> {
        let ends = || self.cells(0).chain(self.cells(1)).chain(source.asked_nodes());
        // Numbers are weights, except in `1 -> 2` and the like.
        let may_be_weights = self.has_numbers(1) || !self.cells(0).all(is_number);
        for column in 2..self.rows[0].len() {
            let is_a_node = |cell: &&str| {
                !(may_be_weights && is_number(cell)) && ends().any(|end| end == *cell)
            };
            if let Some(name) = self.cells(column).find(is_a_node) {
                let (name, column) = (quoted(name), column + 1);
                let problem =
                    format!("there is no header, and the node {name} is in column {column}");
                let advice =
                    "; say which columns hold the ends, as in {no_header} {source=1} {target=2}";
                return Err(source.error(Message::new(problem, advice, &[])));
            }
        }
        Ok(())
    }

    /// `problem`, and `advice` that takes the first row, and then its first two headings as the ends.
    fn advising(&self, problem: String, advice: &'static str) -> Message {
        let mut named = self.rows[0].iter().filter(|cell| Purpose::of(cell) != Purpose::Id);
        let mut next = || named.next().map_or("COLUMN", String::as_str);
        Message::new(problem, advice, &[&a_few(&self.rows[0]), next(), next()])
    }

    pub fn unknown_headings(&self, source: &Reading) -> Error {
        let [from, to] = [(&source.columns.source, "source"), (&source.columns.target, "target")]
            .map(|(given, usual)| quoted(given.as_deref().unwrap_or(usual)));
        let problem = format!("{} has no header with {from} and {to} columns", source.origin);
        let advice = "; its first row has {}\n\
                      Name the two ends, as in {source=} {target=}. If that row is an edge, give \
                      {no_header}.";
        Error::input(self.advising(problem, advice))
    }

    pub fn header_or_edge(&self, table: &Sheet) -> Error {
        let problem = "the first row, with {}, could be a header or an edge\n\
                       For a header, name the two ends: {source=} {target=}. For an edge, give \
                       {no_header}. For a title, put `# ` before it.";
        table.error_at(self.first_row, self.advising(String::new(), problem))
    }
}

fn is_number(cell: &str) -> bool {
    cell.replacen(',', ".", 1).parse::<Cost>().is_ok()
}
