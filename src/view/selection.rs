//! The states and moves that a view shows.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use petgraph::Direction::Incoming;
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use super::look::{Look, Stroke};
use super::{PictureOptions, View};
use crate::analysis::{Analysis, Solution, Status, why_no_cheapest};
use crate::graph::Cost;
use crate::machine::prefetch;
use crate::text::grouped;
use crate::{Error, Pacer, Result, StateGraph};

pub(crate) struct Selection<'a> {
    pub analysis: &'a Analysis<'a>,
    pub graph: &'a StateGraph,
    pub view: View,
    /// The depth past which states are cut off, if there are any past it.
    pub cut: Option<usize>,
    /// The solution that is picked out, and whether for its cost.
    pub solution: Option<Solution>,
    pub is_by_cost: bool,
    /// Whether states are left out for being [too many](Self::at_most).
    is_trimmed: bool,
    /// The first state at each depth, then the id past the last state shown.
    first_states: Vec<u32>,
    /// The look of each state up to the last one shown; `None` if it is hidden.
    looks: Vec<Option<Look>>,
    bold: FixedBitSet,
    bold_moves: FixedBitSet,
    /// How many states of each [`Look`] are shown.
    counts: [usize; Look::ALL.len()],
}

/// A move, with its reverse if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub source: NodeIndex,
    pub target: NodeIndex,
    pub forth: EdgeIndex,
    pub back: Option<EdgeIndex>,
}

impl<'a> Selection<'a> {
    pub fn new(
        analysis: &'a Analysis<'a>,
        options: &PictureOptions,
        pacer: &Pacer,
    ) -> Result<Self> {
        let graph = analysis.graph();
        pacer.poll()?;
        pacer.reserve(2 * graph.state_count() + 12 * graph.layers().len())?;
        let view = options.view.unwrap_or_default();
        let cut = options.first_moves.filter(|&moves| moves < graph.layers().len() - 1);
        let layers = graph.layers().take(cut.map_or(usize::MAX, |moves| moves + 1));
        let mut first_states = vec![0];
        first_states.extend(layers.map(|layer| layer.end as u32));

        let is_by_cost = options.cheapest;
        if is_by_cost
            && let Some(why) = why_no_cheapest(graph, "no solution can be called cheapest: ")
        {
            return Err(Error::input(why));
        }
        let solution = if is_by_cost { analysis.cheapest(pacer)? } else { analysis.shortest() };
        let mut bold = FixedBitSet::with_capacity(graph.state_count());
        bold.extend(solution.iter().flat_map(|it| &it.states).map(|state| state.index()));
        let bold_moves =
            solution.iter().flat_map(|it| &it.moves).map(|edge| edge.index()).collect();
        let end = first_states[first_states.len() - 1] as usize;
        let look = |state| {
            pacer.tick(1).map(|()| look_in(view, analysis, NodeIndex::new(state), bold[state]))
        };
        let looks = (0..end).map(look).collect::<Result<Vec<_>>>()?;
        let (is_trimmed, counts) = (false, Default::default());
        let selection = Self {
            analysis,
            graph,
            view,
            cut,
            solution,
            is_by_cost,
            is_trimmed,
            first_states,
            looks,
            bold,
            bold_moves,
            counts,
        };
        Ok(selection.tallied())
    }

    /// Keeps only so many `states`: the nearest to the start, and the solution that is picked out
    /// if that has no more than a tenth as many.
    pub fn at_most(mut self, states: usize) -> Self {
        let bold = self.states().filter(|&state| self.is_bold(state)).count();
        let spared = if bold <= states / 10 { bold } else { 0 };
        let is_spared = |id: usize| spared > 0 && self.bold[id];
        let first_hidden = self.states().filter(|it| !is_spared(it.index())).nth(states - spared);
        let Some(first_hidden) = first_hidden else { return self };
        for id in (first_hidden.index()..self.looks.len()).filter(|&id| !is_spared(id)) {
            self.looks[id] = None;
        }
        Self { is_trimmed: true, ..self.tallied() }
    }

    /// Drops what lies past the last state shown, and counts the rest.
    fn tallied(mut self) -> Self {
        let last_shown = self.looks.iter().rposition(Option::is_some).unwrap_or(0);
        self.looks.truncate(last_shown + 1);
        self.first_states.truncate(self.graph.depth(NodeIndex::new(last_shown)) + 1);
        self.first_states.push(self.looks.len() as u32);
        self.counts.fill(0);
        self.looks.iter().flatten().for_each(|&look| self.counts[look as usize] += 1);
        self
    }

    /// The id past the last state shown.
    pub fn end(&self) -> usize {
        self.looks.len()
    }

    pub fn state_count(&self) -> usize {
        self.counts.iter().sum()
    }

    pub fn layer_count(&self) -> usize {
        self.first_states.len() - 1
    }

    /// The ids at `depth`, shown or not.
    pub fn layer(&self, depth: usize) -> Range<usize> {
        self.first_states[depth] as usize..self.first_states[depth + 1] as usize
    }

    /// The states shown among `ids`.
    pub fn states_in(&self, ids: Range<usize>) -> impl Iterator<Item = (NodeIndex, Look)> {
        ids.filter_map(|id| Some((NodeIndex::new(id), self.looks[id]?)))
    }

    pub fn states(&self) -> impl Iterator<Item = NodeIndex> {
        self.states_in(0..self.end()).map(|(state, _)| state)
    }

    pub fn looks(&self) -> impl Iterator<Item = Look> {
        Look::ALL.into_iter().filter(|&look| self.counts[look as usize] > 0)
    }

    pub fn is_bold(&self, state: NodeIndex) -> bool {
        self.bold[state.index()]
    }

    /// The last state shown of the solution that is picked out.
    pub fn last_bold(&self) -> Option<NodeIndex> {
        self.solution.as_ref()?.states.iter().copied().rfind(|&state| self.look(state).is_some())
    }

    pub fn look(&self, state: NodeIndex) -> Option<Look> {
        *self.looks.get(state.index())?
    }

    /// The moves shown that leave `state`.
    pub fn moves_from(&self, state: NodeIndex) -> impl Iterator<Item = (EdgeIndex, NodeIndex)> {
        let hides_nothing = self.view == View::All && self.cut.is_none() && !self.is_trimmed;
        self.graph.moves_from(state).filter(move |&(edge, target)| {
            hides_nothing || self.look(target).is_some() && self.is_in_view(edge)
        })
    }

    #[inline]
    fn is_in_view(&self, edge: EdgeIndex) -> bool {
        match self.view {
            View::Solution => self.bold_moves[edge.index()],
            View::Shortest => self.bold_moves[edge.index()] || self.analysis.move_on_shortest(edge),
            View::All | View::Live | View::Overview => true,
        }
    }

    /// Visits the lines that leave the states among `ids`. A two-way line leaves its earlier end,
    /// if the view has that move.
    #[inline]
    pub fn for_each_line(&self, ids: Range<usize>, mut visit: impl FnMut(Line)) {
        const MOST_SCANNED: usize = 32;
        const LOOKAHEAD: usize = 24;
        let (graph, edges) = (self.graph, self.graph.petgraph().raw_edges());
        let mut incoming = Vec::new();
        for (source, _) in self.states_in(ids) {
            incoming.clear();
            for (forth, target) in self.moves_from(source) {
                if let Some(ahead) = edges.get(forth.index() + LOOKAHEAD) {
                    prefetch(edges, graph.edge_range(ahead.target()).start);
                }
                let mut onward = graph.moves_from(target);
                let back = if onward.len() <= MOST_SCANNED {
                    onward.find(|&(_, next)| next == source).map(|(edge, _)| edge)
                } else {
                    // Scanning a hub's moves for each of its neighbours would be quadratic.
                    self.search_incoming(target, source, &mut incoming)
                };
                if back.is_none_or(|back| source < target || !self.is_in_view(back)) {
                    visit(Line { source, target, forth, back });
                }
            }
        }
    }

    /// The move from `from` to `to`. `incoming` is empty, or keeps the moves into `to`.
    fn search_incoming(
        &self,
        from: NodeIndex,
        to: NodeIndex,
        incoming: &mut Vec<(NodeIndex, EdgeIndex)>,
    ) -> Option<EdgeIndex> {
        if incoming.is_empty() {
            let edges = self.graph.petgraph().edges_directed(to, Incoming);
            incoming.extend(edges.map(|edge| (edge.source(), edge.id())));
        }
        // petgraph lists the newest edge first, so the sources descend.
        let position = incoming.binary_search_by(|(source, _)| from.cmp(source)).ok()?;
        Some(incoming[position].1)
    }

    /// The move of the line that the solution which is picked out makes, if any.
    #[inline]
    pub fn bold_move(&self, line: Line) -> Option<EdgeIndex> {
        [line.forth].into_iter().chain(line.back).find(|edge| self.bold_moves[edge.index()])
    }

    #[inline]
    pub fn stroke(&self, line: Line) -> Stroke {
        let ends = [line.source, line.target].map(|state| self.looks[state.index()]);
        if self.bold_move(line).is_some() {
            Stroke::Bold
        } else if ends.iter().any(|&look| look >= Some(Look::DeadEnd)) {
            Stroke::Astray
        } else if line.target < line.source {
            Stroke::Backward
        } else if ends.contains(&Some(Look::Live)) || !self.analysis.move_on_shortest(line.forth) {
            Stroke::Ordinary
        } else {
            Stroke::Shortest
        }
    }

    /// Whether any move costs other than 1.
    pub fn has_costs(&self) -> bool {
        self.graph.moves().ids().any(|id| self.graph.moves().cost(id) != Cost::ONE)
    }

    /// What the solution that is picked out is picked for.
    pub fn merit(&self) -> &'static str {
        if self.is_by_cost { "cheapest" } else { "shortest" }
    }

    /// Sentences that say which states are left out, if any are.
    pub fn left_out(&self) -> impl Iterator<Item = String> + use<> {
        let by_depth = self.cut.map(|depth| format!("everything past depth {}", grouped(depth)));
        self.left_out_of(self.state_count(), by_depth, false)
    }

    /// The same for a picture of so many `states`, which ends at a `cut` and may have been unfolded.
    pub(super) fn left_out_of(
        &self,
        states: usize,
        cut: Option<String>,
        is_unfolded: bool,
    ) -> impl Iterator<Item = String> + use<> {
        let by_view = match self.view {
            View::All | View::Overview => None,
            View::Live => Some("dead states and dead ends".into()),
            View::Shortest if self.analysis.summary().shortest_length.is_some() => {
                let other = if self.is_by_cost { " and a cheapest" } else { "" };
                Some(format!("all but the shortest solutions{other}"))
            }
            _ if self.solution.is_some() => Some(format!("all but one {} solution", self.merit())),
            _ if self.graph.is_complete() || self.graph.goals().is_none() => {
                Some("all but the start, as there is no solution".into())
            }
            _ if self.is_by_cost => {
                Some("all but the start, as no solution is known to be cheapest".into())
            }
            _ => Some("all but the start, as no solution is known".into()),
        };
        let by_number = self.is_trimmed.then(|| "those farthest from the start".into());
        let reasons: Vec<String> = by_view.into_iter().chain(cut).chain(by_number).collect();
        let (shown, all) = (grouped(states), grouped(self.graph.state_count()));
        let hides_nothing = shown == all && self.view == View::Live;
        let noun = if self.graph.is_folded() { "classes" } else { "states" };
        let hidden = (!reasons.is_empty() && !hides_nothing)
            .then(|| format!("Showing {shown} of {all} {noun}. Left out: {}.", reasons.join("; ")));
        let partial = self.graph.sure_depth().map(|depth| {
            format!("The graph is partial: it was explored only to depth {}.", grouped(depth))
        });
        let folded = (self.graph.is_folded() && !is_unfolded).then(|| "The graph is folded: one state stands for each class, so a move may lead to an image of the state shown.".into());
        hidden.into_iter().chain(partial).chain(folded)
    }
}

fn look_in(view: View, analysis: &Analysis, state: NodeIndex, is_bold: bool) -> Option<Look> {
    let look = match analysis.status(state) {
        _ if state.index() == 0 => return Some(Look::Start),
        Status::Goal => Look::Goal,
        Status::Live if is_bold => Look::Bold,
        Status::Live if analysis.on_shortest(state) => Look::Shortest,
        Status::Live => Look::Live,
        Status::DeadEnd => Look::DeadEnd,
        Status::Dead => Look::Dead,
        Status::Stuck => Look::Stuck,
        Status::Open => Look::Open,
    };
    let is_shown = match view {
        View::All | View::Overview => true,
        View::Live => look <= Look::Open,
        View::Shortest => is_bold || analysis.on_shortest(state),
        View::Solution => is_bold,
    };
    is_shown.then_some(look)
}
