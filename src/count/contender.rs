//! The search that is tried beside the plans, since what it will cost cannot be forecast.

use super::cost::{self, if_affordable};
use super::explanation::Engine;
use super::links::Links;
use super::logbook::{Logbook, Logged};
use super::network::Network;
use super::polynomial::Polynomial;
use super::promises::Promises;
use super::search::{OpenSets, PathSearch, Trails};
use super::trace::Detail;
use crate::{Limit, Pacer, Result};

/// The engine that has finished, and what it found.
pub(super) type Finished = (Engine, (Polynomial, Logbook));

pub(super) enum Contender<'a> {
    /// Where every move can be undone, a network with few paths has been reduced to nothing.
    None,
    OpenSets,
    Trails(Option<Box<PathSearch<Trails<'a>, u32>>>),
    Promises(Option<Box<Promises>>),
}

impl<'a> Contender<'a> {
    pub fn suited_to(links: &Links, detail: Option<Detail>) -> Self {
        match links.is_near_shortest() {
            true if links.is_dense() && detail.is_none() => Self::Promises(None),
            true => Self::Trails(None),
            false if links.is_reversible => Self::None,
            false => Self::OpenSets,
        }
    }

    /// Searches for about so many more `steps`. One that is held to those and runs out of memory
    /// gives up, as there is a plan to fall back on.
    pub fn go_on(
        &mut self,
        links: &Links<'a>,
        detail: Option<Detail>,
        steps: u64,
        pacer: &Pacer,
    ) -> Result<Option<Finished>> {
        let held = &pacer.allowing(steps);
        let (engine, counted) = match self {
            Self::None => return Ok(None),
            Self::OpenSets => {
                (Engine::OpenSets, if_affordable(by_open_sets(links.network, detail, held)))
            }
            Self::Trails(search) => {
                (Engine::Trails, if_affordable(by_trails(search, links, detail, held)))
            }
            Self::Promises(search) => match by_promises(search, links.network, steps, pacer) {
                Err(error) if error.limit() == Some(&Limit::Work) => {
                    *self = Self::Trails(None);
                    return self.go_on(links, detail, steps, pacer);
                }
                counted => (Engine::Promises, counted.map(|it| it.zip(Some(Logbook::Nothing)))),
            },
        };
        match counted {
            Err(error) if error.is_out_of_memory() && steps != u64::MAX => {
                *self = Self::None;
                Ok(None)
            }
            counted => Ok(counted?.map(|it| (engine, it))),
        }
    }

    /// The share of the best plan's steps that it is worth.
    pub fn share(&self) -> f64 {
        match self {
            Self::None => 0.0,
            Self::OpenSets => 2.0 * cost::PLANNING_SHARE,
            Self::Trails(_) => cost::TRAILS_SHARE,
            Self::Promises(_) => cost::PROMISES_SHARE,
        }
    }

    /// The other searches use one thread, and have seldom beaten a plan if they take long.
    pub fn most_steps(&self) -> u64 {
        if let Self::Promises(_) = self { u64::MAX } else { cost::MOST_SEARCHING }
    }

    /// Whether it is a search for short paths, which is the last hope where there is no plan.
    pub fn is_for_short_paths(&self) -> bool {
        matches!(self, Self::Trails(_) | Self::Promises(_))
    }
}

/// Begins the count by promises or takes it up, and fails with [`Limit::Work`] if it does not suit.
pub(super) fn by_promises(
    search: &mut Option<Box<Promises>>,
    network: &Network,
    steps: u64,
    pacer: &Pacer,
) -> Result<Option<Polynomial>> {
    let search = match search {
        Some(search) => search,
        None => search.insert(Promises::new(network, pacer)?.ok_or(Limit::Work)?.into()),
    };
    search.go_on(steps, pacer)
}

/// Begins the search by trails, or takes it up where it ran over its last budget.
pub(super) fn by_trails<'a>(
    search: &mut Option<Box<PathSearch<Trails<'a>, u32>>>,
    links: &Links<'a>,
    detail: Option<Detail>,
    pacer: &Pacer,
) -> Logged {
    let search = match search {
        Some(search) => search,
        None => search
            .insert(PathSearch::new(Trails::new(links, pacer)?, detail.is_some(), pacer)?.into()),
    };
    search.count(pacer).map(|(solutions, kept)| (solutions, Logbook::Trails(kept)))
}

pub(super) fn by_open_sets(network: &Network, detail: Option<Detail>, pacer: &Pacer) -> Logged {
    let mut search = PathSearch::new(OpenSets::new(network, pacer)?, detail.is_some(), pacer)?;
    search.count(pacer).map(|(solutions, kept)| (solutions, Logbook::OpenSets(kept)))
}
