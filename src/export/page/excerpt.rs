//! The states and moves of a page, numbered without gaps.

use petgraph::graph::{EdgeIndex, NodeIndex};

use crate::graph::Lists;
use crate::view::Selection;
use crate::{Pacer, Result};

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
