//! The range of each value, which picks its integer width and proves most checks away.

use super::Op;

/// Every number from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);
    pub const FLAG: Self = Self::new(0, 1);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub fn only(number: i64) -> Self {
        Self::new(number, number)
    }

    pub fn contains(self, number: i64) -> bool {
        self.low <= number && number <= self.high
    }

    pub fn covers(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// A range that holds `op.apply(a, b)` for all such operands, or `None` if it may overflow.
    pub fn of(op: Op, a: Self, b: Self) -> Option<Self> {
        let at_corners = |b: Self| {
            let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
            let results =
                corners.map(|(a, b)| (!op.overflows(a, b)).then(|| Self::only(op.apply(a, b))));
            results.into_iter().reduce(|all, one| Some(all?.union(one?)))?
        };
        match op {
            // These only rise or only fall with each operand, while the other is held.
            Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Shr | Op::Min | Op::Max => at_corners(b),
            Op::Lt | Op::Le | Op::Gt | Op::Ge => at_corners(b),
            Op::Div if b.low >= 0 || b.high < 0 => at_corners(b),
            Op::Div => {
                Some(at_corners(Self::new(b.low, -1))?.union(at_corners(Self::new(0, b.high))?))
            }
            Op::Mod if a.low >= 0 && b.low >= 0 => {
                Some(Self::new(0, a.high.min(b.high.max(1) - 1)))
            }
            Op::Mod => Some(Self::new(b.low.min(-1) + 1, b.high.max(1) - 1)),
            Op::Pow => {
                let base = a.high.max(a.low.checked_neg()?).max(1);
                let most = (!op.overflows(base, b.high)).then(|| op.apply(base, b.high))?;
                Some(Self::new(if a.low < 0 { -most } else { 0 }, most))
            }
            Op::And if a.low >= 0 && b.low >= 0 => Some(Self::new(0, a.high.min(b.high))),
            Op::And if a.low >= 0 || b.low >= 0 => {
                Some(Self::new(0, if a.low >= 0 { a.high } else { b.high }))
            }
            Op::And | Op::Or | Op::Xor => {
                let both = a.union(b);
                let ones = i64::MAX >> (both.high.max(!both.low).leading_zeros() - 1);
                Some(Self::new(if both.low < 0 { !ones } else { 0 }, ones))
            }
            Op::Eq | Op::Ne if a.high < b.low || b.high < a.low => {
                Some(Self::only(i64::from(op == Op::Ne)))
            }
            Op::Eq | Op::Ne => Some(Self::FLAG),
        }
    }

    /// The part of this range where `x op number` can hold, for a comparison `op`.
    pub fn given(self, op: Op, number: i64) -> Self {
        let (low, high) = match op {
            Op::Eq => (number, number),
            Op::Lt => (self.low, number.saturating_sub(1)),
            Op::Le => (self.low, number),
            Op::Gt => (number.saturating_add(1), self.high),
            Op::Ge => (number, self.high),
            Op::Ne if number == self.low => (number.saturating_add(1), self.high),
            Op::Ne if number == self.high => (self.low, number.saturating_sub(1)),
            _ => return self,
        };
        Self::new(self.low.max(low), self.high.min(high))
    }
}
