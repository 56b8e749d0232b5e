//! The flow that picks: particular solutions, each known by its rank among the paths of a number.

use foldhash::HashMap;
use num_bigint::BigUint;
use num_integer::Integer;

use super::flow::{Flow, Traffic, Usage};
use crate::count::network::{GOAL, START};
use crate::graph::{Counts, Transfer};
use crate::{Pacer, Result};

#[derive(Clone, Default)]
pub(in crate::count) struct Draws {
    /// Each one's rank and number. Once splitting has begun, the least rank is last.
    waiting: Vec<(BigUint, u32)>,
    /// The sum of the summands so far.
    passed: BigUint,
}

impl Draws {
    pub fn one(number: u32, rank: BigUint) -> Self {
        Self { waiting: vec![(rank, number)], passed: BigUint::ZERO }
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        self.waiting.iter().map(|draw| draw.1)
    }
}

/// Few rows have any draws.
#[derive(Clone, Default)]
pub(in crate::count) struct Scattered {
    /// Where each row's are, counted from 1. It is empty until there are any.
    places: Vec<u32>,
    rows: usize,
    draws: Vec<Draws>,
}

impl Scattered {
    #[inline]
    fn place(&self, row: usize) -> Option<usize> {
        (*self.places.get(row)? as usize).checked_sub(1)
    }
}

impl Flow for Draws {
    type Column = Scattered;

    fn join(&mut self, mut other: Self) {
        if self.waiting.len() < other.waiting.len() {
            std::mem::swap(self, &mut other);
        }
        self.waiting.append(&mut other.waiting);
    }

    fn split(&mut self, first: &BigUint, second: &BigUint) -> Option<[Self; 2]> {
        self.waiting.last()?;
        if self.passed == BigUint::ZERO {
            self.waiting.sort_unstable_by(|a, b| b.0.cmp(&a.0));
        }
        let (end, mut parts) = (first * second + &self.passed, [Self::default(), Self::default()]);
        for (rank, number) in
            self.waiting.drain(self.waiting.partition_point(|draw| draw.0 >= end)..)
        {
            let rank = rank - &self.passed;
            let ranks =
                if *second == BigUint::ONE { (rank, BigUint::ZERO) } else { rank.div_rem(second) };
            parts[0].waiting.push((ranks.0, number));
            parts[1].waiting.push((ranks.1, number));
        }
        self.passed = end;
        if self.waiting.is_empty() {
            *self = Self::default();
        }
        Some(parts).filter(|parts| !parts[0].waiting.is_empty())
    }

    fn reset(column: &mut Scattered, rows: usize, _: &Scattered, _: &Pacer) -> Result<()> {
        column.places.clear();
        column.draws.clear();
        column.rows = rows;
        Ok(())
    }

    fn put(self, column: &mut Scattered, row: usize, pacer: &Pacer) -> Result<()> {
        pacer.resize(&mut column.places, column.rows, 0)?;
        match column.place(row) {
            Some(place) => column.draws[place].join(self),
            None => {
                column.draws.push(self);
                column.places[row] = column.draws.len() as u32;
            }
        }
        Ok(())
    }

    fn if_particular(column: &Scattered, row: usize) -> Option<Self> {
        column.place(row).map(|place| column.draws[place].clone())
    }

    fn copy(column: &Scattered, pacer: &Pacer) -> Result<Scattered> {
        pacer.reserve(size_of_val(&*column.places)).map(|()| column.clone())
    }

    fn weigh(_: &Scattered, _: &Counts, _: &[Transfer]) -> Self {
        unreachable!("draws find their own direction")
    }

    fn carry(
        later: &Scattered,
        earlier: &mut Scattered,
        transfers: &[Transfer],
        _: &BigUint,
        pacer: &Pacer,
    ) -> Result<()> {
        transfers.iter().try_for_each(|&Transfer { from, to }| {
            Self::if_particular(later, from as usize)
                .map_or(Ok(()), |it| it.put(earlier, to as usize, pacer))
        })
    }

    fn pull(
        [later, earlier]: [&mut Scattered; 2],
        counts: &Counts,
        transfers: &[Transfer],
        ways: &BigUint,
        _: bool,
        pacer: &Pacer,
    ) -> Result<Self> {
        let mut to_ways = Self::default();
        for &Transfer { from, to } in if later.draws.is_empty() { &[] } else { transfers } {
            if let Some(place) = later.place(from as usize)
                && !later.draws[place].waiting.is_empty()
                && let Some([first, second]) =
                    later.draws[place].split(&counts.value(to as usize), ways)
            {
                first.put(earlier, to as usize, pacer)?;
                to_ways.join(second);
            }
        }
        Ok(to_ways)
    }

    fn settle(
        Traffic { arcs, is_undirected, group, mut images }: Traffic<Self>,
        pacer: &Pacer,
    ) -> Result<Vec<Usage<Self>>> {
        if !is_undirected && images.is_empty() {
            return Ok(arcs);
        }
        // Each draw's own arcs, and the symmetries that it went through, the latest first.
        let mut paths = Vec::<(Vec<_>, Vec<_>)>::new();
        let draws = arcs.iter().flat_map(|it| it.flow.numbers());
        pacer.reserve(draws.clone().count() * 2 * size_of::<Usage<BigUint>>())?;
        paths.resize_with(draws.max().map_or(0, |last| last as usize + 1), Default::default);
        for Usage { ends, grade, stage, flow } in arcs {
            pacer.tick(flow.waiting.len())?;
            for (flow, number) in flow.waiting {
                paths[number as usize].0.push(Usage { ends, grade, stage, flow });
            }
        }
        images.sort_by_key(|image| std::cmp::Reverse(image.0));
        for (stage, member, draws) in &images {
            draws.numbers().for_each(|number| paths[number as usize].1.push((*stage, *member)));
        }
        let inverses: Vec<_> = group.iter().map(|images| inverse(images)).collect();
        let (mut settled, mut scratch) = (HashMap::<_, Self>::default(), Vec::new());
        for ((mut path, turns), number) in paths.into_iter().zip(0..) {
            pacer.tick(path.len())?;
            for (stage, member) in turns {
                let later = path.iter_mut().filter(|link| link.stage > stage);
                later.for_each(|link| {
                    link.ends = link.ends.map(|end| inverses[member][end as usize])
                });
            }
            if is_undirected && !path.is_empty() {
                orient(&mut path, &mut scratch);
            }
            for Usage { ends, grade, flow, .. } in path {
                settled.entry((ends, grade)).or_default().waiting.push((flow, number));
            }
        }
        Ok(settled
            .into_iter()
            .map(|((ends, grade), flow)| Usage { ends, grade, stage: 0, flow })
            .collect())
    }
}

fn inverse(images: &[u32]) -> Vec<u32> {
    let mut sources = vec![0; images.len()];
    images.iter().zip(0..).for_each(|(&image, source)| sources[image as usize] = source);
    sources
}

/// Turns each link of a path to lead away from the start. `links_at` is all zeros between calls.
fn orient<F>(path: &mut [Usage<F>], links_at: &mut Vec<usize>) {
    // With the positions of a vertex's two links in one exclusive or, either gives the other.
    for (position, link) in path.iter().enumerate() {
        for end in link.ends.map(|end| end as usize) {
            links_at.resize(links_at.len().max(end + 1), 0);
            links_at[end] ^= position;
        }
    }
    let mut at = START;
    while at != GOAL {
        let position = std::mem::take(&mut links_at[at as usize]);
        let ends = &mut path[position].ends;
        *ends = [at, ends[0] ^ ends[1] ^ at];
        at = ends[1];
        links_at[at as usize] ^= position;
    }
}
