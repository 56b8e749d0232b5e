//! A test that cuts a count into two independent parts, which need less memory.
//!
//! A count is linear in its table, so any test of the records at any stage cuts it in two. No work
//! is repeated for as long as the stages leave the tested slots alone, since records that differ
//! there could not have merged.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::count::cost;
use crate::count::record::{Record, Rule};

/// A test of the table after one stage: one bit of the number of ends, or of used-up slots, in a set.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::count) struct Cut {
    /// The stages after which the outcome is the same. The test is made after the first.
    pub(super) stages: Range<usize>,
    pub(super) slots: u32,
    pub(super) is_of_ends: bool,
    pub(super) bit: u32,
}

impl Cut {
    pub(super) fn test<const W: usize>(&self, rule: &Rule<W>) -> impl Fn(Record<W>) -> bool {
        let bits = rule.bits_of(self.slots);
        move |record| {
            let number = if self.is_of_ends {
                rule.count_ends(record & bits)
            } else {
                rule.count_used(record & bits)
            };
            number >> self.bit & 1 == 1
        }
    }

    /// About what share of the work has that `outcome`.
    pub fn share(&self, outcome: bool) -> f64 {
        let share = match (self.slots.count_ones(), self.is_of_ends) {
            (1, true) => cost::SHARE_OF_ENDS,
            (1, false) => 0.5 * (1.0 - cost::SHARE_OF_ENDS),
            _ => 0.5,
        };
        if outcome { share } else { 1.0 - share }
    }
}
