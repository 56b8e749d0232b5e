//! Tells which way solutions cross two-way links, without giving every piece a direction.
//!
//! That would double the records for each piece. Instead, going back, a record has a lane for each
//! of its ends, which holds the completions in which that end is a head. An end that a stage leaves
//! alone keeps its lane, and one that it extends takes the lane of the new piece's other end.

use crate::count::record::{End, Record, Rule, Slot};
use crate::count::search::flood::members;
use crate::graph::Transfer;
use crate::{Pacer, Result};

/// Where the lanes of a table's rows lie in a column.
#[derive(Default)]
pub(super) struct Lanes {
    /// For each row its first lane, and its ends as a set of bits.
    rows: Vec<(u32, u32)>,
    pub count: usize,
}

/// How many of the set are below `slot`.
#[inline]
pub(super) fn rank(set: u32, slot: Slot) -> u32 {
    (set & ((1 << slot) - 1)).count_ones()
}

impl Lanes {
    pub fn lay_out<const W: usize>(
        &mut self,
        records: &[Record<W>],
        rule: &Rule<W>,
        pacer: &Pacer,
    ) -> Result<()> {
        self.rows.clear();
        self.count = 0;
        pacer.make_room(&mut self.rows, records.len())?;
        for ends in records.iter().map(|&record| rule.ends(record)) {
            self.rows.push((self.count as u32, ends));
            self.count += ends.count_ones() as usize;
        }
        Ok(())
    }

    #[inline]
    pub fn lane(&self, row: u32, end: Slot) -> u32 {
        let (first, ends) = self.rows[row as usize];
        first + rank(ends, end)
    }

    /// Each end of a row, and its lane.
    #[inline]
    pub fn of(&self, row: u32) -> impl Iterator<Item = (Slot, u32)> {
        let (first, ends) = self.rows[row as usize];
        members(0, ends.into()).map(|end| end as Slot).zip(first..)
    }
}

/// A run's transfers, from later rows to earlier, as they are for lanes.
#[derive(Default)]
pub(super) struct LaneTransfers {
    pub between_lanes: Vec<Transfer>,
    /// To each earlier row, from the lane in which its new links run from the first joint to the
    /// second, and from that in which they run the other way.
    pub by_direction: [Vec<Transfer>; 2],
}

impl LaneTransfers {
    /// `joints` are the two slots that the run links, if it links any.
    pub fn fill<const W: usize>(
        &mut self,
        transfers: &[Transfer],
        joints: Option<[Slot; 2]>,
        [(later, later_lanes), (earlier, lanes)]: [(&[Record<W>], &Lanes); 2],
        rule: &Rule<W>,
    ) {
        let far = |record: &Record<W>, slot: Slot| rule.port(slot, End::Head).lift(record).0.far;
        self.between_lanes.clear();
        self.by_direction.iter_mut().for_each(Vec::clear);
        for &Transfer { from, to } in transfers {
            let Some([first, second]) = joints else {
                let kept = lanes
                    .of(to)
                    .map(|(end, lane)| Transfer { from: later_lanes.lane(from, end), to: lane });
                self.between_lanes.extend(kept);
                continue;
            };
            let beyond_first = far(&earlier[to as usize], first);
            let beyond_second = far(&later[from as usize], beyond_first);
            let heir = |end| {
                if end == first {
                    beyond_second
                } else if end == second {
                    beyond_first
                } else {
                    end
                }
            };
            let kept = lanes
                .of(to)
                .map(|(end, lane)| Transfer { from: later_lanes.lane(from, heir(end)), to: lane });
            self.between_lanes.extend(kept);
            for (way, head) in self.by_direction.iter_mut().zip([beyond_second, beyond_first]) {
                way.push(Transfer { from: later_lanes.lane(from, head), to });
            }
        }
    }
}
