//! A river's `[symmetry]`, which assigns to its state columns.

use super::read::Setup;
use super::whereabouts::Whereabouts;
use crate::puzzle::lowering::Lowering;
use crate::puzzle::moves::Symmetry;
use crate::puzzle::table::{Read, Table};

impl Setup {
    /// The columns that the state holds become variables, and so does each list of distinct
    /// travellers' places. The other columns follow from those, and stay fixed.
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
            name.iter().try_for_each(|name| {
                variables.adopt(lowering, name, (input, None), texts, self.span)
            })?;
        }
        for (name, traveller) in self.names.iter().zip(&river.travellers) {
            if let Some(members) = traveller.members.as_ref().filter(|members| !members.is_empty())
            {
                variables.adopt(
                    lowering,
                    name,
                    (traveller.first_input, Some(members.len())),
                    Some(&river.places),
                    self.span,
                )?;
            }
        }
        variables.define(&mut lowering.unroller, &lowering.inputs);
        variables.symmetries(lowering, file)
    }
}
