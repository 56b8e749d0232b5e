//! A count that remembers how it was made, and so can say more than the total.

use std::cell::RefCell;

use foldhash::HashMap;
use num_bigint::BigUint;
use petgraph::graph::EdgeIndex;

use super::choice;
use super::gauge::Gauge;
use super::logbook::LoggedPiece;
use super::polynomial::Monomial;
use super::reduce::{Counter, Log, Reducer};
use super::trace::{Detail, Draws, Flow, Flows, Leaf, Origin, Recorder, Shares, Tape};
use crate::analysis::{Measure, Region};
use crate::{Context, Pacer, Progress, Result};

pub(crate) struct Traced<'a> {
    gauge: Gauge<'a>,
    tape: Tape,
    pieces: Vec<LoggedPiece>,
    /// The solutions by grade, in the order of their ranks, and where they come from.
    solutions: Vec<Monomial>,
    origin: Origin,
}

impl<'a> Traced<'a> {
    /// A count that gives each solution a rank: in ascending `order`, if there is one.
    pub fn ranked(region: &'a Region<'a>, order: Option<Measure>, pacer: &Pacer) -> Result<Self> {
        Self::new(choice::count, region, order, Detail::Links, pacer)
    }

    pub(super) fn new(
        counter: Counter,
        region: &'a Region<'a>,
        order: Option<Measure>,
        detail: Detail,
        pacer: &Pacer,
    ) -> Result<Self> {
        let (gauge, log) = (Gauge::new(region, order, pacer)?, RefCell::<Log>::default());
        let tape = RefCell::new(Tape::new(region.graph, detail)?);
        let paths = Reducer::new(counter, &log, Recorder(Some(&tape)), pacer).count_region(&gauge);
        let paths = paths.during(|| Progress::Counting(None))?;
        let mut solutions = paths.numbers.terms().to_vec();
        solutions.sort_by_key(|term| order.map(|order| gauge.reading(term.0, order)));
        Ok(Self {
            gauge,
            tape: tape.into_inner(),
            pieces: log.into_inner().pieces,
            solutions,
            origin: paths.origin,
        })
    }

    pub fn total(&self) -> BigUint {
        self.solutions.iter().map(|term| &term.1).sum()
    }

    /// The moves of the solutions with these `ranks`, which are below the total.
    pub fn unrank(&mut self, ranks: Vec<BigUint>, pacer: &Pacer) -> Result<Vec<Vec<EdgeIndex>>> {
        let (mut all, mut moves) = (Draws::default(), vec![Vec::new(); ranks.len()]);
        ranks.into_iter().zip(0..).for_each(|(rank, number)| all.join(Draws::one(number, rank)));
        let arrive = |leaf, draws: Draws| {
            if let Leaf::Move(edge) = leaf {
                draws.numbers().for_each(|number| moves[number as usize].push(edge));
            }
        };
        self.rewind(all, arrive, pacer)?;
        let (region, mut leaving) = (self.region(), HashMap::default());
        for moves in &mut moves {
            pacer.tick(moves.len())?;
            leaving.clear();
            leaving.extend(moves.iter().map(|&edge| (region.edge(edge).source(), edge)));
            let mut at = region.graph.start();
            for place in moves {
                *place = leaving[&at];
                at = region.edge(*place).target();
            }
        }
        Ok(moves)
    }

    pub(super) fn per_move(mut self, pacer: &Pacer) -> Result<Vec<BigUint>> {
        let mut counts = pacer.filled(BigUint::ZERO, self.region().graph.move_count())?;
        let arrive = |leaf, Shares(solutions)| {
            if let Leaf::Move(edge) = leaf {
                counts[edge.index()] += solutions;
            }
        };
        self.rewind(Shares(BigUint::ONE), arrive, pacer).map(|()| counts)
    }

    /// A solution touches each of its states twice, whichever way its moves are taken to run.
    pub(super) fn per_state(mut self, pacer: &Pacer) -> Result<Vec<BigUint>> {
        let region = self.region();
        let mut touches = pacer.filled(BigUint::ZERO, region.graph.state_count())?;
        touches[0] = self.total();
        let arrive = |leaf, Shares(solutions)| match leaf {
            Leaf::Stop(goal) => touches[goal.index()] += solutions,
            Leaf::Move(edge) => {
                let (source, target) = (region.edge(edge).source(), region.edge(edge).target());
                touches[source.index()] += &solutions;
                touches[target.index()] += solutions << u8::from(!region.can_leave(target));
            }
        };
        self.rewind(Shares(BigUint::ONE), arrive, pacer)?;
        touches.iter_mut().for_each(|count| *count >>= 1);
        Ok(touches)
    }

    fn region(&self) -> &'a Region<'a> {
        self.gauge.region
    }

    /// Sends `flow` back from the total.
    fn rewind<F: Flow>(
        &mut self,
        mut flow: F,
        arrive: impl FnMut(Leaf, F),
        pacer: &Pacer,
    ) -> Result<()> {
        let mut playback = self.tape.playback(self.gauge, arrive, pacer)?;
        let mut by_grade: Vec<_> = (self.solutions.iter())
            .filter_map(|(grade, paths)| {
                flow.split(paths, &BigUint::ONE).map(|[part, _]| (*grade, part))
            })
            .collect();
        by_grade.sort_by_key(|term| term.0);
        by_grade
            .into_iter()
            .for_each(|(grade, flow)| playback.send(self.origin, Flows::of(grade, flow)));
        let mut go_back = || {
            for piece in self.pieces.iter_mut().rev() {
                playback.rewind_to(piece.steps_before, pacer)?;
                let flows = std::mem::take(playback.flows(piece.origin));
                if !flows.is_empty() {
                    piece.rewind(
                        flows,
                        self.tape.detail,
                        |origin, flows| playback.send(origin, flows),
                        pacer,
                    )?;
                }
            }
            playback.rewind_to(0, pacer)
        };
        go_back().during(|| Progress::Tracing)
    }
}

/// How many of the region's solutions make each move.
pub(crate) fn per_move(region: &Region, pacer: &Pacer) -> Result<Vec<BigUint>> {
    Traced::new(choice::count, region, None, Detail::Arcs, pacer)?.per_move(pacer)
}

/// How many of the region's solutions pass each state.
pub(crate) fn per_state(region: &Region, pacer: &Pacer) -> Result<Vec<BigUint>> {
    Traced::new(choice::count, region, None, detail_for_states(region, pacer)?, pacer)?
        .per_state(pacer)
}

/// Two opposite arcs of one weight may stand for paths through different states, unless every move
/// has its reverse.
pub(super) fn detail_for_states(region: &Region, pacer: &Pacer) -> Result<Detail> {
    Ok(if region.is_reversible(pacer)? { Detail::Links } else { Detail::Arcs })
}
