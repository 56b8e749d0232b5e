//! Places states in one column for each depth, each as near its neighbours as the column allows.

use super::skeleton::Skeleton;
use crate::{Pacer, Result};

const SWEEPS: usize = 6;

/// Each state's place along its column. Those in one column are at least 1 apart.
pub(super) fn along_columns(skeleton: &Skeleton, pacer: &Pacer) -> Result<Vec<f64>> {
    let mut places = pacer.filled(0.0, skeleton.len())?;
    let mut wishes: Vec<(f64, usize)> = Vec::new();
    // The first sweep has only the shallower neighbours to go by.
    for sweep in 0..=2 * SWEEPS {
        let (layers, is_outward) = (skeleton.layers.len(), sweep % 2 == 0);
        for depth in (0..layers).map(|it| if is_outward { it } else { layers - 1 - it }) {
            let layer = skeleton.layers[depth].clone();
            pacer.tick(8 * layer.len())?;
            let counts = |other: &usize| match sweep {
                0 => *other < layer.start,
                _ if sweep >= 2 * SWEEPS - 1 => !layer.contains(other),
                _ if is_outward => *other < layer.start,
                _ => *other >= layer.end,
            };
            let wish = |state: usize| {
                let others = skeleton.beside(state).filter(counts).map(|other| places[other]);
                let (sum, count) =
                    others.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
                if count > 0.0 { sum / count } else { places[state] }
            };
            wishes.clear();
            wishes.extend(layer.clone().map(|state| (wish(state), state)));
            wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
            grant(&wishes, &mut places);
        }
    }
    Ok(places)
}

/// The places nearest to the sorted `wishes` that are 1 apart, by pooling adjacent violators.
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
