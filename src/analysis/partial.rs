//! Takes out of an analysis all that a partial graph cannot vouch for.

use super::distances::{NO_WAY, distances_along};
use super::filter::Filter;
use super::region::{Measure, Region, UNBOUNDED};
use super::status::Status;
use crate::graph::Total;
use crate::{Pacer, Result, StateGraph};

/// A live state stays so, since the blocks that solutions pass can only grow. But a state that is
/// left out may be a goal, and may have a move to any other.
pub(super) fn allow_for_the_rest(
    graph: &StateGraph,
    statuses: &mut [Status],
    to_goal: &mut [u32],
    pacer: &Pacer,
) -> Result<()> {
    if graph.goals().is_none() {
        return Ok(());
    }
    let to_cut =
        distances_along(graph, &graph.cut_off_states().collect::<Vec<_>>(), |_| true, pacer)?;
    let may_go_outside = !has_every_solution(graph, pacer)?;
    for ((status, to_goal), to_cut) in statuses.iter_mut().zip(to_goal).zip(to_cut) {
        match status {
            Status::DeadEnd if may_go_outside => *status = Status::Open,
            Status::Dead if to_cut != NO_WAY => *status = Status::Open,
            _ => {}
        }
        if *to_goal > to_cut.saturating_add(1) {
            *to_goal = NO_WAY;
        }
    }
    Ok(())
}

/// Whether every way out of the graph lies beyond a goal.
pub(crate) fn has_every_solution(graph: &StateGraph, pacer: &Pacer) -> Result<bool> {
    Ok(graph.is_complete()
        || Region::new(graph, &Filter::default(), pacer)?.way_out(Measure::Length, pacer)?
            == UNBOUNDED)
}

/// Whether no solution that leaves the graph can cost less than `cost`.
pub(super) fn is_surely_least(graph: &StateGraph, cost: &Total, pacer: &Pacer) -> Result<bool> {
    let region = Region::new(graph, &Filter::default(), pacer)?;
    let Ok(units) = region.read_costs("") else { return Ok(false) };
    let has_refunds = graph.moves().ids().any(|id| graph.moves().cost(id).is_negative());
    Ok(match region.way_out(Measure::Cost, pacer)? {
        UNBOUNDED => true,
        least => !has_refunds && *cost <= units.total(least),
    })
}
