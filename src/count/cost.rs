//! The cost model: what each piece of work is charged, what a plan is forecast to take, and how much
//! planning is worth. Costs are in steps, each about a nanosecond of one core.

use std::sync::LazyLock;

use crate::limits::SECOND;
use crate::{Limit, Result};

// The forecasts. `scripts/fit_costs.py` fits these; docs/counting.md says where they depart from it.

/// What a boundary vertex adds to the [`Breadth`], for each kind in `frontier/boundary.rs`.
pub(super) const BREADTHS: [Breadth; KINDS] = [0, 48, 66, 35, 54, 74, 42, 36];
pub(super) const STEPS_PER_RECORD: f64 = 30.0;
pub(super) const BYTES_PER_RECORD: f64 = 30.0;
pub(super) const STEPS_PER_PAIR: f64 = 15.0;

/// The logarithm of a predicted number of records, in fiftieths.
pub(super) type Breadth = i32;
pub(super) const KINDS: usize = 8;

/// The number of records that `breadth` predicts.
#[inline]
pub(super) fn records(breadth: Breadth) -> f64 {
    static POWERS: LazyLock<Vec<f64>> = LazyLock::new(|| {
        std::iter::successors(Some(1.0), |power| Some(power * 0.02_f64.exp())).take(4096).collect()
    });
    POWERS.get(breadth as usize).copied().unwrap_or(f64::MAX)
}

/// The number of records of a bag of so many vertices.
pub(super) fn records_in_bag(vertices: usize, is_reversible: bool) -> f64 {
    f64::powi(if is_reversible { 2.6 } else { 3.4 }, vertices as i32)
}

/// At most how many steps a search by open sets takes.
pub(super) fn most_search_steps(vertices: usize, arcs: usize) -> f64 {
    2.0_f64.powi(vertices.min(1000) as i32 - 4) * arcs as f64 * 100.0
}

/// An order's prefix is ranked as if its present boundary lasted this many more vertices.
pub(super) const LOOKAHEAD: f64 = 8.0;
/// Choosing among a record's images costs about twice as much as making it.
pub(super) const MERGED_RECORD: f64 = 3.0;
/// Each stage undoes about this much of a merge, as the records that were left out come back.
pub(super) const MERGE_DECAY: f64 = 2.0;
/// A merge costs about as much as a stage, so it must divide the records by more than this.
pub(super) const LEAST_MERGE_GAIN: f64 = 2.5;

// How much planning is worth.

pub(super) const PLANNING_SHARE: f64 = 0.1;
pub(super) const MOST_ROUNDS: u32 = 17;
pub(super) const MOST_PLANNING: u64 = 20 * SECOND;
/// Below this, a search is over before a plan could be made.
pub(super) const TRIFLING_STEPS: f64 = 30_000.0;
/// A plan is taken to be beyond a budget, or beyond memory, if it predicts this many times as much.
pub(super) const DOUBT: f64 = 10.0;
/// A plan of more steps than this is a last resort.
pub(super) const DAUNTING_STEPS: f64 = 1e3 * SECOND as f64;
/// A plan of more steps than this, about a day, is hopeless.
pub(super) const HOPELESS_STEPS: f64 = 1e5 * SECOND as f64;
/// How long a daunting count is planned for, and then tried, since predictions can be far too high.
pub(super) const PATIENCE: u64 = SECOND / 2;
/// The most that is spent on looking for a decomposition, and for symmetries.
pub(super) const DECOMPOSING_STEPS: u64 = 3 * SECOND;
pub(super) const SYMMETRY_STEPS: u64 = SECOND / 10;
/// With fewer predicted records than this, starting threads costs more than it saves.
pub(super) const WORTH_THREADS: f64 = 100_000.0;
/// With fewer records than this, a count is quick so far, and its growth too rough to act on.
pub(super) const TELLING_RECORDS: usize = 200_000;
/// What an estimate spends on counting the easy blocks, and on sampling the others.
pub(super) const COUNTING_STEPS: u64 = SECOND / 2;
pub(super) const SAMPLING_STEPS: u64 = 8 * SECOND;

/// The steps that some work is charged: so many for doing it at all, and so many for each item.
///
/// These decide which counts are quick and how large a sample is, so a change shows in results.
pub(super) struct Price(usize, usize);

impl Price {
    #[inline(always)]
    pub const fn of(self, items: usize) -> usize {
        self.0 + self.1 * items
    }
}

// Reductions and preparations, by the arc.
pub(super) const CONTRACTING: Price = Price(0, 20);
pub(super) const FINDING_DOMINATORS: Price = Price(0, 150);
pub(super) const CROSSING_AGAIN: Price = Price(2000, 100);
pub(super) const LINKING: Price = Price(0, 40);
pub(super) const REFINING_COLOURS: Price = Price(0, 20);
pub(super) const DECOMPOSING: Price = Price(0, 100);
pub(super) const PREPARING_FLOODS: Price = Price(0, 50);
pub(super) const PLACING_A_LANDMARK: Price = Price(0, 30);
// Planning.
pub(super) const COMPOSING_VERTICES: Price = Price(50, 2);
pub(super) const LOADING_A_BOUNDARY: Price = Price(0, 20);
pub(super) const LISTING_LINKS: Price = Price(0, 3);
pub(super) const WEIGHING_LINKS: Price = Price(0, 4);
pub(super) const RANKING_IMAGES: Price = Price(20, 1);
pub(super) const KEEPING_PREFIXES: Price = Price(0, 150);
pub(super) const SCHEDULING_TURNS: Price = Price(0, 200);
pub(super) const SCORING_PAIRS: Price = Price(60, 5);
// The frontier and the joins.
pub(super) const EXTENDING_PIECES: Price = Price(60, 3);
pub(super) const SIFTING_RECORDS: Price = Price(200, 4);
pub(super) const MOVING_WORDS: Price = Price(6, 1);
pub(super) const CHOOSING_AMONG_IMAGES: Price = Price(80, 1);
pub(super) const OVERLAYING_RECORDS: Price = Price(50, 15);
pub(super) const KEEPING_SUMS: Price = Price(0, 60);
// The searches and the sampler.
pub(super) const FLOODING_WORDS: Price = Price(30, 4);
pub(super) const WETTING_WORDS: Price = Price(2, 2);
pub(super) const KEEPING_A_TRAIL: Price = Price(100, 8);
pub(super) const THINNING_PATHS: Price = Price(200, 110);
pub(super) const NARROWING_A_PATH: Price = Price(40, 1);
pub(super) const WEIGHING_HEAVY_ARCS: Price = Price(0, 3);

/// The steps to multiply polynomials of `a` and `b` words, with so many pairs of terms.
pub(super) fn multiplying(a: usize, b: usize, pairs: usize) -> usize {
    // Past this many words, multiplication is no longer quadratic.
    const SCHOOLBOOK_WORDS: usize = 32;
    25 * (pairs.max(1) - 1) + a.max(b) * (a.min(b) * SCHOOLBOOK_WORDS).isqrt().min(a.min(b))
}

/// Turns running over budget into `None`.
pub(crate) fn if_affordable<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.limit() == Some(&Limit::Work) => Ok(None),
        outcome => outcome.map(Some),
    }
}
