//! What can be done with an order: forecast its count, cut that into parts, or carry it out.

use super::cut::Cut;
use super::cutting::{self, Prospect};
use super::itinerary::{self, Itinerary, Overseer};
use super::order::Order;
use super::probe::probe;
use super::profile::Profile;
use super::schedule::Schedule;
use crate::count::cost;
use crate::count::crossings::Crossings;
use crate::count::links::Links;
use crate::count::polynomial::Polynomial;
use crate::count::trace::Detail;
use crate::{Pacer, Result};

/// An order for a network, and how much the count must be able to tell afterwards.
#[derive(Clone, Copy)]
pub(in crate::count) struct Expedition<'a> {
    pub links: &'a Links<'a>,
    pub order: &'a Order,
    pub detail: Option<Detail>,
}

impl Expedition<'_> {
    pub fn count(
        self,
        oversee: &mut Overseer,
        pacer: &Pacer,
    ) -> Result<(Polynomial, Box<Itinerary>)> {
        let plan = (self.schedule(pacer)?, self.order);
        itinerary::count(self.links.network, plan, self.detail.is_some(), oversee, pacer)
    }

    /// Counts the part in which each of these cuts has its outcome.
    pub fn count_part(self, part: &[(Cut, bool)], pacer: &Pacer) -> Result<Crossings> {
        let mut schedule = self.schedule(pacer)?;
        schedule.keep_to(part);
        let (network, plan) = (self.links.network, (schedule, self.order));
        let (solutions, mut itinerary) =
            itinerary::count(network, plan, false, &mut |_, _| Ok(()), pacer)?;
        itinerary.leftovers.extend((!solutions.is_zero()).then(|| (Vec::new(), solutions)));
        Ok(itinerary.leftovers)
    }

    /// A forecast that takes about so many `steps`, and the solutions if those were enough to count them.
    pub fn probe(
        self,
        steps: f64,
        is_flat: bool,
        random: &mut fastrand::Rng,
        pacer: &Pacer,
    ) -> Result<(Profile, Option<Polynomial>)> {
        let schedule = self.schedule(pacer)?;
        let arrivals = steps / (cost::STEPS_PER_ARRIVAL * schedule.stages.len() as f64);
        probe(self.links.network, &schedule, (arrivals, !is_flat), random, pacer)
    }

    /// The best cuts by the order's profile, and the prospect with none, with one and so on.
    pub fn cuts(self, pacer: &Pacer) -> Result<(Vec<Cut>, Vec<Prospect>)> {
        Ok(cutting::choose(&self.schedule(pacer)?.stages, &self.order.profile))
    }

    fn schedule(self, pacer: &Pacer) -> Result<Schedule> {
        Schedule::new(self.links, self.order, self.detail, pacer)
    }
}
