//! Packs a state into 64-bit words, with just enough bits for each number's range.

use crate::expr::Interval;

/// Where one number lies in a packed state. It is stored less `low`, and within one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub word: u32,
    pub shift: u8,
    pub bits: u8,
    pub low: i64,
}

impl Field {
    pub fn whole_word(word: usize) -> Self {
        Self { word: word as u32, shift: 0, bits: 64, low: 0 }
    }

    /// As many ones as the field has bits, not shifted.
    #[inline(always)]
    pub fn ones(self) -> u64 {
        u64::MAX.unbounded_shr(64 - u32::from(self.bits))
    }

    #[inline(always)]
    pub fn read(self, word: u64) -> i64 {
        (((word >> self.shift) & self.ones()) as i64).wrapping_add(self.low)
    }

    /// `word` with this field set to `number`.
    #[inline(always)]
    pub fn write(self, word: u64, number: i64) -> u64 {
        word & !(self.ones() << self.shift)
            | (number.wrapping_sub(self.low) as u64 & self.ones()) << self.shift
    }
}

#[derive(Clone, Debug)]
pub(super) struct Packing {
    pub fields: Vec<Field>,
    /// Words in a packed state; at least one.
    pub words: usize,
    /// The bits above this many are zero in every packed state.
    pub bits: usize,
}

impl Packing {
    pub fn new(ranges: &[Interval]) -> Self {
        let (mut word, mut used) = (0, 0);
        let mut fields = Vec::with_capacity(ranges.len());
        for range in ranges {
            let bits = range.high.abs_diff(range.low).bit_width() as u8;
            if used + bits > 64 {
                (word, used) = (word + 1, 0);
            }
            fields.push(Field { word, shift: used % 64, bits, low: range.low });
            used += bits;
        }
        Self { fields, words: word as usize + 1, bits: word as usize * 64 + usize::from(used) }
    }

    pub fn pack(&self, state: &[i64]) -> Vec<u64> {
        let mut row = vec![0; self.words];
        for (field, &number) in self.fields.iter().zip(state) {
            let word = &mut row[field.word as usize];
            *word = field.write(*word, number);
        }
        row
    }

    pub fn unpack(&self, row: &[u64]) -> impl Iterator<Item = i64> {
        self.fields.iter().map(move |field| field.read(row[field.word as usize]))
    }
}
