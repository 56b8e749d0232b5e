//! Numbers distinct keys in order of arrival, while the caller keeps the keys.

use crate::machine::{prefer_huge_pages, prefetch};
use crate::{Error, Limits, Result};

/// How many look-ups ahead to prefetch.
pub(super) const LOOKAHEAD: usize = 16;

const EMPTY: u64 = u64::MAX;

/// An open-addressing table whose slots can be prefetched, which a library's cannot.
///
/// A slot holds the top half of a key's hash above its id, so growing never reads a key.
pub(super) struct Index {
    slots: Vec<u64>,
    len: usize,
}

impl Index {
    pub fn new() -> Self {
        Self { slots: vec![EMPTY; 16], len: 0 }
    }

    /// Makes room for `more` new keys, keeping the table at most half full.
    pub fn reserve(&mut self, more: usize, limits: &Limits) -> Result<()> {
        const MOST_KEYS: usize = 1 << 31;
        if self.len + more > MOST_KEYS {
            return Err(Error::Limit("the limit of 2,147,483,648 states was passed".into()));
        }
        let size = ((self.len + more) * 2).next_power_of_two();
        if size <= self.slots.len() {
            return Ok(());
        }
        limits.check_memory(size * size_of::<u64>())?;
        for slot in std::mem::replace(&mut self.slots, filled(EMPTY, size)) {
            if slot != EMPTY {
                let free = self.probe(slot, |_| false);
                self.slots[free] = slot;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
    }

    /// The id that a key with this hash most likely has, so that its key can be prefetched.
    #[inline]
    pub fn likely(&self, hash: u64) -> u32 {
        self.slots[self.probe(hash, |_| true)] as u32
    }

    /// The id of the key with this hash for which `is_key` holds, if it has been added.
    pub fn find(&self, hash: u64, is_key: impl Fn(u32) -> bool) -> Option<u32> {
        Some(self.slots[self.probe(hash, is_key)]).filter(|&slot| slot != EMPTY).map(|s| s as u32)
    }

    /// The id of the key with this hash for which `is_key` holds. A new key gets the next id.
    #[inline]
    pub fn find_or_add(&mut self, hash: u64, is_key: impl Fn(u32) -> bool) -> u32 {
        let position = self.probe(hash, is_key);
        if self.slots[position] == EMPTY {
            self.slots[position] = (hash >> 32 << 32) | self.len as u64;
            self.len += 1;
        }
        self.slots[position] as u32
    }

    /// The position of the key, or else of the empty slot where it belongs.
    #[inline]
    fn probe(&self, hash: u64, is_key: impl Fn(u32) -> bool) -> usize {
        let mut position = self.home(hash);
        loop {
            let slot = self.slots[position];
            if slot == EMPTY || (slot >> 32 == hash >> 32 && is_key(slot as u32)) {
                return position;
            }
            position = (position + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize
    }
}

/// Like `vec![item; length]`, for a table that will be probed at random.
pub(super) fn filled<T: Clone>(item: T, length: usize) -> Vec<T> {
    let mut table = Vec::with_capacity(length);
    prefer_huge_pages(&table, length);
    table.resize(length, item);
    table
}
