//! The solutions within a region, best first or in little memory, with no need to count them.
//!
//! This is Lawler's method, of which Yen's is a case. The solutions that begin with some path are
//! the best of them, and those that take each detour from that one. A detour is looked into only
//! when its lower bound comes up, so most never are.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::completion::{Completer, Completion, Guide, Situation};
use super::region::{Measure, Region, UNBOUNDED};
use super::remaining::Remaining;
use crate::{Pacer, Result};

const OFF_THE_PATH: u32 = u32::MAX;
/// How many labels a search may make before a better prospect can put it off, at first.
const FIRST_EFFORT: usize = if cfg!(test) { 1 } else { 1024 };

/// The least comes first: by measure, and then by the moves that are lacking to be long enough.
type Priority = (u128, u128);

/// Some solutions that have yet to be given.
enum Lot {
    /// Those that begin with the path. Their search may make so many labels.
    Unsolved { effort: usize },
    /// The same for the first `fixed` moves of the path, which is their best.
    Solved { fixed: usize },
    /// Those that leave the path after so many moves, by that edge. The best is last.
    Detours(Vec<(u32, EdgeIndex)>),
}

pub(crate) struct Ranking<'a> {
    guide: Guide<'a>,
    /// Whether order matters now, and whether it will after the first solution.
    is_ordered: bool,
    stays_ordered: bool,
    /// If solutions must be long enough: the least length that one could have, and the distances to
    /// the goals where it could end. Where all are odd or even by their goal, there is one of each.
    floors: Vec<(u128, Option<Remaining>)>,
    /// What any move costs at least, if that matters.
    least_cost: u128,
    completer: Completer,
    /// Of lots with one priority the newest is first, which makes the search depth-first.
    agenda: BTreeMap<(Priority, Reverse<u64>), (Vec<EdgeIndex>, Lot)>,
    lots_made: u64,
    /// The path in hand, where it stands after each move, and how many moves lead to each state.
    moves: Vec<EdgeIndex>,
    situations: Vec<Situation>,
    positions: Vec<u32>,
}

impl<'a> Ranking<'a> {
    /// With no `order`, the first is a shortest, and memory does not grow with the number given.
    pub fn new(region: &'a Region<'a>, order: Option<Measure>, pacer: &Pacer) -> Result<Self> {
        let (least, mut floors) = (region.min_length as u128, Vec::new());
        match (least > 0).then(|| region.goals_by_parity(pacer)).transpose()?.flatten() {
            Some(classes) => {
                for (goals, parity) in classes.iter().zip(0..) {
                    let remaining = Remaining::to(goals, region, Measure::Length, pacer)?;
                    floors.push((least + (least + parity) % 2, Some(remaining)));
                }
            }
            None => floors.push((least, None)),
        }
        let mut positions = pacer.filled(OFF_THE_PATH, region.graph.state_count())?;
        positions[0] = 0;
        let guide = Guide::new(region, order.unwrap_or_default(), pacer)?;
        let least_cost = if least > 0 { region.least_cost_of_a_move() } else { 0 };
        let (completer, agenda, lots_made, moves) = Default::default();
        let (is_ordered, stays_ordered, situations) = (true, order.is_some(), vec![guide.start()]);
        let mut ranking = Self {
            guide,
            is_ordered,
            stays_ordered,
            floors,
            least_cost,
            completer,
            agenda,
            lots_made,
            moves,
            situations,
            positions,
        };

        if let Some(priority) =
            ranking.priority(ranking.guide.start()).filter(|_| region.is_open(region.graph.start()))
        {
            ranking.add(priority, Vec::new(), Lot::Unsolved { effort: FIRST_EFFORT });
        }
        Ok(ranking)
    }

    /// The moves of the next solution. After running over a budget, it can be asked again.
    pub fn next(&mut self, pacer: &Pacer) -> Result<Option<&[EdgeIndex]>> {
        loop {
            pacer.spend(200 + 10 * self.moves.len())?;
            pacer.reserve(200 + 16 * self.moves.len())?;
            let Some(((priority, _), (path, lot))) = self.agenda.pop_first() else {
                return Ok(None);
            };
            self.take_up(&path);
            match lot {
                Lot::Unsolved { effort } => self.solve(priority, path, effort, pacer)?,
                Lot::Solved { fixed } => {
                    let is_long_enough = self.moves.len() >= self.guide.region.min_length;
                    self.is_ordered &= self.stays_ordered || !is_long_enough;
                    self.add_detours(path, self.detours(fixed));
                    if is_long_enough {
                        return Ok(Some(&self.moves));
                    }
                }
                Lot::Detours(mut detours) => {
                    let (position, edge) = detours.pop().expect("no lot is empty");
                    let prefix = [&path[..position as usize], &[edge]].concat();
                    self.add_detours(path, detours);
                    self.add(priority, prefix, Lot::Unsolved { effort: FIRST_EFFORT });
                }
            }
        }
    }

    fn add(&mut self, priority: Priority, path: Vec<EdgeIndex>, lot: Lot) {
        self.lots_made += 1;
        self.agenda.insert((priority, Reverse(self.lots_made)), (path, lot));
    }

    /// That of the solutions that go by way of `at`, if there can be any.
    fn priority(&self, at: Situation) -> Option<Priority> {
        let [length, cost] = self.guide.prospect(at)?;
        let by_floor = self.floors.iter().filter_map(|(floor, remaining)| {
            let length = remaining
                .as_ref()
                .map_or(length, |it| at.spent[0].saturating_add(it.from(at.state, at.met)));
            let is_within = length != UNBOUNDED
                && length.max(*floor) <= self.guide.region.bound(Measure::Length);
            is_within.then(|| {
                let (least, lacking) = (length.max(*floor), floor.saturating_sub(length));
                let cost = cost.max(at.spent[1] + (least - at.spent[0]) * self.least_cost);
                (self.measured([least, cost]), lacking)
            })
        });
        by_floor.min()
    }

    fn measured(&self, spent: [u128; 2]) -> u128 {
        if self.is_ordered { spent[self.guide.order as usize] } else { 0 }
    }

    /// Makes `path` the path in hand.
    fn take_up(&mut self, path: &[EdgeIndex]) {
        let shared = self.moves.iter().zip(path).take_while(|(old, new)| old == new).count();
        self.moves.truncate(shared);
        self.situations
            .drain(shared + 1..)
            .for_each(|at| self.positions[at.state.index()] = OFF_THE_PATH);
        for &edge in &path[shared..] {
            let at = self.guide.after(self.situations[self.moves.len()], edge);
            self.moves.push(edge);
            self.situations.push(at);
            self.positions[at.state.index()] = self.moves.len() as u32;
        }
    }

    fn solve(
        &mut self,
        priority: Priority,
        mut path: Vec<EdgeIndex>,
        effort: usize,
        pacer: &Pacer,
    ) -> Result<()> {
        let (fixed, positions) = (path.len(), &self.positions);
        let is_taken = |state: NodeIndex| positions[state.index()] != OFF_THE_PATH;
        // A path that has walled in the goals would otherwise search the whole graph to learn it.
        let rival = self.agenda.keys().next().filter(|_| self.is_ordered).map(|key| key.0.0);
        let is_put_off = |bound, labels| labels > effort && rival.is_some_and(|it| it < bound);
        match self.completer.complete(
            &self.guide,
            self.situations[fixed],
            is_taken,
            is_put_off,
            pacer,
        ) {
            Ok(Completion::Best(moves, end)) => {
                path.extend(moves);
                let measured = self.measured(end.spent);
                let priority = match path.len() >= self.guide.region.min_length {
                    true => (measured, 0),
                    false => (measured.max(priority.0), priority.1),
                };
                self.add(priority, path, Lot::Solved { fixed });
            }
            Ok(Completion::AtLeast(bound)) => self.add(
                (bound, priority.1),
                path,
                Lot::Unsolved { effort: effort.saturating_mul(2) },
            ),
            Ok(Completion::Impossible) => {}
            Err(error) => {
                self.add(priority, path, Lot::Unsolved { effort });
                return Err(error);
            }
        }
        Ok(())
    }

    /// The other moves that the path in hand could make, after its first `fixed`.
    fn detours(&self, fixed: usize) -> Vec<(u32, EdgeIndex)> {
        let mut detours = Vec::new();
        for (position, at) in self.situations.iter().enumerate().skip(fixed) {
            let others = self.guide.region.moves_from(at.state).filter(|(edge, next)| {
                self.moves.get(position) != Some(edge)
                    && self.positions[next.index()] as usize > position
            });
            let others = others.map(|(edge, _)| (position as u32, edge));
            detours.extend(others.filter_map(|it| Some((Reverse(self.priority_of(it)?), it))));
        }
        // A path that is too short is lengthened from its start, which leaves the most room for more.
        detours.sort_unstable_by_key(|&(priority, (position, edge))| {
            (priority, if priority.0.1 > 0 { !position } else { position }, Reverse(edge))
        });
        detours.iter().map(|it| it.1).collect()
    }

    fn priority_of(&self, (position, edge): (u32, EdgeIndex)) -> Option<Priority> {
        self.priority(self.guide.after(self.situations[position as usize], edge))
    }

    /// `path` is the path in hand.
    fn add_detours(&mut self, path: Vec<EdgeIndex>, detours: Vec<(u32, EdgeIndex)>) {
        if let Some(priority) = detours.last().and_then(|&best| self.priority_of(best)) {
            self.add(priority, path, Lot::Detours(detours));
        }
    }
}
