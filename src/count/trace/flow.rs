//! What is sent back through a count, and what comes of it at an engine's arcs.

use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::SmallVec;

use crate::count::grade::Grade;
use crate::count::polynomial::Polynomial;
use crate::graph::{Counts, Transfer};
use crate::{Pacer, Result};

/// How much a count must be able to tell afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::count) enum Detail {
    /// Which way a two-way link is crossed is left to the flow, which is much cheaper.
    Links,
    Arcs,
}

/// What has come back to one number of a count. All of it arrives before any is split off.
pub(in crate::count) trait Flow: Clone + Default + Send + Sync {
    /// A flow for each row of a column of counts.
    type Column: Default + Send + Sync;

    fn join(&mut self, other: Self);

    /// Takes the number's next summand, `first` times `second`, and gives what flows on to each
    /// factor, if anything does. Any order will serve, if it is the same on every run.
    fn split(&mut self, first: &BigUint, second: &BigUint) -> Option<[Self; 2]>;

    /// Makes `column` one of so many empty `rows`, with room for flows `like` those.
    fn reset(
        column: &mut Self::Column,
        rows: usize,
        like: &Self::Column,
        pacer: &Pacer,
    ) -> Result<()>;

    fn put(self, column: &mut Self::Column, row: usize, pacer: &Pacer) -> Result<()>;

    /// A copy of a row's flow, if it must be told of a symmetry that moved that row.
    fn if_particular(column: &Self::Column, row: usize) -> Option<Self>;

    /// A copy that has no spare room.
    fn copy(column: &Self::Column, pacer: &Pacer) -> Result<Self::Column>;

    /// What [`pull`](Self::pull) would give, for a flow that does not mind being split many times
    /// over. Only such a flow may go back over a count that has the detail of [`Detail::Arcs`].
    fn weigh(later: &Self::Column, counts: &Counts, transfers: &[Transfer]) -> Self;

    /// Carries out `transfers` to rows that are each the only summand, `ways` times over.
    fn carry(
        later: &Self::Column,
        earlier: &mut Self::Column,
        transfers: &[Transfer],
        ways: &BigUint,
        pacer: &Pacer,
    ) -> Result<()>;

    /// Splits the flows of `later` by `transfers`, whose summands are rows of `counts` times `ways`.
    /// It gives what flows to `ways`, which may be left out unless it `is_wanted`.
    fn pull(
        columns: [&mut Self::Column; 2],
        counts: &Counts,
        transfers: &[Transfer],
        ways: &BigUint,
        is_wanted: bool,
        pacer: &Pacer,
    ) -> Result<Self>;

    /// The uses with the engine's symmetries undone, and each along an arc that exists.
    fn settle(uses: Traffic<Self>, pacer: &Pacer) -> Result<Vec<Usage<Self>>>;
}

/// What has come back to each term of a polynomial, in ascending order.
#[derive(Clone, Default)]
pub(in crate::count) struct Flows<F>(SmallVec<(Grade, F), 1>);

impl<F: Flow> Flows<F> {
    pub fn of(grade: Grade, flow: F) -> Self {
        Self(SmallVec::from([(grade, flow)]))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, grade: Grade, flow: F) {
        match self.0.binary_search_by_key(&grade, |term| term.0) {
            Ok(position) => self.0[position].1.join(flow),
            Err(position) => self.0.insert(position, (grade, flow)),
        }
    }

    pub fn join(&mut self, other: Self) {
        if self.is_empty() {
            *self = other
        } else {
            other.into_iter().for_each(|(grade, flow)| self.add(grade, flow))
        }
    }

    /// As [`Flow::split`], for a summand of the term of this `grade`.
    pub fn split_term(
        &mut self,
        grade: Grade,
        first: &BigUint,
        second: &BigUint,
    ) -> Option<[F; 2]> {
        let position = self.0.binary_search_by_key(&grade, |term| term.0).ok()?;
        self.0[position].1.split(first, second)
    }

    /// The same for a product of polynomials.
    pub fn split(
        &mut self,
        first: &Polynomial,
        second: &Polynomial,
        pacer: &Pacer,
    ) -> Result<[Self; 2]> {
        let mut parts = [Self::default(), Self::default()];
        let Some(longest) = self.0.last().map(|term| term.0.length()) else { return Ok(parts) };
        first.pay_for_product(second, pacer)?;
        for (a, paths) in first.terms() {
            for (b, ways) in second.terms().iter().take_while(|it| a.then(it.0).length() <= longest)
            {
                if let Some([to_first, to_second]) = self.split_term(a.then(*b), paths, ways) {
                    parts[0].add(*a, to_first);
                    parts[1].add(*b, to_second);
                }
            }
        }
        Ok(parts)
    }
}

impl<F> IntoIterator for Flows<F> {
    type Item = (Grade, F);
    type IntoIter = smallvec::IntoIter<(Grade, F), 1>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// What flows to one term of an arc.
pub(in crate::count) struct Usage<F> {
    /// The vertices that it leaves and enters.
    pub ends: [u32; 2],
    pub grade: Grade,
    /// When the frontier took the arc. Other engines have no stages.
    pub stage: usize,
    pub flow: F,
}

/// All that flows to the arcs of a network, as an engine sees them.
#[derive(Default)]
pub(in crate::count) struct Traffic<F> {
    pub arcs: Vec<Usage<F>>,
    /// Whether the ends of an arc may be either way round.
    pub is_undirected: bool,
    /// The symmetries that the engine merged by, if any, as where each vertex goes.
    pub group: Arc<[Vec<u32>]>,
    /// After a stage, the member of the group that moved what these flows came back through.
    pub images: Vec<(usize, usize, F)>,
}

impl<F> Traffic<F> {
    pub fn add(&mut self, ends: [u32; 2], stage: usize, flows: Flows<F>) {
        self.arcs.extend(flows.into_iter().map(|(grade, flow)| Usage { ends, grade, stage, flow }));
    }
}
