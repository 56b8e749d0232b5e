//! Numbers distinct keys in the order that they first arrive, a batch at a time.
//!
//! The keys, in that order, are at once the set of states seen and the breadth-first queue. Unlike
//! a library's table, this one fetches its slots ahead, and can be cancelled while it grows.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::RandomState;

use crate::machine::{prefer_huge_pages, prefetch};
use crate::{Limit, Pacer, Result};

/// How far ahead a slot is fetched: enough to cover the wait for main memory.
const LOOKAHEAD: usize = 24;
const MOST_KEYS: usize = i32::MAX as usize;

/// The keys that an [`Index`] has numbered, which their owner keeps, and a batch that is arriving.
pub(crate) trait Keys {
    type Key: ?Sized + Eq + Hash;

    fn known(&self, id: usize) -> &Self::Key;

    fn arrival(&self, position: usize) -> &Self::Key;

    /// Makes an arrival the known key with the next `id`. Room has been made for it.
    fn keep(&mut self, position: usize, id: usize);

    /// Starts loading known keys. `likely` guesses the id of the arrival so many places ahead.
    fn prefetch(&self, _likely: impl Fn(usize) -> usize) {}

    #[inline(always)]
    fn hash(key: &Self::Key, seed: &RandomState) -> u64 {
        seed.hash_one(key)
    }

    /// The key itself, in an index [of numbers](Index::of_bits).
    #[inline(always)]
    fn number(_key: &Self::Key) -> u64 {
        0
    }
}

#[derive(Clone)]
pub(crate) struct Index {
    len: usize,
    /// The table can take this many keys.
    room: usize,
    /// Every key is a number of this many bits, if they are no more than 64.
    bits: usize,
    /// In either table, a slot holds an id plus one, so that zero is empty. This one has a slot for
    /// every possible key, and is used once those are few enough.
    direct: Vec<u32>,
    /// Linear probing. Above the id, a slot holds the key if that fits, and else part of its hash.
    hashed: Vec<u64>,
    seed: RandomState,
}

impl Default for Index {
    fn default() -> Self {
        Self::of_bits(usize::MAX / 2)
    }
}

impl Index {
    pub fn of_bits(bits: usize) -> Self {
        let (direct, hashed, seed) = Default::default();
        Self { len: 0, room: 0, bits, direct, hashed, seed }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Gives `found` each of `out` and the id of the arrival at its position. A new key gets the next id.
    #[inline(always)]
    pub fn add<K: Keys, T>(
        &mut self,
        mut keys: K,
        out: &mut [T],
        found: impl Fn(&mut T, u32),
        pacer: &Pacer,
    ) -> Result<()> {
        if self.len + out.len() > self.room {
            self.grow(&keys, self.len + out.len(), pacer)?;
        }
        let (count, mut len) = (out.len(), self.len);
        if let slots @ [_, ..] = &mut self.direct[..] {
            for (position, out) in out.iter_mut().enumerate() {
                if position + LOOKAHEAD < count {
                    prefetch(slots, direct_slot(K::number(keys.arrival(position + LOOKAHEAD))));
                }
                let slot = &mut slots[direct_slot(K::number(keys.arrival(position)))];
                if *slot == 0 {
                    keys.keep(position, len);
                    len += 1;
                    *slot = len as u32;
                }
                found(out, *slot - 1);
            }
        } else {
            const RING: usize = LOOKAHEAD.next_power_of_two();
            let (shape, slots) = (self.shape(), &mut self.hashed[..]);
            let (mut hashes, mut fetched) = ([0; RING], 0);
            for (position, out) in out.iter_mut().enumerate() {
                while fetched < count.min(position + LOOKAHEAD) {
                    hashes[fetched % RING] = K::hash(keys.arrival(fetched), &self.seed);
                    prefetch(slots, shape.home(hashes[fetched % RING]));
                    fetched += 1;
                }
                if !shape.holds_keys {
                    let entry = |ahead| slots[shape.home(hashes[(position + ahead) % RING])];
                    keys.prefetch(|ahead| {
                        (entry(ahead) as usize).wrapping_sub(1) & (slots.len() - 1)
                    });
                }
                let (key, hash) = (keys.arrival(position), hashes[position % RING]);
                let probed = shape.probe(slots, hash, K::number(key), |id| keys.known(id) == key);
                let id = probed.unwrap_or_else(|(slot, tag)| {
                    keys.keep(position, len);
                    len += 1;
                    slots[slot] = tag | len as u64;
                    len - 1
                });
                found(out, id as u32);
            }
        }
        self.len = len;
        Ok(())
    }

    /// The id of `key`, if it is `known`. This is for keys that are hashed in the usual way.
    pub fn find<'a, K: ?Sized + Eq + Hash + 'a>(
        &self,
        key: &K,
        known: impl Fn(usize) -> &'a K,
    ) -> Option<u32> {
        let probe =
            || self.shape().probe(&self.hashed, self.seed.hash_one(key), 0, |id| known(id) == key);
        (self.len > 0).then(probe)?.ok().map(|id| id as u32)
    }

    #[cold]
    fn grow<K: Keys>(&mut self, keys: &K, needed: usize, pacer: &Pacer) -> Result<()> {
        const GENEROUS_UP_TO: usize = 1 << 20;
        const DIRECT_SLOTS_PER_HASHED: usize = 64;
        const MOST_SPARE_DIRECT_SLOTS: usize = 1 << 24;
        if needed > MOST_KEYS {
            return Err(Limit::Size(MOST_KEYS, "states").into());
        }
        // Growing fourfold moves each key fewer times, and is cheap while the table is small.
        let least = (needed / 7 * 8 + 8).next_power_of_two().max(64);
        let size = if least < GENEROUS_UP_TO && least.ilog2() % 2 == 1 { least * 2 } else { least };
        let worth_direct = (size * DIRECT_SLOTS_PER_HASHED).min(size * 4 + MOST_SPARE_DIRECT_SLOTS);
        self.hashed = Vec::new();
        if self.bits < usize::BITS as usize && 1 << self.bits <= worth_direct {
            // It is not filled, so that the pages which no key falls on are never touched.
            pacer.reserve(size_of::<u32>() << self.bits)?;
            (self.direct, self.room) = (vec![0; direct_slot(1 << self.bits)], MOST_KEYS);
            prefer_huge_pages(&self.direct, self.direct.len());
            return (0..self.len).try_for_each(|id| {
                self.direct[direct_slot(K::number(keys.known(id)))] = id as u32 + 1;
                pacer.tick(1)
            });
        }
        (self.hashed, self.room) = (pacer.filled(0, size)?, (size / 8 * 7).min(MOST_KEYS));
        let (shape, hash) = (self.shape(), |id| K::hash(keys.known(id), &self.seed));
        for id in 0..self.len {
            pacer.tick(1)?;
            if id + LOOKAHEAD < self.len {
                prefetch(&self.hashed, shape.home(hash(id + LOOKAHEAD)));
            }
            let number = K::number(keys.known(id));
            if let Err((slot, tag)) = shape.probe(&self.hashed, hash(id), number, |_| false) {
                self.hashed[slot] = tag | (id as u64 + 1);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn shape(&self) -> SlotBits {
        let id_bits = self.hashed.len().trailing_zeros();
        SlotBits { id_bits, holds_keys: self.bits + id_bits as usize <= 64 }
    }
}

/// Keys that differ in one high field would lie a power of two apart, and fight over one cache
/// set. A slight stretch parts them, and keeps near keys near.
#[inline(always)]
fn direct_slot(key: u64) -> usize {
    (key + (key >> 8) + (key >> 15)) as usize
}

/// How the slots of a hashed table are divided.
#[derive(Clone, Copy)]
struct SlotBits {
    /// The number of slots is `1 << id_bits`.
    id_bits: u32,
    holds_keys: bool,
}

impl SlotBits {
    /// The first slot to try.
    #[inline(always)]
    fn home(self, hash: u64) -> usize {
        (hash >> (64 - self.id_bits)) as usize
    }

    /// The id of a key, or else the empty slot where it belongs and what goes there above the id.
    #[inline(always)]
    fn probe(
        self,
        slots: &[u64],
        hash: u64,
        number: u64,
        is_key: impl Fn(usize) -> bool,
    ) -> Result<usize, (usize, u64)> {
        let tag = (if self.holds_keys { number } else { hash }) << self.id_bits;
        let (mut slot, last) = (self.home(hash), slots.len() - 1);
        while slots[slot] != 0 {
            let id = (slots[slot] ^ tag).wrapping_sub(1);
            if id < last as u64 && (self.holds_keys || is_key(id as usize)) {
                return Ok(id as usize);
            }
            slot = (slot + 1) & last;
        }
        Err((slot, tag))
    }
}
