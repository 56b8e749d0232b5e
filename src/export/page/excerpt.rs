//! The states and moves of a page, numbered without gaps.

use petgraph::graph::{EdgeIndex, NodeIndex};

use crate::graph::Lists;
use crate::view::Selection;
use crate::{Pacer, Result};

/// What a page may hold and still open in a few seconds.
const MOST_STATES: usize = 200_000;
const MOST_MOVES: usize = 2_000_000;
const MOST_LABEL_BYTES: usize = 40_000_000;

/// How many of the states, from the start outwards, fit in a page.
pub(super) fn most_states(selection: &Selection, pacer: &Pacer) -> Result<usize> {
    let (mut labeller, mut label) = (selection.graph.states.labeller(), String::new());
    let (mut moves, mut bytes) = (0, 0);
    for (kept, state) in selection.states().take(MOST_STATES).enumerate() {
        label.clear();
        labeller(state, &mut label);
        pacer.tick(1 + label.len() + selection.graph.edge_range(state).len())?;
        bytes += label.len();
        moves += selection.moves_from(state).filter(|it| it.1.index() < MOST_STATES).count();
        if moves > MOST_MOVES || bytes > MOST_LABEL_BYTES {
            return Ok(kept.max(1));
        }
    }
    Ok(MOST_STATES)
}

/// A state's *slot* is its position among those shown. The script knows states by their slots.
pub(super) struct Excerpt {
    pub states: Vec<NodeIndex>,
    /// For each slot the moves shown, each with the slot that it reaches.
    pub moves: Lists<(EdgeIndex, u32)>,
}

impl Excerpt {
    pub fn new(selection: &Selection, pacer: &Pacer) -> Result<Self> {
        let states: Vec<_> = selection.states().collect();
        let mut moves = Lists::with_room(states.len(), 0, pacer)?;
        for &state in &states {
            let most = selection.graph.edge_range(state).len();
            pacer.tick(1 + most)?;
            moves.make_room(1, most, pacer)?;
            let leaving = selection.moves_from(state);
            moves.end_list(leaving.filter_map(|(edge, next)| Some((edge, slot(&states, next)?))));
        }
        Ok(Self { states, moves })
    }

    pub fn slot(&self, state: NodeIndex) -> Option<u32> {
        slot(&self.states, state)
    }
}

fn slot(states: &[NodeIndex], state: NodeIndex) -> Option<u32> {
    if states.get(state.index()) == Some(&state) {
        return Some(state.index() as u32);
    }
    states.binary_search(&state).ok().map(|slot| slot as u32)
}
