//! Predicts the rest of a count from how its records have grown so far.

use super::boundary::records;
use super::passes::Load;
use super::schedule::Stage;
use crate::count::meter::{Meter, Outcome, SECOND, beyond_memory};
use crate::text::grouped;

/// With fewer records than this, their growth says little, and no forecast is needed.
const TELLING_RECORDS: usize = 200_000;
/// A count is refused when even a hopeful forecast is this many times the memory left.
const FAR_BEYOND: f64 = 4.0;
/// The share of the growth seen so far that a hopeful forecast expects to go on.
const HOPEFUL_GROWTH: f64 = 0.8;

pub(super) struct Forecast<'a> {
    stages: &'a [Stage],
    meter: &'a Meter<'a>,
    first_step: u64,
    began: std::time::Instant,
}

/// The forecast from the beginning of one pass.
pub(super) struct Outlook<'a> {
    forecast: &'a Forecast<'a>,
    load: Load,
}

impl<'a> Forecast<'a> {
    pub fn new(stages: &'a [Stage], meter: &'a Meter) -> Self {
        Self { stages, meter, first_step: meter.spent(), began: std::time::Instant::now() }
    }

    /// Fails if the count is bound to need far more memory than there is.
    pub fn at(&self, load: Load) -> Outcome<Outlook<'_>> {
        let outlook = Outlook { forecast: self, load };
        // A budget stops the count soon enough, and in the same way on every machine.
        if load.records >= TELLING_RECORDS && self.meter.left().is_none() {
            let held = (load.records * load.bytes_each) as f64;
            let room = self.meter.limits.memory_left() as f64 + held;
            if outlook.peak_bytes(HOPEFUL_GROWTH) > FAR_BEYOND * room {
                return Err(beyond_memory(Some(outlook.peak_bytes(1.0))));
            }
        }
        Ok(outlook)
    }
}

impl Outlook<'_> {
    pub fn progress(&self) -> String {
        let Forecast { stages, meter, first_step, began } = self.forecast;
        let (done, ahead) = stages.split_at(self.load.stage);
        let [done, ahead] = [done, ahead].map(|stages| self.scaled(stages, 1.0).sum::<f64>());
        let share = done / (done + ahead);
        let mut line =
            format!("counting: {:.0}%, {} records", 100.0 * share, grouped(self.load.records));
        if meter.spent() - first_step > SECOND && self.load.records >= TELLING_RECORDS {
            let seconds = began.elapsed().as_secs_f64() * ahead / done;
            line += &format!(
                "; forecast {} more, {} at most",
                rough_time(seconds),
                crate::count::meter::rough_size(self.peak_bytes(1.0))
            );
        }
        line
    }

    pub fn how_far(&self) -> String {
        let (stage, stages) = (grouped(self.load.stage), grouped(self.forecast.stages.len()));
        format!("at stage {stage} of {stages}, with {} records,", grouped(self.load.records))
    }

    fn peak_bytes(&self, growth: f64) -> f64 {
        let ahead = self.scaled(&self.forecast.stages[self.load.stage..], growth);
        ahead.fold(self.load.records as f64, f64::max) * self.load.bytes_each as f64
    }

    /// The records after each of `stages`, by the power of the model that fits the present load.
    fn scaled(&self, stages: &[Stage], growth: f64) -> impl Iterator<Item = f64> {
        let so_far = self.forecast.stages[..self.load.stage].last();
        let predicted = so_far.map_or(1.0, |stage| records(stage.breadth)).max(2.0);
        let actual = self.load.records as f64;
        let power = growth * actual.log(predicted).min(1.1);
        stages.iter().map(move |stage| actual * (records(stage.breadth) / predicted).powf(power))
    }
}

fn rough_time(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.0} h", seconds / 3600.0),
    }
}
