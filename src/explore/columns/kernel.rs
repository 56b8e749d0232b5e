//! Runs a routine's instructions. Each is a plain loop over fixed blocks, which the compiler
//! vectorises; the same code with blocks of one lane serves a single state.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use multiversion::multiversion;

use super::instruction::{Action, Instruction, Register, Sink, Width};
use super::lanes::{BLOCK, Columns, Mask};
use crate::explore::packing::Field;
use crate::expr::{Lane, Op};

/// The part of a program that some results need, as straight-line code over registers.
pub(in crate::explore) struct Routine {
    instructions: Vec<Instruction>,
    tables: Vec<Arc<[i64]>>,
    /// Every register that is named ends within this many bytes a lane, at any width.
    bytes_per_lane: usize,
}

impl Routine {
    /// This is the only way to make one, and the one check that unchecked access rests on.
    pub(super) fn new(instructions: Vec<Instruction>, tables: Vec<Arc<[i64]>>) -> Self {
        let named = instructions.iter().flat_map(|it| it.operands.into_iter().chain([it.result]));
        let bytes_per_lane = named.max().unwrap_or(0) as usize + size_of::<i64>();
        Self { instructions, tables, bytes_per_lane }
    }

    pub fn is_empty(&self) -> bool {
        self.instructions.is_empty()
    }
}

/// The memory that routines run in.
#[derive(Default)]
pub(in crate::explore) struct Machine {
    memory: Vec<CacheLine>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine(#[expect(dead_code, reason = "reached only through pointers")] [u8; 64]);

impl Machine {
    /// Runs `routine` on at most [`LANES`](super::LANES) states. The rest of the last block, in the
    /// columns and the masks that it writes, is left meaningless.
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
            run_one(self, routine, columns, lanes.start, masks);
        } else {
            run_blocks(self, routine, columns, lanes, masks);
        }
    }

    #[inline(always)]
    fn registers(&mut self, routine: &Routine, lanes: usize) -> Registers<'_> {
        let lines = (routine.bytes_per_lane * lanes).div_ceil(size_of::<CacheLine>());
        if self.memory.len() < lines {
            self.memory.resize(lines, CacheLine([0; 64]));
        }
        Registers { start: self.memory.as_mut_ptr().cast(), lanes, memory: PhantomData }
    }
}

/// Columns of `lanes` numbers each, laid end to end, with room for every register of one routine.
///
/// Bounds checks here would cost as much as the work on a block.
#[derive(Clone, Copy)]
struct Registers<'a> {
    start: *mut u8,
    lanes: usize,
    memory: PhantomData<&'a mut [CacheLine]>,
}

impl Registers<'_> {
    /// # Safety
    ///
    /// `register` is named by the routine that these were made for, and `block` is below `lanes / N`.
    /// The result may then be read and written, unaligned; any bytes are a [`Lane`].
    #[inline(always)]
    unsafe fn block<T: Lane, const N: usize>(
        self,
        register: Register,
        block: usize,
    ) -> *mut [T; N] {
        debug_assert!(block < self.lanes / N);
        self.start.wrapping_add(register as usize * self.lanes + block * size_of::<[T; N]>()).cast()
    }
}

/// A routine, and all that it reads and writes, for lanes taken `N` to a block.
struct Run<'a, const N: usize> {
    routine: &'a Routine,
    registers: Registers<'a>,
    columns: &'a mut Columns,
    first_lane: usize,
    masks: &'a mut [Mask],
    first_block: usize,
}

#[inline(never)]
fn run_one(
    machine: &mut Machine,
    routine: &Routine,
    columns: &mut Columns,
    first_lane: usize,
    masks: &mut [Mask],
) {
    let registers = machine.registers(routine, 1);
    Run::<1> { routine, registers, columns, first_lane, masks, first_block: 0 }.all();
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn run_blocks(
    machine: &mut Machine,
    routine: &Routine,
    columns: &mut Columns,
    lanes: Range<usize>,
    masks: &mut [Mask],
) {
    const CACHE_BYTES: usize = 256 << 10;
    let (blocks, at_once) =
        (lanes.len().div_ceil(BLOCK), (CACHE_BYTES / BLOCK / routine.bytes_per_lane).max(4));
    for first_block in (0..blocks).step_by(at_once) {
        let registers = machine.registers(routine, at_once.min(blocks - first_block) * BLOCK);
        let first_lane = lanes.start + first_block * BLOCK;
        Run::<BLOCK> { routine, registers, columns, first_lane, masks, first_block }.all();
    }
}

/// Expands `$body` once for each operation, with `$op` a constant there, so that no loop tests it.
macro_rules! for_this_op {
    ($value:expr, $op:ident => $body:expr) => {
        for_this_op!($value, $op => $body; Add Sub Mul Div Mod Pow And Or Xor Shl Shr Min Max Eq Ne Lt Le Gt Ge)
    };
    ($value:expr, $op:ident => $body:expr; $($name:ident)*) => {
        match $value {
            $(Op::$name => {
                const $op: Op = Op::$name;
                $body
            })*
        }
    };
}

/// `array::from_fn` for a block, as a bare loop: in so large a function, closures are not
/// reliably inlined, and one call left in the loop stops it from being vectorised.
macro_rules! block_of {
    ($lane:ident => $value:expr) => {{
        let (mut numbers, mut $lane) = ([T::zero(); N], 0);
        while $lane < N {
            numbers[$lane] = $value;
            $lane += 1;
        }
        numbers
    }};
}

impl<const N: usize> Run<'_, N> {
    #[inline(always)]
    fn all(mut self) {
        for instruction in &self.routine.instructions {
            match instruction.width {
                Width::I8 => self.execute::<i8>(instruction),
                Width::I16 => self.execute::<i16>(instruction),
                Width::I32 => self.execute::<i32>(instruction),
                Width::I64 => self.execute::<i64>(instruction),
            }
        }
    }

    /// `instruction` is one of the routine's.
    #[inline(always)]
    fn execute<T: Lane>(&mut self, instruction: &Instruction) {
        let (routine, registers) = (self.routine, self.registers);
        let &Instruction { result, operands: [a, b, c], .. } = instruction;
        // Runs `$body` on each block, with each `$name` holding that block of a register.
        macro_rules! each_block {
            ($block:ident, $($name:ident: $lane:ty = $register:ident),* => $body:expr) => {{
                let mut $block = 0;
                while $block < registers.lanes / N {
                    // SAFETY: the register is one of the instruction's, and the block is in range.
                    $(let $name = unsafe { registers.block::<$lane, N>($register, $block).read_unaligned() };)*
                    $body;
                    $block += 1;
                }
            }};
        }
        // Sets each `$at` of the result to `$value`, in which each `$name` is that lane of a register.
        macro_rules! each_lane {
            (|$($name:ident: $lane:ty = $register:ident),*| $value:expr) => {
                each_lane!([block, lane] $($name: $lane = $register),* => $value)
            };
            ([$block:ident, $at:ident] $($name:ident: $lane:ty = $register:ident),* => $value:expr) => {
                each_block!($block, $($name: $lane = $register),* => {
                    let numbers = block_of!($at => { $(let $name = $name[$at];)* $value });
                    // SAFETY: as for reading.
                    unsafe { registers.block::<T, N>(result, $block).write_unaligned(numbers) }
                })
            };
        }
        match instruction.action {
            Action::Load(field) => {
                let words = self.word_blocks(field);
                each_lane!([block, lane] => T::truncate(field.read(words[block][lane])));
            }
            Action::Extract(field) => {
                let (ones, low) = (T::truncate(field.ones() as i64), T::truncate(field.low));
                let shift = u32::from(field.shift) % (size_of::<T>() as u32 * 8);
                each_lane!(|piece: T = a| (piece.unsigned_shr(shift) & ones).wrapping_add(&low));
            }
            Action::Fill(number) => each_lane!([block, lane] => T::truncate(number)),
            Action::CastFrom(Width::I8) => each_lane!(|x: i8 = a| T::truncate(x.into())),
            Action::CastFrom(Width::I16) => each_lane!(|x: i16 = a| T::truncate(x.into())),
            Action::CastFrom(Width::I32) => each_lane!(|x: i32 = a| T::truncate(x.into())),
            Action::CastFrom(Width::I64) => each_lane!(|x: i64 = a| T::truncate(x)),
            Action::Apply(op) => {
                for_this_op!(op, OP => each_lane!(|x: T = a, y: T = b| OP.apply(x, y)))
            }
            Action::ApplyKnown(op, number) => {
                let y = T::truncate(number);
                for_this_op!(op, OP => each_lane!(|x: T = a| OP.apply(x, y)));
            }
            Action::Overflows(op) if size_of::<T>() == 8 => {
                each_lane!(|x: T = a, y: T = b| T::truncate(op.overflows(x.into(), y.into()).into()));
            }
            Action::Overflows(_) => unreachable!("only 64 bits can overflow"),
            Action::Select => {
                each_lane!(|flag: T = a, x: T = b, y: T = c| if flag == T::zero() { y } else { x })
            }
            Action::Lookup(table) => {
                let table = &*routine.tables[table as usize];
                let last = table.len() - 1;
                each_lane!(|index: T = a| T::truncate(table[(index.into() as usize).min(last)]));
            }
            Action::Output(Sink::Mask(mask)) => {
                let bits = &mut self.masks[mask as usize][self.first_block..];
                each_block!(block, flags: i8 = a => bits[block] = flag_bits(&flags));
            }
            Action::Output(Sink::Field(field)) => {
                let words = self.word_blocks(field);
                each_block!(block, numbers: T = a => for lane in 0..N {
                    words[block][lane] = field.write(words[block][lane], numbers[lane].into());
                });
            }
        }
    }

    #[inline(always)]
    fn word_blocks(&mut self, field: Field) -> &mut [[u64; N]] {
        self.columns[field.word as usize][self.first_lane..][..self.registers.lanes]
            .as_chunks_mut()
            .0
    }
}

/// One bit for each of a block of flags, or for a single one.
#[inline(always)]
fn flag_bits<const N: usize>(flags: &[i8; N]) -> u32 {
    if N == 1 {
        return flags[0] as u32;
    }
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8, _mm_slli_epi16};
        // SAFETY: every x86-64 processor has these instructions, and they read just the 16 bytes.
        let bits = |half: &[i8]| unsafe {
            _mm_movemask_epi8(_mm_slli_epi16(_mm_loadu_si128(half.as_ptr().cast()), 7))
        };
        (bits(&flags[..16]) | bits(&flags[16..32]) << 16) as u32
    }
    #[cfg(not(target_arch = "x86_64"))]
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | flag as u32)
}
