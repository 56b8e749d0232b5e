//! How a count is cut into parts, with all that it takes to count one.

use serde::{Deserialize, Serialize};

use crate::count::cost;
use crate::count::frontier::{Cut, Expedition, Order, Prospect};
use crate::count::grade::Grading;
use crate::count::links::Links;
use crate::count::network::Network;
use crate::count::polynomial::Polynomial;
use crate::count::trace::{Origin, Paths, Recorder};
use crate::{Limit, Pacer, Result};

/// The outcomes of the first few cuts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub(super) struct PartName(pub Vec<bool>);

impl PartName {
    pub fn halves(&self) -> [Self; 2] {
        [false, true].map(|outcome| Self([&self.0[..], &[outcome]].concat()))
    }
}

impl From<PartName> for String {
    fn from(name: PartName) -> Self {
        name.0.into_iter().map(|outcome| if outcome { '1' } else { '0' }).collect()
    }
}

impl From<String> for PartName {
    fn from(digits: String) -> Self {
        Self(digits.chars().map(|digit| digit == '1').collect())
    }
}

/// A network, as it is written out.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Blueprint {
    grading: Grading,
    arcs: Vec<Vec<(u32, Polynomial)>>,
}

impl Blueprint {
    pub fn of(network: &Network, pacer: &Pacer) -> Result<Self> {
        pacer.reserve(2 * network.arc_count() * size_of::<(u32, Polynomial)>())?;
        let arcs = |vertex| {
            network
                .arcs_from(vertex)
                .iter()
                .map(|arc| (arc.to, network.weight(arc.weight).clone()))
                .collect()
        };
        Ok(Self { grading: network.grading, arcs: network.vertices().map(arcs).collect() })
    }

    pub fn network(&self, pacer: &Pacer) -> Result<Network> {
        let arcs = self.arcs.iter().map(Vec::len).sum();
        Network::empty(self.grading).rebuilt(
            self.arcs.len(),
            arcs,
            Recorder::default(),
            pacer,
            |vertex, builder| {
                self.arcs[vertex as usize].iter().try_for_each(|(to, weight)| {
                    builder.add(*to, Paths { numbers: weight.clone(), origin: Origin::NOTHING })
                })
            },
        )
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::count) struct Split {
    pub(super) network: Blueprint,
    order: Order,
    pub(super) cuts: Vec<Cut>,
    /// With no cut, with one and so on.
    pub prospects: Vec<Prospect>,
}

impl Split {
    /// `order` must have been probed.
    pub fn new(links: &Links, order: &Order, pacer: &Pacer) -> Result<Self> {
        let (cuts, prospects) = Expedition { links, order, detail: None }.cuts(pacer)?;
        Ok(Self {
            network: Blueprint::of(links.network, pacer)?,
            order: order.clone(),
            cuts,
            prospects,
        })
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

    /// The cuts to begin with. More than the fewest are made for as long as that costs little: until
    /// the parts are sure to fit and, if they can be kept or shared out, until they are short.
    pub fn depth(&self, pacer: &Pacer) -> Result<usize> {
        let (least, room) = (self.least_depth(1.0, pacer)?, pacer.memory_left() as f64);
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

    /// About what share of the work a part is.
    pub(super) fn share(&self, name: &PartName) -> f64 {
        self.cuts.iter().zip(&name.0).map(|(cut, &outcome)| cut.share(outcome)).product()
    }

    /// `None` if the part does not fit in memory, and has halves of no more than `most_cuts`.
    pub(super) fn count(
        &self,
        links: &Links,
        (name, most_cuts): (&PartName, usize),
        pacer: &Pacer,
    ) -> Result<Option<Polynomial>> {
        let part: Vec<_> = self.cuts.iter().cloned().zip(name.0.iter().copied()).collect();
        match (Expedition { links, order: &self.order, detail: None }).count_part(&part, pacer) {
            Err(error)
                if error.is_out_of_memory() && part.len() < self.cuts.len().min(most_cuts) =>
            {
                Ok(None)
            }
            counted => counted.map(Some),
        }
    }
}
