//! What samples of a count show, and whether they can be trusted.

use super::Magnitude;

/// How many samples are taken in each direction.
pub(super) const SAMPLES: usize = 32;
/// The 98.75th percentile of Student's t for so many samples. They are not normal, so an interval
/// that is to hold 95 times in 100 is drawn for 97.5.
const STUDENTS_T: f64 = 2.36;
/// Samples are trusted while they count for at least this share of as many equal ones.
const LEAST_EVENNESS: f64 = 0.4;
/// Two means agree while they are within this many standard errors of each other.
const MOST_DEVIATIONS: f64 = 3.5;
/// Uneven samples confirm a mean while their own is within this factor of it.
const MOST_RATIO: f64 = 3.0;

/// A mean of unbiased samples.
#[derive(Clone, Copy)]
pub(super) struct Mean {
    pub value: Magnitude,
    /// Its variance over its square.
    variance: f64,
}

impl Mean {
    pub fn exact(value: Magnitude) -> Self {
        Self { value, variance: 0.0 }
    }

    pub fn of(samples: &[Magnitude]) -> Self {
        let count = samples.len() as f64;
        let value = samples.iter().copied().sum::<Magnitude>().times_exp(-count.ln());
        let mean_square = samples.iter().map(|s| s.ratio(value).powi(2)).sum::<f64>() / count;
        let variance = (mean_square - 1.0).max(0.0) / (count - 1.0);
        Self { value, variance: if value == Magnitude::ZERO { f64::INFINITY } else { variance } }
    }

    fn is_even(self) -> bool {
        1.0 / (1.0 + self.variance * (SAMPLES - 1) as f64) >= LEAST_EVENNESS
    }

    /// The mean that samples from the start and from the goal bear out together, if they do.
    ///
    /// Samples that all miss the same solutions agree with each other, and seem sure. What is hard
    /// to find from one end is seldom as hard from the other.
    pub fn agreed(forward: Self, backward: Self) -> Option<Self> {
        /// Samples of a graph with few paths are exact, but for rounding.
        const ROUNDING: f64 = 1e-18;
        let gap = forward.value.ratio(backward.value).ln();
        match (forward.is_even(), backward.is_even()) {
            (true, true) => {
                let variance = forward.variance + backward.variance + ROUNDING;
                let share = forward.variance / variance;
                let value = forward.value.times_exp(-gap * share);
                let both = Self { value, variance: backward.variance * share };
                (gap.abs() <= MOST_DEVIATIONS * variance.sqrt()).then_some(both)
            }
            (false, false) => None,
            (true, false) => (gap.abs() <= MOST_RATIO.ln()).then_some(forward),
            (false, true) => (gap.abs() <= MOST_RATIO.ln()).then_some(backward),
        }
    }

    pub fn times(self, other: Self) -> Self {
        Self { value: self.value * other.value, variance: self.variance + other.variance }
    }

    /// Samples are skewed to the right, so a low mean comes with too little spread. The interval is
    /// therefore taken on a scale of logarithms, and reaches further up the more they vary.
    pub fn interval(self) -> (Magnitude, Magnitude) {
        let margin = STUDENTS_T * self.variance.sqrt();
        let upward = margin * (1.0 + (self.variance * SAMPLES as f64).sqrt());
        let (low, high) = (self.value.times_exp(-margin), self.value.times_exp(upward));
        (low.rounded(f64::floor), high.rounded(f64::ceil))
    }
}
