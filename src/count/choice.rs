//! Chooses the engine of least predicted cost for a network, and runs it.
//!
//! Planning goes in rounds of doubling effort, until it has cost a set share of the best plan so
//! far. What a search will cost cannot be predicted, so each round also gives it a try.
//!
//! Only steps decide what is tried. Memory can stop a plan, but has no say in choosing one.

use super::cost::{self, DAUNTING_STEPS, DOUBT, PATIENCE, PLANNING_SHARE, if_affordable};
use super::explanation::{Engine, Forecast, Piece};
use super::frontier::{self, Beam, Order, automorphisms};
use super::join::{self, Decomposition};
use super::links::Links;
use super::logbook::Logbook;
use super::network::{GOAL, Network, START};
use super::polynomial::Polynomial;
use super::search::{OpenSets, PathSearch, Trails};
use super::trace::Detail;
use crate::{Limit, Pacer, Progress, Result};

type Logged = Result<(Polynomial, Logbook)>;

pub(super) fn count(
    network: &Network,
    detail: Option<Detail>,
    piece: &mut Piece,
    pacer: &Pacer,
) -> Logged {
    let links = &Links::of(network, pacer)?;
    let engine = if links.is_near_shortest() { Engine::Trails } else { Engine::OpenSets };
    let steps = cost::most_search_steps(network.vertex_count(), network.arc_count());
    piece.forecast = Forecast { engine, steps, bytes: None };
    if steps < cost::TRIFLING_STEPS {
        return Method::Search.run(links, detail, piece, pacer);
    }
    let began = pacer.spent();
    let mut planner = Planner::new(links, detail, piece.forecast, pacer)?;
    let (mut trails, mut is_untried) = (None, true);
    for round in 0..cost::MOST_ROUNDS {
        let before = pacer.spent();
        planner.improve(round)?;
        let (plan, planning) = (&planner.plan, pacer.spent() - before);
        (piece.forecast, piece.planning_steps) = (planner.forecast, pacer.spent() - began);
        let is_daunting = planner.forecast.steps > DAUNTING_STEPS;
        let solutions = if engine == Engine::Trails {
            let allowance =
                if is_daunting || planner.is_over_budget() { u64::MAX } else { 8 * planning };
            if_affordable(go_on(&mut trails, links, detail, &pacer.allowing(allowance)))?
        } else if links.is_reversible {
            // Where every move can be undone, a network with few paths has been reduced to nothing.
            None
        } else {
            if_affordable(by_open_sets(network, detail, &pacer.allowing(planning)))?
        };
        if let Some(solutions) = solutions {
            piece.engine = Some(engine);
            return Ok(solutions);
        }
        pacer.report_if_due(|| Progress::Counting(None));
        piece.planning_steps = pacer.spent() - began;
        let is_last =
            round + 1 == cost::MOST_ROUNDS || !planner.is_worth_more(piece.planning_steps);
        if is_daunting && pacer.left().is_none() && (is_last || piece.planning_steps > PATIENCE) {
            if std::mem::take(&mut is_untried)
                && let Some(solutions) =
                    if_affordable(plan.run(links, detail, piece, &pacer.allowing(PATIENCE)))?
            {
                return Ok(solutions);
            }
            refuse_if_hopeless(planner.forecast, pacer)?;
        }
        if is_last {
            break;
        }
    }
    drop(trails);
    if planner.is_over_budget() {
        Err(Limit::Work.into())
    } else {
        planner.plan.run(links, detail, piece, pacer)
    }
}

/// Begins the search by trails, or takes it up where it ran over its last budget.
pub(super) fn go_on<'a>(
    search: &mut Option<PathSearch<Trails<'a>, u32>>,
    links: &Links<'a>,
    detail: Option<Detail>,
    pacer: &Pacer,
) -> Logged {
    let search = match search {
        Some(search) => search,
        None => {
            search.insert(PathSearch::new(Trails::new(links, pacer)?, detail.is_some(), pacer)?)
        }
    };
    search.count(pacer).map(|(solutions, kept)| (solutions, Logbook::Trails(kept)))
}

pub(super) fn by_open_sets(network: &Network, detail: Option<Detail>, pacer: &Pacer) -> Logged {
    let mut search = PathSearch::new(OpenSets::new(network, pacer)?, detail.is_some(), pacer)?;
    search.count(pacer).map(|(solutions, kept)| (solutions, Logbook::OpenSets(kept)))
}

fn refuse_if_hopeless(forecast: Forecast, pacer: &Pacer) -> Result<()> {
    match forecast.bytes {
        Some(bytes) if bytes > DOUBT * pacer.memory_left() as f64 => {
            Err(Limit::MemoryForecast(bytes).into())
        }
        None if forecast.steps > cost::HOPELESS_STEPS => Err(Limit::TimeForecast.into()),
        _ => Ok(()),
    }
}

/// An engine, and what has been worked out for it.
pub(super) enum Method {
    Search,
    Frontier(Order),
    Joins(Decomposition),
}

impl Method {
    pub fn run(
        &self,
        links: &Links,
        detail: Option<Detail>,
        piece: &mut Piece,
        pacer: &Pacer,
    ) -> Logged {
        let solutions = match self {
            Self::Search if links.is_near_shortest() => go_on(&mut None, links, detail, pacer),
            Self::Search => by_open_sets(links.network, detail, pacer),
            Self::Frontier(order) => {
                frontier::count(links, order, detail, &mut piece.levels, pacer)
                    .map(|(solutions, itinerary)| (solutions, Logbook::Frontier(itinerary)))
            }
            Self::Joins(tree) => {
                join::count(links, tree, pacer).map(|it| (it, Logbook::Joins(tree.clone())))
            }
        };
        solutions.inspect(|_| piece.engine = Some(piece.forecast.engine))
    }
}

struct Planner<'a> {
    links: &'a Links<'a>,
    pacer: &'a Pacer,
    beam: Beam<'a>,
    /// The best so far.
    plan: Method,
    forecast: Forecast,
    /// About how many times as many records there are for keeping grades apart.
    spread: f64,
    /// Whether the joins would have to give each piece a direction.
    joins_are_directed: bool,
    /// The vertices to begin orders from: the ends of the best so far.
    ends: [u32; 2],
    random: fastrand::Rng,
}

impl<'a> Planner<'a> {
    /// `forecast` is that of a search.
    fn new(
        links: &'a Links,
        detail: Option<Detail>,
        forecast: Forecast,
        pacer: &'a Pacer,
    ) -> Result<Self> {
        let (network, beam) = (links.network, Beam::new(links, pacer)?);
        let spread = network.grading.spread(network.vertex_count());
        let joins_are_directed = !links.is_reversible || detail == Some(Detail::Arcs);
        let (plan, ends, random) = (Method::Search, [START, GOAL], fastrand::Rng::with_seed(0));
        Ok(Self { links, pacer, beam, plan, forecast, spread, joins_are_directed, ends, random })
    }

    fn improve(&mut self, round: u32) -> Result<()> {
        let elsewhere = self.random.u32(self.links.network.vertices());
        for first in [self.ends[0], self.ends[1], elsewhere] {
            self.try_order(first, 1 << round)?;
        }
        if round == 0 {
            self.try_joins()?;
            if let Method::Frontier(_) = self.plan
                && let Some(group) = self.on_the_side(cost::SYMMETRY_STEPS, automorphisms)?
            {
                self.beam.use_symmetries(group, self.pacer)?;
            }
        }
        Ok(())
    }

    fn try_order(&mut self, first: u32, width: usize) -> Result<()> {
        let steps_per_record = cost::STEPS_PER_RECORD * self.spread;
        let to_beat = self.forecast.steps / steps_per_record;
        if let Some(order) = self.beam.search(first, width, to_beat, self.pacer)? {
            let steps = order.records * steps_per_record;
            let bytes = Some(order.peak() * cost::BYTES_PER_RECORD * self.spread);
            self.forecast = Forecast { engine: Engine::Frontier, steps, bytes };
            (self.ends, self.plan) = (order.ends(), Method::Frontier(order));
        }
        Ok(())
    }

    fn try_joins(&mut self) -> Result<()> {
        if let Some(Some(tree)) = self.on_the_side(cost::DECOMPOSING_STEPS, Decomposition::find)?
            && let steps = tree.pairs(!self.joins_are_directed) * cost::STEPS_PER_PAIR * self.spread
            && steps < self.forecast.steps
        {
            self.forecast = Forecast { engine: Engine::Joins, steps, bytes: None };
            self.plan = Method::Joins(tree);
        }
        Ok(())
    }

    /// Runs a job that may pay off, unless it takes `most` steps or a good share of the best plan's.
    fn on_the_side<T>(&self, most: u64, job: fn(&Links, &Pacer) -> Result<T>) -> Result<Option<T>> {
        let steps = most.min((self.forecast.steps * PLANNING_SHARE / 10.0) as u64);
        if_affordable(job(self.links, &self.pacer.allowing(steps)))
    }

    fn is_worth_more(&self, spent: u64) -> bool {
        let most = self.pacer.left().map_or(cost::MOST_PLANNING, |left| left / 8);
        spent < most && (spent as f64) < self.forecast.steps * PLANNING_SHARE
    }

    /// Whether the best plan is far beyond the budget, if there is one.
    fn is_over_budget(&self) -> bool {
        self.pacer.left().is_some_and(|left| self.forecast.steps > DOUBT * left as f64)
    }
}
