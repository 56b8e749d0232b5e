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
use crate::{Context, Error, Limits, Pacer, Progress, Result, StateGraph};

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
    ///
    /// It is an error if some of them may lie beyond a partial graph. Those of a folded graph can
    /// only be counted, under filters on length; for the rest, see [`unfolded`](super::unfolded).
    pub fn new(graph: &'a StateGraph, filter: &Filter, limits: &Limits) -> Result<Self> {
        if !filter.is_of_lengths() {
            graph.require_unfolded("solutions that are filtered by state or by cost")?;
        }
        let solutions = Self::in_this_graph(graph, filter, &Pacer::new(limits))?;
        if solutions.region.is_covered {
            Ok(solutions)
        } else {
            Err(Error::input(graph.why_partial()))
        }
    }

    /// The paths of the graph as it stands, which may not be all.
    pub(crate) fn in_this_graph(
        graph: &'a StateGraph,
        filter: &Filter,
        pacer: &Pacer,
    ) -> Result<Self> {
        let narrow = || {
            let wanted = filter.wanted().filter(|_| graph.is_complete());
            let mut solutions = Self { region: Region::narrowed(graph, filter, pacer)?, wanted };
            if filter.shortest {
                solutions.keep_least(Measure::Length, filter, pacer)?;
            }
            if filter.cheapest && (solutions.region.is_covered || !filter.shortest) {
                solutions.keep_least(Measure::Cost, filter, pacer)?;
            }
            Ok(solutions)
        };
        narrow().during(|| graph.analysing())
    }

    pub(crate) fn region(&self) -> &Region<'a> {
        &self.region
    }

    fn keep_least(&mut self, measure: Measure, filter: &Filter, pacer: &Pacer) -> Result<()> {
        let (region, start) = (&self.region, self.region.graph.start());
        let read_costs = |region: &Region| {
            (measure == Measure::Cost).then(|| region.read_costs(NOT_RANKED).map(drop)).transpose()
        };
        read_costs(region)?;
        let remaining = Remaining::of(region, measure, pacer)?;
        let other = if measure == Measure::Cost { Measure::Length } else { Measure::Cost };
        let least = if region.is_hard() || region.bound(other) != UNBOUNDED {
            let best = self.best(measure, pacer)?.next().transpose()?;
            best.map(|best| best.moves.iter().map(|&edge| region.weight(edge, measure)).sum())
        } else {
            Some(remaining.from(start, 0))
                .filter(|&least| least != UNBOUNDED && least <= region.bound(measure))
        };
        let Some(least) = least else {
            self.region.close_all();
            return Ok(());
        };
        if !region.is_covered {
            let whole = Region::new(region.graph, filter, pacer)?;
            self.region.is_covered =
                read_costs(&whole).and_then(|_| whole.stays_inside(measure, least, pacer))?;
        }
        remaining.narrow(&mut self.region, measure, least, pacer)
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
        self.graph().require_unfolded("a count through each state")?;
        count::per_state(&self.region, &Pacer::new(limits))
    }

    /// How many make each move, by its edge index.
    pub fn per_move(&self, limits: &Limits) -> Result<Vec<BigUint>> {
        self.graph().require_unfolded("a count through each move")?;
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
        self.graph().require_unfolded("a list of solutions")?;
        let pacer = Pacer::new(limits);
        let ranking =
            Ranking::new(&self.region, order, &pacer).during(|| self.graph().analysing())?;
        Ok(Stream::new(&self.region, Supply::Search(ranking.into(), order), pacer))
    }

    /// So many independent draws, each exactly uniform, or none if there is no solution. One `seed`
    /// gives one result, and more draws begin with the same ones.
    pub fn sample(&self, draws: u64, seed: u64, limits: &Limits) -> Result<Stream<'_>> {
        self.graph().require_unfolded("a sample")?;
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
        self.graph().require_unfolded("a longest solution")?;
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
