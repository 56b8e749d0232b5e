//! From each state of a page, the first move of a best way to a goal.

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::excerpt::Excerpt;
use crate::analysis::{Analysis, Filter, Measure, Region, Remaining, Status, common_cost};
use crate::graph::Lists;
use crate::{Pacer, Result};

/// For each slot, which of its moves to make, counted from 1. It is 0 at a goal, and where no best
/// way stays within the page.
pub(super) type FirstMoves = Vec<u32>;

/// From the start, these follow the solution that is picked out.
pub(super) fn shortest(
    excerpt: &Excerpt,
    analysis: &Analysis,
    pacer: &Pacer,
) -> Result<FirstMoves> {
    let is_nearer = |from, _, to| {
        analysis.to_goal(to).is_some_and(|left| analysis.to_goal(from) == Some(left + 1))
    };
    let mut first = back_from_goals(excerpt, analysis, is_nearer, pacer)?;
    let slots = |states: Vec<_>| states.into_iter().map(|state| excerpt.slot(state)).collect();
    let bold: Option<Vec<u32>> = analysis.shortest().and_then(|solution| slots(solution.states));
    for pair in bold.unwrap_or_default().windows(2) {
        let position = excerpt.moves.of(pair[0] as usize).iter().position(|it| it.1 == pair[1]);
        first[pair[0] as usize] = position.map_or(0, |position| position as u32 + 1);
    }
    Ok(first)
}

/// `None` if all moves cost the same, or no way can be called cheapest.
pub(super) fn cheapest(
    excerpt: &Excerpt,
    analysis: &Analysis,
    pacer: &Pacer,
) -> Result<Option<FirstMoves>> {
    let graph = analysis.graph();
    if common_cost(graph).is_some() || !graph.is_complete() {
        return Ok(None);
    }
    let region = Region::new(graph, &Filter::default(), pacer)?;
    if analysis.summary().cheapest_cost.is_none() || region.read_costs("").is_err() {
        return Ok(None);
    }
    let left = Remaining::of(&region, Measure::Cost, pacer)?;
    let wastes_nothing = |from, edge, to| {
        left.from(to, 0).checked_add(region.weight(edge, Measure::Cost)) == Some(left.from(from, 0))
    };
    back_from_goals(excerpt, analysis, wastes_nothing, pacer).map(Some)
}

/// A breadth-first search along the moves that are `best`, so that free moves make no circle.
fn back_from_goals(
    excerpt: &Excerpt,
    analysis: &Analysis,
    is_best: impl Fn(NodeIndex, EdgeIndex, NodeIndex) -> bool,
    pacer: &Pacer,
) -> Result<FirstMoves> {
    let states = &excerpt.states;
    let is_goal = |slot: usize| analysis.status(states[slot]) == Status::Goal;
    let mut best = Vec::new();
    for from in (0..states.len()).filter(|&slot| !is_goal(slot)) {
        for (&(edge, to), position) in excerpt.moves.of(from).iter().zip(1..) {
            pacer.tick(1)?;
            if is_best(states[from], edge, states[to as usize]) {
                best.push((to, (from as u32, position)));
            }
        }
    }
    let arriving: Lists<(u32, u32)> = Lists::grouped(states.len(), best.iter().copied(), pacer)?;
    let mut first = pacer.filled(0, states.len())?;
    let mut queue: std::collections::VecDeque<_> =
        (0..states.len()).filter(|&slot| is_goal(slot)).collect();
    while let Some(to) = queue.pop_front() {
        pacer.tick(1)?;
        for &(from, position) in arriving.of(to) {
            if first[from as usize] == 0 {
                first[from as usize] = position;
                queue.push_back(from as usize);
            }
        }
    }
    Ok(first)
}
