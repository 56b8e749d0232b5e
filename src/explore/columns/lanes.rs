//! States side by side in columns, and sets of them as bits.

/// Operations work on whole blocks of this many lanes. A lane is one state.
pub(in crate::explore) const BLOCK: usize = 32;
/// The most lanes that one call evaluates.
pub(in crate::explore) const LANES: usize = 1024;

/// Packed states, with one column for each word. Each runs on for a block past its last state.
pub(in crate::explore) type Columns = [Vec<u64>];

/// Sets `columns` to the `count` packed states in `rows`.
#[inline(always)]
pub(in crate::explore) fn transpose(rows: &[u64], count: usize, columns: &mut Columns) {
    let words = columns.len();
    for (word, column) in columns.iter_mut().enumerate() {
        for (lane, cell) in column[..count].iter_mut().enumerate() {
            *cell = rows[lane * words + word];
        }
    }
}

/// One bit for each lane.
pub(in crate::explore) type Mask = [u32; LANES / BLOCK];

/// The bits of one block of a mask that are among the first `lanes`.
#[inline(always)]
pub(in crate::explore) fn lanes_in_block(block: usize, lanes: usize) -> u32 {
    u32::MAX >> (BLOCK - (lanes - block * BLOCK).min(BLOCK))
}

/// The first `lanes` that are in `mask`, in order.
#[inline(always)]
pub(in crate::explore) fn lanes_in(mask: &Mask, lanes: usize) -> impl Iterator<Item = usize> {
    (0..lanes.div_ceil(BLOCK)).flat_map(move |block| {
        let bits = Some(mask[block] & lanes_in_block(block, lanes)).filter(|&bits| bits != 0);
        std::iter::successors(bits, |bits| Some(bits & (bits - 1)).filter(|&rest| rest != 0))
            .map(move |bits| block * BLOCK + bits.trailing_zeros() as usize)
    })
}

/// Writes the lanes that are in `blocks` at the start of `out`, and gives how many there are.
///
/// It takes eight at a time with no branch, so it may scribble on the eight places after them.
#[inline(always)]
pub(in crate::explore) fn list_lanes(blocks: &[u32], out: &mut [u16]) -> usize {
    let mut count = 0;
    for (block, bits) in blocks.iter().enumerate().filter(|(_, bits)| **bits != 0) {
        for (eighth, byte) in bits.to_le_bytes().into_iter().enumerate() {
            let first = (block * BLOCK + eighth * 8) as u16;
            let mut lanes = BITS_OF_BYTE[usize::from(byte)];
            lanes.iter_mut().for_each(|lane| *lane += first);
            out[count..count + 8].copy_from_slice(&lanes);
            count += byte.count_ones() as usize;
        }
    }
    count
}

/// For each byte, the positions of its set bits, and then zeros.
static BITS_OF_BYTE: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let (mut bits, mut count) = (byte, 0);
        while bits != 0 {
            table[byte][count] = bits.trailing_zeros() as u16;
            (bits, count) = (bits & (bits - 1), count + 1);
        }
        byte += 1;
    }
    table
};
