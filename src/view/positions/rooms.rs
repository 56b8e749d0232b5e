//! Gives every state a room of its own, as near as can be to where it was placed.
//!
//! The picture is enlarged until few states are crowded. Those that still overlap push each other
//! apart, and then each in turn takes the nearest free place, which is what makes the guarantee.

use foldhash::HashMap;

use super::skeleton::Point;
use crate::{Pacer, Result};

/// A move is at least so many rooms long.
const SHORTEST_MOVE: f64 = 1.7;
/// A patch is a square of so many rooms a side. It is crowded if it has more than so many states.
const PATCH: (f64, u32) = (4.0, 8);
const PUSHES: usize = 12;

/// A place, in rooms across and down.
type Spot = [f64; 2];

/// The centre of each state's `room`, and the length of a move, in the units of the room.
pub(super) fn in_rooms(
    points: &[Point],
    room: [u32; 2],
    pacer: &Pacer,
) -> Result<(Vec<[i64; 2]>, f64)> {
    pacer.reserve(points.len() * 96)?;
    let sides = room.map(f64::from);
    let scaled = |length: f64| {
        points.iter().map(move |point| [0, 1].map(|it| f64::from(point[it]) * length / sides[it]))
    };
    let mut length = SHORTEST_MOVE * sides[0].max(sides[1]);
    // With this much, all could stand within one move of each other.
    let longest = length * (points.len() as f64).sqrt();
    while length < longest && is_crowded(scaled(length), pacer)? {
        length *= 1.25;
    }
    let mut spots: Vec<Spot> = scaled(length).collect();
    for _ in 0..PUSHES {
        push_apart(&mut spots, pacer)?;
    }
    Ok((settle(&spots, room, pacer)?, length))
}

fn is_crowded(spots: impl ExactSizeIterator<Item = Spot>, pacer: &Pacer) -> Result<bool> {
    let (states, mut counts) = (spots.len(), HashMap::<_, u32>::default());
    pacer.tick(states)?;
    spots.for_each(|spot| *counts.entry(cell(spot.map(|it| it / PATCH.0))).or_default() += 1);
    let too_many: u32 = counts.values().map(|count| count.saturating_sub(PATCH.1)).sum();
    Ok(too_many as usize * 50 > states)
}

fn cell(spot: Spot) -> [i64; 2] {
    spot.map(|it| it.floor() as i64)
}

/// Moves each state half way out of those that it overlaps, all at once, which keeps a symmetry.
fn push_apart(spots: &mut [Spot], pacer: &Pacer) -> Result<()> {
    /// A little more than a room, so that the pushing ends.
    const REACH: f64 = 1.08;
    /// In a heap, a state heeds only so many in each row.
    const MOST_HEEDED: usize = 16;
    let entry = |(state, &spot): (usize, &Spot)| (cell(spot.map(|it| it / REACH)), state, spot);
    let mut sorted: Vec<_> = spots.iter().enumerate().map(entry).collect();
    sorted.sort_unstable_by_key(|&(cell, state, _)| (cell, state));
    let mut firsts = [0; 3];
    for &([column, row], state, here) in &sorted {
        pacer.tick(4)?;
        for (first, column) in firsts.iter_mut().zip(column - 1..) {
            *first += sorted[*first..].iter().take_while(|it| it.0 < [column, row - 1]).count();
            let near = sorted[*first..].iter().take_while(|it| it.0 <= [column, row + 1]);
            for &(_, _, there) in near.take(MOST_HEEDED) {
                let [x, y] = [here[0] - there[0], here[1] - there[1]];
                let apart = x.abs().max(y.abs());
                if apart > 0.0 && apart < REACH {
                    let push = 0.4 * (REACH - apart) / apart;
                    spots[state] = [spots[state][0] + push * x, spots[state][1] + push * y];
                }
            }
        }
    }
    Ok(())
}

/// Each state in turn takes the first free place on a spiral that widens ever faster.
fn settle(spots: &[Spot], room: [u32; 2], pacer: &Pacer) -> Result<Vec<[i64; 2]>> {
    /// The cosine and sine of the golden angle.
    const TURN: Spot = [-0.737_368_878, 0.675_490_294];
    let room = room.map(i64::from);
    // No two centres can be in one cell of a grid of rooms.
    let mut taken = HashMap::<[i64; 2], [i64; 2]>::default();
    taken.reserve(spots.len());
    let cell_of = |centre: [i64; 2]| [0, 1].map(|it| centre[it].div_euclid(room[it]));
    let mut centres = Vec::with_capacity(spots.len());
    for spot in spots {
        let (mut radius, mut way) = (0.0, [0.0, spot[1].signum()]);
        let centre = loop {
            pacer.tick(8)?;
            let centre =
                [0, 1].map(|it| ((spot[it] + radius * way[it]) * room[it] as f64).round() as i64);
            let [column, row] = cell_of(centre);
            let mut near =
                [0, -1, 1].into_iter().flat_map(|x| [0, -1, 1].map(|y| [column + x, row + y]));
            let overlaps =
                |other: &[i64; 2]| (0..2).all(|it| (centre[it] - other[it]).abs() < room[it]);
            if !near.any(|cell| taken.get(&cell).is_some_and(overlaps)) {
                break centre;
            }
            radius = radius * 1.03 + 0.02;
            way = [way[0] * TURN[0] - way[1] * TURN[1], way[0] * TURN[1] + way[1] * TURN[0]];
        };
        taken.insert(cell_of(centre), centre);
        centres.push(centre);
    }
    Ok(centres)
}
