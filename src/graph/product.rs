//! The product of a long chain of big factors.

use crate::Result;

/// Takes products between factors of like size, which keeps a million of them far from quadratic.
pub(crate) struct Product<T, F> {
    /// In order, which is also descending order of size.
    factors: Vec<T>,
    size: fn(&T) -> usize,
    times: F,
}

impl<T, F: Fn(&T, &T) -> Result<T>> Product<T, F> {
    pub fn new(size: fn(&T) -> usize, times: F) -> Self {
        Self { factors: Vec::new(), size, times }
    }

    /// Multiplies on the right.
    pub fn push(&mut self, mut factor: T) -> Result<()> {
        let size = self.size;
        while let Some(last) = self.factors.pop_if(|last| size(last) <= size(&factor)) {
            factor = (self.times)(&last, &factor)?;
        }
        self.factors.push(factor);
        Ok(())
    }

    /// The whole product, with `last` on the right.
    pub fn finish(self, last: T) -> Result<T> {
        self.factors.iter().rev().try_fold(last, |product, factor| (self.times)(factor, &product))
    }
}
