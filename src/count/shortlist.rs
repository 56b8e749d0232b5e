//! The best orders of one style, and what the first of them would really take.

use super::cost;
use super::frontier::{Beam, Order, OrderStyle, Prospect};
use super::links::Links;
use super::network::{GOAL, START};
use crate::{Pacer, Result};

pub(super) struct Shortlist<'a> {
    pub beam: Beam<'a>,
    /// Best first, by the style's own model.
    pub orders: Vec<Order>,
    pub sounding: Option<Sounding>,
    /// Whether the best order has.
    pub has_many_twins: bool,
    /// The rounds since the best order got notably better.
    pub idle_rounds: u32,
}

/// What a probe made of the best order of its time.
#[derive(Clone, Copy)]
pub(super) struct Sounding {
    /// The records that the model gave the order.
    pub records: f64,
    /// The steps that the probe was given.
    pub effort: f64,
    pub prospect: Prospect,
}

impl<'a> Shortlist<'a> {
    pub fn new(links: &'a Links, style: OrderStyle, pacer: &Pacer) -> Result<Self> {
        Ok(Self {
            beam: Beam::new(links, style, pacer)?,
            orders: Vec::new(),
            sounding: None,
            has_many_twins: false,
            idle_rounds: 0,
        })
    }

    /// Searches from both ends of the best order and from `elsewhere`, for orders whose model is
    /// below `to_beat`.
    pub fn improve(
        &mut self,
        elsewhere: u32,
        width: usize,
        to_beat: f64,
        pacer: &Pacer,
    ) -> Result<()> {
        let before = self.orders.first().map_or(f64::MAX, |best| best.records);
        let [first, last] = self.orders.first().map_or([START, GOAL], Order::ends);
        let firsts = if self.beam.style == OrderStyle::Layered {
            &[START][..]
        } else {
            &[first, last, elsewhere]
        };
        for &first in firsts {
            let close = self.orders.first().map_or(f64::MAX, |best| best.records * cost::NEAR_TIE);
            if let Some(order) = self.beam.search(first, width, close.min(to_beat), pacer)?
                && self.orders.iter().all(|known| known.records != order.records)
            {
                self.orders.insert(
                    self.orders.partition_point(|known| known.records < order.records),
                    order,
                );
                let close = self.orders[0].records * cost::NEAR_TIE;
                self.orders.truncate(
                    self.orders.partition_point(|it| it.records < close).min(cost::MOST_FINALISTS),
                );
            }
        }
        let is_better =
            self.orders.first().is_some_and(|best| best.records * cost::NOTABLE_GAIN < before);
        self.idle_rounds = if is_better { 0 } else { self.idle_rounds + 1 };
        self.has_many_twins = self.beam.style == OrderStyle::Tangled
            && self.orders.first().is_some_and(Order::has_many_twins);
        Ok(())
    }

    /// Whether a probe of this `effort` would tell much that is new.
    pub fn needs_a_probe(&self, effort: f64) -> bool {
        let is_stale = |sounding: Sounding, best: &Order| {
            sounding.records > cost::RIVAL * best.records || sounding.effort * cost::DOUBT < effort
        };
        self.orders
            .first()
            .is_some_and(|best| self.sounding.is_none_or(|sounding| is_stale(sounding, best)))
    }

    /// That of the best order.
    pub fn prospect(&self) -> Option<Prospect> {
        let (best, Sounding { records, prospect, .. }) = self.orders.first().zip(self.sounding)?;
        let [steps, bytes] = [prospect.steps, prospect.bytes].map(|it| it * best.records / records);
        Some(Prospect { steps, bytes })
    }
}
