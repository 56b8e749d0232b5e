//! The evaluator: each operation runs over many states at once, in the narrowest integers that fit.

mod kernel;
mod mask;
mod schedule;

use std::ops::Range;
use std::sync::Arc;

pub(super) use mask::{Mask, lanes_in, lanes_in_block, list_lanes};

use super::packing::Field;
use crate::expr::{Interval, Op};

/// Operations work on whole blocks of this many lanes. A lane is one state.
pub(super) const BLOCK: usize = 32;
/// The most lanes that one call evaluates.
pub(super) const LANES: usize = 1024;

/// Where a routine puts a result.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sink {
    /// A flag goes to the mask at this position.
    Mask(u32),
    /// A number goes into the packed state, after all its fields have been read.
    Field(Field),
}

/// The part of a program that some results need, as straight-line code over registers.
#[derive(Debug, Default)]
pub(super) struct Routine {
    instructions: Vec<Instruction>,
    tables: Vec<Arc<[i64]>>,
    /// Every register ends within this many bytes a lane.
    bytes_per_lane: usize,
}

#[derive(Clone, Copy, Debug)]
struct Instruction {
    action: Action,
    /// Of the result, and of the operands unless the action says otherwise.
    width: Width,
    result: Register,
    operands: [Register; 3],
}

/// A column's place among the registers, in bytes a lane.
type Register = u32;

#[derive(Clone, Copy, Debug)]
enum Action {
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
enum Width {
    I8,
    I16,
    I32,
    I64,
}

impl Width {
    fn of(range: Interval) -> Self {
        match range.high.max(!range.low).leading_zeros() {
            57.. => Self::I8,
            49.. => Self::I16,
            33.. => Self::I32,
            _ => Self::I64,
        }
    }

    fn bytes(self) -> usize {
        1 << self as usize
    }
}

/// Packed states, with one column for each word. Each runs on for a block past its last state.
pub(super) type Columns = [Vec<u64>];

/// Sets `columns` to the `count` packed states in `rows`.
#[inline(always)]
pub(super) fn transpose(rows: &[u64], count: usize, columns: &mut Columns) {
    let words = columns.len();
    for (word, column) in columns.iter_mut().enumerate() {
        for (lane, cell) in column[..count].iter_mut().enumerate() {
            *cell = rows[lane * words + word];
        }
    }
}

/// The registers that routines run in.
#[derive(Default)]
pub(super) struct Machine {
    memory: Vec<CacheLine>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine(#[expect(dead_code, reason = "reached only through pointers")] [u8; 64]);

impl Machine {
    /// Runs `routine` on at most [`LANES`] states. The rest of the last block, in the columns and
    /// the masks that it writes, is left meaningless.
    #[inline(always)]
    pub fn run(
        &mut self,
        routine: &Routine,
        columns: &mut Columns,
        lanes: Range<usize>,
        masks: &mut [Mask],
    ) {
        if lanes.len() == 1 {
            // A long thin graph has one state at a time, and a whole block would be wasted on it.
            kernel::run_one(routine, self.registers(routine, 1), columns, lanes.start, masks);
        } else {
            self.run_blocks(routine, columns, lanes, masks);
        }
    }

    fn run_blocks(
        &mut self,
        routine: &Routine,
        columns: &mut Columns,
        lanes: Range<usize>,
        masks: &mut [Mask],
    ) {
        const CACHE_BYTES: usize = 256 << 10;
        let blocks = lanes.len().div_ceil(BLOCK);
        let blocks_per_pass = (CACHE_BYTES / BLOCK / routine.bytes_per_lane.max(1)).max(4);
        for first in (0..blocks).step_by(blocks_per_pass) {
            let registers = self.registers(routine, blocks_per_pass.min(blocks - first) * BLOCK);
            kernel::run_blocks(
                routine,
                registers,
                columns,
                lanes.start + first * BLOCK,
                masks,
                first,
            );
        }
    }

    #[inline(always)]
    fn registers(&mut self, routine: &Routine, lanes: usize) -> kernel::Registers<'_> {
        let lines = (routine.bytes_per_lane * lanes).div_ceil(size_of::<CacheLine>());
        if self.memory.len() < lines {
            self.memory.resize(lines, CacheLine([0; 64]));
        }
        kernel::Registers::new(&mut self.memory, lanes)
    }
}
