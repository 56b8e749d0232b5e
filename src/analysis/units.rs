//! Costs as whole multiples of the smallest decimal place that any of them has.

use crate::StateGraph;
use crate::graph::{Cost, MoveId, RadixHeap, Total};

pub(crate) struct Units {
    /// By [`MoveId`].
    pub(super) each: Vec<u128>,
    /// A unit is ten to this power.
    exponent: i32,
}

/// The cost of each entry in the table of moves, and the exponent of their smallest decimal place.
pub(super) fn costs(graph: &StateGraph) -> (impl Iterator<Item = Cost> + Clone, i32) {
    // The table may still hold a negative one, for an edge that was left out.
    let from_zero = |cost: Cost| if cost.is_negative() { Cost::Whole(0) } else { cost };
    let costs = graph.moves().ids().map(move |id| from_zero(graph.moves().cost(id)));
    (costs.clone(), costs.map(|cost| cost.parts().1).fold(0, i32::min))
}

impl Units {
    /// `None` if a sum over so many `steps` could be more than a [`RadixHeap`] holds.
    pub(super) fn of(graph: &StateGraph, steps: usize) -> Option<Self> {
        let (costs, exponent) = costs(graph);
        let narrow = |cost: Cost| {
            let (digits, own) = cost.parts();
            let units =
                (digits as u128).checked_mul(10_u128.checked_pow((own - exponent) as u32)?)?;
            (units <= RadixHeap::MOST / steps as u128).then_some(units)
        };
        Some(Self { each: costs.map(narrow).collect::<Option<_>>()?, exponent })
    }

    #[inline]
    pub fn of_move(&self, id: MoveId) -> u128 {
        self.each[id.index()]
    }

    pub(super) fn total(&self, units: u128) -> Total {
        Total::new(units, self.exponent)
    }

    /// The most units that come to no more than `budget`, which is not negative.
    pub(super) fn within(&self, budget: Cost) -> u128 {
        let finest = self.exponent.min(budget.parts().1);
        let units =
            Total::from(budget).digits_at(finest) / Total::new(1, self.exponent).digits_at(finest);
        units.try_into().unwrap_or(u128::MAX)
    }
}
