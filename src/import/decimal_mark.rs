//! Reads a table's costs, whose decimal mark may be a point or a comma.

use crate::Result;
use crate::files::sheet::Sheet;
use crate::graph::{Cost, NotACost};

pub(super) struct DecimalMarks {
    point: Separator,
    comma: Separator,
}

/// `1,250` may be a fraction or a thousand and more; a `1,25` anywhere in the column settles it.
#[derive(Default)]
struct Separator {
    is_decimal: bool,
    first_doubt: Option<(usize, String)>,
}

impl DecimalMarks {
    pub fn new(table: &Sheet) -> Self {
        // Spreadsheets write semicolons in the countries where a point groups thousands.
        let point = Separator { is_decimal: table.delimiter() != b';', first_doubt: None };
        Self { point, comma: Separator::default() }
    }

    /// The cost in `cell`, which is in the table's current row.
    #[inline]
    pub fn read(&mut self, cell: &str, table: &Sheet) -> Result<Cost, NotACost> {
        match cell.bytes().position(|byte| matches!(byte, b'.' | b',')) {
            None => cell.parse(),
            Some(at) if cell.as_bytes()[at] == b'.' => {
                self.point.observe(table, cell, at);
                cell.parse()
            }
            Some(at) => {
                self.comma.observe(table, cell, at);
                cell.replacen(',', ".", 1).parse()
            }
        }
    }

    /// Refuses a column that could be read in two ways.
    pub fn finish(self, table: &Sheet) -> Result<()> {
        let doubtful = [self.point, self.comma].into_iter().filter(|mark| !mark.is_decimal);
        match doubtful.filter_map(|mark| mark.first_doubt).min() {
            None => Ok(()),
            Some((position, cell)) => Err(table.error_at(
                position,
                format!(
                    "`{cell}` may be a fraction or have a thousands separator; write {} or {cell}0",
                    cell.replace([',', '.'], "")
                ),
            )),
        }
    }
}

impl Separator {
    fn observe(&mut self, table: &Sheet, cell: &str, at: usize) {
        if self.is_decimal {
            return;
        }
        let (whole, fraction) = (cell[..at].trim_start_matches(['+', '-']), &cell[at + 1..]);
        if fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
            self.first_doubt.get_or_insert_with(|| (table.position(), cell.into()));
        } else {
            self.is_decimal = true;
        }
    }
}
