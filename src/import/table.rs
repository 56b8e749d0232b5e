//! Finds and reads the table in a CSV file, as people and spreadsheets save one.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::formula::unguard;
use super::names::fold;
use crate::{Error, Result};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down, below titles and notes, the header may be.
const MOST_TITLE_LINES: usize = 100;
const MOST_HEADER_BYTES: usize = 1 << 20;

/// The rows below a header, one at a time.
pub(crate) struct Table<'a> {
    origin: &'a str,
    text: &'a str,
    /// Where the header starts in `text`.
    offset: usize,
    reader: Reader<&'a [u8]>,
    delimiter: u8,
    headings: Vec<String>,
    row: StringRecord,
}

impl<'a> Table<'a> {
    /// The table under the first line that, split at some delimiter, satisfies `is_header`.
    pub fn find(
        text: &'a str,
        origin: &'a str,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Option<Self> {
        let head = &text[..text.floor_char_boundary(MOST_HEADER_BYTES)];
        let mut offset = 0;
        let lines = head.split_inclusive(['\n', '\r']).filter_map(|line| {
            offset += line.len();
            (!line.trim().is_empty()).then_some(offset - line.len())
        });
        lines.take(MOST_TITLE_LINES).find_map(|offset| {
            let splits = DELIMITERS.into_iter().filter_map(|delimiter| {
                let first = reader(&head[offset..], delimiter).into_records().next()?.ok()?;
                let headings: Vec<_> = first.iter().map(|cell| heading(cell).to_owned()).collect();
                is_header(&headings).then_some((delimiter, headings))
            });
            let (delimiter, headings) = splits.rev().max_by_key(|(_, headings)| headings.len())?;
            let (mut reader, mut row) = (reader(&text[offset..], delimiter), StringRecord::new());
            reader.read_record(&mut row).ok()?;
            Some(Self { origin, text, offset, reader, delimiter, headings, row })
        })
    }

    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// The column headed by the first of `names` that heads any. They are given folded.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        for name in names {
            let mut found = (0..self.headings.len()).filter(|&n| fold(&self.headings[n]) == *name);
            match (found.next(), found.next()) {
                (Some(_), Some(_)) => {
                    let origin = self.origin;
                    return Err(Error::Input(format!(
                        "{origin} has two `{name}` columns; keep one"
                    )));
                }
                (Some(column), None) => return Ok(Some(column)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Moves to the next row, past blank ones, `#` comments and repeats of the header.
    #[inline]
    pub fn next_row(&mut self) -> Result<bool> {
        loop {
            match self.reader.read_record(&mut self.row) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(error) => return Err(self.error(&error.to_string())),
            }
            if self.reader.position().byte() as usize + self.offset == self.text.len() {
                self.check_last_quote()?;
            }
            let is_blank_from = |first| (first..self.row.len()).all(|n| self.cell(n).is_empty());
            let first = self.cell(0);
            let is_remark = first.is_empty() || first.starts_with('#') || first == "```";
            if is_remark && is_blank_from(1) {
                continue;
            }
            if !is_blank_from(self.headings.len()) {
                let delimiter = char::from(self.delimiter).escape_default();
                return Err(self.error(&format!(
                    "this row has {} cells but the header has {}; put quotes round text that holds `{delimiter}`",
                    self.row.len(),
                    self.headings.len(),
                )));
            }
            let repeats = |(n, name): (usize, &String)| self.cell(n) == name;
            if first != self.headings[0] || !self.headings.iter().enumerate().all(repeats) {
                return Ok(true);
            }
        }
    }

    /// A quote that is never closed would silently swallow every later row.
    fn check_last_quote(&self) -> Result<()> {
        let quotes = self.text[self.position()..].matches('"').count();
        let last = self.row.iter().next_back().unwrap_or_default();
        if quotes % 2 == 1 && last.contains(['\n', '\r']) {
            return Err(self.error("a quote (\") is opened here and never closed"));
        }
        Ok(())
    }

    /// A cell of this row, without the spaces around it. One past the row's end is empty.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        tidy(self.row.get(column).unwrap_or_default())
    }

    /// Where this row starts in the file.
    pub fn position(&self) -> usize {
        self.offset + self.row.position().map_or(0, |position| position.byte() as usize)
    }

    /// An error about this row.
    pub fn error(&self, problem: &str) -> Error {
        self.error_at(self.position(), problem)
    }

    /// An error about the row that was at `position`.
    pub fn error_at(&self, position: usize, problem: &str) -> Error {
        // A row's position is before any empty lines that lead up to it.
        let start = self.text.len() - self.text[position..].trim_start_matches(['\r', '\n']).len();
        let count = |end| self.text[..start].matches(end).count();
        let line = 1 + count('\n').max(count('\r'));
        Error::Input(format!("{}, line {line}: {problem}", self.origin))
    }
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

/// numpy starts a header with `# `.
fn heading(cell: &str) -> &str {
    unguard(tidy(cell).trim_start_matches("# "))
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
