//! Output that is rendered once and copied often.

/// Copying a fixed length and cutting it back is quicker than a call of `memcpy`.
const BLOCK: usize = 32;

/// Numbered runs of bytes, such as each move's name, already escaped. Padding follows the last.
pub(crate) struct Pieces(Lists<u8, usize>);

impl Pieces {
    /// One piece for each of `items`, which `render` appends to a buffer.
    pub fn new<T>(
        items: impl IntoIterator<Item = T>,
        pacer: &Pacer,
        mut render: impl FnMut(T, &mut Vec<u8>),
    ) -> Result<Self> {
        let mut pieces = Lists::default();
        for item in items {
            render(item, &mut pieces.items);
            pieces.end_list([]);
            pacer.tick(1).and_then(|()| pieces.make_room(1, 4 * BLOCK, pacer))?;
        }
        pieces.items.extend([0; BLOCK]);
        Ok(Self(pieces))
    }

    #[inline(always)]
    pub fn push(&self, buffer: &mut Vec<u8>, piece: usize) {
        let Range { start, end } = self.0.range(piece);
        if end - start <= BLOCK {
            let length = buffer.len() + (end - start);
            buffer.extend_from_slice(&self.0.items[start..start + BLOCK]);
            buffer.truncate(length);
        } else {
            buffer.extend_from_slice(&self.0.items[start..end]);
        }
    }
}

/// Appends texts and numbers to a buffer, far more quickly than `write!`.
macro_rules! put {
    ($buffer:expr, $($part:expr),+) => {{ $($crate::export::Put::put(&$part, $buffer);)+ }};
}
use crate::Result;
use std::ops::Range;

use crate::graph::Lists;
use crate::limits::Pacer;
pub(crate) use put;

pub(crate) trait Put {
    fn put(&self, buffer: &mut Vec<u8>);
}

impl Put for &str {
    #[inline(always)]
    fn put(&self, buffer: &mut Vec<u8>) {
        buffer.extend_from_slice(self.as_bytes());
    }
}

impl Put for usize {
    #[inline(always)]
    fn put(&self, buffer: &mut Vec<u8>) {
        push_number(buffer, *self);
    }
}

/// Appends a number in decimal.
#[inline(always)]
fn push_number(buffer: &mut Vec<u8>, number: usize) {
    if number >= 100_000_000 {
        return buffer.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
    // Halve all lanes of one word at once: two of four digits, four of two, eight of one.
    let fours = (number as u64 / 10_000) | (number as u64 % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (twos - tens * 10) << 8;
    let zeros = (digits.trailing_zeros() as usize / 8).min(7);
    let length = buffer.len() + 8 - zeros;
    buffer.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (zeros * 8)).to_le_bytes());
    buffer.truncate(length);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let every_half = (0..10_000).flat_map(|half| [half, half * 10_000, half * 10_001]);
        for number in every_half.chain([100_000_000, usize::MAX]) {
            let mut buffer = b"x".to_vec();
            push_number(&mut buffer, number);
            assert_eq!(buffer, format!("x{number}").as_bytes());
        }
    }
}
