//! The solutions that a filter keeps, and all that can be asked of them.

use fastrand::Rng;
use num_bigint::BigUint;

use super::ranked::{Picker, Ranks};
use super::stream::{Stream, Supply};
use crate::analysis::{
    Filter, Listing, Measure, Ranking, Region, Remaining, Solution, UNBOUNDED, Wanted,
    longest_if_acyclic,
};
use crate::count::{self, Estimate, Explanation, Sampling, Traced};
use crate::{Context, Limits, Pacer, Progress, Result, StateGraph};

const NOT_RANKED: &str = "no solution can be called cheapest: ";

/// The solutions of a graph that meet a [`Filter`]. If the graph sets no goal there are none.
///
/// [`best`](Self::best) and [`list`](Self::list) are searches, which work on a graph of any size.
/// The rest need the [count](crate::count). That is linear if the graph has no cycle, or if only the
/// shortest are kept.
pub struct Solutions<'a> {
    region: Region<'a>,
    /// What a [`Listing`] would have to want, if there is no more to the filter than that.
    wanted: Option<Wanted>,
}

impl<'a> Solutions<'a> {
    /// Finds the states that such solutions can touch, in a few passes over the moves.
    pub fn new(graph: &'a StateGraph, filter: &Filter, limits: &Limits) -> Result<Self> {
        let pacer = &Pacer::new(limits);
        let narrow = || {
            let mut solutions =
                Self { region: Region::narrowed(graph, filter, pacer)?, wanted: filter.wanted() };
            if filter.shortest {
                solutions.keep_least(Measure::Length, pacer)?;
            }
            if filter.cheapest {
                solutions.region.read_costs(NOT_RANKED)?;
                solutions.keep_least(Measure::Cost, pacer)?;
            }
            Ok(solutions)
        };
        narrow().during(|| graph.analysing())
    }

    fn keep_least(&mut self, measure: Measure, pacer: &Pacer) -> Result<()> {
        let (region, start) = (&self.region, self.region.graph.start());
        let remaining = Remaining::of(region, measure, pacer)?;
        let other = if measure == Measure::Cost { Measure::Length } else { Measure::Cost };
        let least = if region.is_hard() || region.bound(other) != UNBOUNDED {
            let best = self.best(measure, pacer)?.next().transpose()?;
            best.map(|best| best.moves.iter().map(|&edge| region.weight(edge, measure)).sum())
        } else {
            Some(remaining.from(start, 0)).filter(|&least| least != UNBOUNDED)
        };
        // If there is no solution, any bound will do.
        let most = least.unwrap_or(0).min(region.bound(measure));
        remaining.narrow(&mut self.region, measure, most, pacer)
    }

    /// The graph that they are solutions of.
    pub fn graph(&self) -> &'a StateGraph {
        self.region.graph
    }

    /// How many there are, exactly.
    pub fn count(&self, limits: &Limits) -> Result<BigUint> {
        Ok(count::total(&self.explained(false, &Pacer::new(limits)).0?))
    }

    /// How many there are of each length that has any, shortest first.
    pub fn by_length(&self, limits: &Limits) -> Result<Vec<(usize, BigUint)>> {
        self.explained(true, &Pacer::new(limits)).0
    }

    pub(crate) fn explained(
        &self,
        by_length: bool,
        pacer: &Pacer,
    ) -> (Result<Vec<(usize, BigUint)>>, Explanation) {
        count::explained(&self.region, by_length, pacer)
    }

    /// About how many there are, from a fixed amount of work.
    pub fn estimate(&self, sampling: Sampling, limits: &Limits) -> Result<Estimate> {
        count::estimated(&self.region, sampling, &Pacer::new(limits))
    }

    /// How many pass through each state, by its id.
    pub fn per_state(&self, limits: &Limits) -> Result<Vec<BigUint>> {
        count::per_state(&self.region, &Pacer::new(limits))
    }

    /// How many make each move, by its edge index.
    pub fn per_move(&self, limits: &Limits) -> Result<Vec<BigUint>> {
        count::per_move(&self.region, &Pacer::new(limits))
    }

    /// Each of them once, beginning with a shortest, in little memory.
    pub fn list(&self, limits: &Limits) -> Result<Stream<'_>> {
        match self.wanted {
            Some(wanted) => {
                let listing = Listing::new(self.graph(), wanted, limits)?;
                Ok(Stream::new(&self.region, Supply::Listing(listing.into()), Pacer::new(limits)))
            }
            None => self.search(None, limits),
        }
    }

    /// Each of them once, best first. The order among equals is the same on every run.
    pub fn best(&self, by: Measure, limits: &Limits) -> Result<Stream<'_>> {
        if by == Measure::Cost {
            self.region.read_costs(NOT_RANKED)?;
        }
        self.search(Some(by), limits)
    }

    fn search(&self, order: Option<Measure>, limits: &Limits) -> Result<Stream<'_>> {
        let pacer = Pacer::new(limits);
        let ranking =
            Ranking::new(&self.region, order, &pacer).during(|| self.graph().analysing())?;
        Ok(Stream::new(&self.region, Supply::Search(ranking.into(), order), pacer))
    }

    /// So many independent draws, each exactly uniform, or none if there is no solution. One `seed`
    /// gives one result, and more draws begin with the same ones.
    pub fn sample(&self, draws: u64, seed: u64, limits: &Limits) -> Result<Stream<'_>> {
        let pacer = Pacer::new(limits);
        let count = Traced::ranked(&self.region, None, &pacer)?;
        let picker = Picker::new(
            count,
            Ranks::Random(Rng::with_seed(seed), draws),
            self.region.most_moves(),
        );
        Ok(Stream::new(&self.region, Supply::Count(picker.into()), pacer))
    }

    /// One with the most moves. Where there are cycles, this takes a count by length.
    pub fn longest(&self, limits: &Limits) -> Result<Option<Solution>> {
        let pacer = &Pacer::new(limits);
        let moves =
            match longest_if_acyclic(&self.region, pacer).during(|| Progress::Counting(None))? {
                Some(moves) => Some(moves),
                None => {
                    let mut count = Traced::ranked(&self.region, Some(Measure::Length), pacer)?;
                    let last = Some(count.total())
                        .filter(|total| *total != BigUint::ZERO)
                        .map(|total| total - 1_u8);
                    count.unrank(last.into_iter().collect(), pacer)?.pop()
                }
            };
        let mut solution = Solution::default();
        Ok(moves.map(|moves| solution.retrace(self.graph(), &moves)).map(|()| solution))
    }
}
