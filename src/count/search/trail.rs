//! A search for paths near the shortest length, on networks of any size.
//!
//! Of each path it remembers where it is, and its trail: the vertices that it has used and could
//! come back to without growing too long. With little slack the trail is a few vertices, so nearly
//! all the paths that reach a vertex merge.

use super::outgrowing::check_growth;
use super::sweep::Recall;
use crate::count::cost;
use crate::count::grade::Grade;
use crate::count::links::Links;
use crate::count::network::{GOAL, Horizon, NONE, Network, START};
use crate::count::polynomial::Monomial;
use crate::{Pacer, Result};

/// A key is the sets and the toll if there are any, the trail in ascending order, then the vertex.
/// Layers go by length.
pub(in crate::count) struct Trails<'a> {
    network: &'a Network,
    distances: Distances<'a>,
    grade_words: usize,
    key: Vec<u32>,
}

impl<'a> Trails<'a> {
    /// Every arc that does not enter the goal must have some length.
    pub fn new(links: &Links<'a>, pacer: &Pacer) -> Result<Self> {
        let (network, distances) = (links.network, Distances::of(links, pacer)?);
        let grade_words = if network.grading.has_tolls() {
            3
        } else {
            usize::from(network.grading.least.vias() != 0)
        };
        Ok(Self { network, distances, grade_words, key: Vec::new() })
    }
}

impl<'a> Recall<'a> for Trails<'a> {
    type Word = u32;

    fn start(&mut self) -> Vec<u32> {
        std::iter::repeat_n(0, self.grade_words).chain([START]).collect()
    }

    fn layers(&self) -> usize {
        let longest_path =
            self.network.vertex_count() * self.network.grading.stride.length() as usize;
        match self.distances.horizon.ceiling.length() {
            longest if longest < NONE - 1 => longest as usize,
            _ => longest_path,
        }
    }

    #[inline]
    fn read(&self, length: u32, key: &[u32]) -> (u32, Grade) {
        let word = |at: usize| if at < self.grade_words { u64::from(key[at]) } else { 0 };
        (
            key[key.len() - 1],
            Grade::from_words([u64::from(length) << 32 | word(0), word(1) << 32 | word(2)]),
        )
    }

    #[inline]
    fn extend(
        &mut self,
        length: u32,
        old: &[u32],
        mut take: impl FnMut(u32, &'a Monomial, u32, &[u32]) -> Result<()>,
    ) -> Result<usize> {
        let ((vertex, grade), used) = (self.read(length, old), &old[self.grade_words..]);
        let Self { network, distances, grade_words, key } = self;
        let arcs = network.arcs_from(vertex);
        let mut steps = arcs.len() * (2 + used.len() / 4);
        for arc in arcs.iter().filter(|arc| !used.contains(&arc.to)) {
            for (grade, term) in distances.horizon.after(grade, arc) {
                key.clear();
                if arc.to != GOAL {
                    let (spare, [high, low]) =
                        (distances.horizon.ceiling.length() - grade.length(), grade.words());
                    key.extend(
                        [high as u32, (low >> 32) as u32, low as u32]
                            .into_iter()
                            .take(*grade_words),
                    );
                    key.extend(used.iter().filter(|&&back| distances.via(arc.to, back) <= spare));
                    key[*grade_words..].sort_unstable();
                    key.push(arc.to);
                    steps += cost::KEEPING_A_TRAIL.of(used.len());
                }
                take(arc.to, term, grade.length(), key)?;
            }
        }
        Ok(steps)
    }

    fn check_growth(
        &self,
        length: u32,
        front: (usize, usize),
        last_rows: usize,
        pacer: &Pacer,
    ) -> Result<()> {
        check_growth(&self.network.grading, length, front, last_rows, pacer)
    }
}

const LANDMARKS: usize = 8;

/// Distances to the goal, and from a few landmarks, whose differences bound any other distance.
struct Distances<'a> {
    horizon: Horizon<'a>,
    /// The first landmark is the start, and each other is the vertex farthest from those before.
    from_landmarks: Vec<[u32; LANDMARKS]>,
    is_reversible: bool,
}

impl<'a> Distances<'a> {
    fn of(links: &Links<'a>, pacer: &Pacer) -> Result<Self> {
        let network = links.network;
        pacer.spend(cost::PLACING_A_LANDMARK.of(LANDMARKS * network.arc_count()))?;
        let horizon = network.horizon(pacer)?;
        let mut from_landmarks = pacer.filled([0; LANDMARKS], network.vertex_count())?;
        let (mut landmark, mut to_nearest) = (START, horizon.to_goal.clone());
        for column in 0..LANDMARKS {
            let distances = network.distances_from(landmark, pacer)?;
            from_landmarks.iter_mut().zip(&distances).for_each(|(row, &far)| row[column] = far);
            to_nearest.iter_mut().zip(distances).for_each(|(least, far)| *least = far.min(*least));
            landmark = network.vertices().max_by_key(|&v| to_nearest[v as usize]).unwrap_or(START);
        }
        Ok(Self { horizon, from_landmarks, is_reversible: links.is_reversible })
    }

    /// A lower bound on the length from `here` to the goal by way of `there`.
    #[inline]
    fn via(&self, here: u32, there: u32) -> u32 {
        if there == START {
            return NONE;
        }
        // The triangle inequality, which holds both ways round if moves can be undone.
        let gap = |near: u32, far: u32| match self.is_reversible {
            true => far.abs_diff(near),
            false => far.saturating_sub(near),
        };
        let (here, there) = (here as usize, there as usize);
        let pairs = self.from_landmarks[here].iter().zip(&self.from_landmarks[there]);
        let by_goal = gap(self.horizon.to_goal[there], self.horizon.to_goal[here]).max(1);
        let between = pairs.fold(by_goal, |most, (&near, &far)| most.max(gap(near, far)));
        between.saturating_add(self.horizon.to_goal[there])
    }
}
