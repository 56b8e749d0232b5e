//! What the finished part of a network looks like from its boundary, and the rule for extending it.
//!
//! A solution crosses the finished part in pieces. Each boundary vertex has a slot, and a record
//! says of each slot that it is unused, or used up, or the end of a piece whose far end is in some
//! other slot. One piece is there from the outset, leading from the goal back to the start, so a
//! solution is complete when the only piece closes into a cycle.

use std::array;
use std::ops::{BitAnd, BitXor, Not};

use super::grade::Grade;

/// The most vertices that a boundary can have.
pub(super) const MOST_SLOTS: usize = 32;
const MOST_CODES: usize = 2 * MOST_SLOTS;
const UNUSED: usize = 0;

pub(super) type Slot = u8;

/// One code for each slot, packed in `W` words. The words of its [`Grade`], if it has any,
/// come last, the high word after the low.
///
/// The code is 0 for unused and all ones for used up. For an end, it says how many slots further
/// round the far end is, and in a directed network which way the piece runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Record<const W: usize>([u64; W]);

impl<const W: usize> Record<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub fn grade(self, words: usize) -> Grade {
        let word = |back: usize| if back <= words { self.0[W.saturating_sub(back)] } else { 0 };
        Grade::from_words([word(1), word(2)])
    }

    /// The record with another grade, of one or two `words`.
    #[inline(always)]
    pub fn with_grade(mut self, grade: Grade, words: usize) -> Self {
        let [high, low] = grade.words();
        if words > 1 {
            self.0[W.saturating_sub(2)] = low;
        }
        self.0[W - 1] = high;
        self
    }

    /// A hash whose high bits are the good ones.
    #[inline(always)]
    pub fn scramble(self) -> u64 {
        let mix = |hash: u64, &word: &u64| {
            (hash.rotate_left(26) ^ word).wrapping_mul(0xf135_7aea_2e62_a9c5)
        };
        self.0.iter().fold(0, mix)
    }
}

impl<const W: usize> Default for Record<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> BitXor for Record<W> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl<const W: usize> BitAnd for Record<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Not for Record<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// How many slots there are, and how they are packed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding {
    pub slots: usize,
    pub is_directed: bool,
}

impl Encoding {
    /// The words that the slots fill.
    pub fn words(self) -> usize {
        self.slots.div_ceil(64 / self.bits())
    }

    fn bits(self) -> usize {
        let codes = if self.is_directed { 2 * self.slots } else { self.slots + 1 };
        codes.next_power_of_two().ilog2() as usize
    }
}

/// Which end of a piece: it runs from its tail to its head. Undirected pieces have two heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Head,
    Tail,
}

impl End {
    pub fn other(self) -> Self {
        match self {
            Self::Head => Self::Tail,
            Self::Tail => Self::Head,
        }
    }
}

/// Where one slot lies in a record.
#[derive(Clone, Copy)]
pub(super) struct SlotField<const W: usize> {
    word: usize,
    shift: u32,
    mask: usize,
    /// The record in which this slot alone is used up.
    pub used: Record<W>,
}

impl<const W: usize> SlotField<W> {
    #[inline(always)]
    fn code(&self, record: &Record<W>) -> usize {
        (record.0[self.word.min(W - 1)] >> self.shift) as usize & self.mask & (MOST_CODES - 1)
    }

    #[inline(always)]
    pub fn is_unused(&self, record: &Record<W>) -> bool {
        self.code(record) == UNUSED
    }

    #[inline(always)]
    pub fn is_used(&self, record: &Record<W>) -> bool {
        self.code(record) == self.mask
    }

    #[inline(always)]
    pub fn cleared(&self, record: Record<W>) -> Record<W> {
        record ^ (record & self.used)
    }

    fn holding(&self, code: usize) -> Record<W> {
        Record(array::from_fn(
            |word| if word == self.word { (code as u64) << self.shift } else { 0 },
        ))
    }
}

/// What it takes to extend a path from a slot with a given code.
#[derive(Clone, Copy)]
struct Tip<const W: usize> {
    /// Flipping these bits takes the piece out of the record, and leaves the slot used up.
    change: Record<W>,
    /// The piece's far end. An unused slot is a piece of no length, and its own far end.
    far: Slot,
    is_open: bool,
}

type PieceTable<const W: usize> = [[Record<W>; MOST_SLOTS]; MOST_SLOTS];

/// The rule, as tables: every change to a record is a few lookups and exclusive ors.
pub(super) struct Rule<const W: usize> {
    fields: Vec<SlotField<W>>,
    /// For each kind of end, slot and code.
    tips: [Vec<[Tip<W>; MOST_CODES]>; 2],
    /// `pieces[end][a][b]` holds one piece, which has that kind of end at `a` and the other at `b`.
    pieces: [Box<PieceTable<W>>; 2],
    /// For each slot and code: the tail and head of its part, and 1 if it is that part's first slot.
    parts: Vec<[[Slot; 4]; MOST_CODES]>,
    /// The top bit of each slot, and the other bits.
    top_bits: Record<W>,
    low_bits: Record<W>,
    top_shift: usize,
    slot_at_bit: [[Slot; 64]; W],
}

impl<const W: usize> Rule<W> {
    pub fn new(encoding: Encoding) -> Self {
        let (slots, bits) = (encoding.slots, encoding.bits());
        let fields: Vec<_> = (0..slots)
            .map(|slot| {
                let (word, shift) = (slot / (64 / bits), (slot % (64 / bits) * bits) as u32);
                let field = SlotField { word, shift, mask: (1 << bits) - 1, used: Record::EMPTY };
                SlotField { used: field.holding(field.mask), ..field }
            })
            .collect();
        let closed = |far| [Tip { change: Record::EMPTY, far, is_open: false }; MOST_CODES];
        let mut tips = [(); 2].map(|()| (0..slots as Slot).map(closed).collect::<Vec<_>>());
        let mut pieces = [(); 2].map(|()| Box::new([[Record::EMPTY; MOST_SLOTS]; MOST_SLOTS]));
        let mut parts = vec![[[0; 4]; MOST_CODES]; slots];
        let code = |end: End, slot: usize, far: usize| {
            let is_tail = encoding.is_directed && end == End::Tail;
            (far + slots - slot) % slots + usize::from(is_tail) * (slots - 1)
        };
        for end in [End::Head, End::Tail] {
            for (slot, field) in fields.iter().enumerate() {
                pieces[end as usize][slot][slot] = field.used;
                parts[slot][field.mask] = [slot as Slot, slot as Slot, 1, 0];
                let tips = &mut tips[end as usize][slot];
                tips[UNUSED] = Tip { change: Record::EMPTY, far: slot as Slot, is_open: true };
                for far in (0..slots).filter(|&far| far != slot) {
                    let near_code = code(end, slot, far);
                    let piece = field.holding(near_code)
                        ^ fields[far].holding(code(end.other(), far, slot));
                    pieces[end as usize][slot][far] = piece;
                    let [tail, head] = if end == End::Tail { [slot, far] } else { [far, slot] };
                    parts[slot][near_code] =
                        [tail, head, usize::from(slot < far), 0].map(|it| it as Slot);
                    tips[near_code] =
                        Tip { change: piece ^ field.used, far: far as Slot, is_open: true };
                }
            }
        }
        let in_every_slot =
            |code| fields.iter().fold(Record::EMPTY, |all, field| all ^ field.holding(code));
        let top = 1 << (bits - 1);
        let (top_bits, low_bits) = (in_every_slot(top), in_every_slot(top - 1));
        let slot_at_bit =
            array::from_fn(|word| array::from_fn(|bit| (word * (64 / bits) + bit / bits) as Slot));
        Self { fields, tips, pieces, parts, top_bits, low_bits, top_shift: bits - 1, slot_at_bit }
    }

    #[inline]
    pub fn field(&self, slot: Slot) -> SlotField<W> {
        self.fields[slot as usize]
    }

    /// As [`field`](Self::field), where a vertex without a slot is unused in every record.
    pub fn field_if_any(&self, slot: Option<Slot>) -> SlotField<W> {
        slot.map_or(SlotField { word: 0, shift: 0, mask: 0, used: Record::EMPTY }, |slot| {
            self.field(slot)
        })
    }

    /// The record with just one piece, or with just one used-up slot if `tail` is `head`.
    #[inline]
    pub fn part(&self, tail: Slot, head: Slot) -> Record<W> {
        self.pieces[End::Tail as usize][tail as usize % MOST_SLOTS][head as usize % MOST_SLOTS]
    }

    /// The record's grade alone.
    #[inline]
    pub fn without_slots(&self, record: Record<W>) -> Record<W> {
        record ^ (record & (self.top_bits ^ self.low_bits))
    }

    /// The means of extending paths at `slot`, where it is unused or is that kind of `end`.
    #[inline]
    pub fn port(&self, slot: Slot, end: End) -> Port<'_, W> {
        let (tips, pieces) = (&self.tips[end as usize], &self.pieces[end as usize]);
        Port { slot, field: self.field(slot), tips: &tips[slot as usize], pieces }
    }

    /// Whether any piece is still open.
    #[inline]
    pub fn has_pieces(&self, record: Record<W>) -> bool {
        (0..W).any(|word| self.end_slots(record.0[word], word) != 0)
    }

    /// The slots that are ends, as a set of bits.
    #[inline]
    pub fn ends(&self, record: Record<W>) -> u32 {
        let mut ends = 0;
        for (word, &bits) in record.0.iter().enumerate() {
            let mut tops = self.end_slots(bits, word);
            while tops != 0 {
                ends |= 1 << self.slot_at_bit[word][tops.trailing_zeros() as usize];
                tops &= tops - 1;
            }
        }
        ends
    }

    /// Two bits in each slot that say whether it is unused, used up or an end. Unlike the codes,
    /// these change only when a path is extended at that very slot.
    #[inline(always)]
    pub fn outline(&self, record: Record<W>) -> Record<W> {
        Record(array::from_fn(|word| {
            self.nonzero_slots(record.0[word], word)
                | self.nonzero_slots(!record.0[word], word) >> 1
        }))
    }

    /// The record with those of `slots`, given as all their bits, that are unused marked used up.
    #[inline(always)]
    pub fn use_up(&self, record: Record<W>, slots: Record<W>) -> Record<W> {
        Record(array::from_fn(|word| {
            let tops =
                !self.nonzero_slots(record.0[word], word) & self.top_bits.0[word] & slots.0[word];
            record.0[word] | tops | (tops - (tops >> self.top_shift))
        }))
    }

    /// The top bit of each slot that is not zero in `bits`, the `word`th word of a record.
    #[inline(always)]
    fn nonzero_slots(&self, bits: u64, word: usize) -> u64 {
        let low = self.low_bits.0[word];
        (((bits & low) + low) | bits) & self.top_bits.0[word]
    }

    /// All the bits of a set of `slots`.
    pub fn bits_of(&self, slots: u32) -> Record<W> {
        let fields = self.fields.iter().enumerate().filter(|it| slots >> it.0 & 1 == 1);
        fields.fold(Record::EMPTY, |bits, (_, field)| bits ^ field.used)
    }

    /// How many slots are ends.
    #[inline(always)]
    pub fn count_ends(&self, record: Record<W>) -> u32 {
        (0..W).map(|word| self.end_slots(record.0[word], word).count_ones()).sum()
    }

    /// How many slots are used up.
    #[inline(always)]
    pub fn count_used(&self, record: Record<W>) -> u32 {
        let used = |word: usize| !self.nonzero_slots(!record.0[word], word) & self.top_bits.0[word];
        (0..W).map(|word| used(word).count_ones()).sum()
    }

    /// The top bit of each slot that is an end in `bits`, the `word`th word of a record.
    #[inline(always)]
    fn end_slots(&self, bits: u64, word: usize) -> u64 {
        self.nonzero_slots(bits, word) & self.nonzero_slots(!bits, word)
    }

    /// The tail and head of each piece, and each used-up slot twice over.
    #[inline(always)]
    pub fn parts<'a>(
        &self,
        record: Record<W>,
        room: &'a mut [[Slot; 2]; MOST_SLOTS],
    ) -> &'a [[Slot; 2]] {
        let mut count = 0;
        for (field, parts) in self.fields.iter().zip(&self.parts) {
            let [tail, head, is_first, _] = parts[field.code(&record)];
            room[count % MOST_SLOTS] = [tail, head];
            count += usize::from(is_first);
        }
        &room[..count]
    }

    /// Calls `visit` with the tail and head of each piece that has an end among `slots`, given as
    /// all their bits. Returns the record without those pieces.
    #[inline(always)]
    pub fn for_each_piece(
        &self,
        mut rest: Record<W>,
        slots: Record<W>,
        mut visit: impl FnMut(Slot, Slot),
    ) -> Record<W> {
        for word in 0..W {
            while let found @ 1.. = self.end_slots(rest.0[word], word) & slots.0[word] {
                let slot = usize::from(self.slot_at_bit[word][found.trailing_zeros() as usize]);
                let [tail, head, ..] = self.parts[slot][self.fields[slot].code(&rest)];
                visit(tail, head);
                rest = rest ^ self.part(tail, head);
            }
        }
        rest
    }
}

/// A record from which one piece has been lifted out, to be extended.
#[derive(Clone, Copy, Default)]
pub(super) struct Loose<const W: usize> {
    pub record: Record<W>,
    /// The end of the piece that stays put.
    pub far: Slot,
}

/// One slot, taken as one kind of end. Its methods do not branch, so that loops over many records
/// run at full speed: each returns a result, and whether that result is valid.
#[derive(Clone, Copy)]
pub(super) struct Port<'a, const W: usize> {
    slot: Slot,
    pub field: SlotField<W>,
    tips: &'a [Tip<W>; MOST_CODES],
    pieces: &'a PieceTable<W>,
}

impl<const W: usize> Port<'_, W> {
    /// Lifts out the piece that ends here, or starts a new one if the slot is unused.
    #[inline(always)]
    pub fn lift(&self, record: &Record<W>) -> (Loose<W>, bool) {
        let tip = &self.tips[self.field.code(record)];
        (Loose { record: *record ^ tip.change, far: tip.far }, tip.is_open)
    }

    /// Extends a piece, lifted at the other kind of end, to this slot and puts it back.
    #[inline(always)]
    pub fn attach(&self, loose: &Loose<W>) -> (Record<W>, bool) {
        let (onward, is_open) = self.lift(&loose.record);
        let piece = self.pieces[loose.far as usize % MOST_SLOTS][onward.far as usize % MOST_SLOTS];
        (onward.record ^ piece, is_open & !self.closes(loose))
    }

    /// Whether extending the piece to this slot would close it into a cycle.
    #[inline(always)]
    pub fn closes(&self, loose: &Loose<W>) -> bool {
        loose.far == self.slot
    }
}
