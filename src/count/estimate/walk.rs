//! Single random walks, for networks too large to carry a population through.
//!
//! Each walk is weighted by one over its chance, so their mean is unbiased. But nearly all the
//! expectation lies in long walks that are never seen, and the mean is almost always far too low.

use fastrand::Rng;

use super::Magnitude;
use crate::count::meter::{Meter, Outcome, SECOND};
use crate::count::network::{GOAL, NONE, Network, START};

/// How much likelier a step towards the goal is than another, so that walks arrive.
const PULL: f64 = 4.0;
const PILOT_WALKS: u64 = 16;
const MOST_WALKS: u64 = 10_000;

pub(super) fn mean_of_walks(
    network: &Network,
    random: &mut Rng,
    meter: &Meter,
) -> Outcome<Magnitude> {
    meter.reserve(network.vertex_count() * size_of::<u32>())?;
    let (to_goal, arcs_to_goal) = (network.distances_to_goal(meter)?, network.arcs_to_goal(meter)?);
    let last_walks = vec![NONE; network.vertex_count()];
    let mut walker = Walker { network, meter, random, to_goal, arcs_to_goal, last_walks, walks: 0 };
    let before = meter.spent();
    walker.mean_of(PILOT_WALKS)?;
    let affordable = SECOND * PILOT_WALKS / (meter.spent() - before);
    walker.mean_of(affordable.clamp(1, MOST_WALKS))
}

struct Walker<'a> {
    network: &'a Network,
    meter: &'a Meter<'a>,
    random: &'a mut Rng,
    to_goal: Vec<u32>,
    arcs_to_goal: Vec<u32>,
    /// The number of the last walk that used each vertex.
    last_walks: Vec<u32>,
    walks: u32,
}

impl Walker<'_> {
    fn mean_of(&mut self, walks: u64) -> Outcome<Magnitude> {
        let sum =
            (0..walks).try_fold(Magnitude::ZERO, |sum, _| self.walk().map(|walk| sum + walk))?;
        Ok(sum.times_exp(-(walks as f64).ln()))
    }

    /// The weight of one walk, which is 0 if it traps itself.
    fn walk(&mut self) -> Outcome<Magnitude> {
        self.walks += 1;
        let longest = self.network.longest(self.to_goal[START as usize]);
        let (mut at, mut length, mut weight) = (START, 0, Magnitude::ONE);
        let mut choices = Vec::new();
        while at != GOAL {
            self.last_walks[at as usize] = self.walks;
            let arcs = self.network.arcs_from(at);
            self.meter.spend(100 + 20 * arcs.len())?;
            choices.clear();
            let mut odds = 0.0;
            for arc in arcs.iter().filter(|arc| self.last_walks[arc.to as usize] != self.walks) {
                let left = self.to_goal[arc.to as usize];
                let is_nearer = self.arcs_to_goal[arc.to as usize] < self.arcs_to_goal[at as usize];
                let share = if is_nearer { PULL } else { 1.0 };
                for term in self.network.weight(arc.weight).terms() {
                    if left.saturating_add(length + term.0) <= longest {
                        odds += share;
                        choices.push((odds, share, arc.to, term));
                    }
                }
            }
            let draw = self.random.f64() * odds;
            let Some(&(_, share, to, (more, ways))) = choices.iter().find(|choice| draw < choice.0)
            else {
                return Ok(Magnitude::ZERO);
            };
            weight = (weight * ways.into()).times_exp((odds / share).ln());
            (at, length) = (to, length + more);
        }
        Ok(weight)
    }
}
