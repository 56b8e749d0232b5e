//! A lower bound on the length that a record still needs.
//!
//! Its pieces must be joined into one cycle through the unfinished part. Were the joins free to
//! overlap, that would be a travelling salesman's tour of the pieces, which is small enough to solve.

use multiversion::multiversion;

use crate::count::cost;
use crate::count::network::NONE;
use crate::count::record::{MOST_SLOTS, Record, Rule, Slot};

/// A length to each slot. The greatest stands for itself or more.
type ToEachSlot = [u16; MOST_SLOTS];
pub(super) const FAR: u16 = u16::MAX;

/// A tour of more pieces than this takes longer to find than it saves.
const MOST_PIECES: usize = 10;
/// A tour of no more than this is always found.
const FEW_PIECES: usize = 5;
/// The shortest ways from one slot to each other, through the part that is unfinished.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    pub lengths: ToEachSlot,
    /// The slots that every one of those ways passes, as sets of bits.
    pub passed: [u32; MOST_SLOTS],
}

/// The ways between the slots after one stage.
pub(super) struct Detours {
    pub from: Vec<Ways>,
    pub is_directed: bool,
    /// How much longer than the shortest any other way is, at least.
    pub penalty: u16,
}

impl Detours {
    /// The least length from `slot` to each other, without passing any of the `taken` slots.
    #[inline(always)]
    fn reach(&self, slot: Slot, taken: u32) -> ToEachSlot {
        let Ways { lengths, passed } = &self.from[slot as usize];
        let mut reach = *lengths;
        for (length, passed) in reach.iter_mut().zip(passed) {
            *length = length.saturating_add(if passed & taken == 0 { 0 } else { self.penalty });
        }
        reach
    }
}

/// `known`, or going `first` and then `onward`, whichever is less for each slot.
#[inline(always)]
fn least(mut known: ToEachSlot, first: u16, onward: &ToEachSlot) -> ToEachSlot {
    for (known, &onward) in known.iter_mut().zip(onward) {
        *known = first.saturating_add(onward).min(*known);
    }
    known
}

/// Scratch space for finding tours.
#[derive(Default)]
pub(super) struct Tours {
    /// For each set of pieces, the least length from the first piece, by way of those, to each slot.
    by_way_of: Vec<ToEachSlot>,
    /// From each piece's tail and from its head.
    reaches: [[ToEachSlot; 2]; MOST_PIECES],
}

impl Tours {
    /// Lowers the greatest length in each of `extents` to what leaves room under `ceiling` for a
    /// tour of its record. Returns the steps taken.
    pub fn shorten<const W: usize>(
        &mut self,
        extents: &mut [[u32; 2]],
        records: &[Record<W>],
        ceiling: u32,
        (detours, rule): (&Detours, &Rule<W>),
    ) -> usize {
        self.by_way_of.resize(1 << (MOST_PIECES - 1), [FAR; MOST_SLOTS]);
        shorten_all(self, extents, records, ceiling, (detours, rule))
    }

    /// Held and Karp's algorithm, for all slots at once.
    #[inline(always)]
    fn shortest(&mut self, pieces: &[[Slot; 2]], taken: u32, detours: &Detours) -> u16 {
        for (reaches, ends) in self.reaches.iter_mut().zip(pieces) {
            *reaches = [detours.reach(ends[0], taken), detours.reach(ends[1], taken)];
        }
        let (all, by_way_of) = ((1_usize << (pieces.len() - 1)) - 1, &mut self.by_way_of[..]);
        by_way_of[0] = self.reaches[0][1];
        for set in 1..=all {
            let (mut reach, mut rest) = ([FAR; MOST_SLOTS], set);
            while rest != 0 {
                let last = 1 + rest.trailing_zeros() as usize;
                let [tail, head] = pieces[last].map(|slot| slot as usize % MOST_SLOTS);
                let before = &by_way_of[set ^ rest.isolate_lowest_one()];
                reach = least(reach, before[tail], &self.reaches[last][1]);
                if !detours.is_directed {
                    reach = least(reach, before[head], &self.reaches[last][0]);
                }
                rest &= rest - 1;
            }
            by_way_of[set] = reach;
        }
        by_way_of[all][pieces[0][0] as usize]
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn shorten_all<const W: usize>(
    tours: &mut Tours,
    extents: &mut [[u32; 2]],
    records: &[Record<W>],
    ceiling: u32,
    (detours, rule): (&Detours, &Rule<W>),
) -> usize {
    let (mut steps, [mut room, mut pieces]) = (0, [[[0; 2]; MOST_SLOTS]; 2]);
    for ([least, most], &record) in extents.iter_mut().zip(records).filter(|it| it.0[0] < ceiling) {
        let (mut count, mut taken) = (0, 0);
        for &[tail, head] in rule.parts(record, &mut room) {
            (pieces[count % MOST_SLOTS], taken) = ([tail, head], taken | 1 << tail | 1 << head);
            count += usize::from(tail != head);
        }
        let pieces = &pieces[..count];
        steps += cost::LISTING_PIECES.of(count);
        // Where the pieces can be joined just as they come, the best tour is not worth much.
        let is_loose = || {
            let (mut tour, mut from) = (*least, pieces[count - 1][1]);
            for &[tail, head] in pieces {
                (tour, from) =
                    (tour + u32::from(detours.from[from as usize].lengths[tail as usize]), head);
            }
            tour <= ceiling
        };
        if count > MOST_PIECES || count > FEW_PIECES && is_loose() {
            continue;
        }
        steps += cost::TOURING.of(count << count >> 2);
        match ceiling.checked_sub(tours.shortest(pieces, taken, detours).into()) {
            Some(longest) => *most = longest.min(*most),
            None => *least = NONE,
        }
    }
    steps
}
