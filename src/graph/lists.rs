//! Numbered lists, laid end to end. With a list for each vertex, this is compressed sparse rows.

use std::ops::Range;

use petgraph::graph::IndexType;

use crate::machine::prefetch;
use crate::{Pacer, Result};

/// `At` is wide enough for the number of items.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T, At = u32> {
    /// Where each list begins, and then where the next will.
    bounds: Vec<At>,
    /// What is pushed here belongs to the next list.
    pub items: Vec<T>,
}

impl<T, At: IndexType> Default for Lists<T, At> {
    fn default() -> Self {
        Self { bounds: vec![At::new(0)], items: Vec::new() }
    }
}

impl<T, At: IndexType> Lists<T, At> {
    pub fn with_room(lists: usize, items: usize, pacer: &Pacer) -> Result<Self> {
        let mut empty = Self::default();
        empty.make_room(lists, items, pacer).map(|()| empty)
    }

    #[inline]
    pub fn make_room(&mut self, lists: usize, items: usize, pacer: &Pacer) -> Result<()> {
        pacer.make_room(&mut self.bounds, lists)?;
        pacer.make_room(&mut self.items, items)
    }

    /// The number of lists that have been ended.
    #[inline]
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Where a list lies in `items`.
    #[inline(always)]
    pub fn range(&self, list: usize) -> Range<usize> {
        self.bounds[list].index()..self.bounds[list + 1].index()
    }

    #[inline(always)]
    pub fn of(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }

    /// Where the list that is being filled begins.
    #[inline]
    pub fn next_start(&self) -> usize {
        self.bounds[self.len()].index()
    }

    /// Adds `last` to the list that is being filled, and ends it.
    #[inline]
    pub fn end_list(&mut self, last: impl IntoIterator<Item = T>) {
        self.items.extend(last);
        self.bounds.push(At::new(self.items.len()));
    }

    pub fn truncate(&mut self, lists: usize) {
        self.bounds.truncate(lists + 1);
        self.items.truncate(self.next_start());
    }

    /// Starts loading the bounds of the list `later`, and the items of the list `soon`.
    #[inline(always)]
    pub fn prefetch(&self, later: usize, soon: usize) {
        prefetch(&self.bounds, later);
        prefetch(&self.items, self.bounds.get(soon).map_or(0, At::index));
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Puts each of `entries`, which is gone through twice, in the list that it names, in order.
    pub fn grouped(
        lists: usize,
        mut entries: impl Iterator<Item = (u32, T)> + Clone,
        pacer: &Pacer,
    ) -> Result<Self> {
        const BATCH: usize = 256;
        let mut bounds = pacer.filled(0, lists + 2)?;
        entries.clone().try_for_each(|(list, _)| {
            bounds[list as usize + 2] += 1;
            pacer.tick(1)
        })?;
        (2..bounds.len()).for_each(|list| bounds[list] += bounds[list - 1]);
        let mut items = pacer.filled(T::default(), bounds.pop().unwrap_or(0) as usize)?;
        // A batch finds all its places first, so that the waits for them overlap.
        let mut batch = Vec::with_capacity(BATCH);
        for _ in 0..items.len().div_ceil(BATCH) {
            pacer.tick(BATCH)?;
            batch.extend(entries.by_ref().take(BATCH));
            for (list, _) in &mut batch {
                let next = &mut bounds[*list as usize + 1];
                (*list, *next) = (*next, *next + 1);
                prefetch(&items, *list as usize);
            }
            batch.drain(..).for_each(|(place, item)| items[place as usize] = item);
        }
        Ok(Self { bounds, items })
    }
}
