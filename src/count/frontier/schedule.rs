//! Turns an order of vertices into stages that speak only of slots.

use super::boundary::{Breadth, Degrees, breadth};
use crate::count::links::Links;
use crate::count::meter::{Meter, Outcome};
use crate::count::network::{GOAL, START, WeightId};
use crate::count::record::{Layout, Slot};

/// The slots that the start and the goal hold from the outset.
pub(super) const START_SLOT: Slot = 0;
pub(super) const GOAL_SLOT: Slot = 1;

/// The finishing of one vertex, the hub.
pub(super) struct Stage {
    /// The hub's slot, if it is on the boundary. A new neighbour may take the slot over.
    pub hub: Option<Slot>,
    pub spokes: Vec<Spoke>,
    /// The breadth of the boundary afterwards.
    pub breadth: Breadth,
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
    /// `order` must keep the boundary within the slots that a record can have.
    pub fn new(links: &Links, order: &[u32], meter: &Meter) -> Outcome<Self> {
        meter.reserve(order.len() * 256)?;
        let all = Degrees::of_all(links);
        let mut left = all.clone();
        let mut slots = vec![None; links.vertex_count()];
        (slots[START as usize], slots[GOAL as usize]) = (Some(START_SLOT), Some(GOAL_SLOT));
        let mut taken: u32 = 1 << START_SLOT | 1 << GOAL_SLOT;
        let mut ever_taken = taken;
        let mut total_breadth = 0;
        let mut leave = |vertex: u32, now: Degrees, left: &mut [Degrees]| {
            let breadth = |left| breadth(vertex, all[vertex as usize], left, links.is_reversible);
            total_breadth += breadth(now) - breadth(left[vertex as usize]);
            left[vertex as usize] = now;
            total_breadth
        };
        let mut stages = Vec::with_capacity(order.len());
        for &vertex in order {
            meter.spend(200)?;
            let hub = slots[vertex as usize].take();
            if hub.is_none() && left[vertex as usize].links == 0 {
                continue;
            }
            taken &= !hub.map_or(0, |slot| 1 << slot);
            let (mut spokes, mut freed) = (Vec::new(), 0);
            for link in links.at(vertex) {
                let neighbour = link.to as usize;
                if left[neighbour].links == 0 {
                    continue;
                }
                let slot = *slots[neighbour].get_or_insert(taken.trailing_ones() as Slot);
                taken |= 1 << slot;
                leave(link.to, left[neighbour] - Degrees::arriving(link), &mut left);
                if left[neighbour].links == 0 {
                    slots[neighbour] = None;
                    freed |= 1 << slot;
                }
                let (outward, inward) = (link.outward, link.inward);
                spokes.push(Spoke { slot, outward, inward, left: left[neighbour] });
            }
            ever_taken |= taken;
            taken &= !freed;
            let breadth = leave(vertex, Degrees::default(), &mut left);
            stages.push(Stage { hub, spokes, breadth, occupied_slots: taken });
        }
        let slots = ever_taken.count_ones() as usize;
        Ok(Self { stages, layout: Layout { slots, is_directed: !links.is_reversible } })
    }
}
