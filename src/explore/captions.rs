//! Names and costs that depend on the state.
//!
//! If a puzzle has any, each successor carries a packed caption: which move made it, and that
//! move's details. The graph's table of moves gets one entry for each caption that occurs.

use super::packing::{Field, Layout};
use crate::expr::{Checked, Interval, Term};
use crate::graph::{Cost, Moves, NameId};
use crate::puzzle::{Move, Rules};

/// The fields of a packed caption: the move's position, a flag for a fault, the cost, the blanks.
const POSITION: usize = 0;
const FAILS: usize = 1;
const COST: usize = 2;
const BLANKS: usize = 3;

pub(super) struct Captions {
    pub layout: Layout,
    pub can_fail: bool,
}

/// The terms for the fields of a caption.
fn fields(position: usize, candidate: &Move) -> impl Iterator<Item = Term> {
    let Checked { value: caption, fails, .. } = &candidate.caption;
    let blanks = caption.blanks.iter().map(|&(_, blank)| blank);
    [Term::Known(position as i64), *fails, caption.cost].into_iter().chain(blanks)
}

impl Captions {
    /// `None` if every move has one name and one cost.
    pub fn new(rules: &Rules) -> Option<Self> {
        let mut ranges: Vec<Interval> = Vec::new();
        let mut varies = false;
        for (position, candidate) in rules.moves.iter().enumerate() {
            for (field, term) in fields(position, candidate).enumerate() {
                let range = rules.program.range(term);
                match ranges.get_mut(field) {
                    Some(all) => *all = all.union(range),
                    None => ranges.push(range),
                }
                varies |= term.known().is_none() || (field == FAILS && term == Term::TRUE);
            }
        }
        varies.then(|| Self { layout: Layout::new(&ranges), can_fail: ranges[FAILS].high > 0 })
    }

    /// What a move writes to its successors, whose captions start at `first_word`.
    pub fn writes(
        &self,
        position: usize,
        candidate: &Move,
        first_word: usize,
    ) -> impl Iterator<Item = (Field, Term)> {
        let shifted = move |field: &Field| Field { word: field.word + first_word as u32, ..*field };
        self.layout.fields.iter().map(shifted).zip(fields(position, candidate))
    }

    pub fn has_failed(&self, packed: &[u64]) -> bool {
        let field = self.layout.fields[FAILS];
        field.read(packed[field.word as usize]) != 0
    }
}

/// Fills a graph's table of moves.
pub(super) struct CaptionWriter<'a> {
    rules: &'a Rules,
    captions: Option<&'a Captions>,
    /// For each move, its name if that never varies.
    names: Vec<Option<NameId>>,
}

impl<'a> CaptionWriter<'a> {
    /// With no `captions`, the table is complete at once, and a move's position is its id.
    pub fn new(rules: &'a Rules, captions: Option<&'a Captions>, table: &mut Moves) -> Self {
        let mut names = Vec::new();
        for Move { caption: Checked { value: caption, .. }, .. } in &rules.moves {
            let name = caption
                .blanks
                .is_empty()
                .then(|| table.add_name(&caption.text, caption.short.as_deref()));
            if let (None, Some(name), Term::Known(cost)) = (captions, name, caption.cost) {
                table.add(name, Cost::Whole(cost as u64));
            }
            names.push(name);
        }
        Self { rules, captions, names }
    }

    /// Adds an entry for each of some packed captions.
    pub fn write(&self, packed: &[u64], table: &mut Moves) {
        let Some(Captions { layout, .. }) = self.captions else { return };
        let mut values = Vec::new();
        for row in packed.chunks_exact(layout.words) {
            values.clear();
            values.extend(layout.unpack(row));
            let position = values[POSITION] as usize;
            let name = self.names[position].unwrap_or_else(|| {
                table.add_name(
                    &self.rules.moves[position].caption.value.name(&values[BLANKS..]),
                    None,
                )
            });
            // Only a move that changes nothing, and so is no edge, gets here with a negative cost.
            table.add(name, Cost::Whole(values[COST].max(0) as u64));
        }
    }
}
