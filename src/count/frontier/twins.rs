//! Merges records that differ only in which of some twins does what.
//!
//! Twins are boundary vertices that have the same links left, as in a clique. Swapping two changes
//! nothing of what is to come, however they differed before.

use std::array;

use multiversion::multiversion;

use crate::count::record::{MOST_SLOTS, Record, Rule, Slot};
use crate::count::search::flood::members;

/// The twins of one boundary.
pub(super) struct Twins {
    /// Each class of two or more, as a set of slots.
    pub classes: Vec<u32>,
}

/// Puts records in the one form that they share with all that differ only among twins: in each
/// class the ends come first, in order of the classes that they join, and then the used-up slots.
pub(super) struct Sorter<const W: usize> {
    is_directed: bool,
    /// All the bits of the twins' slots.
    twins: Record<W>,
    /// For each slot, the first of its class, and the next.
    firsts: [Slot; MOST_SLOTS],
    nexts: [Slot; MOST_SLOTS],
    /// For each class its first slot, and all its bits.
    classes: Vec<(Slot, Record<W>)>,
    /// For each slot and number, so many slots of its class from there on, used up.
    used: Box<[[Record<W>; MOST_SLOTS]; MOST_SLOTS]>,
}

impl<const W: usize> Sorter<W> {
    pub fn new(twins: &Twins, rule: &Rule<W>, is_directed: bool) -> Self {
        let (mut firsts, mut nexts) = (array::from_fn(|it| it as Slot), [0; MOST_SLOTS]);
        let mut used = Box::new([[Record::EMPTY; MOST_SLOTS]; MOST_SLOTS]);
        let (mut classes, mut all) = (Vec::new(), Record::EMPTY);
        for &class in &twins.classes {
            let slots: Vec<_> = members(0, class.into()).map(|slot| slot as Slot).collect();
            for (place, &slot) in slots.iter().enumerate() {
                firsts[slot as usize] = slots[0];
                nexts[slot as usize] = slots[(place + 1) % slots.len()];
                let rest = slots[place..].iter().map(|&it| rule.field(it).used);
                let runs = &mut used[slot as usize];
                rest.zip(1..MOST_SLOTS)
                    .for_each(|(bits, count)| runs[count] = runs[count - 1] ^ bits);
            }
            let bits = rule.bits_of(class);
            classes.push((slots[0], bits));
            all = all ^ bits;
        }
        Self { is_directed, twins: all, firsts, nexts, classes, used }
    }

    pub fn sort_all(&self, arrivals: &mut [(Record<W>, u32)], rule: &Rule<W>) {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
        fn sort_all<const W: usize>(
            sorter: &Sorter<W>,
            all: &mut [(Record<W>, u32)],
            rule: &Rule<W>,
        ) {
            for (record, _) in all {
                *record = sorter.sorted(*record, rule);
            }
        }
        sort_all(self, arrivals, rule);
    }

    #[inline(always)]
    fn sorted(&self, record: Record<W>, rule: &Rule<W>) -> Record<W> {
        let first = |slot: Slot| self.firsts[slot as usize % MOST_SLOTS];
        let (mut kinds, mut count) = ([0_u16; MOST_SLOTS], 0);
        let rest = rule.for_each_piece(record, self.twins, |tail, head| {
            let (a, b) = (first(tail), first(head));
            let pair = if self.is_directed { [a, b] } else { [a.min(b), a.max(b)] };
            // Sorted in without a branch on the data.
            let mut kind = u16::from_be_bytes(pair);
            for known in &mut kinds[..count] {
                (*known, kind) = (kind.min(*known), kind.max(*known));
            }
            kinds[count % MOST_SLOTS] = kind;
            count += 1;
        });
        let mut free: [Slot; MOST_SLOTS] = array::from_fn(|it| it as Slot);
        let mut sorted = rest ^ (rest & self.twins);
        for kind in &kinds[..count] {
            let [tail, head] = kind.to_be_bytes().map(|class| {
                let slot = &mut free[class as usize % MOST_SLOTS];
                std::mem::replace(slot, self.nexts[*slot as usize % MOST_SLOTS])
            });
            sorted = sorted ^ rule.part(tail, head);
        }
        self.classes.iter().fold(sorted, |sorted, &(class, bits)| {
            let runs = &self.used[free[class as usize % MOST_SLOTS] as usize % MOST_SLOTS];
            sorted ^ runs[rule.count_used(rest & bits) as usize % MOST_SLOTS]
        })
    }
}
