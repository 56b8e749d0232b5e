//! Predicts the rest of a count from how its records have grown so far.

use std::time::Instant;

use super::schedule::Stage;
use crate::count::meter::{Meter, Outcome, beyond_memory, rough_size};
use crate::text::grouped;

/// With fewer records than this, their growth says nothing about the model.
const FEW_RECORDS: f64 = 1000.0;
/// With fewer than this, the count is quick so far, and its forecast too rough to act on or show.
const TELLING_RECORDS: usize = 200_000;
/// A count is refused when even a hopeful forecast is this many times the memory there is.
const FAR_BEYOND: f64 = 3.0;
/// The share of the growth seen so far that a hopeful forecast expects to go on.
const HOPEFUL_GROWTH: f64 = 0.9;

/// How much there is when a stage begins.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub stage: usize,
    pub records: usize,
    pub bytes_each: usize,
}

pub(super) struct Forecast<'a> {
    stages: &'a [Stage],
    load: Load,
    /// The records of the stages so far, added up.
    done: f64,
    began: Instant,
}

impl<'a> Forecast<'a> {
    pub fn new(stages: &'a [Stage], load: Load) -> Self {
        Self { stages, load, done: 0.0, began: Instant::now() }
    }

    /// Takes in a later load, and fails if the count is bound to need far more memory than there is.
    pub fn update(&mut self, load: Load, meter: &Meter) -> Outcome<()> {
        let stages = (load.stage - self.load.stage) as f64;
        self.done += stages * (load.records + self.load.records) as f64 / 2.0;
        self.load = load;
        // A budget stops the count soon enough, and in the same way on every machine.
        if load.records >= TELLING_RECORDS && meter.left().is_none() {
            let room = meter.limits.memory_left() as f64 + (load.records * load.bytes_each) as f64;
            if self.peak_bytes(HOPEFUL_GROWTH) > FAR_BEYOND * room {
                return Err(beyond_memory(self.peak_bytes(1.0)));
            }
        }
        Ok(())
    }

    /// The forecast size of the table when `stage` begins.
    pub fn bytes_before(&self, stage: usize) -> f64 {
        self.records_before(stage, 1.0) * self.load.bytes_each as f64
    }

    pub fn progress(&self) -> String {
        let line = format!("counting: {}", self.how_far());
        if self.load.records < TELLING_RECORDS {
            return line;
        }
        let seconds = self.began.elapsed().as_secs_f64() * self.ahead(1.0).sum::<f64>() / self.done;
        let (time, size) = (rough_time(seconds), rough_size(self.peak_bytes(1.0)));
        format!("{line}; forecast {time} more, in {size}")
    }

    pub fn how_far(&self) -> String {
        let (stage, stages) = (grouped(self.load.stage), grouped(self.stages.len()));
        format!("stage {stage} of {stages}, {} records", grouped(self.load.records))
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

fn rough_time(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.0} h", seconds / 3600.0),
    }
}
