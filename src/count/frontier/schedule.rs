//! Turns an order of vertices into stages that speak only of slots.

use std::array;

use super::automorphisms::Automorphism;
use super::boundary::Degrees;
use super::order::Order;
use super::symmetry::Symmetries;
use crate::count::links::Links;
use crate::count::meter::{Meter, Outcome};
use crate::count::network::{GOAL, START, WeightId};
use crate::count::record::{Layout, MOST_SLOTS, Slot};

/// The slots that the start and the goal hold from the outset.
pub(super) const START_SLOT: Slot = 0;
pub(super) const GOAL_SLOT: Slot = 1;

/// The finishing of one vertex, the hub. A stage with neither hub nor spokes merges equal records.
#[derive(Default)]
pub(super) struct Stage {
    /// The hub's slot, if it is on the boundary. A new neighbour may take the slot over.
    pub hub: Option<Slot>,
    pub spokes: Vec<Spoke>,
    /// What the records are to be merged by afterwards.
    pub symmetries: Option<Box<Symmetries>>,
    /// The predicted number of records afterwards.
    pub records: f64,
    /// The slots in use afterwards, as a set of bits.
    pub occupied_slots: u32,
}

/// A link from the hub to an unfinished neighbour.
pub(super) struct Spoke {
    pub slot: Slot,
    pub outward: Option<WeightId>,
    pub inward: Option<WeightId>,
    /// What the neighbour has left afterwards. With nothing left, it gives up its slot.
    pub left: Degrees,
}

impl Stage {
    /// The slots at which the stage extends paths, as a set of bits.
    pub fn touched_slots(&self) -> u32 {
        let slots = self.spokes.iter().map(|spoke| spoke.slot).chain(self.hub);
        slots.fold(0, |set, slot| set | 1 << slot)
    }
}

pub(super) struct Schedule {
    pub stages: Vec<Stage>,
    pub layout: Layout,
}

impl Schedule {
    pub fn new(links: &Links, order: &Order, meter: &Meter) -> Outcome<Self> {
        meter.reserve(order.turns.len() * 256)?;
        let mut boundary = Boundary::new(links);
        let mut stages = Vec::with_capacity(order.turns.len());
        for turn in &order.turns {
            meter.spend(200)?;
            let mut stage = Stage { records: turn.records, ..boundary.finish(turn.vertex) };
            if let Some(records) = turn.records_if_merged {
                stage.symmetries = Some(Box::new(boundary.symmetries(&order.automorphisms)));
                let merge = Stage { records, occupied_slots: boundary.taken, ..Stage::default() };
                stages.extend([stage, merge]);
            } else if stage.touched_slots() != 0 {
                stages.push(stage);
            }
        }
        let slots = boundary.ever_taken.count_ones() as usize;
        Ok(Self { stages, layout: Layout { slots, is_directed: !links.is_reversible } })
    }
}

/// Who holds which slot, part of the way through an order.
struct Boundary<'a> {
    links: &'a Links<'a>,
    left: Vec<Degrees>,
    slots: Vec<Option<Slot>>,
    holders: [u32; MOST_SLOTS],
    taken: u32,
    ever_taken: u32,
}

impl<'a> Boundary<'a> {
    fn new(links: &'a Links) -> Self {
        let (left, slots) = (Degrees::of_all(links), vec![None; links.vertex_count()]);
        let mut boundary = Self { links, left, slots, holders: [0; _], taken: 0, ever_taken: 0 };
        assert_eq!([START, GOAL].map(|end| boundary.slot_of(end)), [START_SLOT, GOAL_SLOT]);
        boundary
    }

    fn finish(&mut self, vertex: u32) -> Stage {
        let hub = self.release(vertex);
        self.left[vertex as usize] = Degrees::default();
        let mut spokes = Vec::new();
        for link in self.links.at(vertex) {
            let left = &mut self.left[link.to as usize];
            if left.links > 0 {
                *left = *left - Degrees::arriving(link);
                let (outward, inward) = (link.outward, link.inward);
                spokes.push(Spoke { left: *left, slot: self.slot_of(link.to), outward, inward });
            }
        }
        for spoke in spokes.iter().filter(|spoke| spoke.left.links == 0) {
            self.release(self.holders[spoke.slot as usize]);
        }
        Stage { hub, spokes, occupied_slots: self.taken, ..Stage::default() }
    }

    /// The vertex's slot, which is the first free one if it had none.
    fn slot_of(&mut self, vertex: u32) -> Slot {
        let slot = *self.slots[vertex as usize].get_or_insert(self.taken.trailing_ones() as Slot);
        self.holders[slot as usize] = vertex;
        self.taken |= 1 << slot;
        self.ever_taken |= self.taken;
        slot
    }

    fn release(&mut self, vertex: u32) -> Option<Slot> {
        self.slots[vertex as usize].take().inspect(|slot| self.taken &= !(1 << slot))
    }

    /// How the slots are moved by those of `automorphisms` that keep what is left to do.
    fn symmetries(&self, automorphisms: &[Automorphism]) -> Symmetries {
        let standing = |vertex: usize| (self.left[vertex].links > 0, self.slots[vertex].is_some());
        let keeps_the_rest = |images: &&Automorphism| {
            images.iter().enumerate().all(|(v, &image)| standing(v) == standing(image as usize))
        };
        let map = |images: &Automorphism| {
            let image = |slot: usize| images[self.holders[slot] as usize] as usize;
            array::from_fn(|slot| self.slots[image(slot)].filter(|_| self.taken >> slot & 1 == 1))
                .map(Option::unwrap_or_default)
        };
        let mut maps: Vec<_> = automorphisms.iter().filter(keeps_the_rest).map(map).collect();
        maps.sort_unstable();
        maps.dedup();
        Symmetries::new(maps)
    }
}
