//! A row of figures for each combination of parameters.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, RwLock, mpsc};

use serde::Serialize;

use super::analyze::{AnalyzeOptions, Analyzed, Counting, analyze};
use super::combinations::Combinations;
use super::source::Source;
use crate::analysis::{Status, Summary};
use crate::count::AllSolutions;
use crate::export::free_names;
use crate::puzzle::PuzzleFile;
use crate::{Context, Error, Limit, Limits, Message, Pacer, Progress, Result};

/// One combination of parameters, and what came of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct SweepRow {
    /// Each parameter's value. An expression such as `monks + 1` is shown by its result.
    pub values: Vec<String>,
    /// The figures, with no report.
    pub figures: Result<Analyzed>,
    counting: Counting,
    extras: [bool; 3],
}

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

/// How many statuses a whole graph has.
const SETTLED: usize = Status::Open as usize;

/// Which of the columns for partial and folded graphs there are.
fn extras(limits: &Limits) -> [bool; 3] {
    [limits.max_depth.is_some(), limits.max_depth.is_some(), limits.folds]
}

impl SweepRow {
    /// The headings of the [`cells`](Self::cells).
    pub fn headings(combinations: &Combinations, limits: &Limits) -> Vec<String> {
        let last = ["shortest_length", "shortest_solutions", "cheapest_cost", "solutions", "error"];
        let more = ["complete", "open", "unfolded_states"]
            .into_iter()
            .zip(extras(limits))
            .filter_map(|it| it.1.then_some(it.0));
        let fields = [
            &["states", "moves", "depth"][..],
            &Status::ALL.map(Status::name)[..SETTLED],
            &last,
            &Vec::from_iter(more),
        ]
        .concat();
        free_names(&fields, combinations.names())
            .into_iter()
            .chain(fields.iter().map(|&it| it.into()))
            .collect()
    }

    fn error(&self) -> Option<String> {
        match &self.figures {
            Ok(Analyzed { solutions: AllSolutions::Stopped(why), .. })
                if self.counting == Counting::Full =>
            {
                Some(why.to_string())
            }
            figures => figures.as_ref().err().map(Error::to_string),
        }
    }

    /// The row as text, with nothing where a figure is null.
    pub fn cells(&self) -> Vec<String> {
        fn cell(figure: Option<impl ToString>) -> String {
            figure.map(|figure| figure.to_string()).unwrap_or_default()
        }
        let (found, mut cells) = (self.figures.as_ref().ok(), self.values.clone());
        let summary = found.map(|it| &it.summary);
        let sizes = summary.map(|Summary { size, .. }| [size.states, size.moves, size.depth]);
        cells.extend((0..3).map(|at| cell(sizes.map(|sizes| sizes[at]))));
        let [settled @ .., open] =
            Status::ALL.map(|status| cell(summary.map(|it| it.status.get(status))));
        cells.extend(settled);
        cells.extend([
            cell(summary.and_then(|it| it.shortest_length)),
            cell(summary.and_then(|it| it.shortest_solutions.as_ref())),
            cell(summary.and_then(|it| it.cheapest_cost.as_ref())),
            cell(found.and_then(|it| it.solutions.number())),
            cell(cell(self.error()).lines().next()),
        ]);
        let more = [
            cell(summary.map(|it| it.size.complete)),
            open,
            cell(summary.and_then(|it| it.size.unfolded_states)),
        ];
        cells.extend(more.into_iter().zip(self.extras).filter_map(|it| it.1.then_some(it.0)));
        cells
    }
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
    // As much as the main thread has, which compiles the puzzle in other jobs.
    const STACK_BYTES: usize = 8 << 20;
    combinations.names().fold(file.clone(), |file, name| file.set(name, 0)).check_settings()?;
    let is_over = Arc::new(AtomicBool::new(false));
    let limits = &limits.clone().started().cancel_on(Arc::clone(&is_over));
    let combinations = &combinations.settled(file, &Pacer::new(limits))?;
    let total = combinations.count;
    if total == 0 {
        return Err(Error::input("there is nothing to sweep, as a range is always empty"));
    }
    file.clone().set_all(&combinations.get(0))?;
    // The rows would all say the same.
    let (said, outer) = (Mutex::new(HashSet::new()), limits.clone());
    let is_new =
        move |note: &Message| said.lock().is_ok_and(|mut said| said.insert(note.to_string()));
    let limits = &limits.clone().on_note(move |note| {
        if is_new(note) {
            outer.note(note.clone())
        }
    });
    let options = AnalyzeOptions { counting, no_report: true, ..Default::default() };
    let halved = limits.clone().max_new_memory(limits.memory_left() / 2);
    let (rows, next) =
        (&Workshop { file, options, limits, halved, memory: RwLock::new(()) }, &AtomicU64::new(0));
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(ROWS_AHEAD_OF_THE_READER);
        let (mut swept, mut early) = (Swept::default(), BTreeMap::new());
        let hand_over = || {
            for sender in vec![sender; total.min(rayon::current_num_threads() as u64) as usize] {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .take_while(move |&it| it < total);
                let work = move || {
                    indices
                        .map(|it| sender.send((it, rows.row(combinations.get(it)))).map_err(drop))
                        .find(Result::is_err)
                        .is_none()
                };
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                thread.spawn_scoped(scope, work).map_err(|why| Limit::Threads(why.to_string()))?;
            }
            for (index, row) in receiver {
                early.insert(index, row);
                while let Some(row) = early.remove(&swept.rows) {
                    limits.check_cancelled()?;
                    match &row.figures {
                        Ok(Analyzed { solutions: AllSolutions::Stopped(_), .. })
                            if counting == Counting::Full =>
                        {
                            swept.at_limit += 1
                        }
                        Ok(it) => {
                            swept.uncounted += u64::from(matches!(
                                it.solutions,
                                AllSolutions::TooHard | AllSolutions::Stopped(_)
                            ))
                        }
                        Err(Error::Limit(_)) => {
                            limits
                                .check()
                                .during(|| Progress::Sweeping { done: swept.rows, total })?;
                            swept.at_limit += 1;
                        }
                        Err(_) => {}
                    }
                    on_row(&row)?;
                    swept.rows += 1;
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
    file: &'a PuzzleFile,
    options: AnalyzeOptions,
    limits: &'a Limits,
    /// Rows that run side by side may all be promised the same free memory, so they get only half.
    halved: Limits,
    /// Held for writing by a combination that needs all the memory.
    memory: RwLock<()>,
}

impl Workshop<'_> {
    fn row(&self, settings: Vec<(String, String)>) -> SweepRow {
        let puzzle =
            self.file.clone().set_all(&settings).and_then(|it| it.build_within(self.limits));
        let shown = |(name, value): (String, String)| {
            let is_literal = serde_json::from_str::<serde_json::Value>(&value).is_ok();
            let found = puzzle.as_ref().ok().and_then(|puzzle| puzzle.about().params.get(&name));
            found
                .filter(|found| !is_literal && !found.is_string())
                .map_or(value, ToString::to_string)
        };
        let values = settings.into_iter().map(shown).collect();
        SweepRow {
            values,
            counting: self.options.counting,
            extras: extras(self.limits),
            figures: puzzle.and_then(|puzzle| self.figures(&Source::Puzzle(puzzle))),
        }
    }

    fn figures(&self, source: &Source) -> Result<Analyzed> {
        let beside_others = self.memory.read();
        let figures = analyze(source, &self.options, &self.halved);
        let limit = match &figures {
            Ok(Analyzed { solutions: AllSolutions::Stopped(stopped), .. }) => Some(&stopped.limit),
            other => other.as_ref().err().and_then(Error::limit),
        };
        if !matches!(limit, Some(Limit::Memory(..))) {
            return figures;
        }
        drop(beside_others);
        let _alone = self.memory.write();
        analyze(source, &self.options, self.limits)
    }
}
