//! The cost model: what each piece of work is charged, what a plan is forecast to take, and how much
//! planning is worth. Costs are in steps, each about a nanosecond of one core.

use std::ops::Range;
use std::sync::LazyLock;

use crate::limits::SECOND;
use crate::{Limit, Result};

// The models that rank orders. `scripts/fit_costs.py` fits the flat one; docs/counting.md says where
// this departs from it.

/// What a boundary vertex adds to the [`Breadth`], for each kind in `frontier/boundary.rs`.
pub(super) const BREADTHS: [Breadth; KINDS] = [0, 48, 66, 35, 54, 74, 42, 36];
/// The same in a tangled network, where 50 is a vertex that is either unused or an end.
pub(super) const TANGLED_BREADTHS: [Breadth; KINDS] = [0, 50, 64, 26, 59, 70, 50, 50];
/// The start or the goal before it is touched, when it can only be an end.
pub(super) const UNTOUCHED_END_BREADTH: Breadth = 40;
pub(super) const STEPS_PER_RECORD: f64 = 30.0;
pub(super) const STEPS_PER_PAIR: f64 = 15.0;

/// In a flat network, the logarithm of a predicted number of records, in fiftieths.
pub(super) type Breadth = i32;
pub(super) const KINDS: usize = 8;
const BREADTHS_TABULATED: Breadth = 4096;

/// The number of records that `breadth` predicts in a flat network.
#[inline]
pub(super) fn records(breadth: Breadth) -> f64 {
    static POWERS: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let powers = std::iter::successors(Some(1.0), |power| Some(power * 0.02_f64.exp()));
        powers.take(BREADTHS_TABULATED as usize).collect()
    });
    POWERS.get(breadth as usize).copied().unwrap_or(f64::MAX)
}

/// The same in a tangled one: about the number of ways to pair up some of so many vertices.
#[inline]
pub(super) fn tangled_records(breadth: Breadth) -> f64 {
    static PAIRINGS: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let pairings = |ends: f64| (ends / 2.0 * (ends.ln() - 1.0) + ends.sqrt() - 0.5).exp();
        (0..BREADTHS_TABULATED).map(|breadth| pairings(f64::from(breadth.max(50)) / 50.0)).collect()
    });
    PAIRINGS.get(breadth as usize).copied().unwrap_or(f64::MAX)
}

/// The breadth of up to 32 `twins`, each of which would add `each` alone.
#[inline]
pub(super) fn breadth_of_twins(twins: usize, each: Breadth) -> Breadth {
    static SIXTY_FOURTHS: LazyLock<Vec<Breadth>> = LazyLock::new(|| {
        (0..=32).map(|it| (64.0 * (1.0 + 1.2 * f64::from(it).ln())) as Breadth).collect()
    });
    each * SIXTY_FOURTHS[twins] / 64
}

/// About how many records each one leads to before they merge, at a hub with so many links left.
#[inline]
pub(super) fn arrivals(links: u32) -> f64 {
    1.0 + f64::from(links * (links + 1)) / 4.0
}

/// About how many times over the records can grow, at a hub that has links to so many classes.
#[inline]
pub(super) fn most_growth(classes: u32) -> f64 {
    1.0 + f64::from(classes * classes.saturating_sub(1)) * 0.315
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
/// In a tangled network, a record leads to about so many arrivals at each of those.
pub(super) const TANGLED_LOOKAHEAD: f64 = 10.0;
/// Choosing among a record's images costs about twice as much as making it.
pub(super) const MERGED_RECORD: f64 = 3.0;
/// So does sorting its twins.
pub(super) const SORTED_RECORD: f64 = 2.0;
/// Each stage undoes about this much of a merge, as the records that were left out come back.
pub(super) const MERGE_DECAY: f64 = 2.0;
/// A merge costs about as much as a stage, so it must divide the records by more than this.
pub(super) const LEAST_MERGE_GAIN: f64 = 2.5;

// Probes.

pub(super) const STEPS_PER_ARRIVAL: f64 = 10.0;
/// A probe takes this share of the best plan's steps, but no more than the most, and in the first
/// round no more than the first.
pub(super) const PROBE_SHARE: f64 = 0.015;
pub(super) const FIRST_PROBE_STEPS: f64 = 4e6;
pub(super) const MOST_PROBE_STEPS: f64 = 3e9;
/// Most probes miss the few records that weigh most, and so fall short by about this much.
pub(super) const USUAL_SHORTFALL: f64 = 2.5;
/// The records of the tangled model, which counts arrivals too, can be so many times the real steps.
pub(super) const TANGLED_EXCESS: f64 = 30.0;
/// Two tables are held at once, in lists that have room to grow.
pub(super) const BYTES_PER_TABLE_BYTE: f64 = 1.4;
/// What a probe may find each predicted record to take, if a network is as the flat model has it.
pub(super) const STEPS_PER_FLAT_RECORD: Range<f64> = 30.0..2000.0;
/// Where it is not, probes are too rough to prefer a flat order unless it seems this much quicker.
pub(super) const FLAT_HANDICAP: f64 = 3.0;

// Parts.

/// The share of the work in which a given slot is an end.
pub(super) const SHARE_OF_ENDS: f64 = 0.65;
/// A forecast of memory can be out by this much, and one that proved too low was so by this.
pub(super) const MEMORY_DOUBT: f64 = 5.0;
pub(super) const SEEN_SHORT: f64 = 3.0;
/// A part that is forecast to need so many times the memory is tried before it is cut at any cost.
pub(super) const MEMORY_HOPE: f64 = 2.0;
/// Parts that would take one core more than a month, or that number more than a million, are refused.
pub(super) const ABSURD_STEPS: f64 = 30.0 * 86_400.0 * SECOND as f64 / USUAL_SHORTFALL;
pub(super) const MOST_CUTS_AT_FIRST: usize = 20;
/// A part that does not fit after being halved so often ends the count, which would only crawl.
pub(super) const MOST_HALVINGS: usize = 6;
/// Parts are made as short as this, if the whole then takes no more than so many times as long.
pub(super) const HANDY_PART_STEPS: f64 = 5.0 * SECOND as f64;
pub(super) const HANDY_OVERHEAD: f64 = 1.33;

/// About how long it takes one core, if a probe forecasts so many `steps`.
pub(super) fn seconds(steps: f64) -> f64 {
    steps * USUAL_SHORTFALL / SECOND as f64
}

// How much planning is worth.

/// The share of the best plan's steps, and of the flat model's, which are fewer.
pub(super) const PLANNING_SHARE: f64 = 0.04;
pub(super) const FLAT_PLANNING_SHARE: f64 = 0.095;
/// The same for the search by trails, the count by promises, the race, and a job on the side.
pub(super) const TRAILS_SHARE: f64 = 0.02;
pub(super) const PROMISES_SHARE: f64 = 0.15;
pub(super) const RACE_SHARE: f64 = 0.03;
pub(super) const SIDE_SHARE: f64 = 0.01;
pub(super) const MOST_ROUNDS: u32 = 17;
/// Planning also ends after so many rounds in which no model has been lowered so many times.
pub(super) const MOST_IDLE_ROUNDS: u32 = 6;
pub(super) const NOTABLE_GAIN: f64 = 1.1;
pub(super) const MOST_PLANNING: u64 = 6 * SECOND;
pub(super) const MOST_SEARCHING: u64 = SECOND;
/// A search for short paths is first tried for so many times the steps of the planning.
pub(super) const SEARCH_TIMES: u64 = 8;
/// A second style of order is not tried on a count of fewer steps than this for each arc.
pub(super) const STYLE_STEPS: f64 = 3000.0;
/// After so many rounds, a style is dropped if it seems so many times as slow as the best.
pub(super) const OPEN_ROUNDS: u32 = 1;
pub(super) const HOPELESS_STYLE: f64 = 30.0;
/// A count of more steps than this has its best orders raced: a few of each style that are within
/// a near tie by its model, from each style that is a rival by its probe.
pub(super) const WORTH_A_RACE: f64 = 1e9;
pub(super) const MOST_FINALISTS: usize = 8;
pub(super) const NEAR_TIE: f64 = 2.0;
pub(super) const RIVAL: f64 = 4.0;
/// A tangled count of more steps than this is planned from both ends too.
pub(super) const WORTH_HALVES: f64 = 2e10;
/// A count that has taken so many times what was thought is taken to need so many times that.
pub(super) const OVERDUE: f64 = 1.5;
pub(super) const STILL_TO_COME: f64 = 3.0;
/// No more thought is given to a count of fewer steps than this, or with this share done.
pub(super) const WORTH_A_RETHINK: f64 = 3e7;
pub(super) const NEARLY_DONE: f64 = 0.9;
/// Below this, a search is over before a plan could be made.
pub(super) const TRIFLING_STEPS: f64 = 30_000.0;
/// A plan is taken to be beyond a budget, or beyond memory, if it predicts this many times as much.
pub(super) const DOUBT: f64 = 10.0;
/// Longer planning often makes a plan so many times quicker, so a hasty one may be that far out.
pub(super) const GAIN_BY_PLANNING: f64 = 10.0;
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

/// With more moves of slack than this, many pieces can cross even a layer of that `width`.
pub(super) fn most_slack_for_layers(width: usize) -> usize {
    width * 4 / 3
}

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
pub(super) const WEIGHING_TWINS: Price = Price(30, 6);
pub(super) const FINDING_DETOURS: Price = Price(50, 30);
pub(super) const SCHEDULING_TURNS: Price = Price(0, 200);
pub(super) const SCORING_PAIRS: Price = Price(60, 5);
// The frontier and the joins.
pub(super) const EXTENDING_PIECES: Price = Price(60, 3);
pub(super) const SIFTING_RECORDS: Price = Price(200, 4);
pub(super) const MOVING_WORDS: Price = Price(6, 1);
pub(super) const ADDING_ROWS: Price = Price(20, 12);
pub(super) const LISTING_PIECES: Price = Price(10, 4);
pub(super) const TOURING: Price = Price(10, 1);
pub(super) const SORTING_TWINS: Price = Price(0, 40);
pub(super) const CHOOSING_AMONG_IMAGES: Price = Price(45, 3);
pub(super) const OVERLAYING_RECORDS: Price = Price(50, 15);
pub(super) const KEEPING_SUMS: Price = Price(0, 60);
// The searches and the sampler.
pub(super) const FLOODING_WORDS: Price = Price(30, 4);
pub(super) const WETTING_WORDS: Price = Price(2, 2);
pub(super) const KEEPING_A_TRAIL: Price = Price(100, 8);
pub(super) const MAPPING_DISTANCES: Price = Price(100, 1);
pub(super) const SORTING_WALKS: Price = Price(50, 30);
pub(super) const SPREADING_WALKS: Price = Price(15, 2);
pub(super) const PLANNING_ERRANDS: Price = Price(40, 8);
pub(super) const LANDING_WALKS: Price = Price(0, 4);
pub(super) const KEEPING_WALKS: Price = Price(0, 50);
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
