//! A search that remembers, of each path, where it is and which vertices it could still use.

use super::flood::{Flood, contains, everything, remove, size};
use super::sweep::Recall;
use crate::count::cost::KEEPING_SUMS;
use crate::count::grade::Grade;
use crate::count::network::{GOAL, Horizon, Network, START};
use crate::count::polynomial::Monomial;
use crate::{Pacer, Result};

/// A key is the open set, then a word with the length and the vertex, then the grade's words if
/// there is more to it. Layers go by how many vertices are closed.
pub(in crate::count) struct OpenSets<'a> {
    network: &'a Network,
    flood: Flood,
    horizon: Horizon<'a>,
    set_words: usize,
    key: Vec<u64>,
    scratch: Vec<u64>,
}

impl<'a> OpenSets<'a> {
    pub fn new(network: &'a Network, pacer: &Pacer) -> Result<Self> {
        let (flood, horizon, mut key) =
            (Flood::new(network, pacer)?, network.horizon(pacer)?, everything(network));
        let (set_words, grading) = (key.len(), &network.grading);
        key.resize(set_words + 1 + if grading.is_choosy() { grading.words() } else { 0 }, 0);
        Ok(Self { network, flood, horizon, set_words, key, scratch: Vec::new() })
    }
}

impl<'a> Recall<'a> for OpenSets<'a> {
    type Word = u64;

    fn start(&mut self) -> Vec<u64> {
        let mut key = self.key.clone();
        remove(&mut key, START);
        self.flood.predecessors.flood(GOAL, &mut key[..self.set_words], &mut self.scratch);
        key
    }

    fn layers(&self) -> usize {
        self.network.vertex_count()
    }

    #[inline]
    fn read(&self, _: u32, key: &[u64]) -> (u32, Grade) {
        let (place, word) = (key[self.set_words], |at| key.get(self.set_words + at).copied());
        (
            place as u32,
            Grade::from_words([word(1).unwrap_or(place >> 32 << 32), word(2).unwrap_or(0)]),
        )
    }

    #[inline]
    fn extend(
        &mut self,
        layer: u32,
        old: &[u64],
        mut take: impl FnMut(u32, &'a Monomial, u32, &[u64]) -> Result<()>,
    ) -> Result<usize> {
        let ((vertex, grade), mut steps) = (self.read(layer, old), 0);
        let &mut Self {
            network,
            ref flood,
            ref horizon,
            set_words: words,
            ref mut key,
            ref mut scratch,
        } = self;
        for arc in network.arcs_from(vertex).iter().filter(|arc| contains(old, arc.to)) {
            let mut terms = horizon.after(grade, arc).peekable();
            if arc.to == GOAL || terms.peek().is_none() {
                terms.try_for_each(|(_, term)| take(GOAL, term, 0, &[]))?;
                continue;
            }
            key[..words].copy_from_slice(&old[..words]);
            remove(key, arc.to);
            steps += flood.predecessors.flood(GOAL, &mut key[..words], scratch)
                + flood.successors.flood(arc.to, &mut key[..words], scratch)
                + KEEPING_SUMS.of(network.weight(arc.weight).words());
            let closed = (network.vertex_count() - size(&key[..words])) as u32;
            for (grade, term) in terms {
                key[words] = u64::from(grade.length()) << 32 | u64::from(arc.to);
                key[words + 1..]
                    .iter_mut()
                    .zip(grade.words())
                    .for_each(|(place, word)| *place = word);
                take(arc.to, term, closed, key)?;
            }
        }
        Ok(steps)
    }
}
