//! The loop that both searches share: take the earliest layer, and extend each of its paths.

use std::hash::Hash;

use super::agenda::{Agenda, Front};
use crate::count::grade::Grade;
use crate::count::network::GOAL;
use crate::count::polynomial::{Monomial, Polynomial, Takings};
use crate::count::trace::Checkpoints;
use crate::{Context, Headway, Pacer, Result};

/// What a search remembers of a path, as a key, and how that changes along an arc.
pub(in crate::count) trait Recall<'a> {
    type Word: Copy + Default + Eq + Hash;

    /// The key of the path that has not left the start, which is in layer 0.
    fn start(&mut self) -> Vec<Self::Word>;

    /// About how many layers there are.
    fn layers(&self) -> usize;

    /// The vertex and the grade of a path.
    fn read(&self, layer: u32, key: &[Self::Word]) -> (u32, Grade);

    /// Gives `take` each way on: the vertex, the arc's term, and unless that is the goal, the new
    /// layer and key. It returns the steps taken.
    fn extend(
        &mut self,
        layer: u32,
        key: &[Self::Word],
        take: impl FnMut(u32, &'a Monomial, u32, &[Self::Word]) -> Result<()>,
    ) -> Result<usize>;

    /// Fails if the search is bound to outgrow memory, now that `front` follows so many rows.
    fn check_growth(
        &self,
        _layer: u32,
        _front: (usize, usize),
        _last_rows: usize,
        _: &Pacer,
    ) -> Result<()> {
        Ok(())
    }
}

/// All that a search has got to.
#[derive(Clone, Default)]
pub(in crate::count) struct Position<T> {
    agenda: Agenda<T>,
    /// The layer that is being extended, its number, and how many of its rows are done.
    pub(super) front: Front<T>,
    pub(super) layer: u32,
    pub(super) rows_done: usize,
}

/// One way on from a row, and where its paths went. At the goal, the place means nothing.
pub(super) struct Hop<'a> {
    pub to: u32,
    pub term: &'a Monomial,
    pub layer: u32,
    pub row: u32,
}

impl<T: Copy + Default + Eq + Hash> Position<T> {
    pub(super) fn bytes(&self) -> usize {
        self.agenda.bytes() + self.front.bytes()
    }

    /// The layers that have rows, in order.
    pub(super) fn layers(&self) -> impl Iterator<Item = u32> {
        [self.layer].into_iter().chain(self.agenda.numbers())
    }

    /// How many hops there are from here to the next checkpoint.
    pub(super) fn hops_in_a_leg(&self) -> usize {
        const LEAST: usize = if cfg!(test) { 4 } else { 1 << 14 };
        LEAST.max(self.bytes() / (2 * size_of::<Hop>()))
    }

    /// Moves on to a row that is not done, if there is one.
    pub(super) fn has_more<'a>(&mut self, recall: &impl Recall<'a>, pacer: &Pacer) -> Result<bool> {
        if self.rows_done == self.front.keys.len() {
            let Some(next) = self.agenda.pop() else { return Ok(false) };
            let last_rows = std::mem::take(&mut self.rows_done);
            (self.layer, self.front) = next;
            let size = (self.front.keys.len(), size_of_val(&*self.front.keys.items));
            recall.check_growth(self.layer, size, last_rows, pacer)?;
        }
        Ok(true)
    }

    /// Extends the paths of one row. It is charged for afterwards, so it is never left half done.
    #[inline]
    pub(super) fn extend<'a>(
        &mut self,
        recall: &mut impl Recall<'a, Word = T>,
        mut note: impl FnMut(Hop<'a>, &Front<T>) -> Result<()>,
        pacer: &Pacer,
    ) -> Result<()> {
        let &mut Self { ref mut agenda, ref front, layer, rows_done: row } = self;
        let (paths, mut hops) = (front.counts.row(row), 0);
        let steps = recall.extend(layer, front.keys.of(row), |to, term, layer, key| {
            let row = if to == GOAL { 0 } else { agenda.add(layer, key, paths, &term.1, pacer)? };
            hops += 1;
            note(Hop { to, term, layer, row: row as u32 }, front)
        })?;
        let steps = steps + hops * paths.len();
        self.rows_done += 1;
        pacer.spend(steps)
    }
}

/// A search that can go on after it has run over a budget.
pub(in crate::count) struct PathSearch<R, T> {
    recall: R,
    position: Position<T>,
    solutions: Takings,
    /// If it is traced: the checkpoints, and the hops that are left before the next.
    checkpoints: Option<Checkpoints<Position<T>>>,
    hops_left: usize,
}

impl<'a, T: Copy + Default + Eq + Hash, R: Recall<'a, Word = T>> PathSearch<R, T> {
    pub fn new(mut recall: R, is_traced: bool, pacer: &Pacer) -> Result<Self> {
        let mut position = Position::default();
        position.agenda.add(0, &recall.start(), &[1], &1_u8.into(), pacer)?;
        let checkpoints = is_traced.then(Checkpoints::default);
        Ok(Self { recall, position, solutions: Takings::default(), checkpoints, hops_left: 0 })
    }

    pub fn count(&mut self, pacer: &Pacer) -> Result<(Polynomial, Checkpoints<Position<T>>)> {
        let Self { recall, position, solutions, checkpoints, hops_left } = self;
        while position.has_more(recall, pacer)? {
            if let Some(checkpoints) = checkpoints.as_mut().filter(|_| *hops_left == 0) {
                pacer.reserve(position.bytes())?;
                checkpoints.push(position.clone(), position.bytes(), pacer);
                *hops_left = position.hops_in_a_leg();
            }
            let (layer, row) = (position.layer, position.rows_done);
            let (layers, rows) = (recall.layers(), position.front.keys.len());
            let progress = || Headway::at(layer as usize, layers, rows);
            pacer.report_if_due(progress);
            let grade = recall.read(layer, position.front.keys.of(row)).1;
            let note = |Hop { to, term, .. }, front: &Front<T>| {
                *hops_left = hops_left.saturating_sub(1);
                match to {
                    GOAL => {
                        solutions.add(grade.then(term.0), front.counts.value(row) * &term.1, pacer)
                    }
                    _ => Ok(()),
                }
            };
            position.extend(recall, note, pacer).during(progress)?;
        }
        Ok((solutions.take(), checkpoints.take().unwrap_or_default()))
    }
}
