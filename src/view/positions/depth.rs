//! Places states in one column for each depth, each as near its neighbours as the column allows.
//!
//! This is the barycentre method (Sugiyama, Tagawa and Toda, 1981), which sweeps out and back.

use super::mirror::Reflection;
use super::skeleton::Skeleton;
use crate::{Pacer, Result};

/// The sweeps that heed only the column before, and then those that heed both sides but keep the order.
const ORDERING_SWEEPS: usize = 8;
const CENTRING_SWEEPS: usize = 5;

/// Each state's place along its column. Those in one column are at least 1 apart.
pub(super) fn along_columns(skeleton: &Skeleton, pacer: &Pacer) -> Result<Vec<f64>> {
    // The states that a mirror leaves in place all crowd its axis.
    let mirror =
        Reflection::find(skeleton, pacer)?.filter(|it| 5 * it.moved() >= 2 * skeleton.len());
    let mirrored = |state: usize, value: &dyn Fn(usize) -> f64| match &mirror {
        Some(mirror) => (value(state) - value(mirror.0[state] as usize)) / 2.0,
        None => value(state),
    };
    // At first the places only break ties. Between images, those that lead nowhere go outside.
    let mut places = pacer.filled(0.0, skeleton.len())?;
    for layer in &skeleton.layers {
        pacer.tick(layer.len())?;
        for state in layer.clone() {
            let is_leaf = mirror.is_some() && skeleton.beside(state).all(|it| it < layer.end);
            places[state] =
                mirrored(state, &|it| it as f64) * if is_leaf { layer.len() as f64 } else { 1.0 };
        }
    }
    places[0] = 0.0;

    let mut wishes: Vec<(f64, usize)> = Vec::new();
    for sweep in 0..ORDERING_SWEEPS + CENTRING_SWEEPS {
        let (layers, is_outward) = (skeleton.layers.len(), sweep % 2 == 0);
        for depth in (0..layers).map(|it| if is_outward { it } else { layers - 1 - it }) {
            let layer = skeleton.layers[depth].clone();
            pacer.tick(8 * layer.len())?;
            let is_heeded = |other: &usize| match is_outward {
                _ if sweep >= ORDERING_SWEEPS => !layer.contains(other),
                true => *other < layer.start,
                false => *other >= layer.end,
            };
            let wish = |state: usize| {
                let others = skeleton.beside(state).filter(is_heeded).map(|other| places[other]);
                let (sum, count) =
                    others.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
                if count > 0.0 { sum / count } else { places[state] }
            };
            wishes.clear();
            // Rounding keeps an error in the last digit from breaking a tie.
            wishes.extend(
                layer
                    .clone()
                    .map(|it| ((mirrored(it, &wish) * 64.0).round() as i64 as f64 / 64.0, it)),
            );
            wishes.sort_by(|a, b| {
                let as_they_are = places[a.1].total_cmp(&places[b.1]);
                if sweep < ORDERING_SWEEPS {
                    a.0.total_cmp(&b.0).then(as_they_are)
                } else {
                    as_they_are
                }
            });
            grant(&wishes, &mut places);
        }
    }
    Ok(places)
}

/// The places nearest to the `wishes` that are in their order and 1 apart, by pooling adjacent violators.
fn grant(wishes: &[(f64, usize)], places: &mut [f64]) {
    // A pool is a run of states that touch: where each would have the column begin, summed.
    let mut pools: Vec<(f64, usize)> = Vec::new();
    let mean = |(sum, count): (f64, usize)| sum / count as f64;
    for (rank, &(wish, _)) in wishes.iter().enumerate() {
        let mut pool = (wish - rank as f64, 1);
        while let Some(before) = pools.pop_if(|before| mean(*before) > mean(pool)) {
            pool = (pool.0 + before.0, pool.1 + before.1);
        }
        pools.push(pool);
    }
    let beginnings = pools.into_iter().flat_map(|pool| std::iter::repeat_n(mean(pool), pool.1));
    for (rank, (beginning, &(_, state))) in beginnings.zip(wishes).enumerate() {
        places[state] = beginning + rank as f64;
    }
}
