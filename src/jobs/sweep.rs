//! A row of figures for each combination of parameters.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, RwLock, mpsc};

use rayon::ThreadPoolBuilder;
use serde::Serialize;

use super::analyze::{AnalyzeOptions, Analyzed, Counting, analyze};
use super::combinations::Combinations;
use super::source::Source;
use super::sweep_row::SweepRow;
use crate::count::AllSolutions;
use crate::puzzle::PuzzleFile;
use crate::{Context, Error, Limit, Limits, Message, Progress, Result};

/// The stack that a thread needs to run any job: as much as a main thread has.
pub const STACK_BYTES: usize = 8 << 20;

/// How a sweep went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Swept {
    /// The number of rows.
    pub rows: u64,
    /// Those that reached a limit, and so have no figures, or lack a count that was wanted in full.
    pub at_limit: u64,
    /// Those that lack only the count of all solutions, as it was slow or reached a limit.
    pub uncounted: u64,
}

/// Analyses `file` with each of `combinations`, several at a time, and gives `on_row` the rows in
/// order, each as soon as it and those before it are ready. The timeout is for the whole sweep.
pub fn sweep(
    file: &PuzzleFile,
    combinations: &Combinations,
    counting: Counting,
    mut on_row: impl FnMut(&SweepRow) -> Result<()>,
    limits: &Limits,
) -> Result<Swept> {
    const ROWS_AHEAD_OF_THE_READER: usize = 256;
    let is_over = Arc::new(AtomicBool::new(false));
    let limits = &limits.clone().started().cancel_on(Arc::clone(&is_over));
    let combinations = &combinations.settled(file, limits)?;
    let total = combinations.count();
    // The rows would all say the same.
    let (said, outer) = (Mutex::new(HashSet::new()), limits.clone());
    let is_new =
        move |note: &Message| said.lock().is_ok_and(|mut said| said.insert(note.to_string()));
    let limits = &limits.clone().on_note(move |note| {
        if is_new(note) {
            outer.note(note.clone())
        }
    });
    let halved = limits.clone().max_new_memory(limits.memory_left() / 2);
    let (workshop, next) =
        (&Workshop { limits, halved, memory: RwLock::new(()) }, &AtomicU64::new(0));
    // A thread that has run out of rows helps with those of the others.
    let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    let pool =
        pool.stack_size(STACK_BYTES).build().map_err(|why| Limit::Threads(why.to_string()))?;
    pool.in_place_scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(ROWS_AHEAD_OF_THE_READER);
        scope.spawn_broadcast(move |_, _| {
            let figures = |source: &_, options: &_| workshop.figures(source, options);
            while let index = next.fetch_add(1, Relaxed)
                && index < total
            {
                let row = SweepRow::with(file, combinations.get(index), counting, limits, figures);
                if sender.send((index, row)).is_err() {
                    break;
                }
            }
        });
        let (mut swept, mut early) = (Swept::default(), BTreeMap::new());
        let hand_over = || {
            for (index, row) in receiver {
                early.insert(index, row);
                while let Some(row) = early.remove(&swept.rows) {
                    limits.check_cancelled()?;
                    if let Err(Error::Limit(_)) = row.figures {
                        limits.check().during(|| Progress::Sweeping { done: swept.rows, total })?;
                    }
                    on_row(&row)?;
                    swept.rows += 1;
                    swept.at_limit += u64::from(row.is_at_limit());
                    swept.uncounted += u64::from(row.is_uncounted());
                    limits.report(Progress::Sweeping { done: swept.rows, total });
                }
            }
            Ok(swept)
        };
        hand_over().inspect_err(|_| is_over.store(true, Relaxed))
    })
}

/// What the threads of a sweep share.
struct Workshop<'a> {
    limits: &'a Limits,
    /// Rows that run side by side may all be promised the same free memory, so they get only half.
    halved: Limits,
    /// Held for writing by a combination that needs all the memory.
    memory: RwLock<()>,
}

impl Workshop<'_> {
    fn figures(&self, source: &Source, options: &AnalyzeOptions) -> Result<Analyzed> {
        let beside_others = self.memory.read();
        let figures = analyze(source, options, &self.halved);
        let limit = match &figures {
            Ok(Analyzed { solutions: AllSolutions::Stopped(stopped), .. }) => Some(&stopped.limit),
            other => other.as_ref().err().and_then(Error::limit),
        };
        if !matches!(limit, Some(Limit::Memory(..))) {
            return figures;
        }
        drop(beside_others);
        let _alone = self.memory.write();
        analyze(source, options, self.limits)
    }
}
