//! Bends a long, thin picture to and fro, so that it fills a page.

use std::f64::consts::PI;

use super::skeleton::Point;

/// A picture is left straight up to so many moves, or so many times its breadth.
const LONGEST_STRAIGHT: f64 = 48.0;
const THINNEST_STRAIGHT: f64 = 12.0;
/// The width of the result over its height.
const SHAPE: f64 = 1.5;

/// `points` lie along the x axis.
pub(super) fn coil(points: &mut [Point]) {
    let [(left, length), (top, breadth)] = [0, 1].map(|axis| {
        let along = || points.iter().map(|point| f64::from(point[axis]));
        let least = along().fold(f64::INFINITY, f64::min);
        (least, along().fold(least, f64::max) - least)
    });
    if length <= LONGEST_STRAIGHT.max(THINNEST_STRAIGHT * breadth) {
        return;
    }
    // A lap is a straight run and then half a circle, on whose inside there is still room.
    let radius = breadth + 1.0;
    let lap = (length * 2.0 * radius * SHAPE).sqrt() + PI * radius / 2.0;
    let run = (lap - PI * radius).max(0.0);
    for point in points {
        let (along, aside) =
            (f64::from(point[0]) - left, f64::from(point[1]) - top - breadth / 2.0);
        let (laps, along) = ((along / lap).floor(), along % lap);
        let is_back = laps % 2.0 == 1.0;
        let reach = if is_back { radius + aside } else { radius - aside };
        let (sin, cos) = ((along - run).max(0.0) / radius).sin_cos();
        let (x, y) = (along.min(run) + reach * sin, (2.0 * laps + 1.0) * radius - reach * cos);
        *point = [if is_back { run - x } else { x } as f32, y as f32];
    }
}
