//! A river's `[symmetry]`, which assigns to its state columns.

use super::read::Setup;
use super::whereabouts::Whereabouts;
use crate::puzzle::lowering::Lowering;
use crate::puzzle::moves::Symmetry;
use crate::puzzle::table::{Read, Table};

impl Setup {
    /// The columns that the state holds become variables. The others follow from those, and stay fixed.
    pub(super) fn symmetries(&self, lowering: &mut Lowering, file: Table) -> Read<Vec<Symmetry>> {
        if !lowering.reads_symmetries {
            return Ok(Vec::new());
        }
        let (river, mut variables) = (&self.river, self.variables.clone());
        for (name, whereabouts) in self.columns.iter().zip(river.whereabouts()) {
            let (input, texts) = match whereabouts {
                Whereabouts::Boat => (0, Some(&*river.places)),
                Whereabouts::Member(traveller, member) => {
                    (traveller.first_input + member, Some(&*river.places))
                }
                Whereabouts::Count(traveller, place)
                    if traveller.members.is_none() && place < river.last_place() =>
                {
                    (traveller.first_input + place, None)
                }
                Whereabouts::Count(..) => continue,
            };
            name.iter()
                .try_for_each(|name| variables.adopt(lowering, name, input, texts, self.span))?;
        }
        variables.symmetries(lowering, file)
    }
}
