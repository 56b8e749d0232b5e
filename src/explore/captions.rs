//! Gives each edge its name and cost, keeping one entry for each that occurs.

use super::index::Index;
use crate::expr::Term;
use crate::graph::{Cost, MoveId, Moves, NameId};
use crate::puzzle::{Move, Rules};
use crate::{Limits, Result};

/// Numbers the captions that depend on the state. A row is a move's position, then its details.
pub(super) struct Captions {
    seen: Index,
    /// How many of `seen` have been handed over.
    handed: usize,
    /// For each move, its entry if that never varies.
    fixed: Vec<Option<MoveId>>,
    fixed_count: u32,
    rows: Vec<u64>,
    positions: Vec<(usize, u32)>,
}

/// The other half of [`Captions`], which may run on another thread: it fills the graph's table.
pub(super) struct CaptionWriter {
    /// For each move, its name if that never varies.
    names: Vec<Option<NameId>>,
    detail_words: usize,
}

/// The table with the captions that never vary, and the two halves that add the others.
///
/// If no move has details, each move's position is its [`MoveId`], and nothing needs adding.
pub(super) fn prepare(rules: &Rules, detail_words: usize) -> (Moves, Captions, CaptionWriter) {
    let (mut table, mut names, mut fixed) = (Moves::default(), Vec::new(), Vec::new());
    for candidate in &rules.moves {
        let caption = &candidate.caption.value;
        let name = caption
            .blanks
            .is_empty()
            .then(|| table.add_name(&caption.text, caption.short.as_deref()));
        let cost = caption.cost.known().filter(|_| candidate.details().next().is_none());
        fixed.push(name.zip(cost).map(|(name, cost)| table.add(name, Cost::Whole(cost as u64))));
        names.push(name);
    }
    let (seen, fixed_count) =
        (Index::new(detail_words + 1, (detail_words + 1) * 64), table.ids().len() as u32);
    let captions =
        Captions { seen, handed: 0, fixed, fixed_count, rows: Vec::new(), positions: Vec::new() };
    (table, captions, CaptionWriter { names, detail_words })
}

impl Captions {
    /// Notes that edge number `edge` is made by the move at `position`, unless its caption is fixed.
    #[inline]
    pub fn note(&mut self, edge: usize, position: MoveId, details: &[u64]) -> MoveId {
        self.fixed[position.index()].unwrap_or_else(|| {
            self.rows.push(position.0.into());
            details.iter().for_each(|&detail| self.rows.push(detail));
            self.positions.push((edge, 0));
            position
        })
    }

    /// Gives the noted edges their entries, and appends the rows of the new entries to `new_rows`.
    pub fn settle(
        &mut self,
        edges: &mut [(u32, MoveId)],
        new_rows: &mut Vec<u64>,
        limits: &Limits,
    ) -> Result<()> {
        let Some(words) = self.rows.len().checked_div(self.positions.len()) else { return Ok(()) };
        self.seen.add(&self.rows, words, &mut self.positions, |noted, id| noted.1 = id, limits)?;
        for (edge, id) in self.positions.drain(..) {
            edges[edge].1 = MoveId(self.fixed_count + id);
        }
        self.rows.clear();
        new_rows.extend_from_slice(&self.seen.rows()[self.handed * words..]);
        self.handed = self.seen.len();
        Ok(())
    }
}

impl CaptionWriter {
    pub fn write(&self, rules: &Rules, rows: &[u64], table: &mut Moves) {
        for row in rows.chunks_exact(self.detail_words + 1) {
            let candidate = &rules.moves[row[0] as usize];
            let caption = &candidate.caption.value;
            let mut details =
                row[1..].iter().skip(can_fail(candidate).into()).map(|&detail| detail as i64);
            let cost = caption.cost.known().or_else(|| details.next()).unwrap_or_default();
            let name = self.names[row[0] as usize]
                .unwrap_or_else(|| table.add_name(&caption.name(details), None));
            table.add(name, Cost::Whole(cost as u64));
        }
    }
}

fn can_fail(candidate: &Move) -> bool {
    candidate.caption.fails != Term::FALSE
}

/// Whether `details` say that the name or the cost of `candidate` met a fault.
pub(super) fn has_failed(candidate: &Move, details: &[u64]) -> bool {
    details[0] != 0 && can_fail(candidate)
}
