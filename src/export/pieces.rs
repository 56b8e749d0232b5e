//! Output that is rendered once and copied often.

/// Copying a fixed length and cutting it back is quicker than a call of `memcpy`.
const BLOCK: usize = 32;

/// Numbered runs of bytes, such as each move's name, already escaped.
pub(crate) struct Pieces {
    /// The pieces end to end, then padding for the last block.
    bytes: Vec<u8>,
    bounds: Vec<usize>,
}

impl Pieces {
    /// One piece for each of `items`, which `render` appends to a buffer.
    pub fn new<T>(
        items: impl IntoIterator<Item = T>,
        mut render: impl FnMut(T, &mut Vec<u8>),
    ) -> Self {
        let (mut bytes, mut bounds) = (Vec::new(), vec![0]);
        for item in items {
            render(item, &mut bytes);
            bounds.push(bytes.len());
        }
        bytes.extend([0; BLOCK]);
        Self { bytes, bounds }
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    pub fn push(&self, buffer: &mut Vec<u8>, piece: usize) {
        let (start, end) = (self.bounds[piece], self.bounds[piece + 1]);
        if end - start <= BLOCK {
            let length = buffer.len() + (end - start);
            buffer.extend_from_slice(&self.bytes[start..start + BLOCK]);
            buffer.truncate(length);
        } else {
            buffer.extend_from_slice(&self.bytes[start..end]);
        }
    }
}

/// Appends a number in decimal.
#[inline(always)]
pub(crate) fn push_number(buffer: &mut Vec<u8>, number: usize) {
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
