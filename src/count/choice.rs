//! Chooses the engine of least predicted cost for a network, and runs it.
//!
//! Planning goes in rounds of doubling effort, until it has cost a set share of the best plan so
//! far. What a search will cost cannot be predicted, so each round also gives it a try.

use super::frontier::{self, Beam, Order, automorphisms};
use super::join::{self, Decomposition};
use super::links::Links;
use super::meter::{Meter, Outcome, SECOND, Stop, beyond_memory, if_affordable};
use super::network::{GOAL, Network, START};
use super::search;
use super::tally::Tally;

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
/// How long a hopeless count is planned for, and then tried, since predictions can be far too high.
const PATIENCE: u64 = SECOND / 2;

pub(super) fn count(network: &Network, meter: &Meter) -> Outcome<Tally> {
    let links = &Links::of(network, meter)?;
    if search::most_steps(links) < TRIFLING_STEPS {
        return search::count(links, meter);
    }
    let began = meter.spent();
    let mut planner = Planner::new(links, meter)?;
    for round in 0..MOST_ROUNDS {
        let before = meter.spent();
        planner.improve(round)?;
        if search::is_near_shortest(links) && planner.best.is_hopeless(meter) {
            return search::count(links, meter);
        }
        if let Some(solutions) = try_search(links, meter.spent() - before, meter)? {
            return Ok(solutions);
        }
        meter.report(|| "counting: looking for a good order".into());
        if !planner.is_worth_more(meter.spent() - began) {
            break;
        }
    }
    let plan = planner.best;
    if !plan.is_hopeless(meter) {
        plan.run(links, meter)
    } else if meter.left().is_some() {
        Err(Stop::OverBudget)
    } else {
        let solutions = if_affordable(plan.run(links, &meter.allowing(PATIENCE)))?;
        let is_predicted = matches!(plan.engine, Engine::Frontier(_));
        solutions.ok_or_else(|| beyond_memory(is_predicted.then_some(plan.bytes)))
    }
}

/// Lets a search run for a time in proportion to `planning`, if it stands a chance.
fn try_search(links: &Links, planning: u64, meter: &Meter) -> Outcome<Option<Tally>> {
    let steps = match search::is_near_shortest(links) {
        true => 8 * planning,
        // Where every move can be undone, a network with few paths has been reduced to nothing.
        false if links.is_reversible => return Ok(None),
        false => planning,
    };
    Ok(if_affordable(search::count(links, &meter.allowing(steps)))?)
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
    bytes: f64,
}

impl Plan {
    fn run(&self, links: &Links, meter: &Meter) -> Outcome<Tally> {
        match &self.engine {
            Engine::Search => search::count(links, meter),
            Engine::Frontier(order) => frontier::count(links, order, meter),
            Engine::Join(tree) => join::count(links, tree, meter),
        }
    }

    /// Under a budget only steps decide, so that the outcome is the same on every machine.
    fn is_hopeless(&self, meter: &Meter) -> bool {
        const NOT_WORTH_ASKING: f64 = 1e8;
        match meter.left() {
            Some(left) => self.steps > DOUBT * left as f64,
            None if self.bytes < NOT_WORTH_ASKING => false,
            None => self.bytes > DOUBT * meter.limits.memory_left() as f64,
        }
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
            best: Plan { engine: Engine::Search, steps, bytes: steps / 200.0 },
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
            let bytes = order.peak() * BYTES_PER_RECORD * self.spread;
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
            // Its tables are small beside the pairs of their rows, so it is time that runs out.
            self.best = Plan { engine: Engine::Join(tree), steps, bytes: steps / 1000.0 };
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
        let most = match self.meter.left() {
            Some(left) => left / 8,
            None if spent > PATIENCE && self.best.is_hopeless(self.meter) => 0,
            None => MOST_PLANNING,
        };
        spent < most && (spent as f64) < self.best.steps * PLANNING_SHARE
    }
}
