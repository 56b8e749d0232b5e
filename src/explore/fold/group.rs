//! The group that a puzzle's symmetries generate, cut down to those that keep the start.
//!
//! A symmetry that only rearranges a state's numbers is known exactly. Any other is known by what it
//! does to a few witnesses and their images. If some state then shows that two members which were
//! taken for one differ, it becomes a witness too, and the search begins again.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::generators::{Generator, Mirror};
use super::lookup::Lookup;
use super::permutations::{Cayley, MOST_SYMMETRIES, Permutation};
use super::proof::are_symmetries;
use crate::explore::plan::Plan;
use crate::text::grouped;
use crate::{Error, Pacer, Result};

pub(super) struct Group<'a> {
    pub generators: &'a [Generator<'a>],
    pub whole: Cayley,
    /// The members that keep the start, the identity first.
    pub kept: Vec<usize>,
    /// Whether the members are known to be all that there are, and to be true symmetries.
    pub is_exact: bool,
    pub is_proved: bool,
    lookup: Option<Lookup>,
}

impl<'a> Group<'a> {
    /// The first of `witnesses` is the start.
    pub fn new(
        generators: &'a [Generator<'a>],
        witnesses: &[Vec<u64>],
        plan: &Plan,
        pacer: &Pacer,
    ) -> Result<Self> {
        let exact: Option<Vec<_>> = generators.iter().map(|it| it.as_permutation(plan)).collect();
        let (is_exact, start) = (exact.is_some(), &plan.rules.start);
        let permutations =
            exact.map_or_else(|| on_witnesses(generators, witnesses, plan, pacer), Ok)?;
        let points = permutations.first().map_or(start.len(), Vec::len);
        let whole =
            Cayley::of(&permutations, points, pacer)?.ok_or_else(|| too_large(generators, plan))?;
        let keeps_the_start = |member: &Permutation| match is_exact {
            true => {
                member.iter().zip(start).all(|(&place, number)| start[place as usize] == *number)
            }
            false => member[0] == 0,
        };
        let kept: Vec<_> =
            (0..whole.members.len()).filter(|&it| keeps_the_start(&whole.members[it])).collect();
        let is_proved =
            is_exact && are_symmetries(&whole.generators_of(&kept, pacer)?, plan.rules, pacer)?;
        let members: Vec<_> = kept.iter().map(|&member| &whole.members[member]).collect();
        let lookup = (is_exact && plan.packing.words == 1)
            .then(|| Lookup::new(&members, &plan.packing, pacer))
            .transpose()?;
        Ok(Self { generators, whole, kept, is_exact, is_proved, lookup })
    }

    /// About how many times the work of finding a successor it is to fold it.
    pub fn burden(&self) -> usize {
        if self.is_proved && self.lookup.is_some() {
            self.kept.len().div_ceil(64)
        } else {
            self.whole.members.len()
        }
    }

    /// The images of `rows` under each member of the whole group.
    pub fn images(&self, plan: &Plan, rows: &[u64], pacer: &Pacer) -> Result<Vec<Vec<u64>>> {
        pacer.reserve(self.whole.members.len() * size_of_val(rows))?;
        let (mut images, mirror) = (vec![rows.to_vec()], &mut Mirror::default());
        for &(parent, generator) in &self.whole.parents {
            images.push(self.generators[generator].apply(plan, &images[parent], mirror, pacer)?);
        }
        Ok(images)
    }

    /// Replaces the state that begins each row of `stride` words by the least of its class.
    pub fn lower(&self, plan: &Plan, rows: &mut [u64], stride: usize, pacer: &Pacer) -> Result<()> {
        if let Some(lookup) = &self.lookup {
            lookup.lower(rows, stride);
            return Ok(());
        }
        let words = plan.packing.words;
        for batch in rows.chunks_mut(self.rows_at_once(words) * stride) {
            let images = self.images(plan, &states_of(batch, stride, words), pacer)?;
            for images in self.kept[1..].iter().map(|&member| images[member].chunks(words)) {
                let lesser = batch
                    .chunks_mut(stride)
                    .zip(images)
                    .filter(|(row, image)| **image < row[..words]);
                lesser.for_each(|(row, image)| row[..words].copy_from_slice(image));
            }
        }
        Ok(())
    }

    /// Fills in the size of the class of each of `rows`.
    pub fn measure(
        &self,
        plan: &Plan,
        rows: &[u64],
        sizes: &mut [u16],
        pacer: &Pacer,
    ) -> Result<()> {
        let (words, size) = (plan.packing.words, |fixing: usize| (self.kept.len() / fixing) as u16);
        if let Some(lookup) = &self.lookup {
            sizes.iter_mut().zip(rows).for_each(|(place, &row)| *place = size(lookup.fixing(row)));
            return pacer.poll();
        }
        let images = self.images(plan, rows, pacer)?;
        for (lane, (row, place)) in rows.chunks(words).zip(sizes).enumerate() {
            *place = size(
                self.kept
                    .iter()
                    .filter(|&&member| images[member][lane * words..][..words] == *row)
                    .count(),
            );
        }
        Ok(())
    }

    /// So many rows have images that take a few megabytes.
    pub fn rows_at_once(&self, words: usize) -> usize {
        ((1 << 19) / (self.whole.members.len() * words)).clamp(1, 4096)
    }
}

/// The first `words` of each row of `stride`.
pub(super) fn states_of(rows: &[u64], stride: usize, words: usize) -> Vec<u64> {
    rows.chunks(stride).flat_map(|row| &row[..words]).copied().collect()
}

/// What each generator does to the witnesses and to all their images.
fn on_witnesses(
    generators: &[Generator],
    witnesses: &[Vec<u64>],
    plan: &Plan,
    pacer: &Pacer,
) -> Result<Vec<Permutation>> {
    let (mut points, mirror) = (IndexSet::<_, RandomState>::default(), &mut Mirror::default());
    let mut permutations = vec![Permutation::new(); generators.len()];
    for witness in witnesses {
        let most = (points.len() + MOST_SYMMETRIES).min(u16::MAX.into());
        points.insert(witness.clone());
        while let Some(point) = points.get_index(permutations[0].len()).cloned() {
            for (generator, permutation) in generators.iter().zip(&mut permutations) {
                let image = generator.apply(plan, &point, mirror, pacer)?;
                let place = points.insert_full(image).0 as u16;
                if let Some(other) = permutation.iter().position(|&taken| taken == place) {
                    let [a, b, both] =
                        [&points[other], &point, &points[place as usize]].map(|it| plan.label(it));
                    let name = &generator.declared.name;
                    return Err(generator.error(plan, format!("the symmetry `{name}` cannot be undone: it takes both `{a}` and `{b}` to `{both}`")));
                }
                permutation.push(place);
            }
            if points.len() > most {
                return Err(too_large(generators, plan));
            }
        }
    }
    Ok(permutations)
}

fn too_large(generators: &[Generator], plan: &Plan) -> Error {
    let problem = format!(
        "the symmetries combine in more than the limit of {} ways; leave some out",
        grouped(MOST_SYMMETRIES)
    );
    generators[generators.len() - 1].error(plan, problem)
}
