//! Forecasts a count from a sample of its real records.
//!
//! Whenever the table grows too large, only the records that agree with a random one at some slot
//! are kept, and stand for the rest. While no stage touches that slot, they merge just as they
//! would in the whole table. Afterwards the others gradually come back, as [`Marks`] measures.

use std::borrow::Cow;

use super::advance::{Shared, Worker};
use super::boundary::most_records;
use super::itinerary::in_words;
use super::marks::{Marks, like};
use super::profile::{Profile, StageLoad};
use super::schedule::Schedule;
use super::stage::Stage;
use super::table::Level;
use crate::count::cost;
use crate::count::network::Network;
use crate::count::polynomial::Polynomial;
use crate::count::record::Rule;
use crate::{Pacer, Result};

/// Tries about so many `arrivals` at each stage. If that was all of them, it also gives the solutions.
///
/// Marks spread too slowly in a small sample, which makes the forecast too high. So unless it
/// `is_wary`, it takes records to come back at least as fast as they merge.
pub(super) fn probe(
    network: &Network,
    schedule: &Schedule,
    (arrivals, is_wary): (f64, bool),
    random: &mut fastrand::Rng,
    pacer: &Pacer,
) -> Result<(Profile, Option<Polynomial>)> {
    in_words!(schedule, probe_in_words)(network, schedule, (arrivals, is_wary), random, pacer)
}

fn probe_in_words<const W: usize>(
    network: &Network,
    schedule: &Schedule,
    (arrivals, is_wary): (f64, bool),
    random: &mut fastrand::Rng,
    pacer: &Pacer,
) -> Result<(Profile, Option<Polynomial>)> {
    const LEAST_RECORDS: f64 = 24.0;
    const THIN_WEIGHT: f64 = 1000.0;
    let (rule, stages) = (&Rule::<W>::new(schedule.encoding), &schedule.stages[..]);
    let mut worker = Worker::new(Shared::new(network, schedule, rule, pacer)?);
    let mut sample = Sample { table: schedule.first_level(rule), fixed: Vec::new(), missing: 1.0 };
    let (mut loads, mut marks, mut is_whole) = (Vec::new(), Marks::default(), true);
    let (mut thinnest, mut correction) = (1.0_f64, 1.0);
    // A merge is sure to gain only what the largest before it did not.
    let mut most_images = 1.0_f64;
    pacer.reserve(stages.len() * size_of::<StageLoad>())?;
    for (number, stage) in stages.iter().enumerate() {
        let room = LEAST_RECORDS.max(arrivals / cost::arrivals(stage.spokes.len() as u32));
        while sample.table.records.len() as f64 > room {
            sample.thin(&stages[number - 1..], &mut marks, rule, random, pacer)?;
            is_whole = false;
        }
        let previous = &stages[number.saturating_sub(1)];
        let disturbed = stage.disturbed_slots(previous);
        marks.add(
            &sample.table.records,
            sample.free(disturbed & previous.occupied_slots),
            rule,
            random,
        );
        let (before, weight) = (pacer.spent(), sample.weight());
        thinnest = thinnest.max(weight);
        let table = worker.run(Cow::Borrowed(&sample.table), std::slice::from_ref(stage))?;
        sample.table.clone_from(table);
        let steps = (pacer.spent() - before) as f64 * weight;
        let (unmerged, spread) = marks.spread(worker.transfers());
        let memory = if is_wary { spread.powf(1.5) } else { spread.min(unmerged * unmerged) };
        let lost = sample.fixed.extract_if(.., |it| it.0 & disturbed != 0).map(|it| it.1);
        sample.missing = (sample.missing * lost.product::<f64>()).powf(memory);
        let images = previous.symmetries.as_ref().map_or(1.0, |it| it.maps.len() as f64);
        if images > 1.0 {
            // Most images lie outside the sample, so it shows too little of this merge.
            let seen = marks.rows_before as f64 / sample.table.records.len().max(1) as f64;
            sample.missing /= (images / most_images / seen).clamp(1.0, sample.missing.max(1.0));
            most_images = most_images.max(images);
        }
        if is_wary && !is_whole && schedule.grade_words == 0 {
            let most = most_records(stage.boundary, stage.untouched_ends) / images;
            let excess = sample.table.records.len() as f64 * sample.weight() / most;
            sample.missing /= excess.max(1.0);
        }
        let [records, bytes] = [sample.table.records.len(), sample.table.bytes()]
            .map(|it| it as f64 * sample.weight());
        // A probe errs low and the tangled model high, and the thinner the sample, the more so.
        let thinness = (thinnest.log(THIN_WEIGHT)).clamp(0.0, 1.0);
        let trust = if schedule.is_near_its_model { thinness / 2.0 } else { 0.0 };
        let steps = steps * correction;
        correction = (stage.records / records.max(1.0)).powf(trust);
        loads.push(StageLoad {
            steps,
            records: records * correction,
            bytes: bytes * correction,
            memory,
        });
    }
    for number in (0..stages.len()).filter(|&it| stages[it].symmetries.is_some()) {
        // Images are merged as they arrive.
        loads[number].bytes = loads[number].bytes.min(2.0 * loads[number + 1].bytes);
    }
    if !is_wary && !is_whole {
        // The highest of many noisy sizes is far too high, so they are given the model's shape.
        let bytes = loads.iter().map(|it| it.bytes).sum::<f64>()
            / stages.iter().map(|it| it.records).sum::<f64>();
        loads.iter_mut().zip(stages).for_each(|(load, stage)| load.bytes = bytes * stage.records);
    }
    Ok((Profile(loads), is_whole.then(|| worker.take_solutions())))
}

struct Sample<const W: usize> {
    table: Level<W>,
    /// Each slot, as a bit, at which the records all agree, and how many each stands for because of it.
    fixed: Vec<(u32, f64)>,
    /// How many each stands for because of slots that have been touched since.
    missing: f64,
}

impl<const W: usize> Sample<W> {
    fn weight(&self) -> f64 {
        self.fixed.iter().fold(self.missing, |weight, it| weight * it.1)
    }

    /// Those of `slots` that are not fixed.
    fn free(&self, slots: u32) -> u32 {
        self.fixed.iter().fold(slots, |free, it| free & !it.0)
    }

    /// Fixes the slot that is left alone longest by `stages`, of which the first is done.
    fn thin(
        &mut self,
        stages: &[Stage],
        marks: &mut Marks,
        rule: &Rule<W>,
        random: &mut fastrand::Rng,
        pacer: &Pacer,
    ) -> Result<()> {
        const FAR_AHEAD: usize = 64;
        let free = self.free(stages[0].occupied_slots);
        let lasting = stages.windows(2).take(FAR_AHEAD).scan(free, |left, pair| {
            *left &= !pair[1].disturbed_slots(&pair[0]);
            Some(*left).filter(|&left| left != 0)
        });
        let (slots, records) = (lasting.last().unwrap_or(free), &self.table.records);
        let slot = slots.isolate_lowest_one();
        // A sample of records that have used up their slack would die out.
        let rows = std::iter::repeat_with(|| random.usize(..records.len())).take(3);
        let anchor = rows.min_by_key(|&row| self.table.spans.get(row).map(|span| span.least));
        let is_like = like(records[anchor.unwrap_or_default()], slot, rule);
        let is_kept =
            |row: usize| if slot == 0 { row.is_multiple_of(2) } else { is_like(records[row]) };
        marks.keep(is_kept);
        let table = self.table.selection(is_kept, pacer)?;
        let weight = records.len() as f64 / table.records.len() as f64;
        self.table = table;
        if slot == 0 {
            self.missing *= weight
        } else {
            self.fixed.push((slot, weight))
        }
        Ok(())
    }
}
