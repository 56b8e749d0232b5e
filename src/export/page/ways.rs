//! From each state of a page, the first move of a best way to a goal.

use std::collections::VecDeque;

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::excerpt::Excerpt;
use crate::analysis::{Analysis, Filter, Measure, Region, Remaining, Status, common_cost};
use crate::graph::Lists;
use crate::view::Selection;
use crate::{Pacer, Result};

/// For each slot, which of its moves to make, counted from 1. It is 0 at a goal, and where no best
/// way stays within the page.
pub(super) type FirstMoves = Vec<u32>;

pub(super) fn shortest(
    excerpt: &Excerpt,
    selection: &Selection,
    pacer: &Pacer,
) -> Result<FirstMoves> {
    let analysis = selection.analysis;
    let is_nearer = |from, _, to| {
        analysis.to_goal(to).is_some_and(|left| analysis.to_goal(from) == Some(left + 1))
    };
    let first = back_from_goals(excerpt, analysis, is_nearer, pacer)?;
    Ok(if selection.is_by_cost { first } else { along_bold(first, excerpt, selection) })
}

/// `None` if all moves cost the same, or no way can be called cheapest.
pub(super) fn cheapest(
    excerpt: &Excerpt,
    selection: &Selection,
    pacer: &Pacer,
) -> Result<Option<FirstMoves>> {
    let (analysis, graph) = (selection.analysis, selection.graph);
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
    let first = back_from_goals(excerpt, analysis, wastes_nothing, pacer)?;
    Ok(Some(if selection.is_by_cost { along_bold(first, excerpt, selection) } else { first }))
}

/// Of ways that are as good, takes the one that the map picks out.
fn along_bold(mut first: FirstMoves, excerpt: &Excerpt, selection: &Selection) -> FirstMoves {
    let states = selection.solution.iter().flat_map(|solution| &solution.states);
    let slots: Option<Vec<_>> = states.map(|&state| excerpt.slot(state)).collect();
    for pair in slots.unwrap_or_default().windows(2) {
        let position = excerpt.moves.of(pair[0] as usize).iter().position(|it| it.1 == pair[1]);
        first[pair[0] as usize] = position.map_or(0, |position| position as u32 + 1);
    }
    first
}

/// A breadth-first search along the moves that are best, so that free moves make no circle.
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
    let mut queue: VecDeque<_> = (0..states.len()).filter(|&slot| is_goal(slot)).collect();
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
