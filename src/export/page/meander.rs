//! Winds a small, thin layout to and fro, so that its cards can be read when all are in sight.
//!
//! [`Positions`] bends a long one into curves, which a dozen moves are too few for.

use super::excerpt::Excerpt;
use crate::view::Positions;
use crate::{Pacer, Result};

/// About how many pixels the map has.
pub(super) const SCREEN: [f32; 2] = [850.0, 600.0];

/// The scale at which a layout of this size fills the map.
pub(super) fn fit([width, height]: [u32; 2]) -> f32 {
    (SCREEN[0] / width as f32).min(SCREEN[1] / height as f32)
}

/// Some states that lie together, and which one line joins to those on either side.
struct Lobe<'a> {
    /// From left to right.
    slots: &'a [usize],
    top: i64,
    bottom: i64,
}

/// The layout in rows that run right and left in turn, if that is any gain.
///
/// A row turns only where a single line crosses. Each is moved whole, so no two rooms overlap.
pub(super) fn wound(
    straight: &Positions,
    room: [u32; 2],
    excerpt: &Excerpt,
    pacer: &Pacer,
) -> Result<Option<Positions>> {
    let (points, size) = (&straight.points, straight.size);
    let (mut best, mut to_beat) = (None, fit(size));
    if to_beat >= 1.0 || size[0] / 2 < size[1] {
        return Ok(None);
    }
    let mut order: Vec<_> = (0..points.len()).collect();
    order.sort_by_key(|&slot| points[slot][0]);
    let lobes = lobes(&order, points, excerpt);
    let mut width = i64::from(size[0]);
    while lobes.len() > 1 && width > i64::from(room[0]) {
        pacer.tick(points.len())?;
        width = width * 7 / 8;
        if let Some(rows) = in_rows(&lobes, straight, room, width)
            && fit(rows.size) > to_beat
        {
            (to_beat, best) = (fit(rows.size), Some(rows));
        }
    }
    Ok(best)
}

fn lobes<'a>(order: &'a [usize], points: &[[u32; 2]], excerpt: &Excerpt) -> Vec<Lobe<'a>> {
    let mut ranks = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &slot)| ranks[slot] = rank);
    // For each rank, the last that a line from it passes over or joins, if it skips any.
    let mut leaps_to = vec![0; order.len()];
    for (slot, &rank) in ranks.iter().enumerate() {
        for other in excerpt.moves.of(slot).iter().map(|it| ranks[it.1 as usize]) {
            if rank.abs_diff(other) > 1 {
                leaps_to[rank.min(other)] = leaps_to[rank.min(other)].max(rank.max(other));
            }
        }
    }
    let (mut lobes, mut first, mut farthest) = (Vec::new(), 0, 0);
    for (rank, &leap) in leaps_to.iter().enumerate() {
        farthest = leap.max(farthest);
        if farthest <= rank {
            let slots = &order[std::mem::replace(&mut first, rank + 1)..=rank];
            let heights = || slots.iter().map(|&slot| i64::from(points[slot][1]));
            let (top, bottom) = (heights().min().unwrap_or(0), heights().max().unwrap_or(0));
            lobes.push(Lobe { slots, top, bottom });
        }
    }
    lobes
}

/// Each row begins under the end of the last, and stays within `width` if it can.
fn in_rows(
    mut lobes: &[Lobe],
    straight: &Positions,
    room: [u32; 2],
    width: i64,
) -> Option<Positions> {
    let points = &straight.points;
    let (room, along) = (room.map(i64::from), |slot: usize| i64::from(points[slot][0]));
    let mut placed = vec![[0; 2]; points.len()];
    let (mut x, mut y, mut way) = (0, room[1] / 2, 1);
    while let [first, rest @ ..] = lobes {
        let origin = along(first.slots[0]);
        let x_of = move |slot: usize| x + way * (along(slot) - origin);
        let fits = |it: &&Lobe| (0..=width).contains(&x_of(it.slots[it.slots.len() - 1]));
        let row;
        (row, lobes) = lobes.split_at(1 + rest.iter().take_while(fits).count());
        let top = row.iter().map(|lobe| lobe.top).min()?;
        for &slot in row.iter().flat_map(|lobe| lobe.slots) {
            placed[slot] = [x_of(slot), y + i64::from(points[slot][1]) - top];
            x = placed[slot][0];
        }
        y += row.iter().map(|lobe| lobe.bottom).max()? - top + room[1] * 3 / 2;
        way = -way;
    }
    let left = placed.iter().map(|point| point[0]).min()? - room[0] / 2;
    let right = placed.iter().map(|point| point[0]).max()? + room[0] / 2;
    let size = [(right - left).try_into().ok()?, (y - room[1]).try_into().ok()?];
    let points = placed.into_iter().map(|[x, y]| [(x - left) as u32, y as u32]).collect();
    Some(Positions { points, size, ..*straight })
}
