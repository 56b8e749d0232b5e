//! Merges records with their images under the symmetries of the boundary.
//!
//! If a symmetry of the network maps the finished vertices to themselves, a record and its image
//! have equally many completions. So each record is replaced by one chosen among its images.

use std::array;

use multiversion::multiversion;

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
    /// For each piece of path, and each used-up slot as a piece from itself to itself, what it adds
    /// to the score of each image.
    scores: Vec<Scores>,
    slots: usize,
}

/// Those of a few images, as one vector.
type Scores = [i32; 8];

impl Symmetries {
    /// No record uses more than so many `slots`.
    pub fn new(maps: Vec<(SlotMap, usize)>, slots: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        // The high half goes by the outline alone, since images of like outline merge more as they go
        // on. The low half breaks ties.
        let outlines = [(); 2].map(|()| [(); MOST_SLOTS].map(|()| random.i32(..) << 16));
        let points = |piece: usize| {
            let [a, b] = [piece / slots, piece % slots];
            let outline = &outlines[usize::from(a == b)];
            outline[a].wrapping_add(outline[b]) | random.i32(0..1 << 11)
        };
        let points: Vec<_> = (0..slots * slots).map(points).collect();
        let mut scores = Vec::new();
        for (some, piece) in maps
            .chunks(Scores::default().len())
            .flat_map(|some| (0..slots * slots).map(move |it| (some, it)))
        {
            // The last map stands in for any that the last vector lacks.
            scores.push(array::from_fn(|place| {
                let map = &some[place.min(some.len() - 1)].0;
                let [a, b] = [piece / slots, piece % slots].map(|slot| usize::from(map[slot]));
                points[a.min(b) * slots + a.max(b)]
            }));
        }
        let is_moved = |&slot: &usize| maps.iter().any(|map| usize::from(map.0[slot]) != slot);
        let moved = (0..MOST_SLOTS).filter(is_moved).fold(0, |set, slot| set | 1 << slot);
        Self { scores, slots, moved, maps }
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
        pacer.spend(
            records.len() * cost::CHOOSING_AMONG_IMAGES.of(self.scores.len() / self.slots.pow(2)),
        )?;
        choose_images(self, records, rule, &mut note);
        Ok(())
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn choose_images<const W: usize>(
    symmetries: &Symmetries,
    records: &mut [Record<W>],
    rule: &Rule<W>,
    note: &mut impl FnMut(usize),
) {
    let Symmetries { maps, scores, slots, .. } = symmetries;
    let mut totals = vec![Scores::default(); scores.len() / (slots * slots)];
    let mut room = [[0; 2]; MOST_SLOTS];
    for record in records {
        let (parts, mut least) = (rule.parts(*record, &mut room), i32::MAX);
        for (totals, scores) in totals.iter_mut().zip(scores.chunks_exact(slots * slots)) {
            let mut sums = Scores::default();
            for &[tail, head] in parts {
                sums.iter_mut()
                    .zip(&scores[usize::from(tail) * slots + usize::from(head)])
                    .for_each(|(sum, score)| *sum = sum.wrapping_add(*score));
            }
            (*totals, least) = (sums, sums.iter().fold(least, |least, &sum| least.min(sum)));
        }
        let mut chosen = (!Record::EMPTY, usize::MAX);
        for (totals, first) in totals.iter().zip((0..).step_by(Scores::default().len())) {
            let best =
                totals.iter().rev().fold(0_u8, |set, &total| set << 1 | u8::from(total == least));
            for map in members(0, best.into())
                .map(|it| first + it as usize)
                .take_while(|&it| it < maps.len())
            {
                let slot = |slot: Slot| maps[map].0[usize::from(slot) % MOST_SLOTS];
                let image = parts.iter().fold(rule.without_slots(*record), |image, &[a, b]| {
                    image ^ rule.part(slot(a), slot(b))
                });
                chosen = chosen.min((image, map));
            }
        }
        *record = chosen.0;
        note(chosen.1);
    }
}
