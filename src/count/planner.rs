//! Looks for the cheapest plan: orders for the frontier in several styles, and a decomposition.
//!
//! A style's model only ranks its own orders. What they would take is found by probing them.

use super::cost::{self, if_affordable};
use super::explanation::{Engine, Forecast};
use super::frontier::{Expedition, Order, OrderStyle, Prospect, automorphisms};
use super::halves;
use super::join::Decomposition;
use super::links::Links;
use super::method::Method;
use super::polynomial::Polynomial;
use super::race::race;
use super::shortlist::{Shortlist, Sounding};
use super::trace::Detail;
use crate::{Pacer, Result};

pub(super) struct Planner<'a> {
    links: &'a Links<'a>,
    detail: Option<Detail>,
    pacer: &'a Pacer,
    /// The first is flat.
    shortlists: Vec<Shortlist<'a>>,
    /// The best plan that is not the frontier.
    other: (Method, Forecast),
    random: fastrand::Rng,
    /// Whether the network is as the flat model has it, for all that has been seen. That model then
    /// ranks orders better than probes can.
    is_flat: bool,
    /// What the count has been seen to take at least, whatever the probes say.
    least_steps: f64,
}

impl<'a> Planner<'a> {
    /// `forecast` is that of a search.
    pub fn new(
        links: &'a Links,
        detail: Option<Detail>,
        forecast: Forecast,
        pacer: &'a Pacer,
    ) -> Result<Self> {
        let (shortlists, other) =
            (vec![Shortlist::new(links, OrderStyle::Flat, pacer)?], (Method::Search, forecast));
        Ok(Self {
            links,
            detail,
            pacer,
            shortlists,
            other,
            is_flat: !links.is_bounded(),
            least_steps: 0.0,
            random: fastrand::Rng::with_seed(0),
        })
    }

    pub fn forecast(&self) -> Forecast {
        let frontier = |Prospect { steps, bytes }| Forecast {
            engine: Engine::Frontier,
            steps,
            bytes: Some(bytes),
        };
        let all = self.shortlists.iter().filter_map(|it| self.prospect(it)).map(frontier);
        all.fold(self.other.1, |best, next| if next.steps < best.steps { next } else { best })
    }

    /// Probes are too rough to prefer a flat order lightly, and never do where there are twins.
    fn prospect(&self, shortlist: &Shortlist) -> Option<Prospect> {
        let tangled = self
            .shortlists
            .iter()
            .find(|it| it.beam.style == OrderStyle::Tangled && it.sounding.is_some());
        let times = match tangled.filter(|_| shortlist.beam.style == OrderStyle::Flat) {
            Some(tangled) if tangled.has_many_twins => f64::INFINITY,
            Some(_) => cost::FLAT_HANDICAP,
            None => 1.0,
        };
        let Prospect { steps, bytes } = shortlist.prospect()?;
        let short_by = (self.fewest_plausible_steps() / steps).max(1.0);
        Some(Prospect { steps: steps * short_by * times, bytes: bytes * short_by })
    }

    /// Probes of a huge count can be far too low. Without a bound on length, the lower of the two
    /// models is a safe floor.
    fn fewest_plausible_steps(&self) -> f64 {
        let best = |style| self.shortlists.iter().find(|it| it.beam.style == style)?.orders.first();
        match best(OrderStyle::Flat)
            .zip(best(OrderStyle::Tangled))
            .filter(|_| !self.links.is_bounded())
        {
            Some((flat, tangled)) => flat.records.min(tangled.records / cost::TANGLED_EXCESS),
            None => 0.0,
        }
    }

    /// One round, of twice the effort of the last. It gives the solutions if a probe has counted them.
    pub fn improve(&mut self, round: u32) -> Result<Option<Polynomial>> {
        let elsewhere = self.random.u32(self.links.network.vertices());
        for at in 0.. {
            let best = self.forecast().steps;
            let Some(prospect) = self.shortlists.get(at).map(|it| self.prospect(it)) else { break };
            if round > cost::OPEN_ROUNDS
                && prospect.is_some_and(|it| it.steps > cost::HOPELESS_STYLE * best)
            {
                continue;
            }
            let shortlist = &mut self.shortlists[at];
            // Without a bound on length, no order has far fewer records than the flat model says.
            let to_beat = if at > 0 || self.links.is_bounded() {
                f64::MAX
            } else {
                self.other.1.steps / cost::STEPS_PER_RECORD
            };
            shortlist.improve(elsewhere, 1 << round, to_beat, self.pacer)?;
            if round == 0 && at == 0 {
                self.try_joins()?;
                self.try_symmetries()?;
            } else if self.is_flat && shortlist.beam.style == OrderStyle::Tangled {
                self.is_flat = !shortlist.has_many_twins;
                if self.is_flat {
                    self.shortlists.remove(at);
                    break;
                }
            }
            if let Some(solutions) = self.probe_the_best(at, round)? {
                return Ok(Some(solutions));
            } else if at == 0 {
                self.open_other_shortlists(round)?;
            }
        }
        Ok(None)
    }

    /// What the best plan is thought to take, by which effort is shared out. The flat model is low,
    /// but where it holds there is little to gain.
    pub fn rough_steps(&self) -> f64 {
        let flat = &self.shortlists[0];
        let steps = match flat.orders.first().filter(|_| self.is_flat || flat.sounding.is_none()) {
            Some(order) => self.other.1.steps.min(order.records * cost::STEPS_PER_RECORD),
            None => self.other.1.steps.min(self.forecast().steps * cost::USUAL_SHORTFALL),
        };
        steps.max(self.least_steps)
    }

    /// Takes in that a count has so far taken so many `steps`, and says whether it is overdue.
    pub fn is_overdue_after(&mut self, steps: f64) -> bool {
        let times = if self.is_flat {
            cost::STEPS_PER_FLAT_RECORD.end / cost::STEPS_PER_RECORD
        } else {
            cost::OVERDUE
        };
        let is_overdue = steps > (times * self.rough_steps()).max(cost::WORTH_A_RETHINK);
        if is_overdue {
            (self.is_flat, self.least_steps) = (false, steps * cost::STILL_TO_COME);
        }
        is_overdue
    }

    fn probe_the_best(&mut self, at: usize, round: u32) -> Result<Option<Polynomial>> {
        let effort = (self.rough_steps() * cost::PROBE_SHARE)
            .min(cost::FIRST_PROBE_STEPS * f64::from(1 << round));
        let Self { links, detail, pacer, shortlists, random, is_flat, .. } = self;
        let Some(shortlist) = shortlists.get_mut(at).filter(|it| it.needs_a_probe(effort)) else {
            return Ok(None);
        };
        let order = &mut shortlist.orders[0];
        let (profile, solutions) =
            Expedition { links, order, detail: *detail }.probe(effort, *is_flat, random, pacer)?;
        let prospect = Prospect { steps: profile.steps(), bytes: profile.bytes() };
        // A small count has too rough a probe to go by, and too little to gain.
        let is_large = (order.records * cost::STEPS_PER_RECORD).max(prospect.steps / cost::RIVAL)
            > cost::WORTH_A_RACE;
        let is_misled = *is_flat
            && is_large
            && !cost::STEPS_PER_FLAT_RECORD.contains(&(prospect.steps / order.records));
        // A probe that wrongly took the network to be flat is soon made again.
        let effort = if is_misled { 0.0 } else { effort };
        (shortlist.sounding, order.profile) =
            (Some(Sounding { records: order.records, effort, prospect }), profile);
        *is_flat &= !is_misled;
        Ok(solutions.filter(|_| detail.is_none()))
    }

    /// Twins and pruning, which the other styles are for, serve only counts that are not traced.
    fn open_other_shortlists(&mut self, round: u32) -> Result<()> {
        let (links, steps, flat) = (self.links, self.forecast().steps, &self.shortlists[0]);
        let is_tangled = !flat.orders.is_empty() && !self.is_flat;
        let is_worth_it =
            self.detail.is_none() && steps > cost::STYLE_STEPS * links.network.arc_count() as f64;
        let is_tight = flat.orders.first().is_none_or(|it| {
            links.network.grading.is_slack_under(cost::most_slack_for_layers(it.width))
        });
        for (style, suits) in [
            (
                OrderStyle::Tangled,
                links.is_dense() && (round == 0 || !self.is_flat)
                    || is_tangled && !links.is_near_shortest(),
            ),
            (OrderStyle::Layered, !links.is_dense() && links.is_near_shortest() && is_tight),
        ] {
            if suits && is_worth_it && self.shortlists.iter().all(|known| known.beam.style != style)
            {
                let (mut shortlist, group) = (
                    Shortlist::new(links, style, self.pacer)?,
                    self.shortlists[0].beam.symmetries(),
                );
                // A symmetry that only swaps two vertices is one of twins, which merge for less.
                let moved =
                    |images: &[u32]| images.iter().zip(0..).filter(|it| *it.0 != it.1).count();
                if style == OrderStyle::Layered || group.iter().all(|images| moved(images) != 2) {
                    shortlist.beam.use_symmetries(group.to_vec(), self.pacer)?;
                }
                self.shortlists.push(shortlist);
            }
        }
        Ok(())
    }

    fn try_joins(&mut self) -> Result<()> {
        let network = self.links.network;
        let is_reversible = self.links.is_reversible && self.detail != Some(Detail::Arcs);
        if let Some(Some(tree)) = self.on_the_side(cost::DECOMPOSING_STEPS, Decomposition::find)?
            && let steps = tree.pairs(is_reversible)
                * cost::STEPS_PER_PAIR
                * network.grading.spread(network.vertex_count())
            && steps < self.other.1.steps
        {
            self.other =
                (Method::Joins(tree), Forecast { engine: Engine::Joins, steps, bytes: None });
        }
        Ok(())
    }

    fn try_symmetries(&mut self) -> Result<()> {
        if self.rough_steps() < self.other.1.steps
            && let Some(group) = self.on_the_side(cost::SYMMETRY_STEPS, automorphisms)?
        {
            self.shortlists[0].beam.use_symmetries(group, self.pacer)?;
        }
        Ok(())
    }

    /// Runs a job that may pay off, unless it takes `most` steps or a good share of the best plan's.
    fn on_the_side<T>(&self, most: u64, job: fn(&Links, &Pacer) -> Result<T>) -> Result<Option<T>> {
        let steps = most.min((self.rough_steps() * cost::SIDE_SHARE) as u64);
        if_affordable(job(self.links, &self.pacer.allowing(steps)))
    }

    pub fn is_worth_more(&self, spent: u64) -> bool {
        let most = self.pacer.left().map_or(cost::MOST_PLANNING, |left| left / 8);
        let share = if self.is_flat { cost::FLAT_PLANNING_SHARE } else { cost::PLANNING_SHARE };
        let is_stuck = self
            .shortlists
            .iter()
            .all(|it| it.idle_rounds >= cost::MOST_IDLE_ROUNDS && !it.orders.is_empty());
        !is_stuck && spent < most && (spent as f64) < self.rough_steps() * share
    }

    /// Whether the best order, by its style's model and by a probe, is far better than one `in_hand`.
    pub fn has_better_than(&self, in_hand: &Order) -> Result<bool> {
        let leader = self.within(1.0).next().map(|it| &it.orders[0]);
        let is_new = |best: &&Order| {
            best.style != in_hand.style || best.records * cost::NEAR_TIE < in_hand.records
        };
        let Some(best) = leader.filter(is_new) else { return Ok(false) };
        let (effort, is_flat) = (self.rough_steps() * cost::PROBE_SHARE, self.is_flat);
        let steps = |order| {
            let expedition = Expedition { links: self.links, order, detail: self.detail };
            expedition
                .probe(
                    effort.min(cost::MOST_PROBE_STEPS),
                    is_flat,
                    &mut self.random.clone(),
                    self.pacer,
                )
                .map(|it| it.0.steps())
        };
        Ok(steps(best)? * cost::NEAR_TIE < steps(in_hand)?)
    }

    /// An order for each side of a waist, if the count is long and that is much quicker.
    pub fn halves(&self) -> Result<Option<[Order; 2]>> {
        let tangled = self.shortlists.iter().find(|it| it.beam.style == OrderStyle::Tangled);
        let is_worth_it = self.rough_steps() > cost::WORTH_HALVES && !self.links.is_bounded();
        let Some(whole) = tangled.and_then(|it| it.orders.first()).filter(|_| is_worth_it) else {
            return Ok(None);
        };
        let steps = (self.rough_steps() * cost::PLANNING_SHARE).min(cost::MOST_PLANNING as f64);
        halves::plan(self.links, whole, steps, self.pacer)
    }

    /// The shortlists that are forecast to take no more than so many `times` the best plan.
    fn within(&self, times: f64) -> impl Iterator<Item = &Shortlist<'a>> {
        let slowest = self.forecast().steps * times;
        self.shortlists
            .iter()
            .filter(move |it| self.prospect(it).is_some_and(|it| it.steps <= slowest))
    }

    /// The best plan. Orders that are close are raced, for `most` steps at most.
    pub fn best(&self, most: u64) -> Result<(Method, Forecast)> {
        let forecast = self.forecast();
        if forecast.engine != Engine::Frontier {
            return Ok((self.other.0.clone(), forecast));
        }
        let is_raced = self.rough_steps() >= cost::WORTH_A_RACE;
        let rivals = self.within(if is_raced { cost::RIVAL } else { 1.0 });
        let finalists = if is_raced && !self.is_flat { cost::MOST_FINALISTS } else { 1 };
        let mut field: Vec<_> =
            rivals.flat_map(|it| it.orders.iter().take(finalists)).cloned().collect();
        if !is_raced {
            return Ok((Method::Frontier(field.swap_remove(0)), forecast));
        }
        let steps = (self.rough_steps() * cost::RACE_SHARE).min(most as f64);
        let mut order = race(field, (self.links, self.detail, self.is_flat), steps, self.pacer)?;
        order.profile.raise_steps_to(self.fewest_plausible_steps());
        let (steps, bytes) = (order.profile.steps(), Some(order.profile.bytes()));
        Ok((Method::Frontier(order), Forecast { steps, bytes, ..forecast }))
    }
}
