//! What one stage did to one table, which is enough to work out its counts, and to go back over it.

use crate::count::grade::Grade;
use crate::count::polynomial::Monomial;
use crate::graph::Transfer;

/// The links that a solution uses at the hub, as the spokes that it comes in and goes out by.
pub(super) type Passage = [Option<u8>; 2];

#[derive(Default)]
pub(super) struct Worksheet {
    pub transfers: Vec<Transfer>,
    /// The grade and old row of each solution that was completed.
    pub closings: Vec<(Grade, u32)>,
    pub runs: Vec<Stretch>,
}

/// Transfers and closings that are multiplied by the same paths.
pub(super) struct Stretch {
    pub passage: Passage,
    pub term: Monomial,
    /// Where its transfers end, and its closings.
    pub ends: [usize; 2],
}

impl Worksheet {
    pub fn clear(&mut self) {
        self.transfers.clear();
        self.closings.clear();
        self.runs.clear();
    }

    /// Each run, with its transfers and its closings.
    pub fn each_run(&self) -> impl Iterator<Item = (&Stretch, &[Transfer], &[(Grade, u32)])> {
        self.runs.iter().scan([0; 2], |ends, run| {
            let firsts = std::mem::replace(ends, run.ends);
            Some((run, &self.transfers[firsts[0]..ends[0]], &self.closings[firsts[1]..ends[1]]))
        })
    }
}
