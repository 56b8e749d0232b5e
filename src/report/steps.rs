//! The text of a solution's steps, kept from one solution to the next.

use petgraph::graph::{EdgeIndex, NodeIndex};

use crate::analysis::Solution;

/// How many moves have their text remembered.
const CACHE_SLOTS: usize = 1 << 12;

/// Solutions in a listing mostly begin alike and reuse the same moves, so little is rendered twice.
#[derive(Default)]
pub(super) struct Steps {
    /// Every step of the latest solution.
    pub bytes: Vec<u8>,
    moves: Vec<EdgeIndex>,
    ends: Vec<usize>,
    /// A move, and its text without a number, in the slot that the move's index picks.
    cache: Vec<(Option<EdgeIndex>, Vec<u8>)>,
}

impl Steps {
    /// Becomes the text of `solution`. A step is what `number` gives, then what `render` gives.
    pub fn follow(
        &mut self,
        solution: &Solution,
        number: impl Fn(usize, &mut Vec<u8>),
        mut render: impl FnMut(EdgeIndex, NodeIndex, &mut Vec<u8>),
    ) {
        let shared = self.moves.iter().zip(&solution.moves).take_while(|(a, b)| a == b).count();
        self.moves.truncate(shared);
        self.ends.truncate(shared);
        self.bytes.truncate(self.ends.last().copied().unwrap_or(0));
        for (step, &edge) in solution.moves.iter().enumerate().skip(shared) {
            let slot = edge.index() % CACHE_SLOTS;
            if slot >= self.cache.len() {
                self.cache.resize_with(slot + 1, Default::default);
            }
            let (cached, text) = &mut self.cache[slot];
            if cached.replace(edge) != Some(edge) {
                text.clear();
                render(edge, solution.states[step + 1], text);
            }
            number(step + 1, &mut self.bytes);
            self.bytes.extend_from_slice(text);
            self.moves.push(edge);
            self.ends.push(self.bytes.len());
        }
    }

    pub fn each(&self) -> impl Iterator<Item = &[u8]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.bytes[std::mem::replace(start, end)..end]))
    }
}
