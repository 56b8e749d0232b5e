//! Finds the shortest ways between slots through the unfinished part, by putting the hubs back one
//! by one from the last.

use super::span::Spacing;
use super::stage::{Spoke, Stage};
use super::tours::{Detours, FAR, Ways};
use crate::count::cost;
use crate::count::grade::Grading;
use crate::count::network::{Network, WeightId};
use crate::count::record::{Encoding, MOST_SLOTS};
use crate::{Pacer, Result};

/// Pruning costs more than a stage of a few links, so it waits until so many have been done. The less
/// slack there is, the more of the records that those make are hopeless.
fn links_between_prunings(grading: &Grading) -> usize {
    let slack = grading.slack.length() / grading.stride.length();
    if cfg!(test) { 2 } else { (slack.saturating_mul(9) / 20).clamp(4, 24) as usize }
}

/// A stage of so many links multiplies the records, and is always followed by pruning.
const MANY_LINKS: usize = 8;

/// Gives some of `stages` their detours.
pub(super) fn add_detours(
    stages: &mut [Stage],
    Encoding { slots, is_directed }: Encoding,
    spacing: Spacing,
    network: &Network,
    pacer: &Pacer,
) -> Result<()> {
    let (mut from, mut links_since) = (vec![Ways::NONE; slots], 0);
    for stage in stages.iter_mut().rev() {
        pacer.spend(cost::FINDING_DETOURS.of(slots))?;
        for slot in (0..slots).filter(|slot| stage.occupied_slots >> slot & 1 == 0) {
            from.iter_mut().for_each(|ways| ways.lengths[slot] = FAR);
            from[slot] = Ways::NONE;
        }
        for (slot, ways) in from.iter_mut().enumerate() {
            ways.passed.iter_mut().for_each(|passed| *passed &= stage.occupied_slots);
            (ways.lengths[slot], ways.passed[slot]) = (0, 0);
        }
        links_since += stage.spokes.len();
        if links_since >= links_between_prunings(&network.grading)
            || stage.spokes.len() >= MANY_LINKS
        {
            pacer.reserve(size_of_val(&*from))?;
            let detours = Detours { from: from.clone(), is_directed, penalty: spacing.step() };
            (stage.detours, links_since) = (Some(detours), 0);
        }
        put_hub_back(&mut from, stage, network);
    }
    Ok(())
}

/// Makes the ways `from` each slot after a stage those before it.
fn put_hub_back(from: &mut [Ways], stage: &Stage, network: &Network) {
    let length = |arc: Option<WeightId>| {
        arc.map_or(FAR, |arc| network.weight(arc).shortest().try_into().unwrap_or(FAR))
    };
    let (mut from_hub, hub) = (Ways::NONE, stage.hub.map_or(0, |slot| 1 << slot));
    // A neighbour that takes the hub's slot over is on no earlier boundary.
    from.iter_mut().flat_map(|ways| &mut ways.passed).for_each(|passed| *passed &= !hub);
    for spoke in &stage.spokes {
        from_hub.add((length(spoke.outward), 1 << spoke.slot & !hub), &from[spoke.slot as usize]);
    }
    for ways in &mut *from {
        let by = |spoke: &Spoke| {
            let (far, passed) = ways.to(spoke.slot.into());
            (far.saturating_add(length(spoke.inward)), passed | 1 << spoke.slot & !hub)
        };
        let (far, passed) = stage.spokes.iter().map(by).fold((FAR, 0), shorter);
        ways.add((far, passed | hub), &from_hub);
        if let Some(hub) = stage.hub.map(usize::from) {
            (ways.lengths[hub], ways.passed[hub]) = (far, passed);
        }
    }
    stage.hub.into_iter().for_each(|hub| from[hub as usize] = from_hub);
    for (slot, ways) in from.iter_mut().enumerate() {
        ways.passed.iter_mut().zip(0..).for_each(|(passed, to)| *passed &= !(1 << slot | 1 << to));
    }
}

impl Ways {
    const NONE: Self = Self { lengths: [FAR; MOST_SLOTS], passed: [0; MOST_SLOTS] };

    /// Takes in the ways that go so far, by way of the slots `passed`, and then `onward`.
    fn add(&mut self, (length, passed): (u16, u32), onward: &Self) {
        for slot in 0..MOST_SLOTS {
            let way = (length.saturating_add(onward.lengths[slot]), passed | onward.passed[slot]);
            (self.lengths[slot], self.passed[slot]) = shorter(self.to(slot), way);
        }
    }

    fn to(&self, slot: usize) -> (u16, u32) {
        (self.lengths[slot], self.passed[slot])
    }
}

#[inline]
fn shorter(a: (u16, u32), b: (u16, u32)) -> (u16, u32) {
    if a.0 == b.0 { (a.0, a.1 & b.1) } else { a.min(b) }
}
