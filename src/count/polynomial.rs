//! Numbers of paths, kept apart by length.

use num_bigint::BigUint;
use num_traits::One;
use smallvec::{SmallVec, smallvec};

use super::cost::multiplying;
use crate::{Pacer, Result};

/// The slack that keeps paths of every length.
pub(super) const ANY_LENGTH: u32 = u32::MAX;

/// How many paths there are of each length: their generating function, ascending and without zeros.
///
/// Where lengths do not matter every move has length 0, so that a polynomial is one number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Polynomial(SmallVec<[(u32, BigUint); 1]>);

impl Polynomial {
    pub fn one_path(length: u32) -> Self {
        Self(smallvec![(length, BigUint::one())])
    }

    /// Each length, with its number of paths.
    pub fn terms(&self) -> &[(u32, BigUint)] {
        &self.0
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The least length, or 0 if there is no path.
    pub fn shortest(&self) -> u32 {
        self.0.first().map_or(0, |term| term.0)
    }

    pub fn total(&self) -> BigUint {
        self.0.iter().map(|term| &term.1).sum()
    }

    /// The size in 64-bit words, by which work and memory are reckoned.
    pub fn words(&self) -> usize {
        self.0.iter().map(|term| term.1.iter_u64_digits().len()).sum()
    }

    /// Adds `paths`, which is not zero, at one length.
    pub fn add_term(&mut self, length: u32, paths: BigUint) {
        match self.0.binary_search_by_key(&length, |term| term.0) {
            Ok(position) => self.0[position].1 += paths,
            Err(position) => self.0.insert(position, (length, paths)),
        }
    }

    /// Adds every path of `first` followed by every path of `second`.
    ///
    /// Paths more than `slack` longer than the shortest are dropped: they are no part of a solution
    /// within `slack` of the shortest, since the shortest could take their place in it.
    pub fn add_product(&mut self, first: &Self, second: &Self, slack: u32) {
        let longest = (first.shortest() + second.shortest()).saturating_add(slack);
        for (length, paths) in &first.0 {
            for (more, ways) in second.0.iter().take_while(|term| length + term.0 <= longest) {
                self.add_term(length + more, paths * ways);
            }
        }
        self.keep_up_to(self.shortest().saturating_add(slack));
    }

    /// Pays for multiplying this by `other`, and keeping the product.
    pub fn pay_for_product(&self, other: &Self, pacer: &Pacer) -> Result<()> {
        let (a, b) = (self.words(), other.words());
        pacer.reserve((a + b) * size_of::<u64>())?;
        pacer.spend(multiplying(a, b, self.0.len() * other.0.len()))
    }

    pub fn times(&self, other: &Self, slack: u32) -> Self {
        let mut product = Self::default();
        product.add_product(self, other, slack);
        product
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(length, paths)| self.add_term(*length, paths.clone()));
    }

    pub fn keep_up_to(&mut self, longest: u32) {
        self.0.truncate(self.0.partition_point(|term| term.0 <= longest));
    }
}
