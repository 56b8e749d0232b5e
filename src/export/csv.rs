//! `states.csv` and `moves.csv`.

use std::borrow::Cow;
use std::io::Write;

use super::columns::{StateColumns, headings};
use super::rows::{NEVER_FULL, Syntax, write_moves, write_states};
use crate::analysis::Analysis;
use crate::graph::STATE_FIELDS;
use crate::import::formula;
use crate::{Limits, Result};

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
    pub(crate) fn write_header<'a>(
        &self,
        headings: impl IntoIterator<Item = &'a str>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let mut line = Vec::from(if self.byte_order_mark { "\u{feff}" } else { "" });
        let mut cells = CsvCells::new(self);
        for heading in headings {
            cells.push(&mut line, heading);
            line.push(b',');
        }
        line.pop();
        line.push(b'\n');
        Ok(out.write_all(&line)?)
    }
}

/// Guards and quotes text cells, one at a time.
pub(crate) struct CsvCells {
    options: CsvOptions,
    writer: csv::Writer<Vec<u8>>,
}

impl CsvCells {
    pub fn new(options: &CsvOptions) -> Self {
        Self { options: *options, writer: csv::Writer::from_writer(Vec::new()) }
    }

    pub fn push(&mut self, buffer: &mut Vec<u8>, text: &str) {
        const MOST_KEPT: usize = 1 << 16;
        let text = self.options.guard(text);
        if !text.bytes().fold(false, |any, b| any | matches!(b, b',' | b'"' | b'\r' | b'\n')) {
            return buffer.extend_from_slice(text.as_bytes());
        }
        // The writer lends out its output but cannot clear it.
        if self.writer.get_ref().len() > MOST_KEPT {
            *self = Self::new(&self.options);
        }
        let start = self.writer.get_ref().len();
        self.writer.write_record([&*text]).expect(NEVER_FULL);
        self.writer.flush().expect(NEVER_FULL);
        let line = &self.writer.get_ref()[start..];
        buffer.extend_from_slice(&line[..line.len() - 1]);
    }
}

impl Syntax for CsvOptions {
    const STATE: [&str; 7] = ["", ",", ",", ",", ",", "", "\n"];
    const TO_GOAL: [&str; 3] = [",", "", ","];
    const MOVE: [&str; 6] = ["", ",", ",", ",", ",", "\n"];

    fn escaper(&self) -> impl FnMut(&str, &mut Vec<u8>) {
        let mut cells = CsvCells::new(self);
        move |text, buffer| cells.push(buffer, text)
    }
}

/// Writes a row for each state: `id,label,status,depth,to_goal,on_shortest` and the state columns.
pub fn states_csv(
    analysis: &Analysis,
    options: &CsvOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<()> {
    let graph = analysis.graph();
    let headings = headings(graph);
    options.write_header(STATE_FIELDS.into_iter().chain(headings.iter().map(|h| &**h)), out)?;
    let columns = StateColumns::new(graph, |_, field| field.push(b','), options.escaper(), "");
    write_states(analysis, options, &columns, out, limits)
}

/// Writes a row for each move: `source,target,move,cost,on_shortest`.
pub fn moves_csv(
    analysis: &Analysis,
    options: &CsvOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<()> {
    options.write_header(["source", "target", "move", "cost", "on_shortest"], out)?;
    write_moves(analysis, options, out, limits)
}
