//! Adds up the counts of a table whose records each have a [`LengthSpan`] of lengths.

use num_bigint::BigUint;

use super::span::{LengthSpan, Spacing};
use super::table::Level;
use super::tours::{Detours, Tours};
use super::worksheet::Worksheet;
use crate::count::cost;
use crate::count::network::NONE;
use crate::count::record::Rule;
use crate::graph::{Counts, RowRun, Transfer};
use crate::{Pacer, Result};

/// Rows of more words than this are worth adding with vectors.
const LONG_ROW_WORDS: usize = if cfg!(test) { 2 } else { 12 };

/// What limits the lengths of a table.
#[derive(Clone, Copy)]
pub(super) struct Bound<'a, const W: usize> {
    pub ceiling: u32,
    /// With these, a record keeps only the lengths that leave enough to complete it.
    pub detours: Option<(&'a Detours, &'a Rule<W>)>,
}

/// One thread's scratch space for adding up rows.
#[derive(Default)]
pub(super) struct RowAdder {
    /// The least and the greatest length that arrive at each record.
    extents: Vec<[u32; 2]>,
    runs: Vec<RowRun>,
    tours: Tours,
}

impl RowAdder {
    /// Works out the counts of `new` by `sheet`, and drops the records that are left with none.
    pub fn add_up<const W: usize>(
        &mut self,
        (old, new): (&Level<W>, &mut Level<W>),
        sheet: &Worksheet,
        Spacing { shift }: Spacing,
        bound: Bound<W>,
        pacer: &Pacer,
    ) -> Result<()> {
        self.extents.clear();
        pacer.resize(&mut self.extents, new.records.len(), [NONE, 0])?;
        for (stretch, transfers, _) in sheet.each_run() {
            let more = stretch.term.0.length();
            for &Transfer { from, to } in transfers {
                let (span, [least, most]) =
                    (old.spans[from as usize], &mut self.extents[to as usize]);
                *least = (span.least + more).min(*least);
                *most = (span.least + more + ((span.cells - 1) << shift)).max(*most);
            }
        }
        let cells = self.lay_out(new, shift, bound, pacer)?;
        let is_long = cells * old.counts.width() > LONG_ROW_WORDS * new.records.len();
        let mut add = |counts: &Counts, is_hasty| {
            self.add_runs((counts, &old.spans), new, sheet, (cells, shift), is_hasty, pacer)
        };
        if !(is_long && add(&old.counts, true)?) {
            let wider = (is_long && old.counts.is_nearly_full())
                .then(|| old.counts.widened(pacer))
                .transpose()?;
            if !(wider.as_ref().map_or(Ok(false), |wider| add(wider, true))?) {
                add(&old.counts, false)?;
            }
        }
        let mut kept = 0;
        for row in 0..new.records.len() {
            (new.records[kept], new.spans[kept]) = (new.records[row], new.spans[row]);
            kept += usize::from(new.spans[row].cells > 0);
        }
        new.records.truncate(kept);
        new.spans.truncate(kept);
        Ok(())
    }

    /// Fills the spans of `new`. It can fail only if it `is_hasty`.
    fn add_runs<const W: usize>(
        &mut self,
        (counts, spans): (&Counts, &[LengthSpan]),
        new: &mut Level<W>,
        sheet: &Worksheet,
        (cells, shift): (usize, u32),
        is_hasty: bool,
        pacer: &Pacer,
    ) -> Result<bool> {
        new.counts.reset(cells, counts.width(), pacer)?;
        for (stretch, transfers, _) in sheet.each_run().filter(|run| !run.1.is_empty()) {
            let (more, ways, mut cells) = (stretch.term.0.length(), &stretch.term.1, 0);
            self.runs.clear();
            pacer.make_room(&mut self.runs, transfers.len())?;
            self.runs.extend(transfers.iter().map(|&Transfer { from, to }| {
                let (source, target) = (spans[from as usize], new.spans[to as usize]);
                let skipped =
                    ((source.least + more).wrapping_sub(target.least) >> shift).min(target.cells);
                let rows = source.cells.min(target.cells - skipped);
                cells += rows as usize;
                RowRun { from: source.first, to: target.first + skipped, rows }
            }));
            let words = cells * counts.width() * ways.iter_u64_digits().len();
            pacer.spend(cost::ADDING_ROWS.of(transfers.len()) + words / 4)?;
            if !is_hasty || *ways != BigUint::ONE {
                new.counts.add_runs(counts, &self.runs, ways, pacer)?;
            } else if !new.counts.try_long_runs(counts, &self.runs) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether each of the last table's records was kept.
    pub fn kept(&self) -> impl Iterator<Item = bool> {
        self.extents.iter().map(|[least, most]| least <= most)
    }

    /// Gives each record its span, and returns the cells in all.
    fn lay_out<const W: usize>(
        &mut self,
        table: &mut Level<W>,
        shift: u32,
        Bound { ceiling, detours }: Bound<W>,
        pacer: &Pacer,
    ) -> Result<usize> {
        if let Some(detours) = detours {
            let steps = self.tours.shorten(&mut self.extents, &table.records, ceiling, detours);
            pacer.spend(steps)?;
        }
        let mut end = 0_usize;
        table.spans.clear();
        pacer.make_room(&mut table.spans, self.extents.len())?;
        table.spans.extend(self.extents.iter_mut().map(|[least, most]| {
            *most = ceiling.min(*most);
            let cells = most.checked_sub(*least).map_or(0, |gap| (gap >> shift) + 1);
            end += cells as usize;
            LengthSpan { first: (end as u32).wrapping_sub(cells), cells, least: *least }
        }));
        Level::<W>::check_cells(end).map(|()| end)
    }
}
