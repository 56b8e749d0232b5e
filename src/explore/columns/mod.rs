//! The evaluator: each operation runs over many states at once, in the narrowest integers that fit.

mod instruction;
mod kernel;
mod lanes;
mod schedule;

pub(super) use instruction::Sink;
pub(super) use kernel::{Machine, Routine};
pub(super) use lanes::{
    BLOCK, Columns, LANES, Mask, lanes_in, lanes_in_block, list_lanes, transpose,
};
pub(super) use schedule::compile;
