//! Extends the walks a length at a time, all those that owe the same vertices together.

use std::hash::BuildHasher;
use std::mem::take;
use std::num::Wrapping;
use std::sync::Mutex;

use foldhash::fast::FixedState;

use super::atlas::{Atlas, Landing, Length};
use super::errands::{Errands, Owed};
use crate::count::cost;
use crate::count::grade::{Grade, Grading};
use crate::count::network::{GOAL, Network, START};
use crate::count::polynomial::Polynomial;
use crate::count::search::check_growth;
use crate::count::threads::{for_each_thread, in_the_pool_if, share_out};
use crate::{Context, Headway, Limit, Pacer, Result};

/// The signs cancel in the end, so a sum that is known to fit can wrap on the way.
type Signed = Wrapping<u128>;

/// The walks of one length are dealt out by what they owe, into heaps that fit in the cache.
const HEAPS: usize = if cfg!(test) { 4 } else { 1024 };

/// The walks that are at one vertex and owe the same.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
struct Walks {
    owed: Owed,
    vertex: u16,
    count: Signed,
}

type Heaps = Vec<Mutex<Vec<Walks>>>;

/// A count that can go on after a pause.
pub(in crate::count) struct Promises {
    atlas: Atlas,
    /// For each length.
    waiting: Vec<Heaps>,
    solutions: Vec<Signed>,
    /// The length that is in hand. Its heaps are taken from the end.
    length: Length,
    grading: Grading,
    /// About how many rows that length and the one before began with.
    rows: [usize; 2],
}

impl Promises {
    /// `None` if the network does not suit. Every arc that does not enter the goal must have a length.
    pub fn new(network: &Network, pacer: &Pacer) -> Result<Option<Self>> {
        let Some(atlas) =
            Atlas::of(network, pacer)?.filter(|it| it.walks() < u128::MAX as f64 / 2.0)
        else {
            return Ok(None);
        };
        let lengths = usize::from(atlas.ceiling) + 1;
        pacer.reserve(lengths * HEAPS * size_of::<Mutex<Vec<Walks>>>())?;
        let mut waiting: Vec<Heaps> =
            (0..lengths).map(|_| (0..HEAPS).map(|_| Mutex::default()).collect()).collect();
        waiting[0][0] =
            vec![Walks { owed: Owed::NOTHING, vertex: START as u16, count: Wrapping(1) }].into();
        Ok(Some(Self {
            atlas,
            waiting,
            solutions: vec![Wrapping(0); lengths],
            length: 0,
            grading: network.grading,
            rows: [0; 2],
        }))
    }

    /// Works for about so many `steps`, and gives the solutions if that was enough. It fails with
    /// [`Limit::Work`] if too many promises are open at once. After a failure it cannot go on.
    pub fn go_on(&mut self, steps: u64, pacer: &Pacer) -> Result<Option<Polynomial>> {
        const HEAPS_BETWEEN_PAUSES: usize = HEAPS / 4;
        let (Self { atlas, waiting, solutions, length, grading, rows: sizes }, pause) =
            (self, pacer.spent().saturating_add(steps));
        let lengths = waiting.len();
        while let Some(heaps) = waiting.get_mut(usize::from(*length)) {
            if pacer.spent() >= pause {
                return Ok(None);
            }
            let is_first = heaps.len() == HEAPS;
            let heaps = heaps.drain(heaps.len() - HEAPS_BETWEEN_PAUSES..);
            let mut heaps: Vec<_> =
                heaps.map(|it| it.into_inner().expect("no worker panics")).collect();
            heaps.retain(|heap| !heap.is_empty());
            let rows = heaps.iter().map(Vec::len).sum::<usize>() * (HEAPS / HEAPS_BETWEEN_PAUSES);
            let progress = || Headway::at(usize::from(*length), lengths, rows);
            pacer.report_if_due(progress);
            if is_first {
                *sizes = [rows, sizes[0]];
            }
            if is_first && steps == u64::MAX {
                let front = (rows, rows * size_of::<Walks>());
                check_growth(grading, (*length).into(), front, sizes[1], pacer).during(progress)?;
            }
            let walkers = in_the_pool_if(rows as f64 > cost::WORTH_THREADS / 10.0, || {
                let mut walkers = for_each_thread(|| Walker::new(atlas, *length, waiting, pacer));
                share_out(&mut walkers, heaps, Walker::extend_heap).map(|()| walkers)
            });
            for walker in walkers.during(progress)? {
                solutions.iter_mut().zip(walker.solutions).for_each(|(sum, more)| *sum += more);
            }
            *length += Length::from(waiting[usize::from(*length)].is_empty());
        }
        let terms = (0..).zip(take(solutions)).filter(|term| term.1 != Wrapping(0));
        let mut paths = Polynomial::default();
        paths.add_terms(terms.map(|(length, count)| (Grade::new(length, 0, 0), count.0.into())));
        Ok(Some(paths))
    }
}

/// One thread's work on the walks of one length.
struct Walker<'a> {
    atlas: &'a Atlas,
    length: Length,
    waiting: &'a [Heaps],
    pacer: &'a Pacer,
    errands: Errands<'a>,
    /// What has come to each landing, and those that have had any.
    sums: Vec<Signed>,
    reached: Vec<u32>,
    solutions: Vec<Signed>,
}

impl<'a> Walker<'a> {
    fn new(atlas: &'a Atlas, length: Length, waiting: &'a [Heaps], pacer: &'a Pacer) -> Self {
        let (sums, solutions) =
            (vec![Wrapping(0); atlas.landings.len()], vec![Wrapping(0); waiting.len()]);
        Self {
            atlas,
            length,
            waiting,
            pacer,
            errands: Errands::new(atlas),
            sums,
            reached: Vec::new(),
            solutions,
        }
    }

    fn extend_heap(&mut self, mut heap: Vec<Walks>) -> Result<()> {
        heap.sort_unstable_by_key(|walks| (walks.owed, walks.vertex));
        let mut steps = cost::SORTING_WALKS.of(heap.len());
        for alike in heap.chunk_by(|a, b| { a.owed } == { b.owed }) {
            steps += self.spread(alike);
            steps += self.land(alike[0].owed)?;
            if steps > 1 << 16 {
                self.pacer.spend(take(&mut steps))?;
            }
        }
        self.pacer.spend(steps)
    }

    /// Takes walks that owe the same along every term, and returns the steps taken.
    fn spread(&mut self, alike: &[Walks]) -> usize {
        let mut steps = 0;
        for here in alike.chunk_by(|a, b| a.vertex == b.vertex) {
            let count: Signed = here.iter().map(|walks| walks.count).sum();
            if count == Wrapping(0) {
                continue;
            }
            let terms = self.atlas.terms_within(here[0].vertex, self.atlas.ceiling - self.length);
            let mut reached = self.reached.len();
            self.reached.resize(reached + terms.len(), 0);
            for term in terms {
                let sum = &mut self.sums[term.landing as usize];
                self.reached[reached] = term.landing;
                reached += usize::from(*sum == Wrapping(0));
                *sum += count * Wrapping(u128::from(term.ways));
            }
            self.reached.truncate(reached);
            steps += cost::SPREADING_WALKS.of(terms.len());
        }
        steps
    }

    /// Has the walks that were spread promise their new vertex, or not. Returns the steps taken.
    fn land(&mut self, owed: Owed) -> Result<usize> {
        let mut steps = cost::PLANNING_ERRANDS.of(self.errands.plan(owed))
            + cost::LANDING_WALKS.of(self.reached.len());
        let (mut reached, mut kept) = (take(&mut self.reached), 0);
        // Most cannot run the errands in time, and are dropped without a branch.
        for place in 0..reached.len() {
            let landing = reached[place];
            let Landing { vertex, length } = self.atlas.landings[landing as usize];
            let can_run = self.errands.can_run(vertex, self.atlas.ceiling - self.length - length);
            self.sums[landing as usize] &= Wrapping(u128::from(can_run).wrapping_neg());
            reached[kept] = landing;
            kept += usize::from(can_run);
        }
        for &landing in &reached[..kept] {
            let Landing { vertex, length } = self.atlas.landings[landing as usize];
            let (count, length) = (take(&mut self.sums[landing as usize]), self.length + length);
            if u32::from(vertex) == GOAL {
                self.solutions[usize::from(length)] += count;
            } else if count != Wrapping(0) {
                let (without, with) = owed.without_and_with(vertex);
                self.put(length, Walks { owed: without, vertex, count })?;
                if self.errands.might_return(vertex, self.atlas.ceiling - length) {
                    self.put(
                        length,
                        Walks { owed: with.ok_or(Limit::Work)?, vertex, count: -count },
                    )?;
                }
            }
        }
        steps += cost::KEEPING_WALKS.of(kept);
        reached.clear();
        self.reached = reached;
        Ok(steps)
    }

    #[inline]
    fn put(&self, length: Length, walks: Walks) -> Result<()> {
        let heap = FixedState::default().hash_one(walks.owed) as usize % HEAPS;
        let mut heap = self.waiting[usize::from(length)][heap].lock().expect("no worker panics");
        self.pacer.make_room(&mut heap, 1).map(|()| heap.push(walks))
    }
}
