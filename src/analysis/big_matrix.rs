//! The product of a long chain of small matrices of big integers.

use num_bigint::BigUint;

use crate::{Limits, Result};

/// A matrix, row by row.
pub(super) struct Matrix {
    pub columns: usize,
    pub cells: Vec<BigUint>,
}

impl Matrix {
    fn times(&self, right: &Self, limits: &Limits) -> Result<Self> {
        let mut cells = Vec::new();
        for row in self.cells.chunks(self.columns) {
            for column in 0..right.columns {
                limits.check_time()?;
                let down = right.cells[column..].iter().step_by(right.columns);
                cells.push(row.iter().zip(down).map(|(a, b)| a * b).sum());
            }
        }
        Ok(Self { columns: right.columns, cells })
    }
}

/// A product that grows on the left.
///
/// Factors are paired off like the carries of a binary counter, since big integers multiply
/// fastest when they are about as long as each other.
#[derive(Default)]
pub(super) struct Product {
    /// Partial products, rightmost first, each with the number of factors in it.
    parts: Vec<(Matrix, usize)>,
}

impl Product {
    pub fn push(&mut self, mut matrix: Matrix, limits: &Limits) -> Result<()> {
        let mut factors = 1;
        while let Some((right, _)) = self.parts.pop_if(|part| part.1 == factors) {
            matrix = matrix.times(&right, limits)?;
            factors *= 2;
        }
        self.parts.push((matrix, factors));
        Ok(())
    }

    /// The sum of the product's cells.
    pub fn sum(mut self, limits: &Limits) -> Result<BigUint> {
        let Some((mut product, _)) = self.parts.pop() else { return Ok(BigUint::ZERO) };
        for (right, _) in self.parts.iter().rev() {
            product = product.times(right, limits)?;
        }
        Ok(product.cells.iter().sum())
    }
}
