//! Costs, kept as the decimals that were written so that they add exactly.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::Zero;
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

/// Wide enough for any float, and narrow enough that costs align in a moment.
const LARGEST_EXPONENT: i32 = 400;

/// What a move costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cost {
    /// A whole number from 0 up, as every puzzle's costs are.
    Whole(u64),
    /// A fractional, negative or huge weight of an imported graph.
    Other(Decimal),
}

/// A number of up to 38 decimal digits, held exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(2))]
pub struct Decimal {
    /// Its last digit is not 0.
    digits: i128,
    exponent: i16,
}

/// Why a text is no [`Cost`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotACost {
    /// It is not written as a number.
    #[error("is not a plain number, such as 1250 or 2.5")]
    Malformed,
    /// It is a number that a [`Decimal`] cannot hold.
    #[error("has over 38 digits, or an exponent beyond 400; round it")]
    TooLong,
}

impl Cost {
    /// What a move costs if nothing says otherwise.
    pub const ONE: Self = Self::Whole(1);

    /// The cost, if it is a whole number from 0 up.
    pub fn whole(self) -> Option<u64> {
        match self {
            Self::Whole(cost) => Some(cost),
            Self::Other(_) => None,
        }
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.whole().map_or_else(|| self.to_string().parse().unwrap_or(f64::NAN), |it| it as f64)
    }

    /// Whether it is below 0.
    pub fn is_negative(self) -> bool {
        self.parts().0 < 0
    }

    /// Its digits, and the power of ten that they are multiplied by.
    pub(crate) fn parts(self) -> (i128, i32) {
        match self {
            Self::Whole(cost) => (cost.into(), 0),
            Self::Other(Decimal { digits, exponent }) => (digits, exponent.into()),
        }
    }
}

impl FromStr for Cost {
    type Err = NotACost;

    /// Reads a number as JSON, Python or a spreadsheet writes it. `2.0` is whole.
    #[inline]
    fn from_str(text: &str) -> Result<Self, NotACost> {
        text.parse().map(Self::Whole).or_else(|_| parse_decimal(text))
    }
}

fn parse_decimal(text: &str) -> Result<Cost, NotACost> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (mantissa, power) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let figures = || whole.bytes().chain(fraction.bytes());
    let power: i32 = power.parse().map_err(|_| NotACost::Malformed)?;
    if figures().next().is_none() || !figures().all(|figure| figure.is_ascii_digit()) {
        return Err(NotACost::Malformed);
    }
    let zeros = figures().rev().take_while(|&figure| figure == b'0').count();
    let mut digits: i128 = 0;
    for figure in figures().take(whole.len() + fraction.len() - zeros) {
        if digits >= 10_i128.pow(37) {
            return Err(NotACost::TooLong);
        }
        digits = digits * 10 + i128::from(figure - b'0');
    }
    let digits = if text.starts_with('-') { -digits } else { digits };
    let exponent = i64::from(power) + zeros as i64 - fraction.len() as i64;
    let as_whole = || u64::try_from(digits).ok()?.checked_mul(10_u64.checked_pow(exponent as u32)?);
    match digits {
        0 => Ok(Cost::Whole(0)),
        _ if exponent.abs() > LARGEST_EXPONENT.into() => Err(NotACost::TooLong),
        _ => Ok(as_whole()
            .map_or(Cost::Other(Decimal { digits, exponent: exponent as i16 }), Cost::Whole)),
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (*self, *other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(&b),
            (a, b) => Total::from(a).cmp(&b.into()),
        }
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, exponent) = self.parts();
        write_decimal(f, itoa::Buffer::new().format(digits), exponent)
    }
}

/// The exact sum of any number of [`Cost`]s. As JSON it is a number, with all its digits.
#[derive(Clone, Debug, Default)]
pub struct Total {
    digits: BigInt,
    /// The power of ten that the digits are multiplied by.
    exponent: i32,
}

impl Total {
    pub(crate) fn new(digits: impl Into<BigInt>, exponent: i32) -> Self {
        Self { digits: digits.into(), exponent }
    }

    /// The total, if it is a whole number from 0 up.
    pub fn whole(&self) -> Option<u128> {
        let unit = power_of_ten(-self.exponent.min(0));
        let digits = self.digits_at(self.exponent.min(0));
        (&digits % &unit).is_zero().then(|| (digits / unit).try_into().ok())?
    }

    /// The digits that go with an `exponent` no higher than its own.
    pub(crate) fn digits_at(&self, exponent: i32) -> BigInt {
        &self.digits * power_of_ten(self.exponent - exponent)
    }
}

fn power_of_ten(exponent: i32) -> BigInt {
    BigInt::from(10).pow(exponent as u32)
}

impl From<Cost> for Total {
    fn from(cost: Cost) -> Self {
        let (digits, exponent) = cost.parts();
        Self::new(digits, exponent)
    }
}

impl From<u128> for Total {
    fn from(whole: u128) -> Self {
        Self::new(whole, 0)
    }
}

impl std::ops::AddAssign<Cost> for Total {
    fn add_assign(&mut self, cost: Cost) {
        let (digits, exponent) = cost.parts();
        if exponent < self.exponent {
            *self = Self::new(self.digits_at(exponent), exponent);
        }
        match exponent - self.exponent {
            0 => self.digits += digits,
            places => self.digits += power_of_ten(places) * digits,
        }
    }
}

impl std::iter::Sum<Cost> for Total {
    fn sum<I: Iterator<Item = Cost>>(costs: I) -> Self {
        let mut total = Self::default();
        costs.for_each(|cost| total += cost);
        total
    }
}

impl Ord for Total {
    fn cmp(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        self.digits_at(exponent).cmp(&other.digits_at(exponent))
    }
}

impl PartialOrd for Total {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Total {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Total {}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_decimal(f, &self.digits.to_string(), self.exponent)
    }
}

impl Serialize for Total {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole().and_then(|whole| u64::try_from(whole).ok()) {
            Some(whole) => serializer.serialize_u64(whole),
            None => RawValue::from_string(self.to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
        }
    }
}

/// Writes `digits` times a power of ten in full, unless that takes a long row of zeros.
fn write_decimal(f: &mut fmt::Formatter<'_>, digits: &str, exponent: i32) -> fmt::Result {
    const MOST_ZEROS: i32 = 30;
    let (sign, figures) = digits.split_at(usize::from(digits.starts_with('-')));
    let kept = figures.trim_end_matches('0');
    let exponent = exponent + (figures.len() - kept.len()) as i32;
    let before_point = kept.len() as i32 + exponent;
    let zeros = |count: i32| "0".repeat(count as usize);
    if kept.is_empty() {
        f.write_str("0")
    } else if exponent > MOST_ZEROS || before_point < -MOST_ZEROS {
        write!(f, "{sign}{kept}e{exponent}")
    } else if exponent >= 0 {
        write!(f, "{sign}{kept}{}", zeros(exponent))
    } else if before_point > 0 {
        let (whole, fraction) = kept.split_at(before_point as usize);
        write!(f, "{sign}{whole}.{fraction}")
    } else {
        write!(f, "{sign}0.{}{kept}", zeros(-before_point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(costs: &[&str]) -> Total {
        costs.iter().map(|text| text.parse().unwrap()).sum()
    }

    #[test]
    fn a_number_is_the_same_cost_however_it_is_written() {
        for (texts, plain) in [
            (&["2", "2.0", "+2.", "0.2E1", "200e-2", "0002"][..], "2"),
            (&["-0", "0e999999", ".0"], "0"),
            (&["-.0250", "-2.5e-2"], "-0.025"),
            (&["1e20"], "100000000000000000000"),
            (&["1e+300", "1000e297"], "1e300"),
            (&["4.9e-324"], "49e-325"),
        ] {
            for text in texts {
                assert_eq!(text.parse::<Cost>(), plain.parse(), "{text}");
                assert_eq!(text.parse::<Cost>().unwrap().to_string(), plain);
            }
        }
    }

    #[test]
    fn what_is_no_number_or_too_long_a_one_is_refused() {
        for text in ["", ".", "-", "e3", "1e", "--1", "1.2.3", "inf", "NaN", "0x1", "1 "] {
            assert_eq!(text.parse::<Cost>(), Err(NotACost::Malformed), "{text}");
        }
        for text in ["1e401", "1e-2147483648", &"9".repeat(39)] {
            assert_eq!(text.parse::<Cost>(), Err(NotACost::TooLong), "{text}");
        }
    }

    #[test]
    fn decimals_add_exactly() {
        assert_eq!(total(&["0.1", "0.2"]), total(&["0.3"]));
        assert_eq!(total(&["0.75", "1.25"]).whole(), Some(2));
        assert_eq!(total(&["1e300", "0.5", "-1e300"]).to_string(), "0.5");
        assert_eq!(serde_json::to_string(&total(&["0.5", "1.25"])).unwrap(), "1.75");
    }

    #[test]
    fn costs_are_ordered_and_written_as_the_floats_that_they_were_read_from() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut float = || (random.f64() - 0.3) * 10_f64.powi(random.i32(-50..50));
        for _ in 0..2000 {
            let (a, b) = (float(), float());
            let [first, second] = [a, b].map(|real| format!("{real:e}").parse::<Cost>().unwrap());
            assert_eq!(first.cmp(&second), a.total_cmp(&b));
            assert_eq!(first.to_string().parse(), Ok(a));
        }
    }
}
