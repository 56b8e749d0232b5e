//! Columns of text that line up in any script.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::text::one_line;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Right,
}

pub(super) struct Grid {
    aligns: Vec<Align>,
    rows: Vec<Vec<String>>,
}

impl Grid {
    /// Columns past the last of `aligns` are aligned left.
    pub fn new(aligns: &[Align]) -> Self {
        Self { aligns: aligns.into(), rows: Vec::new() }
    }

    pub fn push<T: AsRef<str>>(&mut self, row: impl IntoIterator<Item = T>) {
        self.rows.push(row.into_iter().map(|cell| one_line(cell.as_ref()).into()).collect());
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let widest = |column| {
            self.rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell: &String| cell.width())
                .max()
        };
        let widths: Vec<_> = (0..columns).filter_map(widest).collect();
        for row in &self.rows {
            let mut line = String::new();
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.width());
                match self.aligns.get(column) {
                    _ if width == 0 => {}
                    Some(Align::Right) => line.extend(["  ", &padding, cell]),
                    _ => line.extend(["  ", cell, &padding]),
                }
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_take_two_cells_and_empty_columns_take_none() {
        let mut table = Grid::new(&[Align::Right]);
        table.push(["9", "", "和尚", "x"]);
        table.push(["10", "", "a\nb", "y"]);
        assert_eq!(table.to_string(), "   9  和尚  x\n  10  a b   y\n");
    }
}
