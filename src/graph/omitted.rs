//! What a graph's source had that the graph itself does not hold.

use std::collections::BTreeSet;

use petgraph::graph::NodeIndex;

use super::MoveId;
use crate::text::counted;

#[derive(Default)]
pub(crate) struct Omitted {
    /// An imported graph's loops, and its edges that lost to a parallel one, in order of source.
    pub moves: Vec<(NodeIndex, NodeIndex, MoveId)>,
    /// Names that the source gives to some move that is in neither the graph nor `moves`.
    pub twin_names: BTreeSet<String>,
    /// The labels of the nodes that the start does not reach.
    pub nodes: Vec<String>,
    /// Attributes that hold numbers, in a file whose edges have no costs. One may be meant as such.
    pub unread_numbers: Vec<String>,
}

impl Omitted {
    /// Those of `moves` that leave `state`.
    pub fn moves_from(&self, state: NodeIndex) -> impl Iterator<Item = (NodeIndex, MoveId)> {
        let first = self.moves.partition_point(|&(source, ..)| source < state);
        let leaving = self.moves[first..].iter().take_while(move |&&(source, ..)| source == state);
        leaving.map(|&(_, target, carried)| (target, carried))
    }

    /// As in `2 parallel moves merged and 1 loop dropped`, unless there was neither.
    pub fn moves_in_words(&self) -> Option<String> {
        let loops = self.moves.iter().filter(|(source, target, _)| source == target).count();
        let (merged, loops) =
            (counted(self.moves.len() - loops, "parallel move"), counted(loops, "loop"));
        (!self.moves.is_empty()).then(|| format!("{merged} merged and {loops} dropped"))
    }
}
