//! How a graph may differ from the whole of its puzzle: by being cut short, or folded.

use fixedbitset::FixedBitSet;
use petgraph::graph::{EdgeIndex, NodeIndex};

use super::folding::Folding;
use super::state_graph::StateGraph;
use crate::text::counted;
use crate::{Error, Message, Pacer, Result};

impl StateGraph {
    /// Whether it has every state that the start reaches. If not, it is partial.
    pub fn is_complete(&self) -> bool {
        self.cut_off.is_empty()
    }

    /// Whether `state` has moves, or may have, to states that a partial graph leaves out.
    #[inline]
    pub fn is_cut_off(&self, state: NodeIndex) -> bool {
        self.cut_off.contains(state.index())
    }

    pub(crate) fn cut_off_states(&self) -> impl Iterator<Item = NodeIndex> {
        self.cut_off.ones().map(NodeIndex::new)
    }

    /// Every path from the start that has at most so many moves is in the graph.
    pub fn sure_depth(&self) -> Option<usize> {
        self.cut_off_states().next().map(|first| self.depth(first))
    }

    /// Whether its states stand for classes. Each is then the member that packs into the least number.
    pub fn is_folded(&self) -> bool {
        self.folding.is_some()
    }

    /// How many of the puzzle's states this one stands for.
    #[inline]
    pub fn class_size(&self, state: NodeIndex) -> usize {
        self.folding.as_ref().map_or(1, |folding| folding.sizes[state.index()].into())
    }

    /// How many different members of its target's class the edge's source has a move to.
    #[inline]
    pub fn ways(&self, edge: EdgeIndex) -> u32 {
        self.folding.as_ref().map_or(1, |folding| folding.ways(edge))
    }

    /// Whether a move leads from the state to another in its class, which no edge shows.
    #[inline]
    pub fn circles(&self, state: NodeIndex) -> bool {
        self.folding.as_ref().is_some_and(|folding| folding.circling.contains(state.index()))
    }

    /// How many of the puzzle's states there are in all the classes.
    pub fn unfolded_states(&self) -> u64 {
        let sizes = |folding: &Folding| folding.sizes.iter().copied().map(u64::from).sum();
        self.folding.as_ref().map_or(self.state_count() as u64, sizes)
    }

    /// The id that the user knows `state` by. In the real part of a folded graph, that of its class.
    pub fn outward_id(&self, state: NodeIndex) -> usize {
        self.class_ids.get(state.index()).map_or(state.index(), |&class| class as usize)
    }

    /// The real states of some `classes` of a folded graph, as far as the start reaches through them.
    pub(crate) fn real_part(&self, classes: &FixedBitSet, pacer: &Pacer) -> Result<Self> {
        let why =
            "a folded graph that is read from a file has no rules to unfold it by; use the puzzle";
        self.unfolder
            .as_ref()
            .map_or_else(|| Err(Error::input(why)), |unfold| unfold(classes, pacer))
    }

    /// Refuses a graph of which an answer might be false for the whole.
    pub(crate) fn require_complete(&self) -> Result<()> {
        self.sure_depth().map_or(Ok(()), |_| Err(Error::input(self.why_partial())))
    }

    /// Why a question about all solutions has no answer.
    pub(crate) fn why_partial(&self) -> Message {
        let depth = self.sure_depth().unwrap_or_default();
        let advice = "the graph is partial, and solutions of more than {} may lie beyond it; \
                      give {max_length=}, or a higher {max_depth}";
        Message::new("", advice, &[&counted(depth, "move"), &depth.to_string()])
    }

    pub(crate) fn require_unfolded(&self, what: &str) -> Result<()> {
        let why = Message::new(what, " cannot be had from a folded graph; leave out {fold}", &[]);
        if self.is_folded() { Err(Error::input(why)) } else { Ok(()) }
    }
}
