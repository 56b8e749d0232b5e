//! Predicts the rest of a count from how its records have grown so far.

use std::time::Instant;

use super::stage::Stage;
use crate::count::cost::TELLING_RECORDS;
use crate::count::explanation::LevelSize;
use crate::{Headway, Progress};

/// With fewer records than this, their growth says nothing about the model.
const FEW_RECORDS: f64 = 1000.0;

/// How much there is when a stage begins.
#[derive(Clone, Copy)]
pub(super) struct Census {
    pub stage: usize,
    pub records: usize,
    pub bytes_each: usize,
}

pub(super) struct Growth<'a> {
    stages: &'a [Stage],
    load: Census,
    /// The records of the stages so far, added up.
    done: f64,
    began: Instant,
}

impl<'a> Growth<'a> {
    pub fn new(stages: &'a [Stage], load: Census) -> Self {
        Self { stages, load, done: 0.0, began: Instant::now() }
    }

    /// Takes in a later load.
    pub fn update(&mut self, load: Census) {
        let stages = (load.stage - self.load.stage) as f64;
        self.done += stages * (load.records + self.load.records) as f64 / 2.0;
        self.load = load;
    }

    pub fn bytes_each(&self) -> f64 {
        self.load.bytes_each as f64
    }

    /// The forecast size of the table when `stage` begins.
    pub fn bytes_before(&self, stage: usize) -> f64 {
        self.records_before(stage) * self.load.bytes_each as f64
    }

    pub fn share_done(&self) -> f64 {
        const STAGES_IN_SIGHT: usize = 1000;
        self.done / (self.done + self.ahead().take(STAGES_IN_SIGHT).sum::<f64>())
    }

    pub fn progress(&self) -> Progress {
        let Census { stage, records, .. } = self.load;
        let seconds = || self.began.elapsed().as_secs_f64() * self.ahead().sum::<f64>() / self.done;
        let forecast = (records >= TELLING_RECORDS).then(|| (seconds(), self.peak_bytes()));
        Progress::Counting(Some(Headway { stage, stages: self.stages.len(), records, forecast }))
    }

    /// The present records beside the model, if they are enough to judge it by.
    pub fn level(&self) -> Option<LevelSize> {
        let (records, last) = (self.load.records, &self.stages[self.load.stage - 1]);
        let level = LevelSize { records, predicted: last.records, boundary: last.boundary };
        (records as f64 > FEW_RECORDS).then_some(level)
    }

    fn peak_bytes(&self) -> f64 {
        self.ahead().fold(0.0, f64::max) * self.load.bytes_each as f64
    }

    fn ahead(&self) -> impl Iterator<Item = f64> {
        (self.load.stage..self.stages.len()).map(|stage| self.records_before(stage))
    }

    /// Scales the present records by what was expected, raised to the power that has fitted so far.
    fn records_before(&self, stage: usize) -> f64 {
        let expected =
            |stage: usize| stage.checked_sub(1).map_or(1.0, |last| self.stages[last].expected);
        let (predicted, actual) = (expected(self.load.stage), self.load.records as f64);
        let is_fitted = actual.min(predicted) > FEW_RECORDS;
        let power = if is_fitted { actual.log(predicted).min(1.3) } else { 1.0 };
        actual * (expected(stage) / predicted).powf(power)
    }
}
