//! One order and its cuts, and how many of those to make.

use serde::{Deserialize, Serialize};

use crate::count::cost;
use crate::count::frontier::{Cut, Expedition, Order, Prospect};
use crate::count::links::Links;
use crate::{Limit, Pacer, Result};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct CutOrder {
    pub order: Order,
    pub cuts: Vec<Cut>,
    /// With no cut, with one and so on.
    pub prospects: Vec<Prospect>,
}

impl CutOrder {
    /// `order` must have been probed.
    pub fn new(links: &Links, order: &Order, pacer: &Pacer) -> Result<Self> {
        let (cuts, prospects) = Expedition { links, order, detail: None }.cuts(pacer)?;
        Ok(Self { order: order.clone(), cuts, prospects })
    }

    /// The fewest cuts whose parts would fit, were the forecast so many `times` too high. It fails
    /// if there are none, or if their time would be absurd.
    pub fn least_depth(&self, times: f64, pacer: &Pacer) -> Result<usize> {
        let (bytes, room) = (self.prospects[0].bytes, times * pacer.memory_left() as f64);
        let fits = self.prospects.iter().enumerate().find(|it| it.1.bytes <= room);
        match fits.ok_or(Limit::MemoryForecast(bytes))? {
            (_, &Prospect { steps, .. }) if steps > times * cost::ABSURD_STEPS => {
                Err(Limit::PartsForecast { bytes, seconds: cost::seconds(steps) }.into())
            }
            (depth, _) if depth > cost::MOST_CUTS_AT_FIRST => {
                Err(Limit::MemoryForecast(bytes).into())
            }
            (depth, _) => Ok(depth),
        }
    }

    /// The cuts to begin with. More than the fewest that might do are made for as long as that costs little: until
    /// the parts are sure to fit and, if they can be kept or shared out, until they are short.
    pub fn depth(&self, pacer: &Pacer) -> Result<usize> {
        let (least, room) =
            (self.least_depth(cost::MEMORY_HOPE, pacer)?, pacer.memory_left() as f64);
        let is_enough = |&depth: &usize| {
            let Prospect { steps, bytes } = self.prospects[depth];
            let is_long =
                pacer.wants_parts() && steps > cost::HANDY_PART_STEPS * 2.0_f64.powi(depth as i32);
            let is_cheap =
                |next: &Prospect| next.steps < cost::HANDY_OVERHEAD * self.prospects[least].steps;
            !((is_long || bytes * cost::MEMORY_DOUBT > room)
                && self.prospects.get(depth + 1).is_some_and(is_cheap))
        };
        Ok((least..cost::MOST_CUTS_AT_FIRST).find(is_enough).unwrap_or(cost::MOST_CUTS_AT_FIRST))
    }
}
