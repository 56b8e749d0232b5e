//! Reads costs as files write them.

use super::names::quoted;
use super::table::Table;
use crate::Result;
use crate::graph::Cost;

/// A number written as JSON or Rust would. `2.0` is whole.
#[inline]
pub(crate) fn parse_cost(text: &str) -> Option<Cost> {
    /// Past this, a float no longer says which whole number was meant.
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    if let Ok(whole) = text.parse() {
        return Some(Cost::Whole(whole));
    }
    let real = text.parse::<f64>().ok().filter(|real| real.is_finite())?;
    let is_whole = (0.0..EXACT).contains(&real) && real.fract() == 0.0;
    Some(if is_whole { Cost::Whole(real as u64) } else { Cost::Other(real) })
}

/// A table's column of costs, whose decimal mark may be a point or a comma.
pub(super) struct CostColumn {
    column: usize,
    point: Mark,
    comma: Mark,
}

/// `1,250` may be a fraction or a thousand and more; a `1,25` anywhere in the column settles it.
#[derive(Default)]
struct Mark {
    is_decimal: bool,
    first_doubt: Option<(usize, String)>,
}

impl CostColumn {
    pub fn new(table: &Table, column: usize) -> Self {
        // Spreadsheets write semicolons in the countries where a point groups thousands.
        let point = Mark { is_decimal: table.delimiter() != b';', first_doubt: None };
        Self { column, point, comma: Mark::default() }
    }

    /// The cost in the table's current row, if it has one.
    #[inline]
    pub fn read(&mut self, table: &Table) -> Result<Option<Cost>> {
        let cell = table.cell(self.column);
        let cost = match cell.bytes().position(|byte| matches!(byte, b'.' | b',')) {
            None if cell.is_empty() => return Ok(None),
            None => parse_cost(cell),
            Some(at) if cell.as_bytes()[at] == b'.' => {
                self.point.observe(table, cell, at);
                parse_cost(cell)
            }
            Some(at) => {
                self.comma.observe(table, cell, at);
                parse_cost(&cell.replacen(',', ".", 1))
            }
        };
        let problem = || {
            let (heading, cell) = (&table.headings()[self.column], quoted(cell));
            format!("the {heading} {cell} is not a plain number, such as 1250 or 2.5")
        };
        cost.map(Some).ok_or_else(|| table.error(&problem()))
    }

    /// Refuses a column that could be read in two ways.
    pub fn finish(self, table: &Table) -> Result<()> {
        let doubtful = [self.point, self.comma].into_iter().filter(|mark| !mark.is_decimal);
        match doubtful.filter_map(|mark| mark.first_doubt).min() {
            None => Ok(()),
            Some((position, cell)) => Err(table.error_at(
                position,
                &format!(
                    "`{cell}` may be a fraction or have a thousands separator; write {} or {cell}0",
                    cell.replace([',', '.'], "")
                ),
            )),
        }
    }
}

impl Mark {
    fn observe(&mut self, table: &Table, cell: &str, at: usize) {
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
