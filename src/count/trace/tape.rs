//! Notes how the reductions add and multiply, so that an arc can be traced to the moves behind it.

use std::borrow::Cow;
use std::cell::RefCell;

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::flow::{Detail, Flow, Flows};
use crate::count::gauge::Gauge;
use crate::count::polynomial::Polynomial;
use crate::{Limit, Pacer, Result, StateGraph};

/// Where some paths come from. After [`NOTHING`](Self::NOTHING) are numbered the moves of the
/// graph, a stop at each of its states, and then the sums on the tape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::count) struct Origin(u32);

impl Origin {
    /// The path with no moves. In a count that is not traced, everything has this origin.
    pub const NOTHING: Self = Self(0);

    /// The one so many after this, among sums that were opened together.
    pub fn plus(self, more: u32) -> Self {
        Self(if self == Self::NOTHING { 0 } else { self.0 + more })
    }
}

#[derive(Clone, Default)]
pub(in crate::count) struct Paths {
    pub numbers: Polynomial,
    pub origin: Origin,
}

/// Where a flow ends up.
pub(in crate::count) enum Leaf {
    Move(EdgeIndex),
    Stop(NodeIndex),
}

pub(in crate::count) struct Tape {
    pub detail: Detail,
    first_stop: u32,
    first_sum: u32,
    sums: Vec<Polynomial>,
    /// Each adds to the first the product of the other two. A sum is complete before it is used.
    steps: Vec<[Origin; 3]>,
}

impl Tape {
    pub fn new(graph: &StateGraph, detail: Detail) -> Result<Self> {
        let (moves, states) = (graph.move_count(), graph.state_count());
        let [first_stop, first_sum] = [origin(1 + moves)?.0, origin(1 + moves + states)?.0];
        Ok(Self { detail, first_stop, first_sum, sums: Vec::new(), steps: Vec::new() })
    }

    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    fn leaf(&self, Origin(number): Origin) -> Option<Leaf> {
        match number {
            0 => None,
            _ if number < self.first_stop => Some(Leaf::Move((number - 1).into())),
            _ => (number < self.first_sum).then(|| Leaf::Stop((number - self.first_stop).into())),
        }
    }

    fn value(&self, origin: Origin, gauge: &Gauge) -> Cow<'_, Polynomial> {
        Cow::Owned(match (origin.0.checked_sub(self.first_sum), self.leaf(origin)) {
            (Some(sum), _) => return Cow::Borrowed(&self.sums[sum as usize]),
            (_, Some(Leaf::Move(edge))) => Polynomial::one_path(gauge.of_move(edge)),
            (_, Some(Leaf::Stop(goal))) => Polynomial::one_path(gauge.of_stop(goal)),
            (_, None) => Polynomial::one(),
        })
    }

    /// `arrive` is given what reaches each leaf, perhaps in several parts.
    pub fn playback<'a, F: Flow, A: FnMut(Leaf, F)>(
        &'a self,
        gauge: Gauge<'a>,
        arrive: A,
        pacer: &Pacer,
    ) -> Result<Playback<'a, F, A>> {
        let flows = pacer.filled(Flows::default(), self.sums.len())?;
        Ok(Playback { tape: self, gauge, flows, steps_left: self.steps.len(), arrive })
    }
}

fn origin(number: usize) -> Result<Origin> {
    const MOST: usize = u32::MAX as usize / 2;
    if number > MOST {
        Err(Limit::Size(MOST, "moves and sums that can be traced").into())
    } else {
        Ok(Origin(number as u32))
    }
}

/// Writes on a tape if there is one, and otherwise does nothing.
#[derive(Clone, Copy, Default)]
pub(in crate::count) struct Recorder<'a>(pub Option<&'a RefCell<Tape>>);

impl Recorder<'_> {
    #[inline]
    pub fn of_move(self, edge: EdgeIndex) -> Origin {
        Origin(self.0.map_or(0, |_| 1 + edge.index() as u32))
    }

    pub fn of_stop(self, goal: NodeIndex) -> Origin {
        Origin(self.0.map_or(0, |tape| tape.borrow().first_stop + goal.index() as u32))
    }

    /// Begins so many sums, and gives the first.
    #[inline]
    pub fn open(self, count: usize, pacer: &Pacer) -> Result<Origin> {
        let Some(mut tape) = self.0.map(RefCell::borrow_mut) else { return Ok(Origin::NOTHING) };
        let (first, known) = (tape.first_sum as usize + tape.sums.len(), tape.sums.len());
        origin(first + count).and(pacer.resize(
            &mut tape.sums,
            known + count,
            Polynomial::default(),
        ))?;
        origin(first)
    }

    #[inline]
    pub fn add_product(
        self,
        sum: Origin,
        [first, second]: [Origin; 2],
        pacer: &Pacer,
    ) -> Result<()> {
        let Some(mut tape) = self.0.map(RefCell::borrow_mut) else { return Ok(()) };
        pacer.make_room(&mut tape.steps, 1).map(|()| tape.steps.push([sum, first, second]))
    }

    #[inline]
    pub fn close(self, sum: Origin, value: &Polynomial, pacer: &Pacer) -> Result<()> {
        let Some(mut tape) = self.0.map(RefCell::borrow_mut) else { return Ok(()) };
        let position = (sum.0 - tape.first_sum) as usize;
        pacer
            .reserve(size_of_val(value.terms()) + 8 * value.words())
            .map(|()| tape.sums[position] = value.clone())
    }

    /// Notes that `value` is the sum of these products.
    #[inline]
    pub fn note(
        self,
        value: &Polynomial,
        products: &[[Origin; 2]],
        pacer: &Pacer,
    ) -> Result<Origin> {
        let sum = self.open(1, pacer)?;
        products.iter().try_for_each(|&factors| self.add_product(sum, factors, pacer))?;
        self.close(sum, value, pacer).map(|()| sum)
    }
}

/// A tape on its way back.
pub(in crate::count) struct Playback<'a, F, A> {
    tape: &'a Tape,
    gauge: Gauge<'a>,
    flows: Vec<Flows<F>>,
    steps_left: usize,
    arrive: A,
}

impl<F: Flow, A: FnMut(Leaf, F)> Playback<'_, F, A> {
    pub fn send(&mut self, origin: Origin, flows: Flows<F>) {
        match origin.0.checked_sub(self.tape.first_sum) {
            Some(sum) => self.flows[sum as usize].join(flows),
            None => self
                .tape
                .leaf(origin)
                .into_iter()
                .zip(flows)
                .for_each(|(leaf, it)| (self.arrive)(leaf, it.1)),
        }
    }

    /// What has come back to a sum.
    pub fn flows(&mut self, sum: Origin) -> &mut Flows<F> {
        &mut self.flows[(sum.0 - self.tape.first_sum) as usize]
    }

    /// Goes back until so many `steps` are left.
    pub fn rewind_to(&mut self, steps: usize, pacer: &Pacer) -> Result<()> {
        let (tape, gauge) = (self.tape, &{ self.gauge });
        for &[sum, first, second] in tape.steps[steps..self.steps_left].iter().rev() {
            pacer.tick(1)?;
            if !self.flows(sum).is_empty() {
                let [to_first, to_second] = self.flows(sum).split(
                    &tape.value(first, gauge),
                    &tape.value(second, gauge),
                    pacer,
                )?;
                self.send(first, to_first);
                self.send(second, to_second);
            }
        }
        self.steps_left = steps;
        Ok(())
    }
}
