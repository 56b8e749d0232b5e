//! A network in small numbers, with the distance between every two vertices.

use foldhash::HashMap;

use crate::count::cost;
use crate::count::network::{GOAL, Network, START};
use crate::graph::Lists;
use crate::{Pacer, Result};

/// A length, of which the greatest stands for itself or more.
pub(super) type Length = u8;

/// Where an arc leads, and how long it is.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub vertex: u16,
    pub length: Length,
}

/// One term of an arc.
#[derive(Clone, Copy)]
pub(super) struct ArcTerm {
    pub ways: u64,
    pub landing: u32,
    /// The least length to the goal that begins with it.
    pub to_goal: Length,
}

pub(super) struct Atlas {
    /// Each vertex's, with the quickest to the goal first.
    pub terms: Lists<ArcTerm>,
    pub landings: Vec<Landing>,
    pub to_goal: Vec<Length>,
    /// The shortest way from each vertex back to itself.
    pub loops: Vec<Length>,
    /// A row for each vertex: the distances from it, and those to it.
    from: Vec<Length>,
    to: Vec<Length>,
    pub ceiling: Length,
}

impl Atlas {
    const MOST_VERTICES: usize = 4096;

    /// `None` if the network's numbers are too large, or its grades are more than lengths.
    pub fn of(network: &Network, pacer: &Pacer) -> Result<Option<Self>> {
        let (vertices, grading) = (network.vertex_count(), &network.grading);
        if vertices > Self::MOST_VERTICES
            || !grading.has_lengths()
            || grading.words_without_length() > 0
        {
            return Ok(None);
        }
        let (horizon, short) =
            (network.horizon(pacer)?, |it: u32| it.try_into().unwrap_or(Length::MAX));
        let ceiling = short(horizon.ceiling.length());
        if ceiling == Length::MAX {
            return Ok(None);
        }
        pacer.reserve(2 * vertices * vertices + 64 * network.arc_count())?;
        let to_goal: Vec<Length> = horizon.to_goal.iter().map(|&it| short(it)).collect();
        let (mut terms, mut landings, mut numbers) =
            (Lists::default(), Vec::new(), HashMap::default());
        for vertex in network.vertices() {
            let mut own = Vec::new();
            for arc in network.arcs_from(vertex) {
                for (grade, ways) in network.weight(arc.weight).terms() {
                    let (Ok(ways), length) = (ways.try_into(), short(grade.length())) else {
                        return Ok(None);
                    };
                    let landing = *numbers.entry((arc.to, length)).or_insert_with(|| {
                        landings.push(Landing { vertex: arc.to as u16, length });
                        landings.len() as u32 - 1
                    });
                    own.push(ArcTerm {
                        ways,
                        landing,
                        to_goal: length.saturating_add(to_goal[arc.to as usize]),
                    });
                }
            }
            own.sort_by_key(|term| term.to_goal);
            terms.end_list(own);
        }
        let mut atlas = Self {
            terms,
            landings,
            to_goal,
            loops: Vec::new(),
            from: Vec::new(),
            to: Vec::new(),
            ceiling,
        };
        atlas.measure(pacer).map(|()| Some(atlas))
    }

    /// Lowers each vertex's row by its neighbours' rows, until none changes.
    fn measure(&mut self, pacer: &Pacer) -> Result<()> {
        let vertices = self.to_goal.len();
        let mut from = vec![Length::MAX; vertices * vertices];
        from.iter_mut().step_by(vertices + 1).for_each(|own| *own = 0);
        let mut turns: Vec<_> = (0..vertices).collect();
        turns.sort_by_key(|&vertex| self.to_goal[vertex]);
        let (mut row, mut has_changed) = (vec![0; vertices], true);
        while std::mem::take(&mut has_changed) {
            pacer.spend(cost::MAPPING_DISTANCES.of(vertices * self.terms.items.len() / 16))?;
            for &vertex in &turns {
                row.copy_from_slice(&from[vertex * vertices..][..vertices]);
                for Landing { vertex: next, length } in self.landings_from(vertex) {
                    let onward = &from[usize::from(next) * vertices..][..vertices];
                    row.iter_mut()
                        .zip(onward)
                        .for_each(|(known, far)| *known = far.saturating_add(length).min(*known));
                }
                let own = &mut from[vertex * vertices..][..vertices];
                has_changed |= *own != *row;
                own.copy_from_slice(&row);
            }
            turns.reverse();
        }
        self.to = (0..from.len())
            .map(|cell| from[cell % vertices * vertices + cell / vertices])
            .collect();
        self.from = from;
        let round = |vertex: usize| {
            let back = |it: Landing| {
                it.length.saturating_add(self.to(vertex as u16)[usize::from(it.vertex)])
            };
            self.landings_from(vertex).map(back).min().unwrap_or(Length::MAX)
        };
        self.loops = (0..vertices).map(round).collect();
        Ok(())
    }

    fn landings_from(&self, vertex: usize) -> impl Iterator<Item = Landing> {
        self.terms.of(vertex).iter().map(|term| self.landings[term.landing as usize])
    }

    /// The distance from `vertex` to each other.
    #[inline]
    pub fn from(&self, vertex: u16) -> &[Length] {
        &self.from[usize::from(vertex) * self.to_goal.len()..][..self.to_goal.len()]
    }

    /// The distance to `vertex` from each other.
    #[inline]
    pub fn to(&self, vertex: u16) -> &[Length] {
        &self.to[usize::from(vertex) * self.to_goal.len()..][..self.to_goal.len()]
    }

    /// About how many walks reach the goal in time. No number of paths is greater.
    pub fn walks(&self) -> f64 {
        let mut walks = vec![vec![0.0; self.to_goal.len()]; usize::from(self.ceiling) + 1];
        walks[0][START as usize] = 1.0;
        for length in 0..=self.ceiling {
            for vertex in 0..self.to_goal.len() {
                for term in self.terms_within(vertex as u16, self.ceiling - length) {
                    let Landing { vertex: next, length: more } =
                        self.landings[term.landing as usize];
                    walks[usize::from(length + more)][usize::from(next)] +=
                        walks[usize::from(length)][vertex] * term.ways as f64;
                }
            }
        }
        walks.iter().map(|walks| walks[GOAL as usize]).sum()
    }

    /// The terms from `vertex` after which the goal is still within `spare`.
    #[inline]
    pub fn terms_within(&self, vertex: u16, spare: Length) -> &[ArcTerm] {
        let all = self.terms.of(vertex.into());
        &all[..all.partition_point(|term| term.to_goal <= spare)]
    }
}
