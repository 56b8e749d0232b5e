//! What the evaluator can do to a column.

use crate::explore::packing::Field;
use crate::expr::{Interval, Op};

/// Where a routine puts a result.
#[derive(Clone, Copy, Debug)]
pub(in crate::explore) enum Sink {
    /// A flag goes to the mask at this position.
    Mask(u32),
    /// A number goes into the packed state, after all its fields have been read.
    Field(Field),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub action: Action,
    /// Of the result, and of the operands unless the action says otherwise.
    pub width: Width,
    pub result: Register,
    pub operands: [Register; 3],
}

/// A column's place among the registers, in bytes a lane.
pub(super) type Register = u32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Load(Field),
    /// As `Load`, but from a piece of the word that is already in a register.
    Extract(Field),
    Fill(i64),
    CastFrom(Width),
    Apply(Op),
    ApplyKnown(Op, i64),
    Overflows(Op),
    Select,
    Lookup(u32),
    Output(Sink),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Width {
    I8,
    I16,
    I32,
    I64,
}

impl Width {
    pub fn of(range: Interval) -> Self {
        match range.high.max(!range.low).leading_zeros() {
            57.. => Self::I8,
            49.. => Self::I16,
            33.. => Self::I32,
            _ => Self::I64,
        }
    }

    pub fn bytes(self) -> usize {
        1 << self as usize
    }
}
