//! Picks among orders that are close, by their real records.

use rayon::prelude::*;

use super::cost;
use super::frontier::{Expedition, Order};
use super::links::Links;
use super::trace::Detail;
use crate::{Pacer, Result};

/// The best of `field`, with its profile, for about so many `steps`. Each heat probes the orders and
/// drops the slower half, so the closest get the most attention.
pub(super) fn race(
    mut field: Vec<Order>,
    (links, detail, is_flat): (&Links, Option<Detail>, bool),
    steps: f64,
    pacer: &Pacer,
) -> Result<Order> {
    let heats = field.len().next_power_of_two().ilog2().max(1);
    for heat in 0..heats {
        let each = (steps / f64::from(heats) / field.len() as f64).min(cost::MOST_PROBE_STEPS);
        field.par_iter_mut().try_for_each(|order| {
            // A probe reads its own steps off its pacer.
            let (own, random) = (&Pacer::new(pacer), &mut fastrand::Rng::with_seed(heat.into()));
            let mut profile =
                Expedition { links, order, detail }.probe(each, is_flat, random, own)?.0;
            if heat > 0 {
                profile.blend(&order.profile, 1.0 / 3.0);
            }
            order.profile = profile;
            pacer.spend(own.spent() as usize)
        })?;
        field.sort_by(|a, b| a.profile.steps().total_cmp(&b.profile.steps()));
        field.truncate(field.len().div_ceil(2));
    }
    Ok(field.swap_remove(0))
}
