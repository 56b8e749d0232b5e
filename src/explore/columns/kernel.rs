//! Runs a routine's instructions. Each is a plain loop over fixed blocks, which the compiler
//! vectorises; the same code with blocks of one lane serves a single state.

use std::array::from_fn;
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
        let &Instruction { result, operands: [a, b, c], .. } = instruction;
        match instruction.action {
            Action::Load(field) => self.load::<T>(result, field),
            Action::Extract(field) => {
                let (ones, low) = (T::truncate(field.ones() as i64), T::truncate(field.low));
                let shift = u32::from(field.shift) % (size_of::<T>() as u32 * 8);
                self.map(result, [a], |[piece]: [T; 1]| {
                    (piece.unsigned_shr(shift) & ones).wrapping_add(&low)
                });
            }
            Action::Fill(number) => self.map(result, [], |[]: [T; 0]| T::truncate(number)),
            Action::CastFrom(Width::I8) => {
                self.map(result, [a], |[x]: [i8; 1]| T::truncate(x.into()))
            }
            Action::CastFrom(Width::I16) => {
                self.map(result, [a], |[x]: [i16; 1]| T::truncate(x.into()))
            }
            Action::CastFrom(Width::I32) => {
                self.map(result, [a], |[x]: [i32; 1]| T::truncate(x.into()))
            }
            Action::CastFrom(Width::I64) => self.map(result, [a], |[x]: [i64; 1]| T::truncate(x)),
            Action::Apply(op) => {
                for_this_op!(op, OP => self.map(result, [a, b], |[x, y]: [T; 2]| OP.apply(x, y)))
            }
            Action::ApplyKnown(op, number) => {
                let y = T::truncate(number);
                for_this_op!(op, OP => self.map(result, [a], |[x]: [T; 1]| OP.apply(x, y)));
            }
            Action::Overflows(op) => {
                self.map(result, [a, b], |[x, y]: [i64; 2]| i64::from(op.overflows(x, y)))
            }
            Action::Select => self.map(
                result,
                [a, b, c],
                |[flag, x, y]: [T; 3]| if flag == T::zero() { y } else { x },
            ),
            Action::Lookup(table) => {
                let table = &*routine.tables[table as usize];
                let last = table.len() - 1;
                self.map(result, [a], |[index]: [T; 1]| {
                    T::truncate(table[(index.into() as usize).min(last)])
                });
            }
            Action::Output(Sink::Mask(mask)) => self.store_flags(a, mask),
            Action::Output(Sink::Field(field)) => self.store::<T>(a, field),
        }
    }

    #[inline(always)]
    fn map<T: Lane, U: Lane, const OPERANDS: usize>(
        &self,
        result: Register,
        operands: [Register; OPERANDS],
        compute: impl Fn([T; OPERANDS]) -> U,
    ) {
        let registers = self.registers;
        for block in 0..registers.lanes / N {
            let mut blocks = [[T::zero(); N]; OPERANDS];
            for (numbers, &register) in blocks.iter_mut().zip(&operands) {
                *numbers = registers.read(register, block);
            }
            let mut results = [U::zero(); N];
            for (lane, result) in results.iter_mut().enumerate() {
                *result = compute(from_fn(|operand| blocks[operand][lane]));
            }
            registers.write(result, block, results);
        }
    }

    #[inline(always)]
    fn word_blocks(&mut self, field: Field) -> &mut [[u64; N]] {
        self.columns[field.word as usize][self.first_lane..][..self.registers.lanes]
            .as_chunks_mut()
            .0
    }

    #[inline(always)]
    fn load<T: Lane>(&mut self, result: Register, field: Field) {
        let registers = self.registers;
        for (block, words) in self.word_blocks(field).iter().enumerate() {
            let mut numbers = [T::zero(); N];
            for (number, &word) in numbers.iter_mut().zip(words) {
                *number = T::truncate(field.read(word));
            }
            registers.write(result, block, numbers);
        }
    }

    #[inline(always)]
    fn store<T: Lane>(&mut self, source: Register, field: Field) {
        let registers = self.registers;
        for (block, words) in self.word_blocks(field).iter_mut().enumerate() {
            for (word, number) in words.iter_mut().zip(registers.read::<T, N>(source, block)) {
                *word = field.write(*word, number.into());
            }
        }
    }

    #[inline(always)]
    fn store_flags(&mut self, source: Register, mask: u32) {
        let registers = self.registers;
        for (block, bits) in self.masks[mask as usize][self.first_block..][..registers.lanes / N]
            .iter_mut()
            .enumerate()
        {
            *bits = flag_bits(registers.read::<i8, N>(source, block));
        }
    }
}

/// One bit for each flag. The product moves the low bits of eight bytes into the top byte.
#[inline(always)]
fn flag_bits<const N: usize>(flags: [i8; N]) -> u32 {
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut bits = 0;
    for (eighth, flags) in flags.chunks(8).enumerate() {
        let mut bytes = [0; 8];
        bytes.iter_mut().zip(flags).for_each(|(byte, &flag)| *byte = flag as u8);
        bits |= ((u64::from_le_bytes(bytes).wrapping_mul(GATHER) >> 56) as u32) << (eighth * 8);
    }
    bits
}
