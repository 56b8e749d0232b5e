//! Chooses the engine of least predicted cost for a network, and runs it.
//!
//! Planning goes in rounds of doubling effort, until it has cost a set share of the best plan so
//! far. What a search will cost cannot be predicted, so each round also gives it a try.
//!
//! Only steps decide what is tried. Memory can stop a plan, but has no say in choosing one.

use super::frontier::{self, Beam, Order, automorphisms};
use super::join::{self, Decomposition};
use super::links::Links;
use super::meter::{Meter, Outcome, SECOND, Stop, beyond_memory, if_affordable};
use super::network::{GOAL, Network, START};
use super::search::{self, Trails};
use super::tally::Tally;
use crate::Error;

const PLANNING_SHARE: f64 = 0.1;
const MOST_ROUNDS: u32 = 17;
const MOST_PLANNING: u64 = 20 * SECOND;
const STEPS_PER_RECORD: f64 = 30.0;
const STEPS_PER_PAIR: f64 = 15.0;
const BYTES_PER_RECORD: f64 = 30.0;
/// Below this, a search is over before a plan could be made.
const TRIFLING_STEPS: f64 = 30_000.0;
/// A plan is taken to be beyond a budget, or beyond memory, if it predicts this many times as much.
const DOUBT: f64 = 10.0;
/// A plan of more steps than this is a last resort.
const DAUNTING_STEPS: f64 = 1e3 * SECOND as f64;
/// A plan of more steps than this, about a day, is hopeless.
const HOPELESS_STEPS: f64 = 1e5 * SECOND as f64;
/// How long a daunting count is planned for, and then tried, since predictions can be far too high.
const PATIENCE: u64 = SECOND / 2;

pub(super) fn count(network: &Network, meter: &Meter) -> Outcome<Tally> {
    let links = &Links::of(network, meter)?;
    if search::most_steps(links) < TRIFLING_STEPS {
        return search::count(links, meter);
    }
    let began = meter.spent();
    let mut planner = Planner::new(links, meter)?;
    let (mut trails, mut is_untried) = (None, true);
    for round in 0..MOST_ROUNDS {
        let before = meter.spent();
        planner.improve(round)?;
        let planning = meter.spent() - before;
        let solutions = if search::is_near_shortest(links) {
            let is_best_hope = planner.best.steps > DAUNTING_STEPS || planner.best.is_over(meter);
            let allowance = if is_best_hope { u64::MAX } else { 8 * planning };
            if_affordable(go_on(&mut trails, links, &meter.allowing(allowance)))?
        } else if links.is_reversible {
            // Where every move can be undone, a network with few paths has been reduced to nothing.
            None
        } else {
            if_affordable(search::by_open_set(links, &meter.allowing(planning)))?
        };
        if let Some(solutions) = solutions {
            return Ok(solutions);
        }
        meter.report(|| "counting: looking for a good order".into());
        let (plan, spent) = (&planner.best, meter.spent() - began);
        let is_last = round + 1 == MOST_ROUNDS || !planner.is_worth_more(spent);
        if plan.steps > DAUNTING_STEPS && meter.left().is_none() && (is_last || spent > PATIENCE) {
            if std::mem::take(&mut is_untried)
                && let Some(solutions) = if_affordable(plan.run(links, &meter.allowing(PATIENCE)))?
            {
                return Ok(solutions);
            }
            plan.refuse_if_hopeless(meter)?;
        }
        if is_last {
            break;
        }
    }
    drop(trails);
    if planner.best.is_over(meter) { Err(Stop::OverBudget) } else { planner.best.run(links, meter) }
}

/// Begins the search by trails, or takes it up where it ran over its last budget.
fn go_on<'a>(trails: &mut Option<Trails<'a>>, links: &'a Links, meter: &Meter) -> Outcome<Tally> {
    match trails {
        Some(trails) => trails.count(meter),
        None => trails.insert(Trails::new(links, meter)?).count(meter),
    }
}

enum Engine {
    Search,
    Frontier(Order),
    Join(Decomposition),
}

/// A way to count, and what it is predicted to take.
struct Plan {
    engine: Engine,
    steps: f64,
    /// Only the frontier's memory can be predicted. For the others it is time that runs out.
    bytes: Option<f64>,
}

impl Plan {
    fn run(&self, links: &Links, meter: &Meter) -> Outcome<Tally> {
        match &self.engine {
            Engine::Search => search::count(links, meter),
            Engine::Frontier(order) => frontier::count(links, order, meter),
            Engine::Join(tree) => join::count(links, tree, meter),
        }
    }

    fn refuse_if_hopeless(&self, meter: &Meter) -> Outcome<()> {
        match self.bytes {
            Some(bytes) if bytes > DOUBT * meter.limits.memory_left() as f64 => {
                Err(beyond_memory(bytes))
            }
            None if self.steps > HOPELESS_STEPS => {
                Err(Error::Limit("no way was found that would take less than days".into()).into())
            }
            _ => Ok(()),
        }
    }

    /// Whether it is far beyond the meter's budget, if there is one.
    fn is_over(&self, meter: &Meter) -> bool {
        meter.left().is_some_and(|left| self.steps > DOUBT * left as f64)
    }
}

struct Planner<'a> {
    links: &'a Links<'a>,
    meter: &'a Meter<'a>,
    beam: Beam<'a>,
    best: Plan,
    /// About how many times as many records there are for keeping lengths apart.
    spread: f64,
    /// The vertices to begin orders from: the ends of the best so far.
    ends: [u32; 2],
    random: fastrand::Rng,
}

impl<'a> Planner<'a> {
    fn new(links: &'a Links, meter: &'a Meter) -> Outcome<Self> {
        let network = links.network;
        let steps = search::most_steps(links);
        let spread = network.slack.min(network.vertex_count() as u32 / 8) + 1;
        Ok(Self {
            links,
            meter,
            beam: Beam::new(links, meter)?,
            best: Plan { engine: Engine::Search, steps, bytes: None },
            spread: if network.has_lengths() { spread.into() } else { 1.0 },
            ends: [START, GOAL],
            random: fastrand::Rng::with_seed(0),
        })
    }

    fn improve(&mut self, round: u32) -> Outcome<()> {
        let elsewhere = self.random.u32(self.links.network.vertices());
        for first in [self.ends[0], self.ends[1], elsewhere] {
            self.try_order(first, 1 << round)?;
        }
        if round == 0 {
            self.try_joins()?;
            self.look_for_symmetry()?;
        }
        Ok(())
    }

    fn try_order(&mut self, first: u32, width: usize) -> Outcome<()> {
        let steps_per_record = STEPS_PER_RECORD * self.spread;
        let to_beat = self.best.steps / steps_per_record;
        if let Some(order) = self.beam.search(first, width, to_beat, self.meter)? {
            self.ends = order.ends();
            let steps = order.records * steps_per_record;
            let bytes = Some(order.peak() * BYTES_PER_RECORD * self.spread);
            self.best = Plan { engine: Engine::Frontier(order), steps, bytes };
        }
        Ok(())
    }

    fn try_joins(&mut self) -> Outcome<()> {
        let Some(Some(tree)) = self.on_the_side(3 * SECOND, Decomposition::find)? else {
            return Ok(());
        };
        let steps = tree.pairs(self.links.is_reversible) * STEPS_PER_PAIR * self.spread;
        if steps < self.best.steps {
            self.best = Plan { engine: Engine::Join(tree), steps, bytes: None };
        }
        Ok(())
    }

    fn look_for_symmetry(&mut self) -> Outcome<()> {
        if let Engine::Frontier(_) = self.best.engine
            && let Some(group) = self.on_the_side(SECOND / 10, automorphisms)?
        {
            self.beam.use_symmetries(group, self.meter)?;
        }
        Ok(())
    }

    /// Runs a job that may pay off, unless it takes `most` steps or a good share of the best plan's.
    fn on_the_side<T>(
        &self,
        most: u64,
        job: fn(&Links, &Meter) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let steps = most.min((self.best.steps * PLANNING_SHARE / 10.0) as u64);
        Ok(if_affordable(job(self.links, &self.meter.allowing(steps)))?)
    }

    fn is_worth_more(&self, spent: u64) -> bool {
        let most = self.meter.left().map_or(MOST_PLANNING, |left| left / 8);
        spent < most && (spent as f64) < self.best.steps * PLANNING_SHARE
    }
}
