//! Whether a region has a cycle, and if not a longest solution in it, in linear time.

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::region::{Measure, Region, UNBOUNDED};
use crate::{Pacer, Result};

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Unseen,
    /// The search has entered it and not yet left.
    Entered,
    /// No way leads from it to a goal.
    Nowhere,
    /// The most moves from it to a goal.
    Moves(u32),
}

/// In a folded graph, a move within a class is a cycle too, unless the region has closed some moves.
/// It does that only to keep the best, which never include such a move.
pub(crate) fn is_acyclic(region: &Region, pacer: &Pacer) -> Result<bool> {
    let circles = |state| region.graph.circles(state) && region.can_leave(state);
    // Where every move leads deeper, one scan shows it.
    let only_leads_on =
        || region.open_states().all(|state| region.moves_from(state).all(|it| state < it.1));
    let is_free_of_circles = !region.closed_moves.is_empty() || !region.open_states().any(circles);
    Ok(is_free_of_circles && (only_leads_on() || reaches(region, pacer)?.is_some()))
}

/// The moves of a longest solution, or `None` if there is no solution or this method does not apply.
pub(crate) fn longest_if_acyclic(region: &Region, pacer: &Pacer) -> Result<Option<Vec<EdgeIndex>>> {
    let start = region.graph.start();
    if region.all_vias != 0 || region.bound(Measure::Cost) != UNBOUNDED || !region.is_open(start) {
        return Ok(None);
    }
    let Some(reach) = reaches(region, pacer)? else { return Ok(None) };
    let Reach::Moves(length) = reach[0] else { return Ok(None) };
    let next = |state| best_move(region, state, &reach).map(|it| it.1);
    let moves = std::iter::successors(next(start), |&edge| next(region.edge(edge).target()));
    let fits = (region.min_length as u128..=region.bound(Measure::Length)).contains(&length.into());
    Ok(fits.then(|| moves.collect()))
}

/// The first move that leaves the most moves to make, and how many there are with it.
fn best_move(region: &Region, state: NodeIndex, reach: &[Reach]) -> Option<(u32, EdgeIndex)> {
    let onward = region.moves_from(state).filter_map(|(edge, next)| match reach[next.index()] {
        Reach::Moves(moves) => Some((moves + 1, std::cmp::Reverse(edge))),
        _ => None,
    });
    onward.max().map(|(moves, edge)| (moves, edge.0))
}

/// `None` if the start leads to a cycle.
fn reaches(region: &Region, pacer: &Pacer) -> Result<Option<Vec<Reach>>> {
    let mut reach = pacer.filled(Reach::Unseen, region.graph.state_count())?;
    let mut agenda = vec![(region.graph.start(), false)];
    while let Some((state, is_leaving)) = agenda.pop() {
        pacer.tick(1)?;
        match reach[state.index()] {
            _ if is_leaving => {
                let moves = best_move(region, state, &reach)
                    .map(|it| it.0)
                    .or(region.is_goal(state).then_some(0));
                reach[state.index()] = moves.map_or(Reach::Nowhere, Reach::Moves);
            }
            Reach::Unseen => {
                reach[state.index()] = Reach::Entered;
                agenda.push((state, true));
                agenda.extend(region.moves_from(state).map(|(_, next)| (next, false)));
            }
            Reach::Entered => return Ok(None),
            Reach::Nowhere | Reach::Moves(_) => {}
        }
    }
    Ok(Some(reach))
}
