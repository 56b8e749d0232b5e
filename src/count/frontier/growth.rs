//! Predicts the rest of a count from how its records have grown so far.

use std::time::Instant;

use super::schedule::Stage;
use crate::count::cost::TELLING_RECORDS;
use crate::count::explanation::LevelSize;
use crate::{Headway, Limit, Pacer, Progress, Result};

/// With fewer records than this, their growth says nothing about the model.
const FEW_RECORDS: f64 = 1000.0;

/// A count is refused when even a hopeful forecast is this many times the memory there is.
const FAR_BEYOND: f64 = 3.0;
/// The share of the growth seen so far that a hopeful forecast expects to go on.
const HOPEFUL_GROWTH: f64 = 0.9;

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

    /// Takes in a later load, and fails if the count is bound to need far more memory than there is.
    pub fn update(&mut self, load: Census, pacer: &Pacer) -> Result<()> {
        let stages = (load.stage - self.load.stage) as f64;
        self.done += stages * (load.records + self.load.records) as f64 / 2.0;
        self.load = load;
        // A budget stops the count soon enough, and in the same way on every machine.
        if load.records >= TELLING_RECORDS && pacer.left().is_none() {
            let room = pacer.memory_left() as f64 + (load.records * load.bytes_each) as f64;
            if self.peak_bytes(HOPEFUL_GROWTH) > FAR_BEYOND * room {
                return Err(Limit::MemoryForecast(self.peak_bytes(1.0)).into());
            }
        }
        Ok(())
    }

    /// The forecast size of the table when `stage` begins.
    pub fn bytes_before(&self, stage: usize) -> f64 {
        self.records_before(stage, 1.0) * self.load.bytes_each as f64
    }

    pub fn progress(&self) -> Progress {
        let Census { stage, records, .. } = self.load;
        let seconds =
            || self.began.elapsed().as_secs_f64() * self.ahead(1.0).sum::<f64>() / self.done;
        let forecast = (records >= TELLING_RECORDS).then(|| (seconds(), self.peak_bytes(1.0)));
        Progress::Counting(Some(Headway { stage, stages: self.stages.len(), records, forecast }))
    }

    /// The present records beside the model, if they are enough to judge it by.
    pub fn level(&self) -> Option<LevelSize> {
        let (records, last) = (self.load.records, &self.stages[self.load.stage - 1]);
        let level = LevelSize { records, predicted: last.records, boundary: last.boundary };
        Some(level).filter(|_| records as f64 > FEW_RECORDS)
    }

    fn peak_bytes(&self, growth: f64) -> f64 {
        self.ahead(growth).fold(0.0, f64::max) * self.load.bytes_each as f64
    }

    fn ahead(&self, growth: f64) -> impl Iterator<Item = f64> {
        (self.load.stage..self.stages.len()).map(move |stage| self.records_before(stage, growth))
    }

    /// Scales the present records by the model, raised to the power that has fitted it so far.
    fn records_before(&self, stage: usize, growth: f64) -> f64 {
        let model =
            |stage: usize| stage.checked_sub(1).map_or(1.0, |last| self.stages[last].records);
        let (predicted, actual) = (model(self.load.stage), self.load.records as f64);
        let is_fitted = actual.min(predicted) > FEW_RECORDS;
        let power = if is_fitted { actual.log(predicted).min(1.3) } else { 1.0 };
        actual * (model(stage) / predicted).powf(growth * power)
    }
}
