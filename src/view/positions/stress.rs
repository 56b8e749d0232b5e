//! Moves states until their distances in the plane are near their distances in moves.
//!
//! This is sparse stress (Ortmann, Klimenta and Brandes, 2016): a state has a spring to each state
//! near it, and one to each pivot, as strong as those to the pivot's whole region would be. All
//! states take a step of majorisation at once, with momentum, so the threads cannot change the result.

use multiversion::multiversion;
use rayon::prelude::*;

use super::mirror::Reflection;
use super::pivots::Pivot;
use super::skeleton::{Point, Skeleton};
use crate::graph::Lists;
use crate::{Pacer, Result};

/// So many states are moved together, with their sums in the nearest cache.
const BLOCK: usize = 512;
const WORTH_THREADS: usize = if cfg!(test) { BLOCK } else { 4 * BLOCK };
/// A state has springs to at most so many of those that are two moves away.
const MOST_SECOND_NEIGHBOURS: usize = 12;
const STEP: f32 = 0.9;
const MOMENTUM: f32 = 0.85;
/// Keeps two states in one place from dividing by zero.
const TINY: f32 = 1e-9;

pub(super) struct Springs<'a> {
    skeleton: &'a Skeleton,
    pivots: &'a [Pivot],
    two_away: Lists<u32>,
}

/// What the springs on each state of a block add up to.
struct Pulls {
    x: [f32; BLOCK],
    y: [f32; BLOCK],
    weight: [f32; BLOCK],
    stress: [f32; BLOCK],
}

impl<'a> Springs<'a> {
    pub fn new(skeleton: &'a Skeleton, pivots: &'a [Pivot], pacer: &Pacer) -> Result<Self> {
        let mut two_away = Lists::default();
        let mut seen_from = pacer.filled(usize::MAX, skeleton.len())?;
        for state in 0..skeleton.len() {
            pacer.tick(MOST_SECOND_NEIGHBOURS)?;
            two_away.make_room(1, MOST_SECOND_NEIGHBOURS, pacer)?;
            skeleton.beside(state).chain([state]).for_each(|other| seen_from[other] = state);
            let onward = skeleton.beside(state).flat_map(|other| {
                // Each neighbour of a hub gets others of its neighbours, so that they fan out.
                let others = skeleton.beside(other);
                let spare = others.len().saturating_sub(MOST_SECOND_NEIGHBOURS);
                others.skip(state.wrapping_mul(7919) % (spare + 1)).take(MOST_SECOND_NEIGHBOURS)
            });
            let new = onward.filter(|&it| std::mem::replace(&mut seen_from[it], state) != state);
            two_away.end_list(new.map(|other| other as u32).take(MOST_SECOND_NEIGHBOURS));
        }
        Ok(Self { skeleton, pivots, two_away })
    }

    /// Takes so many `rounds` of steps, and returns the stress before the last.
    pub fn relax(
        &self,
        points: &mut Vec<Point>,
        mirror: Option<&Reflection>,
        rounds: usize,
        pacer: &Pacer,
    ) -> Result<f64> {
        pacer.reserve(size_of_val(&points[..]))?;
        let (mut others, mut stress) = (points.clone(), 0.0);
        for round in 0..rounds {
            pacer.tick(points.len())?;
            // The momentum dies away, so that the states come to rest.
            let momentum = MOMENTUM * ((rounds - round - 1) as f32 / 8.0).min(1.0);
            let step = |(block, out)| self.step(points, block * BLOCK, out, momentum);
            let stresses: Vec<f32> = if points.len() > WORTH_THREADS {
                others.par_chunks_mut(BLOCK).enumerate().map(step).collect()
            } else {
                others.chunks_mut(BLOCK).enumerate().map(step).collect()
            };
            stress = stresses.into_iter().map(f64::from).sum();
            std::mem::swap(points, &mut others);
            mirror.inspect(|mirror| mirror.impose(points));
        }
        Ok(stress)
    }

    /// Replaces the last places of the states from `first` on with their next; returns their stress.
    fn step(&self, points: &[Point], first: usize, places: &mut [Point], momentum: f32) -> f32 {
        let zeros = [0.0; BLOCK];
        let mut pulls = Pulls { x: zeros, y: zeros, weight: zeros, stress: zeros };
        pull_to_pivots(self.pivots, points, first..first + places.len(), &mut pulls);
        for (lane, place) in places.iter_mut().enumerate() {
            let (state, here) = (first + lane, points[first + lane]);
            let mut pull = |other: usize, length: f32| {
                pulls.add(lane, here, points[other], length, 1.0 / (length * length));
            };
            self.skeleton.beside(state).for_each(|other| pull(other, 1.0));
            self.two_away.of(state).iter().for_each(|&other| pull(other as usize, 2.0));
            let (pull, step) = ([pulls.x[lane], pulls.y[lane]], STEP / (pulls.weight[lane] + TINY));
            *place =
                [0, 1].map(|it| here[it] + step * pull[it] + momentum * (here[it] - place[it]));
        }
        pulls.stress.iter().sum()
    }
}

impl Pulls {
    #[inline(always)]
    fn add(&mut self, lane: usize, from: Point, to: Point, length: f32, weight: f32) {
        let (x, y) = (to[0] - from[0], to[1] - from[1]);
        let distance = (x * x + y * y + TINY).sqrt();
        let force = weight * (distance - length);
        let pull = force / distance;
        self.x[lane] += pull * x;
        self.y[lane] += pull * y;
        self.weight[lane] += weight;
        self.stress[lane] += force * (distance - length);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn pull_to_pivots(
    pivots: &[Pivot],
    points: &[Point],
    states: std::ops::Range<usize>,
    pulls: &mut Pulls,
) {
    let (mut xs, mut ys) = ([0.0; BLOCK], [0.0; BLOCK]);
    for (lane, point) in points[states.clone()].iter().enumerate() {
        [xs[lane], ys[lane]] = *point;
    }
    for pivot in pivots {
        let (there, lengths) = (points[pivot.state], &pivot.distances[states.clone()]);
        // From close by, a pivot stands for only the part of its region that is nearer still.
        let growth = pivot.region / (2.0 * pivot.radius + 1.0);
        for lane in 0..lengths.len().min(BLOCK) {
            let length = lengths[lane];
            let stands_for =
                if growth * length < pivot.region { growth * length } else { pivot.region };
            let weight = if length > 1.0 { stands_for / (length * length) } else { 0.0 };
            pulls.add(lane, [xs[lane], ys[lane]], there, length, weight);
        }
    }
}
