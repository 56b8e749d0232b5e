//! How far each state of a region is from a goal, by way of the sets that are still to be met.
//!
//! These are the lengths of walks, which may repeat a state, so they are lower bounds for solutions.

use std::iter::successors;

use fixedbitset::FixedBitSet;
use petgraph::Direction::Incoming;
use petgraph::graph::{Edge, NodeIndex};
use petgraph::visit::EdgeRef;

use super::distances::{NO_WAY, distances_along, has_stuck_states};
use super::filter::Filter;
use super::region::{Measure, Region, UNBOUNDED, Vias};
use crate::graph::{MoveId, RadixHeap, dijkstra};
use crate::{Pacer, Result, StateGraph};

/// A distance for each state, and each subset of the sets that are tracked.
pub(crate) struct Remaining {
    distances: ByPlace,
    /// How many of the sets are tracked. The others are taken as met, which only lowers the bounds.
    tracked: u32,
}

enum ByPlace {
    Narrow(Vec<u32>),
    Wide(Vec<u128>),
}

impl Remaining {
    pub fn of(region: &Region, measure: Measure, pacer: &Pacer) -> Result<Self> {
        Self::to(&region.open_goals().collect::<Vec<_>>(), region, measure, pacer)
    }

    /// The same, for only some of the goals.
    pub(super) fn to(
        goals: &[NodeIndex],
        region: &Region,
        measure: Measure,
        pacer: &Pacer,
    ) -> Result<Self> {
        const ROOMY: usize = 1 << 22;
        let graph = region.graph;
        let tracked =
            region.all_vias.count_ones().min((ROOMY / graph.state_count()).max(2).ilog2());
        if tracked == 0 && measure == Measure::Length {
            let usable = |edge: &Edge<MoveId>| region.can_leave(edge.source());
            let distances = ByPlace::Narrow(distances_along(graph, goals, usable, pacer)?);
            return Ok(Self { distances, tracked });
        }
        let backward = |state: NodeIndex, _, far: u128| {
            let moves = graph.petgraph().edges_directed(state, Incoming);
            let usable = moves.filter(|edge| region.can_leave(edge.source()));
            usable.map(move |edge| (edge.source(), far + region.weight(edge.id(), measure)))
        };
        let distances = ByPlace::Wide(spread(region, tracked, goals, backward, pacer)?);
        Ok(Self { distances, tracked })
    }

    /// The least that it takes to finish from `state` with the sets `met`, or [`UNBOUNDED`].
    #[inline]
    pub fn from(&self, state: NodeIndex, met: Vias) -> u128 {
        let place = state.index() << self.tracked | usize::from(!met & low_bits(self.tracked));
        match &self.distances {
            ByPlace::Narrow(all) if all[place] == NO_WAY => UNBOUNDED,
            ByPlace::Narrow(all) => all[place].into(),
            ByPlace::Wide(all) => all[place],
        }
    }

    /// Lowers the bound on `measure` to `most`, and closes the states that are then too far out of
    /// the way. If the bound leaves no slack, it closes every move that wastes anything.
    pub fn narrow(
        &self,
        region: &mut Region,
        measure: Measure,
        most: u128,
        pacer: &Pacer,
    ) -> Result<()> {
        let (graph, start) = (region.graph, region.graph.start());
        let is_tight = self.from(start, region.vias(start)) == most;
        let mut open = FixedBitSet::with_capacity(graph.state_count());
        let mut closed_moves =
            FixedBitSet::with_capacity(if is_tight { graph.move_count() } else { 0 });
        closed_moves.insert_range(..);
        let whole = &*region;
        let forward = |state: NodeIndex, met: Vias, far: u128| {
            whole.moves_from(state).filter_map(move |(edge, next)| {
                let far = far + whole.weight(edge, measure);
                (far.saturating_add(self.from(next, met | whole.vias(next))) <= most)
                    .then_some((edge, next, far))
            })
        };
        let onward = |state, met, far| forward(state, met, far).map(|(_, next, far)| (next, far));
        let from_start = spread(whole, self.tracked, &[start], onward, pacer)?;
        for (place, &far) in from_start.iter().enumerate().filter(|it| *it.1 != UNBOUNDED) {
            pacer.tick(1)?;
            let (state, met) =
                (NodeIndex::new(place >> self.tracked), place as Vias & low_bits(self.tracked));
            if whole.is_open(state) && far.saturating_add(self.from(state, met)) <= most {
                open.insert(state.index());
            }
            forward(state, met, far)
                .take_while(|_| is_tight)
                .for_each(|it| closed_moves.remove(it.0.index()));
        }
        region.open = open;
        region.closed_moves.union_with(&closed_moves);
        // With no slack and no set to meet, every path that is left costs the same.
        let is_implied = is_tight && measure == Measure::Cost && region.all_vias == 0;
        region.bounds[measure as usize] = if is_implied { UNBOUNDED } else { most };
        Ok(())
    }
}

fn low_bits(count: u32) -> Vias {
    ((1_u32 << count) - 1) as Vias
}

/// For each state and each subset of the `tracked` sets, the least length of a walk from one of
/// `origins` to that state that meets at least those sets.
fn spread<I: Iterator<Item = (NodeIndex, u128)>>(
    region: &Region,
    tracked: u32,
    origins: &[NodeIndex],
    onward: impl Fn(NodeIndex, Vias, u128) -> I,
    pacer: &Pacer,
) -> Result<Vec<u128>> {
    let places = region.graph.state_count() << tracked;
    let arrivals = |state: NodeIndex, met: Vias, far: u128| {
        let new = region.vias(state) & low_bits(tracked) & !met;
        let subsets = successors(Some(new), move |&it| Some(it.checked_sub(1)? & new));
        subsets.map(move |more| ((state.index() as u32) << tracked | u32::from(met | more), far))
    };
    let step = |place: u32, far: u128| {
        let (is_source, met) = (place as usize == places, place as Vias & low_bits(tracked));
        let first = if is_source { origins } else { &[] }.iter().map(|&origin| (origin, 0));
        let later = (!is_source).then(|| onward((place >> tracked).into(), met, far));
        first
            .chain(later.into_iter().flatten())
            .flat_map(move |(next, far)| arrivals(next, met, far))
    };
    // One more place leads to all the origins.
    let mut distances = pacer.filled(UNBOUNDED, places + 1)?;
    dijkstra(RadixHeap::default(), places as u32, &mut distances, step, |_| false, drop, pacer)?;
    distances.pop();
    Ok(distances)
}

impl<'a> Region<'a> {
    /// As [`new`](Self::new), less many of the states that no solution which it keeps can touch.
    pub fn narrowed(graph: &'a StateGraph, filter: &Filter, pacer: &Pacer) -> Result<Self> {
        let mut region = Self::new(graph, filter, pacer)?;
        let [length, cost] = [Measure::Length, Measure::Cost].map(|it| region.bound(it));
        region.is_covered = region.is_covered
            || region.stays_inside(Measure::Length, length, pacer)?
            || cost != UNBOUNDED && region.stays_inside(Measure::Cost, cost, pacer)?;
        if region.is_hard() && !graph.is_folded() {
            region.close_dead_ends(pacer)?;
        }
        for measure in [Measure::Length, Measure::Cost] {
            let most = region.bound(measure);
            if most != UNBOUNDED {
                Remaining::of(&region, measure, pacer)?.narrow(
                    &mut region,
                    measure,
                    most,
                    pacer,
                )?;
            }
        }
        // Where some states are stuck, most are often dead.
        if region.bounds == [UNBOUNDED; 2] && (graph.is_folded() || has_stuck_states(graph)) {
            let remaining = Remaining::of(&region, Measure::Length, pacer)?;
            let is_dead =
                |&state: &usize| remaining.from(NodeIndex::new(state), Vias::MAX) == UNBOUNDED;
            (0..graph.state_count()).filter(is_dead).for_each(|state| region.open.remove(state));
        }
        Ok(region)
    }

    /// Whether no path that takes at most `most` leaves a partial graph.
    pub fn stays_inside(&self, measure: Measure, most: u128, pacer: &Pacer) -> Result<bool> {
        let is_shallow = measure == Measure::Length
            && self.graph.sure_depth().is_none_or(|depth| most <= depth as u128);
        Ok(is_shallow
            || self.way_out(measure, pacer).map(|least| least == UNBOUNDED || most < least)?)
    }

    /// The least that a path takes to leave a partial graph, or [`UNBOUNDED`] if none does.
    pub(super) fn way_out(&self, measure: Measure, pacer: &Pacer) -> Result<u128> {
        let onward = |state, _, far| {
            self.moves_from(state).map(move |(edge, next)| (next, far + self.weight(edge, measure)))
        };
        let from_start = spread(self, 0, &[self.graph.start()], onward, pacer)?;
        let exits = self.graph.cut_off_states().filter(|&state| self.can_leave(state));
        let least = exits.map(|state| from_start[state.index()]).min().unwrap_or(UNBOUNDED);
        Ok(least.saturating_add((measure == Measure::Length).into()))
    }
}
