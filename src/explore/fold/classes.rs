//! The search through classes, what is noted of them afterwards, and the search back through states.

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use petgraph::graph::NodeIndex;
use rayon::prelude::*;

use super::generators::Generator;
use super::group::{Group, states_of};
use super::trial::{Trial, list_moves};
use crate::explore::candidates::Batch;
use crate::explore::columns::LANES;
use crate::explore::expand::Expander;
use crate::explore::pipeline::{Sieving, explore_with};
use crate::explore::plan::Plan;
use crate::graph::Folding;
use crate::puzzle::{Change, Puzzle};
use crate::{Context, Error, Limit, Limits, Pacer, Result, StateGraph};

pub(in crate::explore) fn explore_folded(puzzle: &Puzzle, pacer: &Pacer) -> Result<StateGraph> {
    let puzzle = (puzzle.0.rebuilt)(Change::ReadSymmetries, pacer)?;
    let plan = &Plan::new(&puzzle.0, pacer)?;
    let (generators, mut witnesses) =
        (Generator::all(plan, pacer)?, vec![plan.packing.pack(&plan.rules.start)]);
    loop {
        let (group, new_witness) =
            (Group::new(&generators, &witnesses, plan, pacer)?, OnceLock::new());
        let outcome = search(&puzzle, Trial { group: &group, plan, pacer }, &new_witness);
        if let Some(witness) = new_witness
            .into_inner()
            .filter(|_| outcome.as_ref().is_err_and(|it| it.limit() == Some(&Limit::Work)))
        {
            witnesses.push(witness);
            continue;
        }
        let (mut graph, rows) = outcome?;
        if group.kept.len() == 1 {
            pacer.note(match puzzle.0.has_symmetries {
                true => {
                    "no symmetry keeps the start and moves any other state, so nothing is folded"
                }
                false => "the puzzle has no `[symmetry]`, so nothing is folded",
            });
        }
        let puzzle = puzzle.clone();
        graph.unfolder = Some(Box::new(move |classes, pacer| {
            unfold(&puzzle, &witnesses, &rows, classes, pacer)
        }));
        return Ok(graph);
    }
}

/// If the group turns out to be larger, this sets `new_witness` and stops as if over budget.
fn search(
    puzzle: &Puzzle,
    trial: Trial,
    new_witness: &OnceLock<Vec<u64>>,
) -> Result<(StateGraph, Arc<Vec<u64>>)> {
    let Trial { group, plan, pacer } = trial;
    let try_out = |expander: &mut Expander, sources: &[u64], expanded: Option<&Batch>| match trial
        .run(
        expander, sources, expanded,
    )? {
        Some(witness) => {
            new_witness.get_or_init(|| witness);
            Err(Error::from(Limit::Work))
        }
        None => Ok(()),
    };
    let fold = |expander: &mut Expander, batch: &mut Batch| {
        try_out(expander, &batch.sources, Some(batch))?;
        group.lower(plan, batch.rows_mut(plan.successor_words), plan.successor_words, pacer)
    };
    let sieving = Sieving { sieve: &fold, burden: group.burden(), notes_merges: true };
    let (mut graph, rows, merged) = explore_with(puzzle, plan, Some(sieving), pacer)?;
    let (words, at_once) = (plan.packing.words, group.rows_at_once(plan.packing.words).min(LANES));
    let finish = || {
        // The states that were never expanded have not been tried.
        let (first_cut, expander) =
            (graph.cut_off.minimum().unwrap_or(graph.state_count()), &mut Expander::new(plan));
        rows[first_cut * words..]
            .chunks(at_once * words)
            .try_for_each(|sources| try_out(expander, sources, None))?;
        let mut sizes = pacer.filled(0, graph.state_count())?;
        let batches = sizes.par_chunks_mut(at_once).zip(rows.par_chunks(at_once * words));
        batches
            .with_min_len(16)
            .try_for_each(|(sizes, rows)| group.measure(plan, rows, sizes, pacer))?;
        let mut folding = Folding::new(group.kept.len(), sizes);
        count_ways(&graph, &rows, &merged, &trial, &mut folding).map(|()| folding)
    };
    graph.folding = Some(finish().during(|| graph.analysing())?);
    Ok((graph, rows))
}

/// Looks again at the states that had several moves into one class, or one into their own.
fn count_ways(
    graph: &StateGraph,
    rows: &[u64],
    merged: &FixedBitSet,
    &Trial { group, plan, pacer }: &Trial,
    folding: &mut Folding,
) -> Result<()> {
    let (words, states): (_, Vec<_>) =
        (plan.packing.words, merged.ones().map(NodeIndex::new).collect());
    let row = |state: NodeIndex| &rows[state.index() * words..][..words];
    let look_again = |expander: &mut Expander, states: &[NodeIndex]| -> Result<_> {
        let mut batch = Batch {
            sources: states.iter().flat_map(|&it| row(it)).copied().collect(),
            ..Batch::default()
        };
        pacer.poll().map(|()| expander.expand(plan, &mut batch, pacer))?;
        batch.outcome()?;
        let (mut moves, mut classes, mut ends) = (Vec::new(), Vec::new(), vec![0]);
        for (lane, &state) in states.iter().enumerate() {
            list_moves(
                plan,
                (&batch, lane),
                row(state),
                (&batch.successors, plan.successor_words),
                &mut moves,
            );
            classes.extend(moves.iter().flat_map(|it| it.0));
            ends.push(classes.len());
        }
        group.lower(plan, &mut classes, words, pacer)?;
        let (mut circling, mut more_ways, mut sorted) = (Vec::new(), Vec::new(), Vec::new());
        for (&state, ends) in states.iter().zip(ends.windows(2)) {
            sorted.clear();
            sorted.extend(classes[ends[0]..ends[1]].chunks(words));
            sorted.sort_unstable();
            let ways = |to| {
                sorted.partition_point(|it| *it <= row(to))
                    - sorted.partition_point(|it| *it < row(to))
            };
            circling.extend((ways(state) > 0).then_some(state));
            more_ways.extend(
                graph
                    .moves_from(state)
                    .map(|(edge, to)| (edge, ways(to) as u32))
                    .filter(|it| it.1 > 1),
            );
        }
        Ok((circling, more_ways))
    };
    let at_once = ((1 << 18) / (plan.rules.moves.len() + 1) / plan.successor_words).clamp(1, LANES);
    let found: Vec<_> = states
        .par_chunks(at_once)
        .map_init(|| Expander::new(plan), look_again)
        .collect::<Result<_>>()?;
    for (circling, more_ways) in found {
        circling.into_iter().for_each(|state| folding.circling.grow_and_insert(state.index()));
        more_ways.into_iter().for_each(|(edge, ways)| folding.set_ways(edge, ways));
    }
    Ok(())
}

/// Explores the puzzle itself, through the states of `classes` alone.
fn unfold(
    puzzle: &Puzzle,
    witnesses: &[Vec<u64>],
    rows: &[u64],
    classes: &FixedBitSet,
    pacer: &Pacer,
) -> Result<StateGraph> {
    let mut limits = Limits::clone(pacer).on_note(|_| {});
    (limits.max_depth, limits.stops_at_goal, limits.max_states) = (None, false, None);
    let (pacer, plan) = (&Pacer::new(&limits), &Plan::new(&puzzle.0, pacer)?);
    let (generators, words, stride) =
        (Generator::all(plan, pacer)?, plan.packing.words, plan.successor_words);
    let group = Group::new(&generators, witnesses, plan, pacer)?;
    pacer.reserve(48 * classes.count_ones(..))?;
    let ids: HashMap<_, _> =
        classes.ones().chain([0]).map(|id| (&rows[id * words..][..words], id as u32)).collect();
    let classes_of = |mut states: Vec<u64>| -> Result<Vec<_>> {
        group.lower(plan, &mut states, words, pacer)?;
        Ok(states.chunks(words).map(|least| ids.get(least).copied()).collect())
    };
    let keep = |_: &mut Expander, batch: &mut Batch| {
        let classes = classes_of(states_of(batch.rows(stride), stride, words))?;
        batch.retain(stride, |at| classes[at].is_some());
        Ok(())
    };
    let sieving = Sieving { sieve: &keep, burden: group.burden(), notes_merges: false };
    let (mut graph, real, _) = explore_with(puzzle, plan, Some(sieving), pacer)?;
    for states in real.chunks(LANES * words) {
        pacer.poll().and(pacer.make_room(&mut graph.class_ids, LANES))?;
        graph.class_ids.extend(classes_of(states.into())?.into_iter().flatten());
    }
    Ok(graph)
}
