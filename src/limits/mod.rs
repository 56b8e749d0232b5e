//! How much a job may use, and the pacer that holds it to that.

mod container;
mod memory;
mod pacer;
mod settings;

pub(crate) use memory::resident_bytes;
pub(crate) use pacer::{Pacer, SECOND};
pub use settings::Limits;
pub(crate) use settings::PartSender;
