//! Writes the rows of a [`Frame`] in whatever syntax a format asks for.

use std::io::Write;
use std::ops::Range;

use petgraph::graph::NodeIndex;

use super::chunks::write_rows;
use super::frame::{Coding, Frame, Series, Type};
use super::pieces::{BLOCK, SHORT_NUMBERS, Snippet, put, short_number};
use crate::graph::Labeller;
use crate::{Pacer, Result};

/// Appends text so that the format takes it as text.
pub(crate) type Escape = fn(&mut Vec<u8>, &str);

/// A frame in one syntax.
pub(crate) struct RowWriter<'a> {
    frame: Frame<'a>,
    escape: Escape,
    columns: Vec<Rendered>,
    /// The room that a row needs, but for fields that are rendered as they come.
    widest: usize,
}

/// What can be rendered of a column beforehand.
struct Rendered {
    /// The whole field, for the first few codes.
    fields: Vec<Snippet>,
    /// What goes before a value, after it, and in place of all three if it is null.
    around: [Snippet; 3],
    /// The codes below this are written as numbers, and are short.
    numbers: u64,
}

impl<'a> RowWriter<'a> {
    /// `around` gives each column's surroundings, as in [`Rendered`]. `end` follows the last column.
    pub fn new(
        frame: Frame<'a>,
        escape: Escape,
        around: impl Fn(usize, &Series) -> [String; 3],
        end: &str,
    ) -> Self {
        const SMALL_NUMBERS: usize = 64;
        const MOST_RENDERED: usize = 1 << 16;
        let mut writer = Self { frame, escape, columns: Vec::new(), widest: 0 };
        for (position, column) in writer.frame.columns.iter().enumerate() {
            let mut texts = around(position, column);
            if position + 1 == writer.frame.columns.len() {
                texts[1..].iter_mut().for_each(|text| *text += end);
            }
            let (common, numbers) = match column.coding {
                Coding::Themselves => (SMALL_NUMBERS, SHORT_NUMBERS),
                Coding::Labels => (0, 0),
                Coding::Dictionary(values, _) => (values.min(MOST_RENDERED), 0),
            };
            let around = texts.map(|text| Snippet::new(text.as_bytes()));
            writer.columns.push(Rendered { fields: Vec::new(), around, numbers });
            let (mut labels, mut text) = (None, Vec::new());
            let field = |code| Snippet::new(writer.render(position, code, &mut labels, &mut text));
            let fields: Vec<_> = (0..common as i64).map(field).collect();
            writer.widest += fields.iter().map(|field| field.length).max().unwrap_or(0) + 2 * BLOCK;
            writer.columns[position].fields = fields;
        }
        writer
    }

    /// Writes every row, less the first row's first `skipped` bytes.
    pub fn write(&self, skipped: usize, out: &mut dyn Write, pacer: &Pacer) -> Result<()> {
        let (unit, count) = self.frame.rows;
        write_rows(out, count, unit, pacer, |rows, buffer| {
            self.push(rows.clone(), buffer);
            buffer.drain(..if rows.start == 0 { skipped } else { 0 });
        })
    }

    /// Appends some rows. They go into room that is made ahead, which is quicker than pushing.
    pub fn push(&self, rows: Range<usize>, buffer: &mut Vec<u8>) {
        const ROWS_AT_ONCE: usize = 128;
        let (mut codes, mut labels, mut text) = (Vec::new(), None, Vec::new());
        let mut room = &mut [][..];
        for first in rows.clone().step_by(ROWS_AT_ONCE) {
            self.frame.read(first..rows.end.min(first + ROWS_AT_ONCE), &mut codes);
            for codes in codes.chunks_exact(self.columns.len().max(1)) {
                if let left = room.len()
                    && left < self.widest
                {
                    room = with_room(buffer, left, self.widest * rows.len().min(16));
                }
                for (position, (column, &code)) in self.columns.iter().zip(codes).enumerate() {
                    if let Some(field) = column.fields.get(code as usize) {
                        room = field.copy_to(room);
                    } else if (code as u64) < column.numbers {
                        let ([before, after, _], (digits, count)) =
                            (&column.around, short_number(code as u64));
                        room = before.copy_to(room);
                        room[..digits.len()].copy_from_slice(&digits);
                        room = &mut room[count..];
                        if after.length > 0 {
                            room = after.copy_to(room);
                        }
                    } else {
                        let (text, left) =
                            (self.render(position, code, &mut labels, &mut text), room.len());
                        room = with_room(buffer, left, text.len() + self.widest);
                        room[..text.len()].copy_from_slice(text);
                        room = &mut room[text.len()..];
                    }
                }
            }
        }
        let left = room.len();
        buffer.truncate(buffer.len() - left);
    }

    /// Any field, which is left in `text`. `labels` is working space.
    fn render<'t>(
        &self,
        column: usize,
        code: i64,
        labels: &mut Option<(Labeller<'a>, String)>,
        text: &'t mut Vec<u8>,
    ) -> &'t [u8] {
        let (Series { holds, coding, .. }, [before, after, null]) =
            (&self.frame.columns[column], &self.columns[column].around);
        text.clear();
        if code < 0 && matches!(holds, Type::WholeOrNull | Type::Truth) {
            put!(text, *null);
            return text;
        }
        put!(text, *before);
        match coding {
            Coding::Themselves => put!(text, itoa::Buffer::new().format(code)),
            Coding::Dictionary(_, value) if *holds != Type::Text => {
                put!(text, &*value(code as usize))
            }
            Coding::Dictionary(_, value) => (self.escape)(text, &value(code as usize)),
            Coding::Labels => {
                let states = &self.frame.graph.states;
                let (write, label) =
                    labels.get_or_insert_with(|| (states.labeller(), String::new()));
                label.clear();
                write(NodeIndex::new(code as usize), label);
                (self.escape)(text, label);
            }
        }
        put!(text, *after);
        text
    }
}

/// The last bytes of `buffer`, of which `left` are unused, grown to at least `needed`.
#[inline]
fn with_room(buffer: &mut Vec<u8>, left: usize, needed: usize) -> &mut [u8] {
    let used = buffer.len() - left;
    if left < needed {
        buffer.resize(used + 2 * needed, 0);
    }
    &mut buffer[used..]
}
