//! What each operation means. Constant folding and the column evaluator both use this.

use num_traits::{PrimInt, WrappingAdd, WrappingMul, WrappingSub};

/// An operation on two numbers. Each gives some number for any operands, and never fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    /// Rounds down. A zero divisor acts as 1.
    Div,
    /// Takes the sign of the divisor. A zero divisor acts as 1.
    Mod,
    /// A negative exponent acts as 0.
    Pow,
    And,
    Or,
    Xor,
    /// A negative count acts as 0.
    Shl,
    Shr,
    Min,
    Max,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Op {
    #[inline(always)]
    pub fn apply<T: Lane>(self, a: T, b: T) -> T {
        match self {
            Self::Add => a.wrapping_add(&b),
            Self::Sub => a.wrapping_sub(&b),
            Self::Mul => a.wrapping_mul(&b),
            Self::Div => a.divide_down(divisor(b)),
            Self::Mod => a.wrapping_sub(&a.divide_down(divisor(b)).wrapping_mul(&divisor(b))),
            Self::Pow => T::truncate(wrapping_power(a.into(), b.into())),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Shl => a << shift_count(b),
            Self::Shr => a >> shift_count(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Eq => flag(a == b),
            Self::Ne => flag(a != b),
            Self::Lt => flag(a < b),
            Self::Le => flag(a <= b),
            Self::Gt => flag(a > b),
            Self::Ge => flag(a >= b),
        }
    }

    /// Whether the true result needs more than 64 bits.
    pub fn overflows(self, a: i64, b: i64) -> bool {
        match self {
            Self::Add => a.checked_add(b).is_none(),
            Self::Sub => a.checked_sub(b).is_none(),
            Self::Mul => a.checked_mul(b).is_none(),
            Self::Div => a == i64::MIN && b == -1,
            Self::Pow => a.checked_pow(exponent(b)).is_none(),
            Self::Shl => a != 0 && (b > 63 || Self::Shr.apply(self.apply(a, b), b) != a),
            _ => false,
        }
    }

    /// The operation that gives the same result with its operands swapped.
    pub fn mirrored(self) -> Option<Self> {
        Some(match self {
            Self::Sub | Self::Div | Self::Mod | Self::Pow | Self::Shl | Self::Shr => return None,
            Self::Lt => Self::Gt,
            Self::Le => Self::Ge,
            Self::Gt => Self::Lt,
            Self::Ge => Self::Le,
            symmetric => symmetric,
        })
    }

    /// For a comparison, the one that holds exactly when it does not.
    pub fn negated(self) -> Option<Self> {
        Some(match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Ge,
            Self::Le => Self::Gt,
            Self::Gt => Self::Le,
            Self::Ge => Self::Lt,
            _ => return None,
        })
    }
}

#[inline(always)]
fn flag<T: Lane>(holds: bool) -> T {
    T::truncate(holds.into())
}

#[inline(always)]
fn divisor<T: Lane>(written: T) -> T {
    if written == T::zero() { T::one() } else { written }
}

#[inline(always)]
fn shift_count<T: Lane>(written: T) -> usize {
    written.max(T::zero()).min(T::truncate(size_of::<T>() as i64 * 8 - 1)).into() as usize
}

/// Past 64, only -1, 0 and 1 have a power that fits, and for those only the parity matters.
fn exponent(written: i64) -> u32 {
    written.clamp(0, 64 + (written & 1)) as u32
}

/// Kept out of line, since a loop gains nothing from being copied into every lane.
#[inline(never)]
fn wrapping_power(base: i64, written_exponent: i64) -> i64 {
    base.wrapping_pow(exponent(written_exponent))
}

/// A signed integer of one of the widths that columns come in.
pub(crate) trait Lane:
    PrimInt + WrappingAdd + WrappingSub + WrappingMul + Into<i64>
{
    /// Keeps the low bits.
    fn truncate(number: i64) -> Self;

    /// Floor division by a divisor other than zero.
    fn divide_down(self, divisor: Self) -> Self;
}

/// Processors have no vector division of integers, but a float that is wide enough is exact.
macro_rules! narrow_lane {
    ($lane:ty, $float:ty) => {
        impl Lane for $lane {
            #[inline(always)]
            fn truncate(number: i64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn divide_down(self, divisor: Self) -> Self {
                // Adding this leaves a whole number in the float's low bits; `as` would saturate, slowly.
                const SHIFT: $float = (3_u64 << (<$float>::MANTISSA_DIGITS - 2)) as $float;
                ((<$float>::from(self) / <$float>::from(divisor)).floor() + SHIFT).to_bits() as Self
            }
        }
    };
}

narrow_lane!(i8, f32);
narrow_lane!(i16, f32);
narrow_lane!(i32, f64);

impl Lane for i64 {
    #[inline(always)]
    fn truncate(number: i64) -> Self {
        number
    }

    #[inline(always)]
    fn divide_down(self, divisor: Self) -> Self {
        let rounded_up = self.wrapping_rem(divisor) != 0 && (self < 0) != (divisor < 0);
        self.wrapping_div(divisor) - i64::from(rounded_up)
    }
}
