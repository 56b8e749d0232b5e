//! Turns an order of vertices into stages that speak only of slots.

use std::array;

use super::automorphisms::Automorphism;
use super::boundary::{Degrees, kind};
use super::order::Order;
use super::symmetry::Symmetries;
use crate::count::cost;
use crate::count::links::Links;
use crate::count::network::{GOAL, NO_MOVE, START, WeightId};
use crate::count::record::{Encoding, MOST_SLOTS, Slot};
use crate::{Pacer, Result};

/// The slots that the start and the goal hold from the outset.
pub(super) const START_SLOT: Slot = 0;
pub(super) const GOAL_SLOT: Slot = 1;

/// The finishing of one vertex, the hub. A stage with neither hub nor spokes merges equal records.
#[derive(Default)]
pub(super) struct Stage {
    /// The hub's slot, if it is on the boundary. A new neighbour may take the slot over.
    pub hub: Option<Slot>,
    pub vertex: u32,
    pub spokes: Vec<Spoke>,
    /// What the records are to be merged by afterwards.
    pub symmetries: Option<Box<Symmetries>>,
    /// The predicted number of records afterwards.
    pub records: f64,
    /// How many vertices of each kind that prediction goes by.
    pub boundary: [u8; cost::KINDS],
    /// The slots in use afterwards, as a set of bits.
    pub occupied_slots: u32,
}

/// A link from the hub to an unfinished neighbour.
pub(super) struct Spoke {
    pub slot: Slot,
    pub vertex: u32,
    /// Whether it is a goal that is held back, and so must stay an end.
    pub is_held: bool,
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
    pub encoding: Encoding,
    /// Whether the goal is held back, so that every solution closes in the last stage, one way round.
    pub holds_goal: bool,
}

impl Schedule {
    pub fn new(links: &Links, order: &Order, holds_goal: bool, pacer: &Pacer) -> Result<Self> {
        pacer.reserve(order.turns.len() * 256)?;
        let mut boundary = Seating::new(links, holds_goal);
        let mut stages = Vec::with_capacity(order.turns.len());
        for turn in order.turns.iter().filter(|turn| !(holds_goal && turn.vertex == GOAL)) {
            pacer.spend(cost::SCHEDULING_TURNS.of(1))?;
            let mut stage = Stage { records: turn.records, ..boundary.finish(turn.vertex) };
            if let Some(records) = turn.records_if_merged {
                stage.symmetries = Some(Box::new(boundary.symmetries(&order.automorphisms)));
                let Stage { boundary, occupied_slots, .. } = stage;
                let merge = Stage { records, boundary, occupied_slots, ..Stage::default() };
                stages.extend([stage, merge]);
            } else if stage.touched_slots() != 0 {
                stages.push(stage);
            }
        }
        if holds_goal {
            let (slot, free) = (boundary.slot_of(GOAL), Some(NO_MOVE));
            let last = Spoke {
                slot,
                vertex: GOAL,
                is_held: false,
                outward: free,
                inward: free,
                left: Degrees::default(),
            };
            stages.push(Stage {
                hub: Some(GOAL_SLOT),
                vertex: GOAL,
                spokes: vec![last],
                records: 1.0,
                ..Stage::default()
            });
        }
        let slots = boundary.ever_taken.count_ones() as usize;
        Ok(Self {
            stages,
            encoding: Encoding { slots, is_directed: !links.is_reversible },
            holds_goal,
        })
    }
}

/// Who holds which slot, part of the way through an order.
struct Seating<'a> {
    links: &'a Links<'a>,
    all: Vec<Degrees>,
    left: Vec<Degrees>,
    slots: Vec<Option<Slot>>,
    holders: [u32; MOST_SLOTS],
    taken: u32,
    ever_taken: u32,
    /// If so, the goal's own slot is a stand-in's, which has one link to it.
    holds_goal: bool,
}

impl<'a> Seating<'a> {
    fn new(links: &'a Links, holds_goal: bool) -> Self {
        let (all, slots) = (Degrees::of_all(links), vec![None; links.vertex_count()]);
        let (left, (holders, taken, ever_taken)) = (all.clone(), Default::default());
        let mut boundary = Self { links, all, left, slots, holders, taken, ever_taken, holds_goal };
        assert_eq!([START, GOAL].map(|end| boundary.slot_of(end)), [START_SLOT, GOAL_SLOT]);
        if holds_goal {
            let links = boundary.all[GOAL as usize].links + 1;
            let degrees = Degrees { links, inward: links, outward: links };
            (boundary.all[GOAL as usize], boundary.left[GOAL as usize]) = (degrees, degrees);
            boundary.slots[GOAL as usize] = None;
        }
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
                let (left, is_held) = (*left, self.holds_goal && link.to == GOAL);
                spokes.push(Spoke {
                    left,
                    slot: self.slot_of(link.to),
                    vertex: link.to,
                    is_held,
                    outward,
                    inward,
                });
            }
        }
        for spoke in spokes.iter().filter(|spoke| spoke.left.links == 0) {
            self.release(self.holders[spoke.slot as usize]);
        }
        let mut boundary = [0; cost::KINDS];
        for slot in (0..MOST_SLOTS).filter(|slot| self.taken >> slot & 1 == 1) {
            let at = self.holders[slot] as usize;
            boundary[kind(at as u32, self.all[at], self.left[at], self.links.is_reversible)] += 1;
        }
        Stage { hub, vertex, spokes, boundary, occupied_slots: self.taken, ..Stage::default() }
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
            array::from_fn(|slot| match self.holders[slot] {
                _ if self.taken >> slot & 1 == 0 => 0,
                GOAL => slot as Slot,
                holder => self.slots[images[holder as usize] as usize].unwrap_or_default(),
            })
        };
        let members = automorphisms.iter().enumerate().filter(|it| keeps_the_rest(&it.1));
        let mut maps: Vec<_> = members.map(|(member, images)| (map(images), member)).collect();
        maps.sort_unstable();
        maps.dedup_by_key(|it| it.0);
        Symmetries::new(maps)
    }
}
