//! Plans a count from both ends, where a network narrows to a waist between them.
//!
//! A table begins with few of the records that its boundary could have, and has them all by the time
//! it has passed a waist. So the far side costs much less when it too is begun from nothing.

use fixedbitset::FixedBitSet;

use super::cost;
use super::frontier::{Automorphism, Order, OrderStyle};
use super::join::MOST_MEETING;
use super::links::Links;
use super::network::{GOAL, START};
use super::race::race;
use super::shortlist::Shortlist;
use crate::{Pacer, Result};

/// The vertices of the start's side and of the goal's. The waist is all the others.
pub(super) type Sides = [FixedBitSet; 2];

/// A probed order for each side, if those promise to take much less than the `whole` one, which is
/// tangled. It plans for about so many `steps`.
pub(super) fn plan(
    links: &Links,
    whole: &Order,
    steps: f64,
    pacer: &Pacer,
) -> Result<Option<[Order; 2]>> {
    let Some(sides) = sides(links, whole, pacer)? else { return Ok(None) };
    let mut shortlists = shortlists(links, &sides, &whole.automorphisms, pacer)?;
    let mut random = fastrand::Rng::with_seed(0);
    let records = |both: &[Shortlist; 2]| {
        both.iter().map(|it| it.orders.first().map_or(f64::MAX, |it| it.records)).sum::<f64>()
    };
    let end = pacer.spent() as f64 + steps / 2.0;
    for round in (0..cost::MOST_ROUNDS).take_while(|_| (pacer.spent() as f64) < end) {
        for (shortlist, side) in
            shortlists.iter_mut().zip(&sides).filter(|it| it.0.idle_rounds < cost::MOST_IDLE_ROUNDS)
        {
            let elsewhere =
                side.ones().nth(random.usize(..side.count_ones(..))).unwrap_or_default();
            shortlist.improve(elsewhere as u32, 1 << round, f64::MAX, pacer)?;
        }
    }
    if records(&shortlists) * cost::NEAR_TIE > whole.records {
        return Ok(None);
    }
    let [first, second] =
        shortlists.map(|it| race(it.orders, (links, None, false), steps / 4.0, pacer));
    Ok(Some([first?, second?]))
}

/// Searches for orders that each finish one side, by those of the symmetries that keep the sides.
pub(super) fn shortlists<'a>(
    links: &'a Links,
    sides: &Sides,
    group: &[Automorphism],
    pacer: &Pacer,
) -> Result<[Shortlist<'a>; 2]> {
    let keeps_the_sides =
        |images: &&Automorphism| sides[0].ones().all(|it| sides[0].contains(images[it] as usize));
    let group: Vec<_> = group.iter().filter(keeps_the_sides).cloned().collect();
    let shortlist = |side: &FixedBitSet| {
        let (mut shortlist, mut beyond) =
            (Shortlist::new(links, OrderStyle::Tangled, pacer)?, side.clone());
        beyond.toggle_range(..);
        shortlist.beam.stop_short_of(beyond);
        shortlist.beam.use_symmetries(group.clone(), pacer).map(|()| shortlist)
    };
    Ok([shortlist(&sides[0])?, shortlist(&sides[1])?])
}

/// The most even sides that an order passes between, once they are made symmetric.
pub(super) fn sides(links: &Links, order: &Order, pacer: &Pacer) -> Result<Option<Sides>> {
    const MOST_TRIED: usize = 256;
    let (vertices, group) = (links.vertex_count(), &order.automorphisms);
    // For each vertex, how many of its images the order has finished.
    let (mut finished, mut best) = (vec![0; vertices], None::<Sides>);
    let smaller = |sides: &Sides| sides[0].count_ones(..).min(sides[1].count_ones(..));
    for (turn, vertex) in order.vertices().enumerate() {
        group.iter().for_each(|images| finished[images[vertex as usize] as usize] += 1);
        pacer.spend(group.len())?;
        for least in
            [1, group.len()].into_iter().filter(|_| turn % vertices.div_ceil(MOST_TRIED) == 0)
        {
            pacer.spend(cost::LINKING.of(links.network.arc_count()))?;
            let mut near = FixedBitSet::with_capacity(vertices);
            near.extend((0..vertices).filter(|&it| finished[it] >= least));
            best = best.into_iter().chain(with_a_waist(links, near)).max_by_key(smaller);
        }
    }
    Ok(best)
}

/// The sides of which `near` is one, if few vertices lie between them and no link joins two of those.
fn with_a_waist(links: &Links, near: FixedBitSet) -> Option<Sides> {
    let neighbours = |vertex: usize| links.at(vertex as u32).iter().map(|link| link.to as usize);
    let waist: FixedBitSet =
        near.ones().flat_map(neighbours).filter(|&it| !near.contains(it)).collect();
    let mut far = near.clone();
    far.union_with(&waist);
    far.toggle_range(..);
    let is_plain = |vertex| {
        !neighbours(vertex).any(|it| waist.contains(it))
            && neighbours(vertex).any(|it| far.contains(it))
    };
    let sides = if near.contains(START as usize) {
        [near.clone(), far.clone()]
    } else {
        [far.clone(), near.clone()]
    };
    let has_the_ends = sides[0].contains(START as usize) && sides[1].contains(GOAL as usize);
    (has_the_ends && waist.count_ones(..) <= MOST_MEETING && waist.ones().all(is_plain))
        .then_some(sides)
}
