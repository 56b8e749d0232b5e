//! Chooses the engine of least predicted cost for a network, and runs it.
//!
//! Planning goes in rounds of doubling effort, until it has cost a set share of the best plan so
//! far. What a search will cost cannot be predicted, so each round also gives it a try.

use super::frontier::{self, Beam, Order};
use super::join::{self, Decomposition};
use super::links::Links;
use super::meter::{Meter, Outcome, SECOND, Stop, beyond_memory, if_affordable};
use super::network::{GOAL, Network, START};
use super::search;
use super::tally::Tally;

const PLANNING_SHARE: f64 = 0.05;
const STEPS_PER_RECORD: f64 = 10.0;
const STEPS_PER_PAIR: f64 = 30.0;
/// Below this, a search is over before a plan could be made.
const TRIFLING_STEPS: f64 = 30_000.0;
/// A plan of more steps is almost sure to be refused, and the user should hear that soon.
const HOPELESS_STEPS: f64 = 1e4 * SECOND as f64;
const MOST_PLANNING: u64 = 20 * SECOND;
const MOST_HOPELESS_PLANNING: u64 = SECOND;
/// Predictions err by less than this factor.
const DOUBT: f64 = 30.0;

enum Plan {
    Search,
    Frontier(Order),
    Join(Decomposition),
}

pub(super) fn count(network: &Network, meter: &Meter) -> Outcome<Tally> {
    let links = &Links::of(network, meter)?;
    if search::most_steps(links) < TRIFLING_STEPS {
        return search::count(links, meter);
    }
    let mut planner = Planner::new(links, meter)?;
    let began = meter.spent();
    for round in 0.. {
        let before = meter.spent();
        planner.improve(round)?;
        if let Some(solutions) = planner.try_search(meter.spent() - before)? {
            return Ok(solutions);
        }
        meter.report(|| "counting: looking for a good order".into());
        if !planner.is_worth_more(meter.spent() - began) {
            break;
        }
    }
    match &planner.best {
        _ if planner.steps > HOPELESS_STEPS && search::is_near_shortest(links) => {
            search::count(links, meter)
        }
        _ if meter.left().is_some_and(|left| planner.steps > DOUBT * left as f64) => {
            Err(Stop::OverBudget)
        }
        Plan::Search if planner.steps > HOPELESS_STEPS => Err(beyond_memory(None)),
        Plan::Search => search::count(links, meter),
        Plan::Frontier(order) => frontier::count(links, order, meter),
        Plan::Join(tree) => join::count(links, tree, meter),
    }
}

struct Planner<'a> {
    links: &'a Links<'a>,
    meter: &'a Meter<'a>,
    beam: Beam<'a>,
    best: Plan,
    /// What the best plan is predicted to take.
    steps: f64,
    /// The vertices to begin orders from: the ends of the best so far.
    ends: [u32; 2],
    random: fastrand::Rng,
    has_tried_joins: bool,
}

impl<'a> Planner<'a> {
    fn new(links: &'a Links, meter: &'a Meter) -> Outcome<Self> {
        Ok(Self {
            links,
            meter,
            beam: Beam::new(links, meter)?,
            best: Plan::Search,
            steps: search::most_steps(links),
            ends: [START, GOAL],
            random: fastrand::Rng::with_seed(0),
            has_tried_joins: false,
        })
    }

    fn improve(&mut self, round: u32) -> Outcome<()> {
        let network = self.links.network;
        let elsewhere = self.random.u32(network.vertices());
        // Keeping lengths apart multiplies the records, by about the spread of the lengths.
        let spread = network.slack.min(network.vertex_count() as u32 / 8) + 1;
        let spread = if network.has_lengths() { spread.into() } else { 1.0 };
        for first in [self.ends[0], self.ends[1], elsewhere] {
            let per_record = STEPS_PER_RECORD * spread;
            let to_beat = self.steps / per_record;
            if let Some(order) = self.beam.search(first, 1 << round.min(16), to_beat, self.meter)? {
                self.ends = [first, order.vertices[order.vertices.len() - 1]];
                self.steps = order.records * per_record;
                self.best = Plan::Frontier(order);
            }
        }
        let decomposing = 1000.0 * network.arc_count() as f64;
        if !self.has_tried_joins && self.steps * PLANNING_SHARE > decomposing {
            self.has_tried_joins = true;
            let patience = self.meter.allowing(3 * SECOND);
            if let Some(tree) = if_affordable(Decomposition::find(self.links, &patience))?.flatten()
            {
                let steps = tree.pairs(self.links.is_reversible) * STEPS_PER_PAIR * spread;
                if steps < self.steps {
                    (self.steps, self.best) = (steps, Plan::Join(tree));
                }
            }
        }
        Ok(())
    }

    /// Lets a search run for a time in proportion to `planning`, if it stands a chance.
    fn try_search(&self, planning: u64) -> Outcome<Option<Tally>> {
        let steps = match self.links {
            links if search::is_near_shortest(links) => 8 * planning,
            links if links.is_reversible => 0,
            _ => planning,
        };
        // A try that fails has still been paid for, and the next round will notice.
        match steps {
            0 => Ok(None),
            _ => Ok(if_affordable(search::count(self.links, &self.meter.allowing(steps)))?),
        }
    }

    fn is_worth_more(&self, spent: u64) -> bool {
        let most = match self.meter.left() {
            Some(left) => left / 8,
            None if self.steps > HOPELESS_STEPS => MOST_HOPELESS_PLANNING,
            None => MOST_PLANNING,
        };
        spent < most && (spent as f64) < self.steps * PLANNING_SHARE
    }
}
