//! Finds and reads the table in a text file, as people, spreadsheets and programs save one.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::formula::unguard;
use super::read::line_at;
use crate::text::fold;
use crate::{Error, Message, Result};

/// The likeliest first, of those that one line holds together.
pub(crate) const DELIMITERS: [u8; 4] = *b"\t;,|";
/// The delimiter that stands for any run of spaces and tabs.
pub(crate) const SPACES: u8 = b' ';
/// How far down, below titles and notes, the header may be.
const MOST_TITLE_LINES: usize = 100;
const MOST_HEADER_BYTES: usize = 1 << 20;

/// What a row may be, going by its own text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Row {
    Data,
    /// It opens with `#`, as a comment does, and as a name may.
    Hashed,
    /// It has the cells of the header, as where two files were joined.
    LikeHeader,
}

/// The rows of a table, one at a time.
pub(crate) struct Sheet<'a> {
    origin: &'a str,
    text: &'a str,
    /// Where the header starts in `text`, or else the first row.
    top: usize,
    has_header: bool,
    delimiter: u8,
    headings: Vec<String>,
    reader: Reader<&'a [u8]>,
    /// Where the reader began in `text`.
    offset: usize,
    row: StringRecord,
}

impl<'a> Sheet<'a> {
    /// The table under the first line that, split at one of `delimiters`, satisfies `is_header`.
    pub fn find(
        text: &'a str,
        origin: &'a str,
        delimiters: &[u8],
        is_header: impl Fn(&[String]) -> bool,
    ) -> Option<Self> {
        let head = &text[..text.floor_char_boundary(MOST_HEADER_BYTES)];
        lines(head).take(MOST_TITLE_LINES).find_map(|(top, _)| {
            let splits = delimiters.iter().filter_map(|&delimiter| {
                let headings = headings(split(&head[top..], delimiter), delimiter);
                is_header(&headings).then_some((delimiter, headings))
            });
            let (delimiter, headings) =
                splits.max_by_key(|(delimiter, headings)| (headings.len(), *delimiter == b','))?;
            Some(Self::new(text, origin, top, delimiter, headings, true))
        })
    }

    /// The table whose first row is at `top`. Its `width` columns are called `1`, `2` and so on.
    pub fn without_header(
        text: &'a str,
        origin: &'a str,
        top: usize,
        delimiter: u8,
        width: usize,
    ) -> Self {
        let headings = (1..=width).map(|number| number.to_string()).collect();
        Self::new(text, origin, top, delimiter, headings, false)
    }

    fn new(
        text: &'a str,
        origin: &'a str,
        top: usize,
        delimiter: u8,
        headings: Vec<String>,
        has_header: bool,
    ) -> Self {
        let (mut reader, mut row) = (reader(&text[top..], delimiter), StringRecord::new());
        if has_header {
            // It has been read once already.
            let _ = reader.read_record(&mut row);
        }
        Self { origin, text, top, has_header, delimiter, headings, reader, offset: top, row }
    }

    /// The same table, from its first row.
    pub fn rewound(&self) -> Self {
        let headings = self.headings.clone();
        Self::new(self.text, self.origin, self.top, self.delimiter, headings, self.has_header)
    }

    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// The lines above the table that are not comments, each with its position.
    pub fn titles(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        lines(&self.text[..self.top]).filter(|(_, line)| !line.starts_with(['#', '%']))
    }

    /// The column headed `name`, in any letter case.
    pub fn column(&self, name: &str) -> Result<Option<usize>> {
        let wanted = fold(name);
        let mut found = (0..self.headings.len()).filter(|&n| fold(&self.headings[n]) == wanted);
        match (found.next(), found.next()) {
            (Some(_), Some(_)) => {
                Err(Error::input(format!("{} has two `{wanted}` columns; keep one", self.origin)))
            }
            (column, _) => Ok(column),
        }
    }

    /// Moves to the next row that is not blank.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row>> {
        loop {
            match self.reader.read_record(&mut self.row) {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(error) => return Err(self.error(error.to_string())),
            }
            let has_line_break = self.row.as_slice().bytes().any(|b| matches!(b, b'\n' | b'\r'));
            if has_line_break && self.skip_comment() {
                continue;
            } else if has_line_break {
                self.check_quotes()?;
            }
            if self.delimiter == SPACES {
                self.row = words(&self.row);
            }
            let first = self.cell(0);
            let is_alone = || self.is_blank_from(1);
            if (first.is_empty() || first.starts_with("```")) && is_alone() {
                continue;
            }
            let repeats = |(n, name): (usize, &String)| self.cell(n) == name;
            return Ok(Some(match first.as_bytes().first() {
                Some(b'#') if self.raw().starts_with('#') || is_alone() => Row::Hashed,
                _ if self.has_header && self.headings.iter().enumerate().all(repeats) => {
                    Row::LikeHeader
                }
                _ => Row::Data,
            }));
        }
    }

    /// If this row begins as a comment, its quote opens nothing, and reading goes on below it.
    fn skip_comment(&mut self) -> bool {
        let (raw, start) = (self.raw(), self.position());
        if raw.starts_with('#') {
            self.offset = start + raw.find(['\n', '\r']).unwrap_or(raw.len());
            self.reader = reader(&self.text[self.offset..], self.delimiter);
        }
        raw.starts_with('#')
    }

    /// A cell may hold line breaks, but a stray quote must not make one cell of several rows.
    fn check_quotes(&self) -> Result<()> {
        let (raw, delimiter) = (self.raw(), char::from(self.delimiter));
        let is_whole = |cell: &str| raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        let mut broken = self.row.iter().filter(|cell| cell.contains(['\n', '\r']));
        let width = self.headings.iter().rposition(|heading| !heading.is_empty()).unwrap_or(0) + 1;
        let is_a_row = |(_, line): (usize, &str)| line.split(delimiter).count() >= width.max(2);
        if !broken.all(is_whole) {
            Err(self.error("a quote (\") is opened here and never closed; remove it, or double it"))
        } else if lines(raw).all(is_a_row) {
            Err(self.error(
                "a quote (\") is opened here and closed in a later row, which would make those \
                 rows one cell; remove the quotes",
            ))
        } else {
            Ok(())
        }
    }

    /// Refuses a row whose cells may have slipped out of their columns.
    #[inline]
    pub fn check_width(&self) -> Result<()> {
        let (cells, width) = (self.row.len(), self.headings.len());
        let is_torn = |cell: &str| cell.starts_with(" \"") && !cell[2..].trim_end().ends_with('"');
        if self.row.iter().any(is_torn) {
            return Err(self.error("a space before a quote (\") hides it; remove the space"));
        }
        // With spaces there is no empty cell, so a short row does not show which one it lacks.
        if self.is_blank_from(width) && (self.delimiter != SPACES || cells == width) {
            return Ok(());
        }
        let top = if self.has_header { "the header" } else { "the first row" };
        let delimiter = match self.delimiter {
            SPACES => "a space".into(),
            other => format!("`{}`", char::from(other).escape_default()),
        };
        Err(self.error(format!(
            "this row has {cells} cells but {top} has {width}; put quotes round text that holds {delimiter}"
        )))
    }

    #[inline]
    fn is_blank_from(&self, first: usize) -> bool {
        (first..self.row.len()).all(|n| self.cell(n).is_empty())
    }

    /// A cell of this row, without the spaces around it. One past the row's end is empty.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        tidy(self.row.get(column).unwrap_or_default())
    }

    /// This row as the file has it.
    pub fn raw(&self) -> &'a str {
        let end = self.offset + self.reader.position().byte() as usize;
        self.text[self.position().min(end)..end].trim_end()
    }

    /// Where this row starts in the file.
    pub fn position(&self) -> usize {
        let before = self.offset + self.row.position().map_or(0, |at| at.byte() as usize);
        self.text.len() - self.text[before..].trim_start_matches(['\r', '\n', ' ']).len()
    }

    /// An error about this row.
    pub fn error(&self, problem: impl Into<Message>) -> Error {
        self.error_at(self.position(), problem)
    }

    /// An error about the row that was at `position`.
    pub fn error_at(&self, position: usize, problem: impl Into<Message>) -> Error {
        Error::input(problem).at(self.origin, Some(line_at(self.text, position)))
    }

    /// Gives bad input the place of this row.
    pub fn locate(&self, error: Error) -> Error {
        error.at(self.origin, Some(line_at(self.text, self.position())))
    }
}

/// The lines that are not blank, trimmed, each with the position at which it begins.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    text.split_inclusive(['\n', '\r']).filter_map(move |line| {
        end += line.len();
        (!line.trim().is_empty()).then(|| (end - line.len(), line.trim()))
    })
}

/// The cells of the first row in `text`.
pub(crate) fn split(text: &str, delimiter: u8) -> Vec<String> {
    // Making a reader takes far longer than splitting a line, and hundreds of lines are tried.
    let row: StringRecord = match text.split(['\n', '\r']).next().filter(|line| !line.contains('"'))
    {
        Some(line) => line.split(char::from(delimiter)).collect(),
        None => reader(text, delimiter).into_records().flatten().next().unwrap_or_default(),
    };
    let row = if delimiter == SPACES { words(&row) } else { row };
    row.iter().map(|cell| tidy(cell).into()).collect()
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

/// A row that was split at each space, as if split at each run of spaces and tabs. A `#` by itself
/// ends it, unless that is how it begins.
fn words(row: &StringRecord) -> StringRecord {
    let mut words = row.iter().flat_map(|cell| cell.split('\t')).filter(|word| !word.is_empty());
    let mut kept = StringRecord::with_capacity(row.as_slice().len(), row.len());
    kept.extend(words.next().into_iter().chain(words.take_while(|&word| word != "#")));
    kept.set_position(row.position().cloned());
    kept
}

/// numpy starts a header with `#`.
fn headings(mut cells: Vec<String>, delimiter: u8) -> Vec<String> {
    match cells.first().map(|first| first.trim_start_matches('#').trim_start()) {
        Some("") if delimiter == SPACES => drop(cells.remove(0)),
        None | Some("") => {}
        Some(first) => cells[0] = first.into(),
    }
    cells.iter().map(|cell| unguard(cell).into()).collect()
}

#[inline]
fn tidy(cell: &str) -> &str {
    let is_solid = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_solid(cell.as_bytes().first()) && is_solid(cell.as_bytes().last()) {
        return cell;
    }
    let trimmed =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    // In `a, "b"` the space hides the quotes from the CSV reader.
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed)
}
