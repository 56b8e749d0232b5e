//! Looks for the cheapest plan: orders for the frontier in several styles, and a decomposition.
//!
//! A style's model only ranks its own orders. What they would take is found by probing them.

use super::cost::{self, if_affordable};
use super::explanation::{Engine, Forecast};
use super::frontier::{Expedition, Order, OrderStyle, Prospect, automorphisms};
use super::join::Decomposition;
use super::links::Links;
use super::method::Method;
use super::polynomial::Polynomial;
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
    /// What the count has been seen to take at least, whatever the probes say.
    pub least_steps: f64,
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

    fn prospect(&self, shortlist: &Shortlist) -> Option<Prospect> {
        let has_rival = self
            .shortlists
            .iter()
            .any(|it| it.beam.style == OrderStyle::Tangled && it.sounding.is_some());
        let times = if shortlist.beam.style == OrderStyle::Flat && has_rival {
            cost::FLAT_HANDICAP
        } else {
            1.0
        };
        shortlist.prospect().map(|it| Prospect { steps: it.steps * times, ..it })
    }

    /// One round, of twice the effort of the last. It gives the solutions if a probe has counted them.
    pub fn improve(&mut self, round: u32) -> Result<Option<Polynomial>> {
        let elsewhere = self.random.u32(self.links.network.vertices());
        for at in 0.. {
            let best = self.forecast().steps;
            let Some(shortlist) = self.shortlists.get_mut(at) else { break };
            if round > cost::OPEN_ROUNDS
                && shortlist.prospect().is_some_and(|it| it.steps > cost::HOPELESS_STYLE * best)
            {
                continue;
            }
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
            }
            if let Some(solutions) = self.probe_the_best(at, round)? {
                return Ok(Some(solutions));
            } else if at == 0 {
                self.open_other_shortlists()?;
            }
        }
        Ok(None)
    }

    /// What the best plan is thought to take, by which effort is shared out.
    pub fn rough_steps(&self) -> f64 {
        let flat = self.shortlists[0].orders.first().map(|it| it.records * cost::STEPS_PER_RECORD);
        flat.filter(|_| self.shortlists[0].sounding.is_none())
            .unwrap_or(f64::MAX)
            .min(self.forecast().steps)
            .max(self.least_steps)
    }

    /// A sparse network is taken to be flat until a probe says otherwise.
    fn is_flat(&self) -> bool {
        self.shortlists[0]
            .sounding
            .map_or(!self.links.is_dense() && !self.links.is_bounded(), |sounding| sounding.is_flat)
    }

    fn probe_the_best(&mut self, at: usize, round: u32) -> Result<Option<Polynomial>> {
        let effort = (self.rough_steps() * cost::PROBE_SHARE)
            .min(cost::FIRST_PROBE_STEPS * f64::from(1 << round));
        let (is_flat, Self { links, detail, pacer, shortlists, random, .. }) =
            (self.is_flat(), self);
        let Some(shortlist) = shortlists.get_mut(at).filter(|it| it.needs_a_probe(effort)) else {
            return Ok(None);
        };
        let order = &mut shortlist.orders[0];
        let (profile, solutions) =
            Expedition { links, order, detail: *detail }.probe(effort, is_flat, random, pacer)?;
        let prospect = Prospect { steps: profile.steps(), bytes: profile.bytes() };
        let is_flat =
            is_flat && cost::STEPS_PER_FLAT_RECORD.contains(&(prospect.steps / order.records));
        (shortlist.sounding, order.profile) =
            (Some(Sounding { records: order.records, effort, prospect, is_flat }), profile);
        Ok(solutions.filter(|_| detail.is_none()))
    }

    /// Twins and pruning, which the other styles are for, serve only counts that are not traced.
    fn open_other_shortlists(&mut self) -> Result<()> {
        let (links, steps, flat) = (self.links, self.forecast().steps, &self.shortlists[0]);
        let is_tangled = !flat.orders.is_empty() && !flat.is_flat();
        let is_worth_it =
            self.detail.is_none() && steps > cost::STYLE_STEPS * links.network.arc_count() as f64;
        let is_tight = flat.orders.first().is_none_or(|it| {
            links.network.grading.is_slack_under(cost::most_slack_for_layers(it.width))
        });
        for (style, suits) in [
            (OrderStyle::Tangled, links.is_dense() || is_tangled && !links.is_near_shortest()),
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
        spent < most
            && (spent as f64)
                < self.rough_steps()
                    * if self.is_flat() { cost::FLAT_PLANNING_SHARE } else { cost::PLANNING_SHARE }
    }

    /// Whether the best order, by its style's model and by a probe, is far better than one `in_hand`.
    pub fn has_better_than(&mut self, in_hand: &Order) -> Result<bool> {
        let (Method::Frontier(best), _) = self.best(cost::MOST_PLANNING)? else { return Ok(false) };
        if best.style == in_hand.style && best.records * cost::NEAR_TIE > in_hand.records {
            return Ok(false);
        }
        let (effort, is_flat) = (self.rough_steps() * cost::PROBE_SHARE, self.is_flat());
        let mut steps = |order| {
            let expedition = Expedition { links: self.links, order, detail: self.detail };
            expedition
                .probe(effort.min(cost::MOST_PROBE_STEPS), is_flat, &mut self.random, self.pacer)
                .map(|it| it.0.steps())
        };
        Ok(steps(&best)? * cost::RIVAL < steps(in_hand)?)
    }

    /// The best plan. Orders that are close are raced for `most` steps at most: each heat probes
    /// them again and drops the slower half, so the closest get the most attention.
    pub fn best(&mut self, most: u64) -> Result<(Method, Forecast)> {
        let mut forecast = self.forecast();
        if forecast.engine != Engine::Frontier {
            return Ok((self.other.0.clone(), forecast));
        }
        let this = &*self;
        let within = |times: f64| {
            this.shortlists.iter().filter(move |it| {
                this.prospect(it).is_some_and(|it| it.steps <= times * forecast.steps)
            })
        };
        if self.rough_steps() < cost::WORTH_A_RACE {
            return Ok((
                Method::Frontier(within(1.0).next().expect("it has a forecast").orders[0].clone()),
                forecast,
            ));
        }
        let finalists = within(cost::RIVAL)
            .flat_map(|it| &it.orders[..if it.is_flat() { 1 } else { it.orders.len() }]);
        let mut field: Vec<_> = finalists.cloned().collect();
        let heats = field.len().next_power_of_two().ilog2().max(1);
        let share = if field.len() > 1 { cost::RACE_SHARE } else { cost::PROBE_SHARE / 2.0 };
        let steps = (self.rough_steps() * share).min(most as f64) / f64::from(heats);
        for heat in 0..heats {
            let each = steps / field.len() as f64;
            for order in &mut field {
                let expedition = Expedition { links: self.links, order, detail: self.detail };
                let mut profile = expedition
                    .probe(
                        each.min(cost::MOST_PROBE_STEPS),
                        self.is_flat(),
                        &mut self.random,
                        self.pacer,
                    )?
                    .0;
                if heat > 0 {
                    profile.blend(&order.profile, 1.0 / 3.0);
                }
                order.profile = profile;
            }
            field.sort_by(|a, b| a.profile.steps().total_cmp(&b.profile.steps()));
            field.truncate(field.len().div_ceil(2));
        }
        (forecast.steps, forecast.bytes) =
            (field[0].profile.steps(), Some(field[0].profile.bytes()));
        Ok((Method::Frontier(field.swap_remove(0)), forecast))
    }
}
