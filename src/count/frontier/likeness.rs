//! Tells which vertices of a boundary are [twins](super::twins).

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::count::links::{Link, Links};

/// A vertex with more links left than this is taken to have no twin, as looking would be slow.
pub(super) const MOST_LINKS: u32 = 64;

/// What `vertex` adds to the hash of a set.
#[inline]
pub(super) fn key(vertex: u32) -> u64 {
    FixedState::default().hash_one(vertex)
}

/// Sorts vertices into likely classes, by the hashes of their sets of neighbours.
pub(super) struct Classes {
    /// Open addressing: a hash, the round in which it was entered, and its class.
    places: Box<[(u64, u32, u8); Self::PLACES]>,
    round: u32,
    count: u8,
}

impl Default for Classes {
    fn default() -> Self {
        Self { places: Box::new([(0, 0, 0); Self::PLACES]), round: 1, count: 0 }
    }
}

impl Classes {
    const PLACES: usize = 512;
    pub const MOST: usize = 128;

    pub fn clear(&mut self) {
        (self.round, self.count) = (self.round + 1, 0);
    }

    /// The class of a vertex with that `key`, whose `neighbours` have that hash. Classes are numbered
    /// as they appear. Twins that are linked have the same neighbours once each counts itself in.
    #[inline]
    pub fn of(&mut self, key: u64, neighbours: u64) -> usize {
        let hashes = [neighbours, neighbours ^ key];
        let places = hashes.map(|hash| {
            let mut place = hash as usize % Self::PLACES;
            while self.places[place].1 == self.round && self.places[place].0 != hash {
                place = (place + 1) % Self::PLACES;
            }
            place
        });
        if let Some(&known) = places.iter().find(|&&it| self.places[it].1 == self.round) {
            return self.places[known].2.into();
        }
        for (place, hash) in places.into_iter().zip(hashes) {
            self.places[place] = (hash, self.round, self.count);
        }
        self.count += 1;
        usize::from(self.count) - 1
    }
}

/// Whether swapping `a` and `b` keeps the links to the vertices that are `unfinished`.
pub(super) fn are_twins(links: &Links, [a, b]: [u32; 2], unfinished: impl Fn(u32) -> bool) -> bool {
    let left = |vertex: u32, other: u32| {
        let seen = |link: &Link| {
            (if link.to == other { vertex.min(other) } else { link.to }, links.weights(link))
        };
        let mut left: Vec<_> =
            links.at(vertex).iter().filter(|it| unfinished(it.to)).map(seen).collect();
        left.sort_unstable_by_key(|link| link.0);
        left
    };
    left(a, b) == left(b, a)
}
