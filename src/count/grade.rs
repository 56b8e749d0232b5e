//! What a count keeps paths apart by: their length, the sets that they have met, and their toll.
//!
//! A length is the number of moves, or the cost if only that matters and it is small. Otherwise a
//! cost is the toll, which is exact but steers the engines less well.

use serde::{Deserialize, Serialize};

use crate::analysis::Vias;

/// The slack that keeps paths of every length.
pub(super) const ANY_LENGTH: u32 = u32::MAX;
/// The sum of two such tolls still fits in a grade.
pub(super) const MOST_TOLL: u128 = (1 << 79) - 1;

/// From the top: 32 bits of length, 16 of sets and 80 of toll. So grades sort by length.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[repr(Rust, packed(8))]
pub(super) struct Grade(u128);

impl Grade {
    pub const ZERO: Self = Self(0);

    #[inline(always)]
    pub const fn new(length: u32, vias: Vias, toll: u128) -> Self {
        Self((length as u128) << 96 | (vias as u128) << 80 | toll)
    }

    #[inline(always)]
    pub fn length(self) -> u32 {
        (self.0 >> 96) as u32
    }

    #[inline(always)]
    pub fn vias(self) -> Vias {
        (self.0 >> 80) as Vias
    }

    #[inline(always)]
    pub fn toll(self) -> u128 {
        self.0 & ((1 << 80) - 1)
    }

    #[inline(always)]
    pub fn without_length(self) -> Self {
        Self(self.0 << 32 >> 32)
    }

    /// The grade of one path followed by another.
    #[inline(always)]
    pub fn then(self, next: Self) -> Self {
        Self(self.0 + (next.0 & !(self.0 & Self::new(0, Vias::MAX, 0).0)))
    }

    #[inline(always)]
    pub fn is_within(self, ceiling: Self) -> bool {
        (self.length() <= ceiling.length()) & (self.toll() <= ceiling.toll())
    }

    /// The high word and the low one, which is 0 if there are no tolls.
    #[inline(always)]
    pub fn words(self) -> [u64; 2] {
        [(self.0 >> 64) as u64, self.0 as u64]
    }

    #[inline(always)]
    pub fn from_words([high, low]: [u64; 2]) -> Self {
        Self(u128::from(high) << 64 | u128::from(low))
    }
}

/// Which parts of a grade are in use, and which paths are worth keeping.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Grading {
    /// The mean length and toll of a move. Each is 0 if it is not in use.
    pub stride: Grade,
    /// How much more than the least a path may take. One that takes more is part of no solution,
    /// since the least could take its place in it.
    pub slack: Grade,
    /// A whole solution has at least this length and these sets.
    pub least: Grade,
    /// And at most this length and this toll.
    pub most: Grade,
}

impl Grading {
    const NO_BOUND: Grade = Grade::new(ANY_LENGTH, 0, MOST_TOLL);
    pub const UNGRADED: Self = Self {
        stride: Grade::ZERO,
        slack: Self::NO_BOUND,
        least: Grade::ZERO,
        most: Self::NO_BOUND,
    };

    pub fn has_lengths(&self) -> bool {
        self.stride.length() > 0
    }

    #[inline(always)]
    pub fn has_tolls(&self) -> bool {
        self.stride.toll() > 0
    }

    /// How many of its [words](Grade::words) a grade needs.
    pub fn words(&self) -> usize {
        if self.has_tolls() { 2 } else { usize::from(self.has_lengths() || self.least.vias() != 0) }
    }

    /// How many it needs if its length is kept elsewhere.
    pub fn words_without_length(&self) -> usize {
        Self { stride: self.stride.without_length(), ..*self }.words()
    }

    /// Whether a solution can fail for lacking something, or for its toll.
    pub fn is_choosy(&self) -> bool {
        self.least != Grade::ZERO || self.has_tolls()
    }

    /// The most that is worth keeping of some paths, given the least length and toll among them.
    #[inline]
    pub fn ceiling(&self, least: Grade) -> Grade {
        let length = least.length().saturating_add(self.slack.length()).min(ANY_LENGTH - 1);
        Grade::new(length, 0, (least.toll() + self.slack.toll()).min(self.most.toll()))
    }

    /// Whether a path from the start of the whole graph to a goal is to be counted.
    pub fn accepts(&self, grade: Grade) -> bool {
        grade.is_within(self.most)
            && grade.length() >= self.least.length()
            && grade.vias() == self.least.vias()
    }

    /// Whether the slack is less than so many moves take.
    pub fn is_slack_under(&self, moves: usize) -> bool {
        let length = self.slack.length() != ANY_LENGTH
            && (self.slack.length() as usize) < moves * self.stride.length() as usize;
        length || self.slack.toll() < moves as u128 * self.stride.toll()
    }

    /// About how many grades the paths of one kind have, across so many vertices.
    pub fn spread(&self, vertices: usize) -> f64 {
        const MOST_SPREAD: f64 = 1e6;
        let spread = |slack: f64, stride: f64| {
            slack.min((vertices / 8) as f64 * stride).min(MOST_SPREAD) + 1.0
        };
        spread(self.slack.length().into(), self.stride.length().into())
            * spread(self.slack.toll() as f64, self.stride.toll() as f64)
            * f64::from(1 << self.least.vias().count_ones())
    }
}
