//! The paths that a search has yet to extend, merged wherever their futures are the same.

use std::collections::BTreeMap;
use std::hash::Hash;

use num_bigint::BigUint;

use crate::graph::{Counts, Index, Keys, Lists};
use crate::{Pacer, Result};

/// Layers of keys, each with a number of paths. A path only ever moves to a later layer, so a
/// layer is complete when its turn comes, and can be forgotten afterwards.
#[derive(Clone, Default)]
pub(super) struct Agenda<T> {
    layers: BTreeMap<u32, Front<T>>,
}

#[derive(Clone, Default)]
pub(super) struct Front<T> {
    index: Index,
    pub keys: Lists<T, usize>,
    pub counts: Counts,
}

impl<T: Copy + Default + Eq + Hash> Agenda<T> {
    /// Adds `paths` times `ways` under `key`, and gives its row.
    pub fn add(
        &mut self,
        layer: u32,
        key: &[T],
        paths: &[u64],
        ways: &BigUint,
        pacer: &Pacer,
    ) -> Result<usize> {
        let Front { index, keys, counts } = self.layers.entry(layer).or_default();
        keys.make_room(1, key.len(), pacer)?;
        let mut row = [0];
        index.add((&mut *keys, key), &mut row, |row, id| *row = id as usize, pacer)?;
        counts.extend_to(keys.len(), pacer)?;
        counts.add(row[0], paths, ways, pacer).map(|()| row[0])
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.layers.keys().copied()
    }

    pub fn bytes(&self) -> usize {
        self.layers.values().map(Front::bytes).sum()
    }

    /// Takes out the earliest layer.
    pub fn pop(&mut self) -> Option<(u32, Front<T>)> {
        let (number, layer) = self.layers.pop_first()?;
        Some((number, Front { index: Index::default(), ..layer }))
    }
}

impl<T> Front<T> {
    pub fn bytes(&self) -> usize {
        const FOR_FINDING_A_ROW: usize = 24;
        size_of_val(&*self.keys.items) + self.counts.bytes() + FOR_FINDING_A_ROW * self.keys.len()
    }
}

/// The keys of a layer, and one that arrives.
impl<T: Copy + Eq + Hash> Keys for (&mut Lists<T, usize>, &[T]) {
    type Key = [T];

    fn known(&self, id: usize) -> &[T] {
        self.0.of(id)
    }

    fn arrival(&self, _: usize) -> &[T] {
        self.1
    }

    fn keep(&mut self, _: usize, _: usize) {
        self.0.end_list(self.1.iter().copied());
    }
}
