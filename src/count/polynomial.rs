//! Numbers of paths, kept apart by grade.

use num_bigint::{BigUint, ParseBigIntError};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::cost::multiplying;
use super::grade::{Grade, Grading};
use crate::{Pacer, Result};

/// A grade, and its number of paths.
pub(super) type Monomial = (Grade, BigUint);

/// How many paths there are of each grade: their generating function, ascending and without zeros.
///
/// Where nothing tells paths apart every move has grade 0, so that a polynomial is one number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<(Grade, String)>", try_from = "Vec<(Grade, String)>")]
pub(super) struct Polynomial(SmallVec<Monomial, 1>);

impl Polynomial {
    pub const ZERO: Self = Self(SmallVec::new());

    pub fn one_path(grade: Grade) -> Self {
        Self(SmallVec::from([(grade, BigUint::ONE)]))
    }

    /// The one path that has no moves.
    pub fn one() -> Self {
        Self::one_path(Grade::ZERO)
    }

    pub fn terms(&self) -> &[Monomial] {
        &self.0
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The least length, or 0 if there is no path.
    #[inline]
    pub fn shortest(&self) -> u32 {
        self.0.first().map_or(0, |term| term.0.length())
    }

    pub fn least_toll(&self) -> u128 {
        self.0.iter().map(|term| term.0.toll()).min().unwrap_or(0)
    }

    /// The least length and the least toll, which may be those of different paths.
    #[inline]
    fn least(&self, grading: &Grading) -> Grade {
        Grade::new(self.shortest(), 0, if grading.has_tolls() { self.least_toll() } else { 0 })
    }

    pub fn total(&self) -> BigUint {
        self.0.iter().map(|term| &term.1).sum()
    }

    /// The size in 64-bit words, by which work and memory are reckoned.
    pub fn words(&self) -> usize {
        self.0.iter().map(|term| term.1.iter_u64_digits().len()).sum()
    }

    /// Adds `terms`, none of which is zero, in any order.
    #[inline]
    pub fn add_terms(&mut self, terms: impl IntoIterator<Item = Monomial>) {
        let (known, mut is_ascending) = (self.0.len(), true);
        for (grade, paths) in terms {
            match self.0[..known].binary_search_by_key(&grade, |term| term.0) {
                Ok(position) => self.0[position].1 += paths,
                Err(_) => {
                    is_ascending &= self.0.last().is_none_or(|last| last.0 < grade);
                    self.0.push((grade, paths));
                }
            }
        }
        if !is_ascending {
            self.0.sort_by_key(|term| term.0);
            self.0.dedup_by(|later, first| {
                (later.0 == first.0).then(|| first.1 += &later.1).is_some()
            });
        }
    }

    /// The grades of the paths that `so_far` can go on by without passing `ceiling`, each with
    /// the term that leads to it.
    #[inline]
    pub fn after(&self, so_far: Grade, ceiling: Grade) -> impl Iterator<Item = (Grade, &Monomial)> {
        let sums = self.0.iter().map(move |term| (so_far.then(term.0), term));
        sums.take_while(move |it| it.0.length() <= ceiling.length())
            .filter(move |it| it.0.is_within(ceiling))
    }

    /// Adds every path of `first` followed by every path of `second`, as far as the slack allows.
    #[inline]
    pub fn add_product(&mut self, first: &Self, second: &Self, grading: &Grading) {
        // Nearly always each is one number, and there is nothing to sort or to trim.
        match (&mut self.0[..], &first.0[..], &second.0[..]) {
            ([], [a], [b]) if !grading.has_tolls() => self.0.push((a.0.then(b.0), &a.1 * &b.1)),
            ([sum], [a], [b]) if sum.0 == a.0.then(b.0) => sum.1 += &a.1 * &b.1,
            _ => self.add_long_product(first, second, grading),
        }
    }

    fn add_long_product(&mut self, first: &Self, second: &Self, grading: &Grading) {
        let ceiling = grading.ceiling(first.least(grading).then(second.least(grading)));
        let (few, many) =
            if first.0.len() < second.0.len() { (first, second) } else { (second, first) };
        for (grade, paths) in &few.0 {
            self.add_terms(many.after(*grade, ceiling).map(|(sum, term)| (sum, paths * &term.1)));
        }
        self.trim(grading);
    }

    /// Pays for multiplying this by `other`, and keeping the product.
    pub fn pay_for_product(&self, other: &Self, pacer: &Pacer) -> Result<()> {
        self.pay_for_product_and(0, other, pacer)
    }

    /// The same, with some more `steps`.
    #[inline]
    pub fn pay_for_product_and(&self, steps: usize, other: &Self, pacer: &Pacer) -> Result<()> {
        let (a, b, pairs) = (self.words(), other.words(), self.0.len() * other.0.len());
        pacer.reserve(
            (a + b) * size_of::<u64>()
                + pairs.saturating_sub(1).min(1 << 16) * size_of::<Monomial>(),
        )?;
        pacer.spend(steps + multiplying(a, b, pairs))
    }

    pub fn times(&self, other: &Self, grading: &Grading) -> Self {
        let mut product = Self::default();
        product.add_product(self, other, grading);
        product
    }

    /// Every number must be a multiple of `divisor`.
    pub fn divided_by(mut self, divisor: usize) -> Self {
        self.0.iter_mut().for_each(|term| term.1 /= divisor);
        self
    }

    pub fn add(&mut self, other: &Self) {
        self.add_terms(other.0.iter().cloned());
    }

    /// Drops the paths that take more than the least by more than the slack.
    #[inline]
    pub fn trim(&mut self, grading: &Grading) {
        let ceiling = grading.ceiling(self.least(grading));
        self.0.truncate(self.0.partition_point(|term| term.0.length() <= ceiling.length()));
        if grading.has_tolls() {
            self.retain(|grade| grade.is_within(ceiling));
        }
    }

    pub fn retain(&mut self, is_kept: impl Fn(Grade) -> bool) {
        self.0.retain(|term| is_kept(term.0));
    }
}

impl From<Polynomial> for Vec<(Grade, String)> {
    fn from(polynomial: Polynomial) -> Self {
        polynomial.0.iter().map(|(grade, paths)| (*grade, paths.to_string())).collect()
    }
}

impl TryFrom<Vec<(Grade, String)>> for Polynomial {
    type Error = ParseBigIntError;

    fn try_from(terms: Vec<(Grade, String)>) -> Result<Self, ParseBigIntError> {
        terms
            .into_iter()
            .map(|(grade, paths)| Ok((grade, paths.parse()?)))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

/// A polynomial that takes its terms one at a time, without sorting each one in.
#[derive(Clone, Default)]
pub(super) struct Takings {
    sorted: Polynomial,
    loose: Vec<Monomial>,
}

impl Takings {
    #[inline]
    pub fn add(&mut self, grade: Grade, paths: BigUint, pacer: &Pacer) -> Result<()> {
        match self.sorted.0.binary_search_by_key(&grade, |term| term.0) {
            Ok(position) => self.sorted.0[position].1 += paths,
            Err(_) => self.loose.push((grade, paths)),
        }
        if self.loose.len() > self.sorted.0.len() / 2 {
            pacer.reserve(4 * size_of_val(&*self.loose))?;
            self.sorted.add_terms(self.loose.drain(..));
        }
        Ok(())
    }

    pub fn take(&mut self) -> Polynomial {
        self.sorted.add_terms(self.loose.drain(..));
        std::mem::take(&mut self.sorted)
    }
}
