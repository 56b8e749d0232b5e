//! River crossings: a shorthand that is lowered to the general form.
//!
//! Input 0 is the boat's place. A distinct traveller has one input, their place. Travellers who
//! are alike have a count for each place but the last, which holds the rest. The puzzle's own
//! variables come last.

mod cast;
mod crossings;
mod look;
mod read;
mod slips;
mod symmetry;
mod whereabouts;

pub(crate) use cast::{River, Share};
pub(super) use crossings::lower;
