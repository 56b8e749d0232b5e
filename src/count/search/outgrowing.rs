//! Foresees that a search for short paths cannot fit in memory.

use crate::count::cost;
use crate::count::grade::{Grade, Grading};
use crate::{Limit, Pacer, Result};

/// Fails if that is so, now that the layer of this `length` follows one of so many `last_rows`.
/// Paths merge little until they have used half of the slack, so the layers go on growing.
pub(in crate::count) fn check_growth(
    grading: &Grading,
    length: u32,
    (rows, bytes): (usize, usize),
    last_rows: usize,
    pacer: &Pacer,
) -> Result<()> {
    const HOPEFUL_GROWTH: f64 = 0.6;
    // Layers by cost grow too unevenly to go by, and with tolls the slack may be no guide.
    let is_regular = grading.stride == Grade::new(1, 0, 0) && grading.least.vias() == 0;
    if last_rows < cost::TELLING_RECORDS || pacer.left().is_some() || !is_regular {
        return Ok(());
    }
    let growth = (rows as f64 / last_rows as f64).powf(HOPEFUL_GROWTH);
    let bytes =
        bytes as f64 * growth.powf((grading.slack.length() / 2).saturating_sub(length).into());
    match bytes > cost::DOUBT * pacer.memory_left() as f64 {
        true => Err(Limit::MemoryForecast(bytes).into()),
        false => Ok(()),
    }
}
