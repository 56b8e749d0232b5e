//! A few states, spread far apart, that stand in for all the others.

use super::skeleton::Skeleton;
use crate::{Pacer, Result};

pub(super) struct Pivot {
    pub state: usize,
    /// From it to each state.
    pub distances: Vec<f32>,
    /// How many states are nearer to it than to any other pivot, and how far off the farthest is.
    pub region: f32,
    pub radius: f32,
}

/// The start, and then each time the state that is farthest from all that have been chosen.
pub(super) fn pivots(skeleton: &Skeleton, count: usize, pacer: &Pacer) -> Result<Vec<Pivot>> {
    let mut nearest = pacer.filled((f32::INFINITY, 0_u32), skeleton.len())?;
    let (mut pivots, mut state) = (Vec::new(), 0);
    for number in 0..count.min(skeleton.len()) as u32 {
        let distances = skeleton.distances_from(state, pacer)?;
        // Ties fall in a scrambled order, or the early pivots and states would win them all.
        let scrambled = |other: usize| (other as u32 ^ number).wrapping_mul(0x9E37_79B1);
        let mut farthest = (0.0, 0, 0);
        for (other, (least, &distance)) in nearest.iter_mut().zip(&distances).enumerate() {
            if distance < least.0 || distance == least.0 && scrambled(other) >> 31 == 0 {
                *least = (distance, number);
            }
            if least.0 >= farthest.0 && (least.0, scrambled(other), other) > farthest {
                farthest = (least.0, scrambled(other), other);
            }
        }
        pivots.push(Pivot { state, distances, region: 0.0, radius: 0.0 });
        state = farthest.2;
    }
    for (distance, number) in nearest {
        let pivot = &mut pivots[number as usize];
        (pivot.region, pivot.radius) = (pivot.region + 1.0, pivot.radius.max(distance));
    }
    Ok(pivots)
}
