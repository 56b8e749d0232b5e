//! Solutions one after another, from a search or from a count.

use foldhash::HashSet;
use num_bigint::BigUint;
use petgraph::graph::EdgeIndex;

use super::ranked::{Picker, Ranks};
use crate::analysis::{Listing, Measure, Ranking, Region, Solution};
use crate::count::{Traced, if_affordable};
use crate::limits::SECOND;
use crate::{Context, Error, Pacer, Progress, Result};

/// How long a search may first go without a solution before counting is tried.
const FIRST_PATIENCE: u64 = if cfg!(test) { 3000 } else { SECOND / 20 };
/// A count takes over only if the solutions that it must skip have no more moves than this.
const MOST_REMEMBERED: usize = 1 << 22;

pub(super) enum Supply<'a> {
    Listing(Box<Listing<'a>>),
    Search(Box<Ranking<'a>>, Option<Measure>),
    Count(Box<Picker<'a>>),
}

/// Solutions as they are found. An error ends them.
pub struct Stream<'a> {
    region: &'a Region<'a>,
    supply: Supply<'a>,
    has_failed: bool,
    /// While a count might yet take over from the search: what has been given, and its moves in all.
    given: Option<(HashSet<Vec<EdgeIndex>>, usize)>,
    patience: u64,
    current: Solution,
    solutions: u64,
    pacer: Pacer,
}

impl<'a> Stream<'a> {
    pub(super) fn new(region: &'a Region<'a>, supply: Supply<'a>, pacer: Pacer) -> Self {
        let given =
            (matches!(supply, Supply::Search(..)) && region.is_hard()).then(Default::default);
        Self {
            region,
            supply,
            has_failed: false,
            given,
            patience: FIRST_PATIENCE,
            current: Solution::default(),
            solutions: 0,
            pacer,
        }
    }

    /// The next solution, without the copy that [`Iterator::next`] makes.
    pub fn next_solution(&mut self) -> Result<Option<&Solution>> {
        if self.has_failed {
            return Ok(None);
        }
        let solutions = self.solutions;
        self.solutions += 1;
        let found = match self.supply {
            Supply::Listing(ref mut listing) => listing.next_solution(),
            _ => self.advance().map(|is_found| is_found.then_some(&self.current)),
        };
        found.inspect_err(|_| self.has_failed = true).during(|| Progress::Listing { solutions })
    }

    fn advance(&mut self) -> Result<bool> {
        loop {
            let (graph, pacer) = (self.region.graph, &self.pacer);
            match (&mut self.supply, &mut self.given) {
                (Supply::Count(picker), given) => match picker.next(pacer)? {
                    Some(moves) if given.as_ref().is_some_and(|given| given.0.contains(&moves)) => {
                    }
                    moves => {
                        return Ok(moves
                            .map(|moves| self.current.retrace(graph, &moves))
                            .is_some());
                    }
                },
                (Supply::Search(ranking, _), None) => {
                    return Ok(ranking
                        .next(pacer)?
                        .map(|moves| self.current.retrace(graph, moves))
                        .is_some());
                }
                (Supply::Search(ranking, order), Some((given, size))) => {
                    let Some(found) = if_affordable(ranking.next(&pacer.allowing(self.patience)))?
                    else {
                        let order = *order;
                        self.try_counting(order)?;
                        continue;
                    };
                    let Some(moves) = found else { return Ok(false) };
                    self.current.retrace(graph, moves);
                    given.insert(moves.to_vec());
                    *size += moves.len() + 16;
                    self.given.take_if(|given| given.1 > MOST_REMEMBERED);
                    return Ok(true);
                }
                (Supply::Listing(_), _) => return Ok(false),
            }
        }
    }

    /// A search for a long or roundabout solution can be lost among short ones, in a graph that is
    /// easy to count. So the two take turns, each time for twice as long.
    fn try_counting(&mut self, order: Option<Measure>) -> Result<()> {
        let order = order.or((self.solutions == 1).then_some(Measure::Length));
        match Traced::ranked(self.region, order, &self.pacer.allowing(self.patience)) {
            Ok(count) => {
                let picker =
                    Picker::new(count, Ranks::From(BigUint::ZERO), self.region.most_moves());
                self.supply = Supply::Count(picker.into());
            }
            Err(Error::Input(_) | Error::Limit(_)) => self.pacer.poll()?,
            Err(error) => return Err(error),
        }
        self.patience = self.patience.saturating_mul(2);
        Ok(())
    }
}

impl Iterator for Stream<'_> {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_solution().map(Option::<&_>::cloned).transpose()
    }
}
