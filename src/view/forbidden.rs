//! Gathers the forbidden states beside those that a picture shows.

use foldhash::HashMap;
use petgraph::graph::NodeIndex;

use super::selection::Selection;
use crate::graph::Forbidden;
use crate::{Pacer, Result};

/// A forbidden state as drawn: once at each depth where a move runs into it, so lines stay short.
pub(crate) struct Trap {
    pub state: Forbidden,
    pub depth: usize,
    /// Each state that leads here, with the move's short name.
    pub sources: Vec<(NodeIndex, String)>,
}

/// The forbidden states in order of depth. Like all others, those past the cut are left out.
pub(crate) fn traps(selection: &Selection, pacer: &Pacer) -> Result<Vec<Trap>> {
    const BATCH: usize = 1024;
    const BYTES_A_TRAP: usize = 1024;
    let graph = selection.graph;
    let is_before_cut = |state: &NodeIndex| Some(graph.depth(*state)) != selection.cut;
    let states: Vec<_> = selection.states().take_while(is_before_cut).collect();
    let mut traps: Vec<Trap> = Vec::new();
    let mut positions = HashMap::default();
    for batch in states.chunks(BATCH) {
        pacer.reserve(traps.len() / 4 * BYTES_A_TRAP)?;
        for (&source, beside) in batch.iter().zip(graph.states.forbidden_beside(batch, pacer)?) {
            let depth = graph.depth(source) + 1;
            for state in beside {
                let entry = (source, state.short_move_name.clone());
                let key = (depth, state.label.clone(), state.rule.clone());
                let position = *positions.entry(key).or_insert(traps.len());
                if position == traps.len() {
                    traps.push(Trap { state, depth, sources: vec![entry] });
                } else if traps[position].sources.last().is_some_and(|last| last.0 != source) {
                    traps[position].sources.push(entry);
                }
            }
        }
    }
    Ok(traps)
}
