//! Writes the rows of a [`Frame`] in whatever syntax a format asks for.

use crate::Result;
use std::io::Write;

use petgraph::graph::NodeIndex;

use super::chunks::write_rows;
use super::frame::{Coding, Frame, Series, Type};
use super::pieces::{Pieces, put};
use crate::limits::Pacer;

/// Appends text so that the format takes it as text.
pub(crate) type Escape = fn(&mut Vec<u8>, &str);

/// A frame in one syntax, with its dictionaries and small numbers rendered beforehand.
pub(crate) struct RowWriter<'a> {
    pub frame: Frame<'a>,
    escape: Escape,
    /// For each column, the whole field for each code from 0 up; then what [`new`](Self::new) was given.
    fields: Vec<(Pieces, usize)>,
}

impl<'a> RowWriter<'a> {
    /// `around` gives a column's text before a value, after it, and in place of all three if it is null.
    pub fn new(
        frame: Frame<'a>,
        escape: Escape,
        around: impl Fn(usize, &Series) -> [String; 3],
        pacer: &Pacer,
    ) -> Result<Self> {
        const SMALL_NUMBERS: usize = 64;
        let render = |(position, column): (usize, &Series)| {
            let texts = around(position, column);
            let whole = match column.coding {
                Coding::Themselves => SMALL_NUMBERS,
                Coding::Labels => 0,
                Coding::Dictionary(values, _) => values,
            };
            let pieces = Pieces::new(0..whole + texts.len(), pacer, |code, field| {
                if let Some(after) = code.checked_sub(whole) {
                    return put!(field, &*texts[after]);
                }
                put!(field, &*texts[0]);
                match &column.coding {
                    Coding::Dictionary(_, value) if column.holds == Type::Text => {
                        escape(field, &value(code))
                    }
                    Coding::Dictionary(_, value) => put!(field, &*value(code)),
                    _ => put!(field, code),
                }
                put!(field, &*texts[1]);
            });
            Ok((pieces?, whole))
        };
        let fields = frame.columns.iter().enumerate().map(render).collect::<Result<_>>()?;
        Ok(Self { frame, escape, fields })
    }

    /// Appends the fields of one row. `label` is working space.
    #[inline(always)]
    pub fn push(&self, buffer: &mut Vec<u8>, codes: &[i64], label: &mut String) {
        for (((pieces, whole), column), &code) in
            self.fields.iter().zip(&self.frame.columns).zip(codes)
        {
            if (code as u64) < *whole as u64 {
                pieces.push(buffer, code as usize);
            } else if code < 0 && column.holds == Type::WholeOrNull {
                pieces.push(buffer, whole + 2);
            } else {
                pieces.push(buffer, *whole);
                if let Coding::Labels = column.coding {
                    label.clear();
                    self.frame.graph.states.write_label(NodeIndex::new(code as usize), label);
                    (self.escape)(buffer, label);
                } else if code < 0 {
                    put!(buffer, itoa::Buffer::new().format(code));
                } else {
                    put!(buffer, code as usize);
                }
                pieces.push(buffer, whole + 1);
            }
        }
    }

    /// Writes every row, with `end` after each and `separator` between them.
    pub fn write(
        &self,
        end: &str,
        separator: &str,
        out: &mut dyn Write,
        pacer: &Pacer,
    ) -> Result<()> {
        const ROWS_AT_ONCE: usize = 128;
        let ((unit, count), width) = (self.frame.rows, self.fields.len());
        let ends = Pieces::new([separator, ""], pacer, |last, piece| put!(piece, end, last))?;
        write_rows(out, count, unit, pacer, |rows, buffer| {
            let (mut codes, mut label) = (Vec::new(), String::new());
            for first in rows.clone().step_by(ROWS_AT_ONCE) {
                self.frame.read(first..rows.end.min(first + ROWS_AT_ONCE), &mut codes);
                for (row, codes) in (first..).zip(codes.chunks_exact(width)) {
                    self.push(buffer, codes, &mut label);
                    ends.push(buffer, usize::from(row + 1 == count));
                }
            }
        })
    }
}
