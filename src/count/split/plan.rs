//! How a count is cut into parts, with all that it takes to count one.

use serde::{Deserialize, Serialize};

use super::blueprint::Blueprint;
use super::side::CutOrder;
use crate::count::crossings::Crossings;
use crate::count::frontier::{Expedition, Order, Prospect};
use crate::count::join;
use crate::count::links::Links;
use crate::count::polynomial::Polynomial;
use crate::{Pacer, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct PartName {
    pub side: usize,
    /// Those of the side's first few cuts, as digits.
    pub outcomes: String,
}

impl PartName {
    pub fn halves(&self) -> [Self; 2] {
        ["0", "1"]
            .map(|outcome| Self { side: self.side, outcomes: self.outcomes.clone() + outcome })
    }

    fn outcomes(&self) -> impl Iterator<Item = bool> {
        self.outcomes.chars().map(|digit| digit == '1')
    }
}

/// For each side, how many cuts its parts begin with.
pub(in crate::count) type Depths = Vec<usize>;

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::count) struct Split {
    pub(super) network: Blueprint,
    /// One for the whole network, or one for each of two sides that meet.
    sides: Vec<CutOrder>,
}

impl Split {
    /// The `orders` must have been probed.
    pub fn new(links: &Links, orders: &[Order], pacer: &Pacer) -> Result<Self> {
        let sides =
            orders.iter().map(|order| CutOrder::new(links, order, pacer)).collect::<Result<_>>()?;
        Ok(Self { network: Blueprint::of(links.network, pacer)?, sides })
    }

    /// Fails unless it could be counted, were the forecast so many `times` too high.
    pub fn check(&self, times: f64, pacer: &Pacer) -> Result<()> {
        self.sides.iter().try_for_each(|side| side.least_depth(times, pacer).map(drop))
    }

    pub fn depths(&self, pacer: &Pacer) -> Result<Depths> {
        self.sides.iter().map(|side| side.depth(pacer)).collect()
    }

    /// So many cuts on each side, or as many as there are.
    #[cfg(test)]
    pub fn depths_up_to(&self, cuts: usize) -> Depths {
        self.sides.iter().map(|side| side.cuts.len().min(cuts)).collect()
    }

    pub fn prospect(&self, depths: &Depths) -> Prospect {
        let each = self.sides.iter().zip(depths).map(|(side, &depth)| side.prospects[depth]);
        each.fold(Prospect { steps: 0.0, bytes: 0.0 }, |all, it| Prospect {
            steps: all.steps + it.steps,
            bytes: all.bytes.max(it.bytes),
        })
    }

    /// About what share of the work a part is.
    pub(super) fn share(&self, name: &PartName, depths: &Depths) -> f64 {
        let side = &self.sides[name.side];
        let whole = side.prospects[depths[name.side]].steps / self.prospect(depths).steps;
        side.cuts
            .iter()
            .zip(name.outcomes())
            .fold(whole, |share, (cut, outcome)| share * cut.share(outcome))
    }

    /// `None` if the part does not fit in memory, and has halves of no more than `most_cuts`.
    pub(super) fn count(
        &self,
        links: &Links,
        (name, most_cuts): (&PartName, usize),
        pacer: &Pacer,
    ) -> Result<Option<Crossings>> {
        let CutOrder { order, cuts, .. } = &self.sides[name.side];
        let part: Vec<_> = cuts.iter().cloned().zip(name.outcomes()).collect();
        match (Expedition { links, order, detail: None }).count_part(&part, pacer) {
            Err(error) if error.is_out_of_memory() && part.len() < cuts.len().min(most_cuts) => {
                Ok(None)
            }
            counted => counted.map(Some),
        }
    }

    /// The solutions, from all that was found of each side.
    pub(super) fn solutions(
        &self,
        links: &Links,
        found: &[Crossings],
        pacer: &Pacer,
    ) -> Result<Polynomial> {
        match found {
            [first, second] => {
                join::meet(links, [first, second], &self.sides[0].order.automorphisms, pacer)
            }
            _ => Ok(found[0].first().map(|row| row.1.clone()).unwrap_or_default()),
        }
    }
}
