//! `states.csv` and `moves.csv`.

use std::borrow::Cow;
use std::io::Write;

use super::frame::{Frame, Series};
use super::pieces::put;
use super::rows::{Escape, RowWriter};
use crate::analysis::Analysis;
use crate::files::formula;
use crate::{Limits, Pacer, Result};

/// How CSV is written. The default suits pandas and Gephi, and is safe in a spreadsheet.
#[derive(Clone, Copy, Debug, Default)]
pub struct CsvOptions {
    /// Starts with a byte-order mark, without which Excel misreads any text but ASCII.
    pub byte_order_mark: bool,
    /// Leaves text that a spreadsheet would run as a formula just as it is.
    pub unguarded: bool,
}

impl CsvOptions {
    /// The text of a cell: with a `'` in front if it starts with `=`, `+`, `-` or `@`, and is not
    /// a plain negative number.
    pub fn guard<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.unguarded { text.into() } else { formula::guard(text) }
    }

    /// Writes the first line of a file.
    pub fn write_header(
        &self,
        headings: impl IntoIterator<Item = impl AsRef<str>>,
        out: &mut dyn Write,
    ) -> Result<()> {
        out.write_all(if self.byte_order_mark { "\u{feff}" } else { "" }.as_bytes())?;
        self.write_row(headings, out)
    }

    /// Writes a line of cells, guarded and quoted as they need to be.
    pub fn write_row(
        &self,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let mut line = Vec::new();
        for cell in cells {
            self.escape()(&mut line, cell.as_ref());
            line.push(b',');
        }
        line.pop();
        line.push(b'\n');
        Ok(out.write_all(&line)?)
    }

    pub(crate) fn escape(&self) -> Escape {
        if self.unguarded {
            push_cell
        } else {
            |buffer, text| push_cell(buffer, &formula::guard(text))
        }
    }

    fn write(&self, frame: Frame, out: &mut dyn Write, pacer: &Pacer) -> Result<()> {
        self.write_header(frame.headings(&[]), out)?;
        let around = |position, _: &Series| {
            [",", "", ","].map(|it| if position > 0 { it } else { "" }.into())
        };
        RowWriter::new(frame, self.escape(), around, "\n").write(0, out, pacer)
    }
}

fn push_cell(buffer: &mut Vec<u8>, text: &str) {
    match text.bytes().fold(false, |any, byte| any | matches!(byte, b',' | b'"' | b'\r' | b'\n')) {
        true => put!(buffer, "\"", &*text.replace('"', "\"\""), "\""),
        false => put!(buffer, text),
    }
}

/// Writes a row for each state: `id,label,status,depth,to_goal,on_shortest` and the state columns.
pub fn states_csv(
    analysis: &Analysis,
    options: &CsvOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<()> {
    options.write(Frame::of_states(analysis), out, &Pacer::new(limits))
}

/// Writes a row for each move: `source,target,move,cost,on_shortest`.
pub fn moves_csv(
    analysis: &Analysis,
    options: &CsvOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<()> {
    options.write(Frame::of_moves(analysis), out, &Pacer::new(limits))
}
