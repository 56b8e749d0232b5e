//! One step of the frontier, in terms of slots.

use super::boundary::Degrees;
use super::cut::Cut;
use super::symmetry::Symmetries;
use super::tours::Detours;
use super::twins::Twins;
use crate::count::cost;
use crate::count::network::WeightId;
use crate::count::record::Slot;

/// The finishing of one vertex, the hub. A stage with neither hub nor spokes merges equal records.
#[derive(Default)]
pub(super) struct Stage {
    /// The hub's slot, if it is on the boundary. A new neighbour may take the slot over.
    pub hub: Option<Slot>,
    pub vertex: u32,
    pub spokes: Vec<Spoke>,
    /// What the records are to be merged by afterwards.
    pub symmetries: Option<Box<Symmetries>>,
    pub twins: Option<Twins>,
    /// If the records are to be pruned afterwards, what by.
    pub detours: Option<Detours>,
    /// Of a part of a count: the outcomes that its records have afterwards, and whether the
    /// solutions that this stage completes are another part's.
    pub cuts: Vec<(Cut, bool)>,
    pub is_anothers: bool,
    /// The best guess at the number of records afterwards.
    pub expected: f64,
    /// Their number as the order's model predicts it.
    pub records: f64,
    /// How many vertices of each kind that prediction goes by.
    pub boundary: [u8; cost::KINDS],
    /// How many of the start and the goal have had none of their links done.
    pub untouched_ends: usize,
    /// The slots in use afterwards, as a set of bits.
    pub occupied_slots: u32,
    /// Those that are ends in some records only, and those for which unused and used up differ.
    pub telling_slots: [u32; 2],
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
    /// The slots at which the stage extends paths, and their twins, as a set of bits.
    pub fn touched_slots(&self) -> u32 {
        let slots = self.spokes.iter().map(|spoke| spoke.slot).chain(self.hub);
        let touched = slots.fold(0, |set, slot| set | 1 << slot);
        let classes = self.twins.iter().flat_map(|twins| &twins.classes);
        classes.filter(|&class| class & touched != 0).fold(touched, |set, class| set | class)
    }

    /// Those, and the slots that the merge by the symmetries of the `previous` stage moves.
    pub fn disturbed_slots(&self, previous: &Self) -> u32 {
        self.touched_slots() | previous.symmetries.as_ref().map_or(0, |it| it.moved)
    }
}
