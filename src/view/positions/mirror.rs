//! Finds a mirror of a graph: a pairing of its states that keeps the start and every line.
//!
//! Colour refinement tells states apart as far as their surroundings do, and those of one colour are
//! then paired a depth at a time. If that fails, two of one colour are singled out together, for
//! another try. Each pairing is checked, so a mirror may be missed but is never wrong.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::skeleton::{Point, Skeleton};
use crate::{Pacer, Result};

const MOST_SINGLED_OUT: u64 = 6;
const MOST_SWEEPS: usize = 12;

/// Each state's image.
pub(super) struct Reflection(pub Vec<u32>);

impl Reflection {
    pub fn find(skeleton: &Skeleton, pacer: &Pacer) -> Result<Option<Self>> {
        let mut colours = pacer.filled(0, skeleton.len())?;
        colours[0] = 1;
        for round in 0..MOST_SINGLED_OUT {
            let sorted = refine(skeleton, &mut colours, pacer)?;
            let classes = || sorted.chunk_by(|a, b| a.0 == b.0);
            if classes().all(|class| class.len() == 1) {
                break;
            }
            let mirror = Self::paired(skeleton, &colours, pacer)?;
            if mirror.keeps_lines(skeleton) {
                return Ok(Some(mirror).filter(|it| it.moved() > 0));
            }
            let Some(class) = classes().filter(|it| it.len() > 2).min_by_key(|it| it[0].1) else {
                break;
            };
            for (_, state) in [class[0], class[class.len() - 1]] {
                colours[state as usize] = round + 2;
            }
        }
        Ok(None)
    }

    /// A state's image has its colour, and comes from the images of the states that it comes from.
    fn paired(skeleton: &Skeleton, colours: &[u64], pacer: &Pacer) -> Result<Self> {
        let mut images = pacer.filled(0, skeleton.len())?;
        for layer in &skeleton.layers {
            pacer.tick(4 * layer.len())?;
            let key = |state: usize, seen_as: &dyn Fn(usize) -> u32| {
                let before = skeleton.beside(state).filter(|&other| other < layer.start);
                mix(colours[state], before.map(|it| mix(seen_as(it).into(), [])))
            };
            let mut wanted: Vec<_> =
                layer.clone().map(|it| (key(it, &|it| images[it]), it)).collect();
            // Where there is a choice the first goes with the last, which leaves few in place.
            let mut offered: Vec<_> =
                layer.clone().map(|it| (key(it, &|it| it as u32), Reverse(it))).collect();
            wanted.sort_unstable();
            offered.sort_unstable();
            for ((_, state), (_, Reverse(image))) in wanted.into_iter().zip(offered) {
                images[state] = image as u32;
            }
        }
        Ok(Self(images))
    }

    /// How many states are not their own image.
    pub fn moved(&self) -> usize {
        self.0.iter().zip(0..).filter(|&(&image, state)| image != state).count()
    }

    fn keeps_lines(&self, skeleton: &Skeleton) -> bool {
        let (mut mapped, mut found) = (Vec::new(), Vec::new());
        (0..skeleton.len()).all(|state| {
            mapped.clear();
            found.clear();
            mapped.extend(skeleton.beside(state).map(|other| self.0[other] as usize));
            found.extend(skeleton.beside(self.0[state] as usize));
            mapped.sort_unstable();
            found.sort_unstable();
            mapped == found && self.0[self.0[state] as usize] as usize == state
        })
    }

    /// The part of `axis` that the mirror keeps if `sign` is 1, or that it turns round if -1.
    pub fn part_of(&self, axis: &[f32], sign: f32) -> Vec<f32> {
        axis.iter().zip(&self.0).map(|(own, &it)| (own + sign * axis[it as usize]) / 2.0).collect()
    }

    /// Moves each pair of `points` to the nearest places that are images in the x axis.
    pub fn impose(&self, points: &mut [Point]) {
        for (state, image) in self.0.iter().map(|&image| image as usize).enumerate() {
            if state <= image {
                let (a, b) = (points[state], points[image]);
                let [x, y] = [(a[0] + b[0]) / 2.0, (a[1] - b[1]) / 2.0];
                (points[state], points[image]) = ([x, y], [x, -y]);
            }
        }
    }
}

/// A hash in which the order of the `others` does not matter.
fn mix(own: u64, others: impl IntoIterator<Item = u64>) -> u64 {
    FixedState::default().hash_one((own, others.into_iter().fold(0, u64::wrapping_add)))
}

/// Mixes each state's colour with its neighbours' until no class splits, and returns the states
/// sorted by colour. Going a depth at a time carries a difference across the graph in one sweep.
fn refine(skeleton: &Skeleton, colours: &mut [u64], pacer: &Pacer) -> Result<Vec<(u64, u32)>> {
    let (mut sorted, mut fresh, mut classes) = (Vec::new(), Vec::new(), 0);
    pacer.make_room(&mut sorted, skeleton.len())?;
    for _ in 0..MOST_SWEEPS {
        for layer in skeleton.layers.iter().chain(skeleton.layers.iter().rev()) {
            pacer.tick(layer.len())?;
            let around = |state| skeleton.beside(state).map(|other| colours[other]);
            fresh.clear();
            fresh.extend(layer.clone().map(|state| mix(colours[state], around(state))));
            colours[layer.clone()].copy_from_slice(&fresh);
        }
        sorted.clear();
        sorted.extend(colours.iter().copied().zip(0..));
        sorted.sort_unstable();
        let now = sorted.chunk_by(|a, b| a.0 == b.0).count();
        if std::mem::replace(&mut classes, now) == now {
            break;
        }
    }
    Ok(sorted)
}
