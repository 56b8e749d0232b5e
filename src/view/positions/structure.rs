//! Places states so that the graph's shape shows. A few rough starts race, and the best goes on.

use fastrand::Rng;

use super::axes::axes;
use super::coil::coil;
use super::mirror::Reflection;
use super::pivots::{Pivot, pivots};
use super::skeleton::{Point, Skeleton};
use super::stress::Springs;
use crate::{Pacer, Result};

/// About how many springs to pivots there are, and the bounds on the number of pivots.
const SPRINGS: usize = 3_000_000;
const PIVOTS: (usize, usize) = (40, 300);
const AXES: usize = 5;
/// Up to this many states, more starts are tried, and for longer.
const SMALL: usize = 1500;
/// A mirrored picture is worth this much more stress.
const WORTH_OF_MIRROR: f64 = 1.3;

struct Start<'a> {
    axes: [Vec<f32>; 2],
    mirror: Option<&'a Reflection>,
}

/// The start lies to the left, and a mirror's axis is level.
pub(super) fn by_structure(skeleton: &Skeleton, pacer: &Pacer) -> Result<Vec<Point>> {
    let count = (SPRINGS / skeleton.len()).clamp(PIVOTS.0, PIVOTS.1);
    let (pivots, mirror) = (pivots(skeleton, count, pacer)?, Reflection::find(skeleton, pacer)?);
    let springs = Springs::new(skeleton, &pivots, pacer)?;
    let (choices, heat, last_rounds) =
        if skeleton.len() <= SMALL { (3, 50, 200) } else { (1, 25, 80) };

    let axes = axes(&pivots, AXES, pacer)?;
    let mut best: Option<(f64, Vec<Point>, Option<&Reflection>)> = None;
    for start in starts(&axes, &pivots[0].distances, mirror.as_ref(), choices) {
        let mut points = start.points(&pivots[0]);
        let stress = springs.relax(&mut points, start.mirror, heat, pacer)?;
        let stress = if start.mirror.is_some() { stress / WORTH_OF_MIRROR } else { stress };
        let stress = stress * (1.0 + error_in_depths(&points, &pivots[0].distances));
        if best.as_ref().is_none_or(|best| stress < best.0) {
            best = Some((stress, points, start.mirror));
        }
    }
    let (_, mut points, mirror) = best.expect("there is always a start");
    springs.relax(&mut points, mirror, last_rounds, pacer)?;
    turn(&mut points, mirror.is_some());
    coil(&mut points);
    Ok(points)
}

/// How far the distances from the start are from the `depths`, as a share of those. A picture in
/// which they agree is easier to follow.
fn error_in_depths(points: &[Point], depths: &[f32]) -> f64 {
    let drawn = points.iter().map(|it| length([it[0] - points[0][0], it[1] - points[0][1]]));
    let errors: f64 =
        drawn.zip(depths).map(|(drawn, depth)| f64::from((drawn - depth).abs())).sum();
    errors / depths.iter().copied().map(f64::from).sum::<f64>().max(1.0)
}

/// Pairs of long axes. With a mirror, also pairs of one that it keeps and one that it turns round.
/// Where there is time for several `choices`, depth is tried as an axis too.
fn starts<'a>(
    axes: &[Vec<f32>],
    depths: &[f32],
    mirror: Option<&'a Reflection>,
    choices: usize,
) -> Vec<Start<'a>> {
    let scale = spread(&axes[0]) / spread(depths).max(1.0);
    let depth = (choices > 1).then(|| depths.iter().map(|it| it * scale).collect::<Vec<_>>());
    let mut starts = Vec::new();
    for (number, y) in axes[..=choices].iter().enumerate() {
        let xs = axes[..number].iter().chain(&depth);
        starts.extend(xs.map(|x| Start { axes: [x.clone(), y.clone()], mirror: None }));
    }
    if let Some(mirror) = mirror {
        let [kept, turned] = [1.0, -1.0].map(|sign| {
            let mut parts: Vec<_> = axes.iter().map(|axis| mirror.part_of(axis, sign)).collect();
            parts.sort_by(|a, b| spread(b).total_cmp(&spread(a)));
            parts
        });
        for x in kept[..choices].iter().chain(&depth) {
            let ys = turned[..choices].iter();
            starts.extend(ys.map(|y| Start { axes: [x.clone(), y.clone()], mirror: Some(mirror) }));
        }
    }
    starts
}

/// The standard deviation.
fn spread(values: &[f32]) -> f32 {
    let mean = |of: &dyn Fn(f64) -> f64| {
        values.iter().map(|&it| of(it.into())).sum::<f64>() / values.len() as f64
    };
    let middle = mean(&|it| it);
    mean(&|it| (it - middle) * (it - middle)).sqrt() as f32
}

impl Start<'_> {
    /// Scaled to fit the distances from `pivot`, and shaken so that no two states are in one place.
    fn points(&self, pivot: &Pivot) -> Vec<Point> {
        const SHAKE: f32 = 0.2;
        let [xs, ys] = &self.axes;
        let from_pivot = |(x, y): (&f32, &f32)| length([x - xs[pivot.state], y - ys[pivot.state]]);
        let drawn: f64 = xs.iter().zip(ys).map(from_pivot).map(f64::from).sum();
        let wanted: f64 = pivot.distances.iter().copied().map(f64::from).sum();
        let scale = if drawn > 1e-6 { (wanted / drawn) as f32 } else { 0.0 };
        let mut random = Rng::with_seed(1);
        let mut place = |along: f32| along * scale + SHAKE * (random.f32() - 0.5);
        xs.iter().zip(ys).map(|(&x, &y)| [place(x), place(y)]).collect()
    }
}

/// Turns the picture about its centre. Without a mirror, a long picture lies along its length.
fn turn(points: &mut [Point], is_mirrored: bool) {
    let mean = |points: &[Point], of: &dyn Fn([f64; 2]) -> f64| {
        (points.iter().map(|it| of(it.map(f64::from))).sum::<f64>() / points.len() as f64) as f32
    };
    let centre = [mean(points, &|[x, _]| x), mean(points, &|[_, y]| y)];
    points.iter_mut().for_each(|point| *point = [point[0] - centre[0], point[1] - centre[1]]);
    // This points at twice the angle of the longest direction, and is long if that stands out.
    let doubled = [mean(points, &|[x, y]| x * x - y * y), mean(points, &|[x, y]| 2.0 * x * y)];
    let is_long = length(doubled) > 0.2 * mean(points, &|[x, y]| x * x + y * y);
    let along = match (is_mirrored, is_long) {
        (true, _) => [1.0, 0.0],
        (false, true) if doubled[0] > 0.0 => [length(doubled) + doubled[0], doubled[1]],
        (false, true) => [doubled[1], length(doubled) - doubled[0]],
        (false, false) if length(points[0]) > 1e-3 => points[0],
        (false, false) => [1.0, 0.0],
    };
    let is_backward = along[0] * points[0][0] + along[1] * points[0][1] > 0.0;
    let [cos, sin] = along.map(|it| if is_backward { -it } else { it } / length(along));
    for [x, y] in points {
        (*x, *y) = (*x * cos + *y * sin, *y * cos - *x * sin);
    }
}

fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}
