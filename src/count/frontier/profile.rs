//! What each stage of a count is forecast to take.

use serde::{Deserialize, Serialize};

use crate::count::cost;

/// What one stage is forecast to take, and to leave.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StageLoad {
    pub steps: f64,
    pub records: f64,
    pub bytes: f64,
    /// If a share of the records is left out before it, that share to this power is left after it.
    pub memory: f64,
}

/// A load for each stage.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::count) struct Profile(pub(super) Vec<StageLoad>);

impl Profile {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn steps(&self) -> f64 {
        self.0.iter().map(|load| load.steps).sum()
    }

    pub fn bytes(&self) -> f64 {
        cost::BYTES_PER_TABLE_BYTE * self.0.iter().map(|load| load.bytes).fold(0.0, f64::max)
    }

    /// Scales it up, if it has fewer than so many `steps`.
    pub fn raise_steps_to(&mut self, steps: f64) {
        let times = (steps / self.steps()).max(1.0);
        for load in &mut self.0 {
            (load.steps, load.records, load.bytes) =
                (load.steps * times, load.records * times, load.bytes * times);
        }
    }

    /// Takes in that the count has been seen to need more than so many `bytes`.
    pub fn raise_bytes_past(&mut self, bytes: f64) {
        let times = (cost::SEEN_SHORT * bytes / self.bytes()).max(1.0);
        self.0.iter_mut().for_each(|load| load.bytes *= times);
    }

    /// Makes this its mean with `other`, which is of the same schedule and has that `share` of the weight.
    pub fn blend(&mut self, other: &Self, share: f64) {
        let mean = |own: f64, other: f64| own + share * (other - own);
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own = StageLoad {
                steps: mean(own.steps, other.steps),
                records: mean(own.records, other.records),
                bytes: mean(own.bytes, other.bytes),
                memory: mean(own.memory, other.memory),
            };
        }
    }
}
