//! Merges records with their images under the symmetries of the boundary.
//!
//! If a symmetry of the network maps the finished vertices to themselves, a record and its image
//! have equally many completions. So each record is replaced by one chosen among its images.

use smallvec::SmallVec;

use crate::count::cost;
use crate::count::record::{MOST_SLOTS, Record, Rule, Slot};
use crate::count::search::flood::members;
use crate::{Pacer, Result};

/// Where each slot goes.
pub(super) type SlotMap = [Slot; MOST_SLOTS];

/// The predicted factor by which earlier merges have cut the records.
#[derive(Clone, Copy)]
pub(super) struct Saving(pub f64);

impl Default for Saving {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Saving {
    /// What is left of it after a vertex with `links` is finished.
    #[inline]
    pub fn after_stage(self, links: u32) -> Self {
        if links < 2 { self } else { Self((self.0 / cost::MERGE_DECAY).max(1.0)) }
    }

    /// What merging by so many `symmetries` would raise it to, if that is worth doing.
    #[inline]
    pub fn after_merge(self, symmetries: usize) -> Option<Self> {
        (symmetries as f64 > cost::LEAST_MERGE_GAIN * self.0).then_some(Self(symmetries as f64))
    }
}

/// The symmetries of one boundary.
pub(super) struct Symmetries {
    /// Each with a member of the whole group that moves the slots in that way.
    pub maps: Vec<(SlotMap, usize)>,
    /// The slots that some map moves, as a set of bits.
    pub moved: u32,
    /// For each slot as an end and as used up, what it adds to the score of each image.
    scores: Vec<[Vec<i16>; 2]>,
}

impl Symmetries {
    pub fn new(maps: Vec<(SlotMap, usize)>) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let points = [(); 2].map(|()| [(); MOST_SLOTS].map(|()| random.i16(..)));
        let scores_of = |slot: usize| {
            points.map(|points| maps.iter().map(|map| points[map.0[slot] as usize]).collect())
        };
        let is_moved = |&slot: &usize| maps.iter().any(|map| usize::from(map.0[slot]) != slot);
        let moved = (0..MOST_SLOTS).filter(is_moved).fold(0, |set, slot| set | 1 << slot);
        Self { scores: (0..MOST_SLOTS).map(scores_of).collect(), moved, maps }
    }

    /// A set of `slots`, with all their images.
    pub fn closure(&self, slots: u32) -> u32 {
        let images = |slot: u32| self.maps.iter().map(move |map| 1 << map.0[slot as usize]);
        members(0, slots.into()).flat_map(images).fold(slots, |set, image| set | image)
    }

    /// Replaces each record by the least of its images that have the least score. Scores are sums
    /// that can be taken for many images at once, so few images are ever built. `note` is told which
    /// of the maps each record took.
    pub fn choose_images<const W: usize>(
        &self,
        records: &mut [Record<W>],
        rule: &Rule<W>,
        mut note: impl FnMut(usize),
        pacer: &Pacer,
    ) -> Result<()> {
        pacer.spend(records.len() * cost::CHOOSING_AMONG_IMAGES.of(self.maps.len()))?;
        let mut totals = vec![0_i16; self.maps.len()];
        let mut parts = SmallVec::<(Slot, Slot), MOST_SLOTS>::new();
        for record in records {
            parts.clear();
            rule.for_each_part(*record, |tail, head| parts.push((tail, head)));
            totals.fill(0);
            for &(tail, head) in &parts {
                let kind = usize::from(tail == head);
                let [a, b] = [tail, head].map(|slot| &self.scores[slot as usize][kind]);
                for (total, (a, b)) in totals.iter_mut().zip(a.iter().zip(b)) {
                    *total = total.wrapping_add(a.wrapping_add(*b));
                }
            }
            let image = |map: &SlotMap| {
                let parts = parts.iter().map(|&(a, b)| rule.part(map[a as usize], map[b as usize]));
                parts.fold(rule.without_slots(*record), |image, part| image ^ part)
            };
            let least = totals.iter().fold(i16::MAX, |least, &total| least.min(total));
            let best = (0..totals.len()).filter(|&map| totals[map] == least);
            let chosen =
                best.map(|map| (image(&self.maps[map].0), map)).min().expect("one is the identity");
            *record = chosen.0;
            note(chosen.1);
        }
        Ok(())
    }
}
