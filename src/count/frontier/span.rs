//! Where a record's counts of all lengths lie, side by side, so that it is worked on only once.

use crate::count::links::Links;
use crate::count::network::{Arc, NONE, START};
use crate::{Pacer, Result};

/// How far apart the lengths of one record are: by 1, or by 2 in a bipartite network.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub shift: u32,
}

impl Spacing {
    pub fn step(self) -> u16 {
        1 << self.shift
    }

    /// `None` if there are no lengths, or if arcs are so long that rows would be mostly empty.
    pub fn of(links: &Links, pacer: &Pacer) -> Result<Option<Self>> {
        const LONGEST_MEAN_ARC: u64 = 12;
        const SHORT_ROW: u32 = 64;
        let (network, grading) = (links.network, &links.network.grading);
        let longest = |(_, arc): (u32, Arc)| {
            network.weight(arc.weight).terms().last().map_or(0, |it| u64::from(it.0.length()))
        };
        let are_short = network.arcs().map(longest).sum::<u64>()
            <= LONGEST_MEAN_ARC * network.arc_count() as u64;
        if !(grading.has_lengths() && (are_short || grading.slack.length() <= SHORT_ROW)) {
            return Ok(None);
        }
        let mut sides = pacer.filled(NONE, links.vertex_count())?;
        let mut pending = vec![START];
        sides[START as usize] = 0;
        while let Some(vertex) = pending.pop() {
            pacer.tick(1)?;
            for link in links.at(vertex) {
                let weights = link.outward.into_iter().chain(link.inward);
                for (grade, _) in weights.flat_map(|it| links.network.weight(it).terms()) {
                    let side = (sides[vertex as usize] + grade.length()) % 2;
                    match std::mem::replace(&mut sides[link.to as usize], side) {
                        NONE => pending.push(link.to),
                        known if known != side => return Ok(Some(Self { shift: 0 })),
                        _ => {}
                    }
                }
            }
        }
        Ok(Some(Self { shift: sides.iter().all(|&side| side != NONE).into() }))
    }
}

/// Where a record's counts lie in the column, shortest first.
#[derive(Clone, Copy, Default)]
pub(super) struct LengthSpan {
    pub first: u32,
    pub cells: u32,
    pub least: u32,
}

impl LengthSpan {
    /// Each length, and its place in the column.
    pub fn lengths(self, spacing: Spacing) -> impl Iterator<Item = (u32, usize)> {
        (0..self.cells)
            .map(move |cell| (self.least + (cell << spacing.shift), (self.first + cell) as usize))
    }
}
