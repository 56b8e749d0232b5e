//! Draws a small layout together as far as its rooms allow, so that its states are larger.

use super::meander::{SCREEN, fit};
use crate::view::Positions;

/// By how much the height may be stretched against the width, the least distortion first.
const STRETCHES: [f32; 9] = [1.0, 0.85, 1.2, 0.7, 1.45, 0.58, 1.75, 0.48, 2.1];
/// More distortion must gain this much.
const WORTHWHILE: f32 = 1.07;
const MOST_SPREAD: f32 = 1.5;

/// This takes time quadratic in the number of states.
pub(super) fn squeezed(positions: Positions, room: [u32; 2]) -> Positions {
    let mut best = None;
    let mut to_beat = fit(positions.size);
    for stretch in STRETCHES {
        let candidate = tightest(&positions, room, stretch);
        if fit(candidate.size).min(1.0) > WORTHWHILE * to_beat {
            (to_beat, best) = (fit(candidate.size), Some(candidate));
        }
    }
    spread(best.unwrap_or(positions))
}

/// Lets the side that has screen to spare take some of it, which parts the lines.
fn spread(mut positions: Positions) -> Positions {
    let scale = fit(positions.size).min(1.0);
    for (axis, side) in positions.size.iter_mut().enumerate() {
        let factor = (SCREEN[axis] / (*side as f32 * scale)).clamp(1.0, MOST_SPREAD);
        let lengths = positions.points.iter_mut().map(|point| &mut point[axis]).chain([side]);
        lengths.for_each(|length| *length = (*length as f32 * factor) as u32);
    }
    positions
}

fn tightest(positions: &Positions, room: [u32; 2], stretch: f32) -> Positions {
    let points = &positions.points;
    // One more unit of room allows for rounding.
    let rooms_apart = |a: &[u32; 2], b: &[u32; 2]| {
        let [across, down] = [0, 1].map(|it| a[it].abs_diff(b[it]) as f32 / (room[it] + 1) as f32);
        across.max(down * stretch)
    };
    let pairs =
        points.iter().enumerate().flat_map(|(at, a)| points[..at].iter().map(move |b| (a, b)));
    let closest = pairs.map(|(a, b)| rooms_apart(a, b)).fold(f32::INFINITY, f32::min);
    let factors = [1.0 / closest, stretch / closest];
    let least = [0, 1].map(|axis| points.iter().map(|point| point[axis]).min().unwrap_or(0));
    let moved = |point: &[u32; 2]| {
        [0, 1].map(|it| ((point[it] - least[it]) as f32 * factors[it]) as u32 + room[it] / 2)
    };
    let points: Vec<_> = points.iter().map(moved).collect();
    let most = [0, 1].map(|axis| points.iter().map(|point| point[axis]).max().unwrap_or(0));
    let move_length = positions.move_length as f32 * (factors[0] * factors[1]).sqrt();
    let size = [0, 1].map(|axis| most[axis] + room[axis].div_ceil(2));
    Positions { points, size, move_length: (move_length as u32).max(1) }
}
