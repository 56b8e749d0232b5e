//! The text of a solution's steps, kept from one solution to the next.

use petgraph::graph::EdgeIndex;

use crate::analysis::Solution;
use crate::graph::Lists;

/// Solutions in a listing mostly begin alike and reuse the same steps, so little is rendered twice.
#[derive(Default)]
pub(super) struct Steps {
    /// Every step of the latest solution.
    pub texts: Lists<u8, usize>,
    moves: Vec<EdgeIndex>,
    /// Recent steps, each in the slot that its key hashes to. A lone solution does without.
    cache: Vec<(u64, Vec<u8>)>,
}

impl Steps {
    /// Becomes the text of `solution`. `render` appends a step, given its number and its move.
    #[inline]
    pub fn follow(
        &mut self,
        solution: &Solution,
        mut render: impl FnMut(usize, EdgeIndex, &mut Vec<u8>),
    ) {
        const SLOT_BITS: u32 = 14;
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        if self.cache.is_empty() && !self.moves.is_empty() {
            self.cache.resize_with(1 << SLOT_BITS, Default::default);
        }
        let shared = self.moves.iter().zip(&solution.moves).take_while(|(a, b)| a == b).count();
        self.moves.truncate(shared);
        self.texts.truncate(shared);
        for (number, &edge) in (shared + 1..).zip(&solution.moves[shared..]) {
            let key = (number as u64) << 32 | edge.index() as u64;
            let slot = key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOT_BITS);
            match self.cache.get_mut(slot as usize) {
                Some((cached, text)) => {
                    if std::mem::replace(cached, key) != key {
                        text.clear();
                        render(number, edge, text);
                    }
                    self.texts.items.extend_from_slice(text);
                }
                None => render(number, edge, &mut self.texts.items),
            }
            self.moves.push(edge);
            self.texts.end_list([]);
        }
    }
}
