//! Gives each move of a region the grade that its filter calls for, and no finer.

use num_integer::Integer;
use petgraph::graph::{EdgeIndex, NodeIndex};

use super::grade::{ANY_LENGTH, Grade, Grading, MOST_TOLL};
use crate::analysis::{Measure, Region, UNBOUNDED};
use crate::{Error, Pacer, Result};

#[derive(Clone, Copy)]
pub(super) struct Gauge<'a> {
    pub region: &'a Region<'a>,
    /// Its slack is for a network to work out.
    pub grading: Grading,
    /// What a length stands for, if anything.
    length: Option<Measure>,
    /// What every cost is a multiple of.
    unit: u128,
}

impl<'a> Gauge<'a> {
    /// Solutions that differ in the measure `apart` get different grades.
    pub fn new(region: &'a Region<'a>, apart: Option<Measure>, pacer: &Pacer) -> Result<Self> {
        const MOST_LENGTH: u128 = 1 << 30;
        let (longest, budget) = (region.bound(Measure::Length), region.bound(Measure::Cost));
        let (mut unit, mut dearest, mut sum, mut moves, mut has_free) = (0, 0, 0, 0, false);
        let mut gauge = Self { region, grading: Grading::UNGRADED, length: None, unit: 1 };
        for state in
            region.open_states().take_while(|_| budget != UNBOUNDED || apart == Some(Measure::Cost))
        {
            pacer.tick(1)?;
            for cost in gauge.moves_from(state).map(|(edge, _)| region.weight(edge, Measure::Cost))
            {
                unit = if unit == 1 { 1 } else { cost.gcd(&unit) };
                (dearest, sum, moves, has_free) =
                    (cost.max(dearest), sum + cost, moves + 1, has_free || cost == 0);
            }
        }
        let (unit, steps) =
            (unit.max(1), region.open_set().count_ones(..).saturating_sub(1) as u128);
        let (stride, ample) = ((sum / unit).div_ceil(moves.max(1)), steps * (dearest / unit));
        let budget = ample.min(budget / unit);
        let has_costs = budget < ample || apart == Some(Measure::Cost);
        let has_moves = longest < steps || region.min_length > 0 || apart == Some(Measure::Length);
        let longest = if longest < steps { longest as u32 } else { ANY_LENGTH };
        let (stride, most) = if has_costs && !has_moves && !has_free && ample < MOST_LENGTH {
            gauge.length = Some(Measure::Cost);
            let most = if budget < ample { budget as u32 } else { ANY_LENGTH };
            (Grade::new(stride as u32, 0, 0), Grade::new(most, 0, MOST_TOLL))
        } else if has_costs && budget > MOST_TOLL {
            return Err(Error::input(
                "the budget has over 23 digits in the costs' last decimal place; round the costs",
            ));
        } else {
            gauge.length = (has_moves || has_costs).then_some(Measure::Length);
            let (toll, budget) = if has_costs { (stride, budget) } else { (0, MOST_TOLL) };
            (Grade::new(gauge.length.is_some().into(), 0, toll), Grade::new(longest, 0, budget))
        };
        let least =
            Grade::new(region.min_length.min(steps as usize + 1) as u32, region.all_vias, 0);
        Ok(Self { grading: Grading { stride, least, most, ..gauge.grading }, unit, ..gauge })
    }

    /// The region's moves, less any that is over the budget by itself.
    #[inline]
    pub fn moves_from(
        &self,
        state: NodeIndex,
    ) -> impl Iterator<Item = (EdgeIndex, NodeIndex)> + use<'a> {
        let (region, budget) = (self.region, self.region.bound(Measure::Cost));
        region
            .moves_from(state)
            .filter(move |it| budget == UNBOUNDED || region.weight(it.0, Measure::Cost) <= budget)
    }

    /// A move meets the sets of both its ends, so that it has the grade of its reverse.
    #[inline]
    pub fn of_move(&self, edge: EdgeIndex) -> Grade {
        let (region, ends) = (self.region, self.region.edge(edge));
        let cost = || region.weight(edge, Measure::Cost) / self.unit;
        let length =
            self.length.map_or(0, |it| if it == Measure::Cost { cost() as u32 } else { 1 });
        let toll = if self.grading.has_tolls() { cost() } else { 0 };
        Grade::new(length, region.vias(ends.source()) | region.vias(ends.target()), toll)
    }

    /// The grade of staying at a goal.
    pub fn of_stop(&self, goal: NodeIndex) -> Grade {
        Grade::new(0, self.region.vias(goal), 0)
    }

    /// What a grade comes to in a measure that is kept apart, in some unit.
    pub fn reading(&self, grade: Grade, measure: Measure) -> u128 {
        if self.length == Some(measure) { grade.length().into() } else { grade.toll() }
    }
}
