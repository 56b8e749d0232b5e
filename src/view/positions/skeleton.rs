//! The shape of what is to be placed: states by number, and which are one move apart.

use std::ops::Range;

use crate::graph::Lists;
use crate::{Pacer, Result};

/// A place in the plane. Until states are given their rooms, a move is about 1 long.
pub(super) type Point = [f32; 2];

/// A connected graph with no directions, whose states are in order of depth.
pub(super) struct Skeleton {
    neighbours: Lists<u32>,
    /// The states at each depth.
    pub layers: Vec<Range<usize>>,
}

impl Skeleton {
    /// `lines` names each pair of neighbours once.
    pub fn new(layers: Vec<Range<usize>>, lines: &[(u32, u32)], pacer: &Pacer) -> Result<Self> {
        let states = layers.last().map_or(0, |layer| layer.end);
        let both_ways = lines.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        Ok(Self { neighbours: Lists::grouped(states, both_ways, pacer)?, layers })
    }

    pub fn len(&self) -> usize {
        self.neighbours.len()
    }

    #[inline]
    pub fn beside(&self, state: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.neighbours.of(state).iter().map(|&other| other as usize)
    }

    /// The fewest lines from `source` to each state.
    pub fn distances_from(&self, source: usize, pacer: &Pacer) -> Result<Vec<f32>> {
        let mut distances = pacer.filled(f32::INFINITY, self.len())?;
        let mut queue = Vec::with_capacity(self.len());
        distances[source] = 0.0;
        queue.push(source as u32);
        let mut next = 0;
        while let Some(&state) = queue.get(next) {
            let onward = distances[state as usize] + 1.0;
            for other in self.beside(state as usize) {
                if distances[other] == f32::INFINITY {
                    distances[other] = onward;
                    queue.push(other as u32);
                }
            }
            next += 1;
        }
        pacer.tick(self.len()).map(|()| distances)
    }
}
