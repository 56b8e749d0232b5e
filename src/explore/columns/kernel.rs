//! Runs a routine's instructions. Each is a plain loop over fixed blocks, which the compiler
//! vectorises; the same code with blocks of one lane serves a single state.

use std::marker::PhantomData;

use multiversion::multiversion;

use super::{Action, BLOCK, CacheLine, Columns, Instruction, Mask, Register, Routine, Sink, Width};
use crate::explore::packing::Field;
use crate::expr::{Lane, Op};

/// Columns of `lanes` numbers each, laid end to end.
///
/// Bounds checks here would cost as much as the work on a block. They are unneeded because the
/// memory is sized from the routine's `bytes_per_lane`, within which the scheduler puts every
/// register at the width that it is used with.
#[derive(Clone, Copy)]
pub(super) struct Registers<'a> {
    start: *mut u8,
    bytes: usize,
    lanes: usize,
    memory: PhantomData<&'a mut [CacheLine]>,
}

impl<'a> Registers<'a> {
    #[inline(always)]
    pub(super) fn new(memory: &'a mut [CacheLine], lanes: usize) -> Self {
        Self {
            bytes: size_of_val(memory),
            start: memory.as_mut_ptr().cast(),
            lanes,
            memory: PhantomData,
        }
    }

    #[inline(always)]
    fn address<Block>(self, register: Register, block: usize) -> *mut Block {
        let offset = register as usize * self.lanes + block * size_of::<Block>();
        debug_assert!(offset + size_of::<Block>() <= self.bytes);
        self.start.wrapping_add(offset).cast()
    }

    #[inline(always)]
    fn read<T: Lane, const N: usize>(self, register: Register, block: usize) -> [T; N] {
        // SAFETY: the block is inside the memory, as the type's comment explains, and any bytes are a `Lane`.
        unsafe { self.address::<[T; N]>(register, block).read_unaligned() }
    }

    #[inline(always)]
    fn write<T: Lane, const N: usize>(self, register: Register, block: usize, numbers: [T; N]) {
        // SAFETY: as for `read`; and no reference into the memory is live.
        unsafe { self.address::<[T; N]>(register, block).write_unaligned(numbers) }
    }
}

/// Everything that instructions read and write, for lanes taken `N` to a block.
struct Pass<'a, const N: usize> {
    registers: Registers<'a>,
    columns: &'a mut Columns,
    first_lane: usize,
    masks: &'a mut [Mask],
    first_block: usize,
}

pub(super) fn run_one(
    routine: &Routine,
    registers: Registers,
    columns: &mut Columns,
    lane: usize,
    masks: &mut [Mask],
) {
    let registers = Registers { lanes: 1, ..registers };
    Pass::<1> { registers, columns, first_lane: lane, masks, first_block: 0 }.run(routine);
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn run_blocks(
    routine: &Routine,
    registers: Registers,
    columns: &mut Columns,
    first_lane: usize,
    masks: &mut [Mask],
    first_block: usize,
) {
    Pass::<BLOCK> { registers, columns, first_lane, masks, first_block }.run(routine);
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

impl<const N: usize> Pass<'_, N> {
    #[inline(always)]
    fn run(mut self, routine: &Routine) {
        for instruction in &routine.instructions {
            match instruction.width {
                Width::I8 => self.execute::<i8>(instruction, routine),
                Width::I16 => self.execute::<i16>(instruction, routine),
                Width::I32 => self.execute::<i32>(instruction, routine),
                Width::I64 => self.execute::<i64>(instruction, routine),
            }
        }
    }

    #[inline(always)]
    fn execute<T: Lane>(&mut self, instruction: &Instruction, routine: &Routine) {
        let (registers, &Instruction { result, operands: [a, b, c], .. }) =
            (self.registers, instruction);
        // Sets each lane of the result to `$value`, in which each `$name` is that lane of a register.
        macro_rules! each_lane {
            (|$($name:ident: $lane:ty = $register:ident),*| $value:expr) => {{
                let mut block = 0;
                while block < registers.lanes / N {
                    $(let $name = registers.read::<$lane, N>($register, block);)*
                    registers.write(result, block, block_of!(lane => {
                        $(let $name = $name[lane];)*
                        $value
                    }));
                    block += 1;
                }
            }};
        }
        match instruction.action {
            Action::Load(field) => {
                for (block, words) in self.word_blocks(field).iter().enumerate() {
                    registers.write(
                        result,
                        block,
                        block_of!(lane => T::truncate(field.read(words[lane]))),
                    );
                }
            }
            Action::Extract(field) => {
                let (ones, low) = (T::truncate(field.ones() as i64), T::truncate(field.low));
                let shift = u32::from(field.shift) % (size_of::<T>() as u32 * 8);
                each_lane!(|piece: T = a| (piece.unsigned_shr(shift) & ones).wrapping_add(&low));
            }
            Action::Fill(number) => {
                for block in 0..registers.lanes / N {
                    registers.write(result, block, [T::truncate(number); N]);
                }
            }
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
            Action::Output(Sink::Mask(mask)) => self.store_flags(a, mask),
            Action::Output(Sink::Field(field)) => {
                for (block, words) in self.word_blocks(field).iter_mut().enumerate() {
                    let numbers = registers.read::<T, N>(a, block);
                    for lane in 0..N {
                        words[lane] = field.write(words[lane], numbers[lane].into());
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn word_blocks(&mut self, field: Field) -> &mut [[u64; N]] {
        self.columns[field.word as usize][self.first_lane..][..self.registers.lanes]
            .as_chunks_mut()
            .0
    }

    #[inline(always)]
    fn store_flags(&mut self, source: Register, mask: u32) {
        let registers = self.registers;
        let blocks = &mut self.masks[mask as usize][self.first_block..][..registers.lanes / N];
        for (block, bits) in blocks.iter_mut().enumerate() {
            *bits = flag_bits(&registers.read::<i8, N>(source, block));
        }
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
