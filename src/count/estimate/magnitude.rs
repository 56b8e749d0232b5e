//! Approximate numbers of any size.

use std::f64::consts::LN_10;
use std::fmt;
use std::ops::{Add, Mul};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A number from 0 up, which may be far beyond `f64`. It prints to three figures, as in `1.30e19`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    pub(super) ln: f64,
}

impl Magnitude {
    pub(super) const ZERO: Self = Self { ln: f64::NEG_INFINITY };
    pub(super) const ONE: Self = Self { ln: 0.0 };

    /// Its logarithm to base 10, which for 0 is minus infinity.
    pub fn log10(self) -> f64 {
        self.ln / LN_10
    }

    pub(super) fn times_exp(self, power: f64) -> Self {
        Self { ln: self.ln + power }
    }

    pub(super) fn max(self, other: Self) -> Self {
        if self < other { other } else { self }
    }

    /// This number over `other`, which is not 0.
    pub(super) fn ratio(self, other: Self) -> f64 {
        (self.ln - other.ln).exp()
    }

    /// Rounded to three figures by `round`, such as [`f64::floor`].
    pub(super) fn rounded(self, round: fn(f64) -> f64) -> Self {
        let (figures, exponent) = self.figures(round);
        Self { ln: (figures / 100.0).ln() + exponent * LN_10 }
    }

    /// Three figures, from 100 to 999, and the exponent of the first.
    fn figures(self, round: fn(f64) -> f64) -> (f64, f64) {
        if self == Self::ZERO {
            return (0.0, 0.0);
        }
        let exponent = self.log10().floor();
        // Logarithms blur the last digits, which must not round a whole 400 down to 399.
        let figures = (10.0_f64.powf(self.log10() - exponent + 2.0) * 1e8).round() / 1e8;
        match round(figures) {
            1000.0.. => (100.0, exponent + 1.0),
            figures => (figures, exponent + 0.0),
        }
    }
}

impl From<&BigUint> for Magnitude {
    fn from(number: &BigUint) -> Self {
        let shift = number.bits().saturating_sub(64);
        let leading = (number >> shift).to_f64().unwrap_or_default();
        Self { ln: leading.ln() + shift as f64 * std::f64::consts::LN_2 }
    }
}

impl Add for Magnitude {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (low, high) = if self < other { (self, other) } else { (other, self) };
        if low == Self::ZERO { high } else { high.times_exp(low.ratio(high).ln_1p()) }
    }
}

impl std::iter::Sum for Magnitude {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Mul for Magnitude {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.times_exp(other.ln)
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (figures, exponent) = self.figures(f64::round);
        f.pad(&format!("{:.2}e{exponent}", figures / 100.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn magnitude(digits: &str) -> Magnitude {
        Magnitude::from(&digits.parse::<BigUint>().unwrap())
    }

    #[test]
    fn numbers_of_any_size_print_to_three_figures() {
        let huge = format!("1546{}", "0".repeat(792));
        let cases = [("0", "0.00e0"), ("1", "1.00e0"), ("1000", "1.00e3"), ("9996", "1.00e4")];
        for (digits, text) in cases.into_iter().chain([(&huge[..], "1.55e795")]) {
            assert_eq!(magnitude(digits).to_string(), text);
        }
    }

    #[test]
    fn rounding_outwards_leaves_a_round_number_alone() {
        for (digits, low, high) in [("4", "4.00e0", "4.00e0"), ("1872", "1.87e3", "1.88e3")] {
            assert_eq!(magnitude(digits).rounded(f64::floor).to_string(), low);
            assert_eq!(magnitude(digits).rounded(f64::ceil).to_string(), high);
        }
    }
}
