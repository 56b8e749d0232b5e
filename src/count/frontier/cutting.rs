//! Chooses cuts: those that test slots which last through the largest tables.

use serde::{Deserialize, Serialize};

use super::cut::Cut;
use super::profile::Profile;
use super::stage::Stage;
use crate::count::search::flood::members;

/// What a count is forecast to take with so many cuts.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::count) struct Prospect {
    /// The steps of all parts, and the memory of the largest.
    pub steps: f64,
    pub bytes: f64,
}

/// The best cuts, in order, and the prospect with none, with one and so on.
pub(super) fn choose(stages: &[Stage], profile: &Profile) -> (Vec<Cut>, Vec<Prospect>) {
    const MOST_CUTS: usize = 64;
    let (mut cuts, mut all, mut largest) = (Vec::new(), profile.clone(), profile.clone());
    let mut prospects = vec![Prospect { steps: all.steps(), bytes: largest.bytes() }];
    while cuts.len() < MOST_CUTS {
        let sizes = || largest.0.iter().map(|load| load.bytes);
        let peak = sizes().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |it| it.0);
        let larger = |cut: &Cut| cut.share(true).max(cut.share(false));
        let weighed =
            all_at(peak, stages).into_iter().filter(|cut| !cuts.contains(cut)).map(|cut| {
                (
                    left_of(&cut, larger(&cut), profile)
                        .zip(sizes())
                        .map(|(left, size)| (left * size).powi(2))
                        .sum::<f64>(),
                    cut,
                )
            });
        let Some((_, cut)) = weighed.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        largest
            .0
            .iter_mut()
            .zip(left_of(&cut, larger(&cut), profile))
            .for_each(|(load, left)| load.bytes *= left);
        let [one, other] = [true, false].map(|outcome| left_of(&cut, cut.share(outcome), profile));
        // A stage works on what the one before has left.
        let times = std::iter::once(2.0).chain(one.zip(other).map(|(one, other)| one + other));
        all.0.iter_mut().zip(times).for_each(|(load, times)| load.steps *= times);
        prospects.push(Prospect { steps: all.steps(), bytes: largest.bytes() });
        cuts.push(cut);
    }
    (cuts, prospects)
}

/// Every cut that lasts through the table after stage `peak`.
fn all_at(peak: usize, stages: &[Stage]) -> Vec<Cut> {
    let singles = members(0, stages[peak].occupied_slots.into()).map(|slot| 1_u32 << slot);
    let merges = stages.iter().filter_map(|stage| stage.symmetries.as_ref());
    let orbits = merges.flat_map(|it| singles.clone().map(|slot| it.closure(slot)));
    let mut sets: Vec<_> = singles.clone().chain(orbits).collect();
    sets.retain(|set| set & !stages[peak].occupied_slots == 0);
    sets.sort_unstable();
    sets.dedup();
    let mut cuts = Vec::new();
    for slots in sets {
        let disturbs = |&at: &usize| {
            let moved =
                stages[at - 1].symmetries.as_ref().is_some_and(|it| it.closure(slots) != slots);
            moved || stages[at].touched_slots() & slots != 0
        };
        let first = (1..=peak).rfind(disturbs).unwrap_or(0);
        let end = (peak + 1..stages.len()).find(disturbs).unwrap_or(stages.len());
        // The number of all ends is even, and the highest bits are seldom set.
        for bit in 0..slots.count_ones().div_ceil(3).ilog2() + 1 {
            let cut = |is_of_ends| Cut { stages: first..end, slots, is_of_ends, bit };
            let [ends, uses] = stages[first].telling_slots.map(|telling| slots & telling != 0);
            cuts.extend(
                (ends && (slots != stages[peak].occupied_slots || bit > 0)).then(|| cut(true)),
            );
            cuts.extend(uses.then(|| cut(false)));
        }
    }
    cuts
}

/// What is left of each stage's records in a part that has this `share` of them.
fn left_of(cut: &Cut, share: f64, profile: &Profile) -> impl Iterator<Item = f64> {
    profile.0.iter().enumerate().scan(1.0_f64, move |left, (stage, load)| {
        *left = if cut.stages.contains(&stage) { share } else { left.powf(load.memory) };
        Some(*left)
    })
}
