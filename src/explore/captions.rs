//! Names and costs that depend on the state.
//!
//! If a puzzle has any, each successor carries a packed caption: which move made it, and that
//! move's details. The graph's table of moves gets one entry for each caption that occurs.

use super::packing::{Field, Packing};
use crate::expr::{Fallible, Interval, Term};
use crate::graph::{Cost, Moves, NameId};
use crate::puzzle::{Move, Rules};

/// The fields of a packed caption: the move's position, a flag for a fault, the cost, the blanks.
const POSITION: usize = 0;
const FAILS: usize = 1;
const COST: usize = 2;
const BLANKS: usize = 3;

pub(super) struct Captions {
    pub packing: Packing,
    pub can_fail: bool,
}

/// The terms for the fields of a caption.
fn fields(position: usize, candidate: &Move) -> impl Iterator<Item = Term> {
    let Fallible { value: caption, fails, .. } = &candidate.caption;
    [Term::Known(position as i64), *fails, caption.cost].into_iter().chain(caption.name.terms())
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
        varies.then(|| Self { packing: Packing::new(&ranges), can_fail: ranges[FAILS].high > 0 })
    }

    /// What a move writes to its successors, whose captions start at `first_word`.
    pub fn writes(
        &self,
        position: usize,
        candidate: &Move,
        first_word: usize,
    ) -> impl Iterator<Item = (Field, Term)> {
        let shifted = move |field: &Field| Field { word: field.word + first_word as u32, ..*field };
        self.packing.fields.iter().map(shifted).zip(fields(position, candidate))
    }

    /// Where the flag for a fault lies.
    pub fn fault(&self) -> Field {
        self.packing.fields[FAILS]
    }

    /// The move's position, its cost, and the values of its blanks.
    #[inline]
    pub fn read(&self, packed: &[u64]) -> (usize, Cost, impl Iterator<Item = i64>) {
        let value =
            |at: usize| self.packing.fields[at].read(packed[self.packing.fields[at].word as usize]);
        // Only a move that is not made, and so is no edge, gets here with a negative cost.
        let cost = Cost::Whole(value(COST).max(0) as u64);
        (value(POSITION) as usize, cost, self.packing.unpack(packed).skip(BLANKS))
    }
}

/// Fills a graph's table of moves.
pub(super) struct CaptionTable<'a> {
    rules: &'a Rules,
    /// For each move, its name if that never varies.
    names: Vec<Option<NameId>>,
    pub moves: Moves,
}

impl<'a> CaptionTable<'a> {
    /// Unless captions `vary`, the table is complete at once, and a move's position is its id.
    pub fn new(rules: &'a Rules, vary: bool) -> Self {
        let (mut names, mut moves) = (Vec::new(), Moves::default());
        for Move { caption: Fallible { value: caption, .. }, .. } in &rules.moves {
            let is_fixed = caption.name.blanks.is_empty();
            let name =
                is_fixed.then(|| moves.add_name(&caption.name.text, caption.short.as_deref()));
            if let (false, Some(name), Term::Known(cost)) = (vary, name, caption.cost) {
                moves.add(name, Cost::Whole(cost as u64));
            }
            names.push(name);
        }
        Self { rules, names, moves }
    }

    #[inline]
    pub fn add(&mut self, captions: &Captions, packed: &[u64]) {
        let (position, cost, blanks) = captions.read(packed);
        let named = || self.rules.moves[position].caption.value.name.filled(blanks);
        let name = self.names[position].unwrap_or_else(|| self.moves.add_name(&named(), None));
        self.moves.add(name, cost);
    }
}
