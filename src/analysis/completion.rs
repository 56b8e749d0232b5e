//! The best way to finish a path, by A* over labels that dominate one another.
//!
//! A best walk repeats no state, unless it has sets to meet. If it does repeat one, the states on
//! the loop are made to remember that state, and the search is run again. This is the dynamic
//! ng-route relaxation of vehicle routing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use petgraph::graph::{EdgeIndex, NodeIndex};
use smallvec::SmallVec;

use super::region::{Measure, Region, UNBOUNDED, Vias};
use super::remaining::Remaining;
use crate::{Pacer, Result};

const STEPS_A_LABEL: usize = 150;
const NO_LABEL: u32 = u32::MAX;

/// Where a path has got to, and what it has taken.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub state: NodeIndex,
    pub met: Vias,
    /// By [`Measure`].
    pub spent: [u128; 2],
}

/// A region, with the lower bounds that steer a search through it.
pub(super) struct Guide<'a> {
    pub region: &'a Region<'a>,
    pub order: Measure,
    lengths: Remaining,
    /// Only if costs matter.
    costs: Option<Remaining>,
}

impl<'a> Guide<'a> {
    pub fn new(region: &'a Region<'a>, order: Measure, pacer: &Pacer) -> Result<Self> {
        let has_costs = order == Measure::Cost || region.bound(Measure::Cost) != UNBOUNDED;
        let costs = has_costs.then(|| Remaining::of(region, Measure::Cost, pacer)).transpose()?;
        Ok(Self { lengths: Remaining::of(region, Measure::Length, pacer)?, costs, order, region })
    }

    pub fn start(&self) -> Situation {
        let state = self.region.graph.start();
        Situation { state, met: self.region.vias(state), spent: [0; 2] }
    }

    #[inline]
    pub fn after(
        &self,
        Situation { met, spent: [length, cost], .. }: Situation,
        edge: EdgeIndex,
    ) -> Situation {
        let state = self.region.edge(edge).target();
        let cost =
            cost + if self.costs.is_some() { self.region.weight(edge, Measure::Cost) } else { 0 };
        Situation { state, met: met | self.region.vias(state), spent: [length + 1, cost] }
    }

    /// The least that a solution by way of `at` comes to in each measure, if that is within bounds.
    #[inline]
    pub fn prospect(&self, at: Situation) -> Option<[u128; 2]> {
        let left = |it: &Remaining| it.from(at.state, at.met);
        let length = at.spent[0].saturating_add(left(&self.lengths));
        let cost = at.spent[1].saturating_add(self.costs.as_ref().map_or(0, left));
        let [longest, dearest] = self.region.bounds;
        (length != UNBOUNDED && length <= longest && cost <= dearest).then_some([length, cost])
    }

    /// Whether `a` has done at least as well as `b`, in all that matters.
    #[inline]
    fn is_ahead(&self, a: &Situation, b: &Situation) -> bool {
        let ignores_length =
            self.order == Measure::Cost && self.region.bound(Measure::Length) == UNBOUNDED;
        b.met & !a.met == 0
            && a.spent[1] <= b.spent[1]
            && (ignores_length || a.spent[0] <= b.spent[0])
    }
}

pub(super) enum Completion {
    /// The moves that finish the path, and where they leave it.
    Best(Vec<EdgeIndex>, Situation),
    /// The search was put off. No completion comes to less than this.
    AtLeast(u128),
    Impossible,
}

type Memory = SmallVec<NodeIndex, 4>;

struct Label {
    at: Situation,
    /// The states behind it that it may not enter.
    memory: Memory,
    /// The label that it came from, and the move.
    parent: (u32, EdgeIndex),
    /// The label that was settled at its state before it.
    rival: u32,
}

#[derive(Default)]
pub(super) struct Completer {
    /// The states that a walk remembers, if it has passed them, while it is at each state.
    remembered: HashMap<NodeIndex, Memory>,
    labels: Vec<Label>,
    /// The latest settled label of each state.
    settled: HashMap<NodeIndex, u32>,
    /// By prospect, then by the moves still to make, then the newest.
    queue: BinaryHeap<(Reverse<(u128, u32)>, u32)>,
}

impl Completer {
    /// Finishes a path that ends at `from`, over states that are not `is_taken`. `is_put_off` is
    /// asked, with a lower bound and the number of labels so far, whether to stop.
    pub fn complete(
        &mut self,
        guide: &Guide,
        from: Situation,
        is_taken: impl Fn(NodeIndex) -> bool,
        is_put_off: impl Fn(u128, usize) -> bool,
        pacer: &Pacer,
    ) -> Result<Completion> {
        loop {
            match self.best_walk(guide, from, &is_taken, &is_put_off, pacer)? {
                Completion::Best(moves, _) if self.learns_from(guide, &moves) => {}
                outcome => return Ok(outcome),
            }
        }
    }

    fn best_walk(
        &mut self,
        guide: &Guide,
        from: Situation,
        is_taken: &impl Fn(NodeIndex) -> bool,
        is_put_off: &impl Fn(u128, usize) -> bool,
        pacer: &Pacer,
    ) -> Result<Completion> {
        let region = guide.region;
        // Clearing takes as long as the largest search did.
        self.settled.shrink_to(4 * self.settled.len().max(64));
        self.settled.clear();
        self.labels.clear();
        self.queue.clear();
        self.enqueue(guide, from, Memory::new(), (NO_LABEL, EdgeIndex::end()), pacer)?;
        while let Some((Reverse((bound, _)), id)) = self.queue.pop() {
            let Label { at, ref memory, .. } = self.labels[id as usize];
            if region.is_goal(at.state) && at.met == region.all_vias {
                return Ok(Completion::Best(self.moves_to(id), at));
            } else if is_put_off(bound, self.labels.len()) {
                return Ok(Completion::AtLeast(bound));
            } else if self.is_dominated(guide, &at, memory, pacer)? {
                continue;
            }
            let memory = memory.clone();
            self.labels[id as usize].rival = self.settled.insert(at.state, id).unwrap_or(NO_LABEL);
            for (edge, next) in region.moves_from(at.state) {
                if next == from.state || is_taken(next) || memory.contains(&next) {
                    continue;
                }
                let mut kept = self.remembered.get(&next).cloned().unwrap_or_default();
                kept.retain(|state| *state == at.state || memory.contains(state));
                // Stepping into a set and straight back is by far the commonest loop.
                if region.vias(next) & !at.met != 0 {
                    kept.push(at.state);
                }
                self.enqueue(guide, guide.after(at, edge), kept, (id, edge), pacer)?;
            }
        }
        Ok(Completion::Impossible)
    }

    fn enqueue(
        &mut self,
        guide: &Guide,
        at: Situation,
        memory: Memory,
        parent: (u32, EdgeIndex),
        pacer: &Pacer,
    ) -> Result<()> {
        let Some(prospect) = guide.prospect(at) else { return Ok(()) };
        let key = (prospect[guide.order as usize], (prospect[0] - at.spent[0]) as u32);
        pacer.make_room(&mut self.labels, 1)?;
        self.queue.push((Reverse(key), self.labels.len() as u32));
        self.labels.push(Label { at, memory, parent, rival: NO_LABEL });
        Ok(())
    }

    fn is_dominated(
        &self,
        guide: &Guide,
        at: &Situation,
        memory: &Memory,
        pacer: &Pacer,
    ) -> Result<bool> {
        let label = |id: u32| self.labels.get(id as usize);
        let latest = self.settled.get(&at.state).and_then(|&id| label(id));
        let (mut rivals, mut steps) =
            (std::iter::successors(latest, |it| label(it.rival)), STEPS_A_LABEL);
        let is_dominated = rivals.any(|rival| {
            steps += 10;
            guide.is_ahead(&rival.at, at) && rival.memory.iter().all(|it| memory.contains(it))
        });
        pacer.spend(steps).map(|()| is_dominated)
    }

    fn moves_to(&self, id: u32) -> Vec<EdgeIndex> {
        let parent = |id: u32| Some(self.labels[id as usize].parent).filter(|it| it.0 != NO_LABEL);
        let mut moves: Vec<_> =
            std::iter::successors(parent(id), |it| parent(it.0)).map(|it| it.1).collect();
        moves.reverse();
        moves
    }

    /// Rules out the loops in a walk, and says whether it had any.
    fn learns_from(&mut self, guide: &Guide, moves: &[EdgeIndex]) -> bool {
        let state = |position: usize| guide.region.edge(moves[position]).target();
        let (mut first_visits, mut has_loop) = (HashMap::default(), false);
        for position in (0..moves.len()).take_while(|_| guide.region.all_vias != 0) {
            let Some(earlier) = first_visits.insert(state(position), position) else { continue };
            has_loop = true;
            for between in earlier + 1..position {
                let memory = self.remembered.entry(state(between)).or_default();
                memory.extend(Some(state(position)).filter(|it| !memory.contains(it)));
            }
        }
        has_loop
    }
}
