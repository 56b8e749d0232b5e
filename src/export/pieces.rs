//! Output that is rendered once and copied often.

use crate::{Pacer, Result};

/// Copying a fixed length and cutting it back is quicker than a call of `memcpy`.
pub(super) const BLOCK: usize = 48;

/// A run of bytes, such as a move's name, already escaped.
pub(crate) struct Snippet {
    /// Its first bytes, and then padding.
    head: [u8; BLOCK],
    pub length: usize,
    tail: Box<[u8]>,
}

impl Snippet {
    pub fn new(bytes: &[u8]) -> Self {
        let (head, tail) = bytes.split_at(bytes.len().min(BLOCK));
        let head = std::array::from_fn(|at| head.get(at).copied().unwrap_or(0));
        Self { head, length: bytes.len(), tail: tail.into() }
    }

    /// One for each of `items`, which `render` appends to a buffer.
    pub fn each<T>(
        items: impl IntoIterator<Item = T>,
        pacer: &Pacer,
        render: impl Fn(T, &mut Vec<u8>),
    ) -> Result<Vec<Self>> {
        let (mut snippets, mut buffer) = (Vec::new(), Vec::new());
        for item in items {
            buffer.clear();
            render(item, &mut buffer);
            pacer.tick(1).and_then(|()| pacer.make_room(&mut snippets, 1))?;
            snippets.push(Self::new(&buffer));
        }
        Ok(snippets)
    }

    /// Writes it at the start of `room`, and gives the rest. It may scribble on a [`BLOCK`] of that.
    #[inline(always)]
    pub fn copy_to<'a>(&self, room: &'a mut [u8]) -> &'a mut [u8] {
        room[..BLOCK].copy_from_slice(&self.head);
        if self.length > BLOCK {
            room[BLOCK..self.length].copy_from_slice(&self.tail);
        }
        &mut room[self.length..]
    }
}

impl Put for Snippet {
    #[inline(always)]
    fn put(&self, buffer: &mut Vec<u8>) {
        let length = buffer.len() + self.length;
        buffer.extend_from_slice(&self.head);
        if self.length > BLOCK {
            buffer.extend_from_slice(&self.tail)
        } else {
            buffer.truncate(length)
        }
    }
}

/// Appends texts and numbers to a buffer, far more quickly than `write!`.
macro_rules! put {
    ($buffer:expr, $($part:expr),+) => {{ $($crate::export::Put::put(&$part, $buffer);)+ }};
}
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
        if *self as u64 >= SHORT_NUMBERS {
            return itoa::Buffer::new().format(*self).put(buffer);
        }
        let (digits, count) = short_number(*self as u64);
        let length = buffer.len() + count;
        buffer.extend_from_slice(&digits);
        buffer.truncate(length);
    }
}

pub(super) const SHORT_NUMBERS: u64 = 100_000_000;

/// The digits of a number below [`SHORT_NUMBERS`], and how many they are. Being of one size, they need
/// no call of `memcpy`, as `itoa`'s do.
#[inline(always)]
pub(super) fn short_number(number: u64) -> ([u8; 8], usize) {
    // Halve all lanes of one word at once: two of four digits, four of two, eight of one.
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (twos - tens * 10) << 8;
    let zeros = (digits.trailing_zeros() as usize / 8).min(7);
    (((digits | 0x3030_3030_3030_3030) >> (zeros * 8)).to_le_bytes(), 8 - zeros)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let every_half = (0..10_000).flat_map(|half| [half, half * 10_000, half * 10_001]);
        for number in every_half.chain([100_000_000, usize::MAX]) {
            let mut buffer = b"x".to_vec();
            number.put(&mut buffer);
            assert_eq!(buffer, format!("x{number}").as_bytes());
        }
    }
}
