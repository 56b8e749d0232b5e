//! The group that some permutations generate, listed in full.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::{Pacer, Result};

/// Each successor is compared with all its images, so a larger group would not pay.
pub(super) const MOST_SYMMETRIES: usize = 5040;

/// Where each point goes.
pub(super) type Permutation = Vec<u16>;

/// The Cayley graph of a group, found breadth-first from the identity.
pub(super) struct Cayley {
    pub members: IndexSet<Permutation, RandomState>,
    /// For each member and generator, the member that is the first followed by the second.
    pub products: Vec<Vec<usize>>,
    /// For each member but the identity, an earlier one and the generator that lead to it.
    pub parents: Vec<(usize, usize)>,
}

impl Cayley {
    /// `None` if the group is too large.
    pub fn of(generators: &[Permutation], points: usize, pacer: &Pacer) -> Result<Option<Self>> {
        let members = IndexSet::from_iter([(0..points as u16).collect()]);
        let mut group = Self { members, products: Vec::new(), parents: Vec::new() };
        while let Some(member) = group.members.get_index(group.products.len()).cloned() {
            pacer.tick(points * generators.len()).and(pacer.reserve(2 * points))?;
            let product = |(number, generator): (usize, &Permutation)| {
                let (product, is_new) = group
                    .members
                    .insert_full(member.iter().map(|&it| generator[it as usize]).collect());
                group.parents.extend(is_new.then_some((group.products.len(), number)));
                product
            };
            let products = generators.iter().enumerate().map(product).collect();
            group.products.push(products);
            if group.members.len() > MOST_SYMMETRIES {
                return Ok(None);
            }
        }
        Ok(Some(group))
    }

    /// The generators that make up a member, in the order that they are applied.
    pub fn word(&self, member: usize) -> Vec<usize> {
        let parent = |member: usize| Some(self.parents[member.checked_sub(1)?]);
        let mut word: Vec<_> =
            std::iter::successors(parent(member), |it| parent(it.0)).map(|it| it.1).collect();
        word.reverse();
        word
    }

    /// A few of `subgroup` that generate all of it.
    pub fn generators_of(&self, subgroup: &[usize], pacer: &Pacer) -> Result<Vec<Permutation>> {
        let (mut generators, mut reached) =
            (Vec::new(), IndexSet::from_iter([self.members[0].clone()]));
        for member in subgroup.iter().map(|&member| &self.members[member]) {
            if !reached.contains(member) {
                generators.push(member.clone());
                reached =
                    Self::of(&generators, member.len(), pacer)?.expect("it is a subgroup").members;
            }
        }
        Ok(generators)
    }
}
