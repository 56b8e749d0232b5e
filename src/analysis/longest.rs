//! A longest solution in a region with no cycle, in linear time.

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::region::{Measure, Region, UNBOUNDED};
use crate::{Pacer, Result};

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Unseen,
    /// The search has entered it and not yet left.
    Entered,
    /// The most moves from it to a goal, if there is a way.
    Known(Option<u32>),
}

/// The moves of a longest solution, or `None` if there is no solution or this method does not apply.
pub(crate) fn longest_if_acyclic(region: &Region, pacer: &Pacer) -> Result<Option<Vec<EdgeIndex>>> {
    let start = region.graph.start();
    if region.all_vias != 0 || region.bound(Measure::Cost) != UNBOUNDED || !region.is_open(start) {
        return Ok(None);
    }
    let mut reach = pacer.filled(Reach::Unseen, region.graph.state_count())?;
    let best_move = |state: NodeIndex, reach: &[Reach]| {
        let onward =
            region.moves_from(state).filter_map(|(edge, next)| match reach[next.index()] {
                Reach::Known(moves) => Some((moves? + 1, std::cmp::Reverse(edge))),
                _ => None,
            });
        onward.max().map(|(moves, edge)| (moves, edge.0))
    };
    let mut agenda = vec![(start, false)];
    while let Some((state, is_leaving)) = agenda.pop() {
        pacer.tick(1)?;
        match reach[state.index()] {
            _ if is_leaving => {
                let moves = best_move(state, &reach).map(|it| it.0);
                reach[state.index()] = Reach::Known(moves.or(region.is_goal(state).then_some(0)));
            }
            Reach::Unseen => {
                reach[state.index()] = Reach::Entered;
                agenda.push((state, true));
                agenda.extend(region.moves_from(state).map(|(_, next)| (next, false)));
            }
            Reach::Entered => return Ok(None),
            Reach::Known(_) => {}
        }
    }
    let Reach::Known(Some(length)) = reach[0] else { return Ok(None) };
    let next = |state| best_move(state, &reach).map(|it| it.1);
    let moves = std::iter::successors(next(start), |&edge| next(region.edge(edge).target()));
    let fits = (region.min_length as u128..=region.bound(Measure::Length)).contains(&length.into());
    Ok(fits.then(|| moves.collect()))
}
