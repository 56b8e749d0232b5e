//! The part of a graph that a filter leaves, and what it still asks of a path through that part.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use petgraph::graph::{Edge, EdgeIndex, NodeIndex};

use super::cheapest::why_no_cheapest;
use super::filter::Filter;
use super::units::Units;
use crate::graph::{BlockChain, MoveId};
use crate::{Error, Message, Pacer, Result, StateGraph};

/// Some of the sets that a solution must pass, a bit for each.
pub(crate) type Vias = u16;

/// What solutions are ranked or bounded by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    /// The number of moves.
    #[default]
    Length,
    /// The total cost.
    Cost,
}

/// A bound that rules out nothing.
pub(crate) const UNBOUNDED: u128 = u128::MAX;

pub(crate) struct Region<'a> {
    pub graph: &'a StateGraph,
    /// The states that a solution may pass.
    pub(super) open: FixedBitSet,
    /// Moves between open states that it may not make. It is empty until there are any.
    pub(super) closed_moves: FixedBitSet,
    goals: FixedBitSet,
    pub past_goals: bool,
    /// The sets that each state is in. It is empty if there are none.
    vias: Vec<Vias>,
    pub all_vias: Vias,
    pub min_length: usize,
    /// Whether no solution that it would keep lies partly outside a partial graph.
    pub is_covered: bool,
    /// By [`Measure`].
    pub(super) bounds: [u128; 2],
    /// Only once they are wanted, and then only if they fit.
    units: OnceLock<Option<Units>>,
}

impl<'a> Region<'a> {
    /// Takes in all of `filter` but `shortest` and `cheapest`.
    pub fn new(graph: &'a StateGraph, filter: &Filter, pacer: &Pacer) -> Result<Self> {
        let states = graph.state_count();
        // No solution has more moves than this.
        let most_moves =
            if graph.is_complete() { graph.unfolded_states() as usize - 1 } else { usize::MAX };
        if filter.via.len() > Vias::BITS as usize {
            return Err(Error::input(Message::new("", "{via} can be given at most 16 times", &[])));
        }
        if let Some(id) =
            filter.via.iter().chain(&filter.avoid).flatten().find(|it| it.index() >= states)
        {
            return Err(Error::input(format!("there is no state with the id {}", id.index())));
        }
        let set = |ids: &[NodeIndex]| {
            let mut set = FixedBitSet::with_capacity(states);
            set.extend(ids.iter().map(|id| id.index()));
            set
        };
        let mut region = Self {
            graph,
            open: set(&filter.avoid.concat()),
            closed_moves: FixedBitSet::new(),
            goals: set(graph.goals().unwrap_or_default()),
            past_goals: filter.past_goals,
            vias: pacer.filled(0, if filter.via.is_empty() { 0 } else { states })?,
            all_vias: ((1_u32 << filter.via.len()) - 1) as Vias,
            min_length: filter.min_length,
            is_covered: graph.is_complete(),

            bounds: [
                filter
                    .max_length
                    .filter(|&most| most < most_moves)
                    .map_or(UNBOUNDED, |it| it as u128),
                UNBOUNDED,
            ],
            units: OnceLock::new(),
        };
        region.open.toggle_range(..);
        for (bit, via) in filter.via.iter().enumerate() {
            via.iter().for_each(|state| region.vias[state.index()] |= 1 << bit);
        }
        if let Some(budget) = filter.max_cost {
            let units = region.read_costs("a budget cannot be applied: ")?;
            match (!budget.is_negative()).then(|| units.within(budget)) {
                Some(most) => region.bounds[Measure::Cost as usize] = most,
                None => region.open.clear(),
            }
        }
        if region.min_length > most_moves.min(u32::MAX as usize / 2) {
            region.open.clear();
        }
        Ok(region)
    }

    /// Makes [`Measure::Cost`] usable, or says after `lead` why it is not.
    pub fn read_costs(&self, lead: &str) -> Result<&Units> {
        why_no_cheapest(self.graph, lead).map_or(Ok(()), |why| Err(Error::input(why)))?;
        // A walk may pass a state once for each set that it has to meet.
        let steps = self.graph.state_count() * (1 + self.all_vias.count_ones() as usize);
        let why = || format!("{lead}the costs have too many digits between them; round them");
        self.units
            .get_or_init(|| Units::of(self.graph, steps))
            .as_ref()
            .ok_or_else(|| Error::input(why()))
    }

    /// Whether a best walk that meets the conditions may repeat a state. Finding even one solution
    /// is then NP-hard.
    pub fn is_hard(&self) -> bool {
        self.all_vias != 0 || self.min_length > 0
    }

    /// No solution has more moves than this.
    pub fn most_moves(&self) -> usize {
        self.bound(Measure::Length).min(self.open.count_ones(..) as u128) as usize
    }

    pub fn bound(&self, measure: Measure) -> u128 {
        self.bounds[measure as usize]
    }

    #[inline]
    pub fn is_open(&self, state: NodeIndex) -> bool {
        self.open.contains(state.index())
    }

    pub fn open_set(&self) -> &FixedBitSet {
        &self.open
    }

    /// Leaves no solution.
    pub fn close_all(&mut self) {
        self.open.clear();
    }

    pub fn open_states(&self) -> impl Iterator<Item = NodeIndex> {
        self.open.ones().map(NodeIndex::new)
    }

    #[inline]
    pub fn is_goal(&self, state: NodeIndex) -> bool {
        self.goals.contains(state.index())
    }

    pub fn open_goals(&self) -> impl Iterator<Item = NodeIndex> {
        self.goals.intersection(&self.open).map(NodeIndex::new)
    }

    #[inline]
    pub fn vias(&self, state: NodeIndex) -> Vias {
        self.vias.get(state.index()).copied().unwrap_or(0)
    }

    #[inline]
    pub fn edge(&self, edge: EdgeIndex) -> &'a Edge<MoveId> {
        &self.graph.petgraph().raw_edges()[edge.index()]
    }

    /// What a move adds to `measure`. Costs are 0 until they are [read](Self::read_costs).
    #[inline]
    pub fn weight(&self, edge: EdgeIndex, measure: Measure) -> u128 {
        match measure {
            Measure::Length => 1,
            Measure::Cost => match self.units.get() {
                Some(Some(units)) => units.of_move(self.edge(edge).weight),
                _ => 0,
            },
        }
    }

    pub(super) fn least_cost_of_a_move(&self) -> u128 {
        self.units
            .get()
            .into_iter()
            .flatten()
            .flat_map(|units| units.each.iter().copied())
            .min()
            .unwrap_or(0)
    }

    /// Whether a solution may go on from `state`.
    #[inline]
    pub fn can_leave(&self, state: NodeIndex) -> bool {
        self.is_open(state) && (self.past_goals || !self.is_goal(state))
    }

    /// The moves that a solution may make from `state`, each with the state that it reaches.
    #[inline]
    pub fn moves_from(&self, state: NodeIndex) -> impl Iterator<Item = (EdgeIndex, NodeIndex)> {
        let all =
            self.graph.moves_from(state).take(if self.can_leave(state) { usize::MAX } else { 0 });
        all.filter(|(edge, next)| self.is_open(*next) && !self.closed_moves.contains(edge.index()))
    }

    /// The states that no path can both enter and leave would lure a search for a long or a
    /// roundabout one.
    pub(super) fn close_dead_ends(&mut self, pacer: &Pacer) -> Result<()> {
        let end = self.graph.state_count() as u32;
        let region = &*self;
        let successors = |state: u32| {
            let onward =
                (state != end).then(|| region.moves_from(state.into())).into_iter().flatten();
            onward
                .map(|(_, next)| next.index() as u32)
                .chain(region.is_goal(state.into()).then_some(end))
        };
        let chain = BlockChain::between(0, end, end as usize + 1, successors, pacer)?;
        (0..end)
            .filter(|&it| chain.block_of(it).is_none())
            .for_each(|it| self.open.remove(it as usize));
        Ok(())
    }

    /// The goals at an even depth and those at an odd one, if every move goes from even to odd or
    /// back. A solution's goal then says whether its length is even.
    pub(super) fn goals_by_parity(&self, pacer: &Pacer) -> Result<Option<[Vec<NodeIndex>; 2]>> {
        let mut is_odd = FixedBitSet::with_capacity(self.graph.state_count());
        self.graph.layers().skip(1).step_by(2).for_each(|layer| is_odd.insert_range(layer));
        let is_odd = |state: NodeIndex| is_odd[state.index()];
        for state in self.open_states() {
            pacer.tick(1)?;
            if self.moves_from(state).any(|(_, next)| is_odd(next) == is_odd(state)) {
                return Ok(None);
            }
        }
        Ok(Some(
            [false, true].map(|odd| self.open_goals().filter(|&it| is_odd(it) == odd).collect()),
        ))
    }

    /// Whether every move between two states that are not the ends has a reverse of the same cost.
    pub fn is_reversible(&self, pacer: &Pacer) -> Result<bool> {
        let is_inner = |state: NodeIndex| state != self.graph.start() && self.can_leave(state);
        let (mut forth, mut back) = (Vec::new(), Vec::new());
        for state in self.open_states().filter(|&state| is_inner(state)) {
            for (edge, next) in self.moves_from(state).filter(|&(_, next)| is_inner(next)) {
                let moves = if state < next { &mut forth } else { &mut back };
                pacer.tick(1).and(pacer.make_room(moves, 1))?;
                moves.push((state.min(next), state.max(next), self.weight(edge, Measure::Cost)));
            }
        }
        if forth.len() == back.len() {
            forth.sort_unstable();
            back.sort_unstable();
        }
        Ok(forth == back)
    }
}
