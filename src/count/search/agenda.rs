//! The paths that a search has yet to extend, merged wherever their futures are the same.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use num_bigint::BigUint;

use crate::count::counts::Counts;
use crate::count::meter::{Meter, Outcome};

/// Layers of keys, each with a number of paths. A path only ever moves to a later layer, so a
/// layer is complete when its turn comes, and can be forgotten afterwards.
#[derive(Default)]
pub(super) struct Agenda<T> {
    layers: BTreeMap<u32, Layer<T>>,
}

#[derive(Default)]
pub(super) struct Layer<T> {
    index: HashTable<u32>,
    keys: Keys<T>,
    pub counts: Counts,
}

/// Keys of any length, end to end.
#[derive(Default)]
struct Keys<T> {
    items: Vec<T>,
    ends: Vec<usize>,
}

impl<T> Keys<T> {
    #[inline]
    fn get(&self, row: usize) -> &[T] {
        &self.items[row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]]
    }
}

impl<T: Copy + Default + Eq + std::hash::Hash> Agenda<T> {
    /// Adds `paths` times `ways` under `key`.
    pub fn add(
        &mut self,
        layer: u32,
        key: &[T],
        paths: &[u64],
        ways: &BigUint,
        meter: &Meter,
    ) -> Outcome<()> {
        let Layer { index, keys, counts } = self.layers.entry(layer).or_default();
        let hash = |key: &[T]| FixedState::default().hash_one(key);
        let row = match index.find(hash(key), |&row| keys.get(row as usize) == key) {
            Some(&row) => row as usize,
            None => {
                let (row, end) = (keys.ends.len(), keys.items.len() + key.len());
                meter.make_room(&mut keys.items, end)?;
                meter.make_room(&mut keys.ends, row + 1)?;
                keys.items.extend_from_slice(key);
                keys.ends.push(end);
                counts.extend_to(row + 1, meter)?;
                if index.len() == index.capacity() {
                    meter.reserve(2 * index.allocation_size())?;
                }
                index.insert_unique(hash(key), row as u32, |&row| hash(keys.get(row as usize)));
                row
            }
        };
        counts.add(row, paths, ways, meter)
    }

    /// Takes out the earliest layer.
    pub fn pop(&mut self) -> Option<(u32, Layer<T>)> {
        let (number, layer) = self.layers.pop_first()?;
        Some((number, Layer { index: HashTable::new(), ..layer }))
    }
}

impl<T> Layer<T> {
    pub fn len(&self) -> usize {
        self.keys.ends.len()
    }

    pub fn key(&self, row: usize) -> &[T] {
        self.keys.get(row)
    }
}
