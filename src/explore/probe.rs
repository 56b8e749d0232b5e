//! Reads off the values of some terms in packed states.

use super::columns::{BLOCK, Machine, Routine, Sink, compile, transpose};
use super::packing::{Field, Packing};
use crate::expr::{Program, Term};
use crate::{Pacer, Result};

/// Stores each term in a word of its own, after the state's.
pub(super) struct Probe {
    routine: Routine,
    words: usize,
    terms: usize,
}

/// What a probe last read, and its working space.
#[derive(Default)]
pub(super) struct Probed {
    machine: Machine,
    columns: Vec<Vec<u64>>,
}

impl Probe {
    pub fn new(
        program: &Program,
        packing: &Packing,
        terms: impl Iterator<Item = Term>,
        pacer: &Pacer,
    ) -> Result<Self> {
        let words = (packing.words..).map(|word| Sink::Field(Field::whole_word(word)));
        let outputs: Vec<_> = terms.zip(words).collect();
        Ok(Self {
            routine: compile(program, packing, &outputs, pacer)?,
            words: packing.words,
            terms: outputs.len(),
        })
    }

    /// Reads at most [`LANES`](super::columns::LANES) states.
    pub fn run(&self, rows: &[u64], Probed { machine, columns }: &mut Probed) {
        let count = rows.len() / self.words;
        columns.resize(self.words + self.terms, Vec::new());
        let room = if count == 1 { 1 } else { count.next_multiple_of(BLOCK) };
        columns.iter_mut().for_each(|column| column.resize(room, 0));
        transpose(rows, count, &mut columns[..self.words]);
        machine.run(&self.routine, columns, 0..count, &mut []);
    }

    /// The values in one of the states that were last read.
    pub fn values(&self, readings: &Probed, lane: usize) -> impl Iterator<Item = i64> {
        readings.columns[self.words..].iter().map(move |column| column[lane] as i64)
    }

    /// The values in a lone state.
    pub fn once(&self, row: &[u64]) -> impl Iterator<Item = i64> + use<> {
        let mut readings = Probed::default();
        self.run(row, &mut readings);
        readings.columns.into_iter().skip(self.words).map(|column| column[0] as i64)
    }
}
