//! Least costs from one state, by Dijkstra's algorithm, in any kind of number.

use std::collections::BTreeMap;

use crate::{Pacer, Result};

/// Lowers `costs`, which begin above any cost, until the cheapest goals are met, and gives those.
///
/// `onward` takes a state and its cost to those of its successors. `queued` is told of each state
/// that will soon be taken, so that it can prefetch.
pub(crate) fn dijkstra<T: Clone + Default + Ord, I: Iterator<Item = (u32, T)>>(
    mut queue: impl Queue<T>,
    origin: u32,
    costs: &mut [T],
    onward: impl Fn(u32, T) -> I,
    is_goal: impl Fn(u32) -> bool,
    queued: impl Fn(u32),
    pacer: &Pacer,
) -> Result<Vec<u32>> {
    let (mut batch, mut goals) = (Vec::new(), Vec::new());
    costs[origin as usize] = T::default();
    queue.push(T::default(), origin);
    while let Some(cost) = queue.take_least(&mut batch)
        && goals.first().is_none_or(|&goal| costs[goal as usize] == cost)
    {
        batch.retain(|&state| costs[state as usize] == cost);
        for &state in &batch {
            pacer.tick(1)?;
            if is_goal(state) {
                goals.push(state);
                continue;
            }
            for (next, total) in onward(state, cost.clone()) {
                if total < costs[next as usize] {
                    costs[next as usize] = total.clone();
                    queue.push(total, next);
                    queued(next);
                }
            }
        }
    }
    Ok(goals)
}

/// A priority queue for costs that never fall below the last one taken.
pub(crate) trait Queue<T>: Default {
    fn push(&mut self, cost: T, state: u32);

    /// Replaces `states` by all those of least cost, and returns that cost.
    fn take_least(&mut self, states: &mut Vec<u32>) -> Option<T>;
}

impl<T: Ord> Queue<T> for BTreeMap<T, Vec<u32>> {
    fn push(&mut self, cost: T, state: u32) {
        self.entry(cost).or_default().push(state);
    }

    fn take_least(&mut self, states: &mut Vec<u32>) -> Option<T> {
        let cost;
        (cost, *states) = self.pop_first()?;
        Some(cost)
    }
}

/// An entry holds its cost above its state's 32 bits. It waits in the bucket numbered by the
/// highest bit in which its cost differs from `least`.
pub(crate) struct RadixHeap {
    buckets: [Vec<u128>; 97],
    occupied: u128,
    least: u128,
}

impl RadixHeap {
    /// The highest cost that an entry holds.
    pub const MOST: u128 = u128::MAX >> 32;
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self { buckets: std::array::from_fn(|_| Vec::new()), occupied: 0, least: 0 }
    }
}

impl Queue<u128> for RadixHeap {
    #[inline]
    fn push(&mut self, cost: u128, state: u32) {
        let bucket = (cost ^ self.least).bit_width();
        self.buckets[bucket as usize].push(cost << 32 | u128::from(state));
        self.occupied |= 1 << bucket;
    }

    fn take_least(&mut self, states: &mut Vec<u32>) -> Option<u128> {
        let bucket = self.occupied.trailing_zeros() as usize;
        let mut entries = std::mem::take(self.buckets.get_mut(bucket)?);
        self.occupied ^= 1 << bucket;
        self.least = entries.iter().min()? >> 32;
        states.clear();
        for entry in entries.drain(..) {
            let (cost, state) = (entry >> 32, entry as u32);
            if cost == self.least { states.push(state) } else { self.push(cost, state) }
        }
        // The rest went to lower buckets, so this one is still empty and can have its room back.
        self.buckets[bucket] = entries;
        Some(self.least)
    }
}
