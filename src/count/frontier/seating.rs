//! Gives each boundary vertex a slot, as an order is followed.

use std::array;

use fixedbitset::FixedBitSet;

use super::automorphisms::Automorphism;
use super::boundary::{Degrees, is_sometimes_an_end, kind, use_matters};
use super::likeness::{self, Classes, are_twins, key};
use super::stage::{Spoke, Stage};
use super::symmetry::Symmetries;
use super::twins::Twins;
use crate::count::cost;
use crate::count::links::Links;
use crate::count::network::{GOAL, START};
use crate::count::record::{MOST_SLOTS, Slot};
use crate::count::search::flood::members;

/// The slots that the start and the goal hold from the outset.
pub(super) const START_SLOT: Slot = 0;
pub(super) const GOAL_SLOT: Slot = 1;

/// Who holds which slot, part of the way through an order.
pub(super) struct Seating<'a> {
    links: &'a Links<'a>,
    all: Vec<Degrees>,
    left: Vec<Degrees>,
    slots: Vec<Option<Slot>>,
    pub holders: [u32; MOST_SLOTS],
    taken: u32,
    pub ever_taken: u32,
    /// If so, the goal's own slot is a stand-in's, which has one link to it.
    holds_goal: bool,
}

impl<'a> Seating<'a> {
    pub fn new(links: &'a Links, holds_goal: bool) -> Self {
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

    pub fn finish(&mut self, vertex: u32) -> Stage {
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
        let (mut boundary, mut telling_slots) = ([0; cost::KINDS], [0; 2]);
        for slot in (0..MOST_SLOTS).filter(|slot| self.taken >> slot & 1 == 1) {
            let at = self.holders[slot] as usize;
            let kind = kind(at as u32, self.all[at], self.left[at], self.links.is_reversible);
            boundary[kind] += 1;
            telling_slots[0] |= u32::from(is_sometimes_an_end(kind)) << slot;
            telling_slots[1] |= u32::from(use_matters(self.all[at], self.left[at])) << slot;
        }
        Stage {
            hub,
            vertex,
            spokes,
            boundary,
            untouched_ends: [START, GOAL]
                .into_iter()
                .filter(|&end| self.left[end as usize] == self.all[end as usize])
                .count(),
            occupied_slots: self.taken,
            telling_slots,
            ..Stage::default()
        }
    }

    /// The vertex's slot, which is the first free one if it had none.
    pub fn slot_of(&mut self, vertex: u32) -> Slot {
        let slot = *self.slots[vertex as usize].get_or_insert(self.taken.trailing_ones() as Slot);
        self.holders[slot as usize] = vertex;
        self.taken |= 1 << slot;
        self.ever_taken |= self.taken;
        slot
    }

    fn release(&mut self, vertex: u32) -> Option<Slot> {
        self.slots[vertex as usize].take().inspect(|slot| self.taken &= !(1 << slot))
    }

    /// Only vertices that will be finished can be twins.
    pub fn twins(&self, to_finish: &FixedBitSet, likely: &mut Classes) -> Option<Twins> {
        // A single pair saves less than sorting it costs.
        const LEAST_TWINS: u32 = if cfg!(test) { 1 } else { 2 };
        let is_unfinished = |vertex: u32| self.left[vertex as usize].links > 0;
        let mut classes = [0_u32; MOST_SLOTS];
        likely.clear();
        for slot in members(0, self.taken.into()) {
            let vertex = self.holders[slot as usize];
            if self.left[vertex as usize].links > likeness::MOST_LINKS
                || !to_finish.contains(vertex as usize)
            {
                continue;
            }
            let neighbours =
                self.links.at(vertex).iter().map(|it| it.to).filter(|&it| is_unfinished(it));
            let hash = neighbours.fold(0, |hash, it| hash ^ key(it));
            let class = &mut classes[likely.of(key(vertex), hash)];
            let first = || self.holders[class.trailing_zeros() as usize];
            if *class == 0 || are_twins(self.links, [first(), vertex], is_unfinished) {
                *class |= 1 << slot;
            }
        }
        let classes: Vec<_> = classes.into_iter().filter(|it| it.count_ones() > 1).collect();
        (classes.iter().map(|it| it.count_ones() - 1).sum::<u32>() >= LEAST_TWINS)
            .then_some(Twins { classes })
    }

    /// How the slots are moved by those of `automorphisms` that keep what is left to do.
    pub fn symmetries(&self, automorphisms: &[Automorphism]) -> Symmetries {
        let standing = |vertex: usize| (self.left[vertex].links > 0, self.slots[vertex].is_some());
        let keeps_the_rest = |images: &&Automorphism| {
            images.iter().enumerate().all(|(v, &image)| standing(v) == standing(image as usize))
        };
        let map = |images: &Automorphism| {
            array::from_fn(|slot| match self.holders[slot] {
                _ if self.taken >> slot & 1 == 0 => slot as Slot,
                GOAL => slot as Slot,
                holder => self.slots[images[holder as usize] as usize].unwrap_or_default(),
            })
        };
        let members = automorphisms.iter().enumerate().filter(|it| keeps_the_rest(&it.1));
        let mut maps: Vec<_> = members.map(|(member, images)| (map(images), member)).collect();
        maps.sort_unstable();
        maps.dedup_by_key(|it| it.0);
        Symmetries::new(maps, self.taken.bit_width().max(1) as usize)
    }
}
