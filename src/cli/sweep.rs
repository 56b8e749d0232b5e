//! `stategraph sweep`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, RwLock, mpsc};

use stategraph::analysis::{Analysis, Status};
use stategraph::export::{CsvOptions, free_names};
use stategraph::report::AllSolutions;
use stategraph::{Error, Limits, Puzzle, PuzzleFile, Result};

use super::combinations::Combinations;
use super::csv_args::CsvArgs;
use super::source::{Setting, puzzle_file, with_settings};
use super::{Context, Output, print_note, progress, watchdog};

const EXAMPLES: &str = "\
Examples:
  stategraph sweep hanoi --set discs=1..8
  stategraph sweep monks-and-monsters --set monks=1..12 --set monsters=monks --set seats=2,3,4
  stategraph sweep water-jugs --set 'holds=[3,5],[7,11]' --set target=1..4 --no-count";

/// The columns after the parameters.
const FIELDS: [&str; 13] = [
    "states",
    "moves",
    "depth",
    "goal",
    "live",
    "dead_end",
    "dead",
    "stuck",
    "shortest_length",
    "shortest_solutions",
    "cheapest_cost",
    "solutions",
    "error",
];

/// Print a CSV row of figures for each combination of parameters
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in puzzle's name, or a puzzle file
    puzzle: PathBuf,

    /// A parameter's values: 1..10 includes both ends, 2,3,5 is three values, and [3,5] is one
    #[arg(long, value_name = "NAME=VALUES")]
    set: Vec<Setting>,

    /// Do not count all solutions; the shortest are still counted
    #[arg(long)]
    no_count: bool,

    #[command(flatten)]
    csv: CsvArgs,
}

/// What the threads of a sweep share.
struct Sweep {
    file: PuzzleFile,
    combinations: Combinations,
    no_count: bool,
    limits: Limits,
    /// Rows that run side by side may all be promised the same free memory, so they get only half.
    shared_limits: Limits,
    next: AtomicU64,
    /// Held for writing by a combination that needs all the memory.
    memory: RwLock<()>,
}

struct Row {
    values: Vec<String>,
    figures: Result<Figures>,
}

struct Figures {
    cells: Vec<String>,
    solutions: AllSolutions,
}

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let (file, combinations) = (puzzle_file(&args.puzzle)?, Combinations::new(&args.set)?);
    with_settings(file.clone(), &combinations.get(0)).check_settings()?;
    let (total, options) = (combinations.count(), args.csv.options());
    let mut out = Output::stdout();
    out.write_all(if options.byte_order_mark { "\u{feff}" } else { "" }.as_bytes())?;
    let mut csv = csv::Writer::from_writer(out);
    let headings = free_names(&FIELDS, combinations.names()).into_iter();
    write_record(&mut csv, headings.chain(FIELDS.map(String::from)), &options)?;

    let (no_count, limits) = (args.no_count, context.limits.clone());
    let shared_limits = limits.clone().max_memory(limits.memory_left() / 2);
    let (next, memory) = Default::default();
    let rows =
        Sweep { file, combinations, no_count, limits, shared_limits, next, memory }.start()?;
    let (mut at_limit, mut too_hard) = (0, 0);
    for (done, Row { values, figures }) in rows.enumerate() {
        let mut cells = match figures {
            Ok(Figures { cells, solutions }) => {
                too_hard += u64::from(matches!(
                    solutions,
                    AllSolutions::TooHard | AllSolutions::Stopped(_)
                ));
                cells
            }
            Err(Error::Limit(_)) if let Err(limit) = context.limits.check() => {
                return Err(Error::Limit(format!("{limit} after {done} of {total} rows")));
            }
            Err(error) => {
                at_limit += u64::from(matches!(error, Error::Limit(_)));
                let mut cells = vec![String::new(); FIELDS.len() - 1];
                cells.extend(error.to_string().lines().next().map(String::from));
                cells
            }
        };
        cells.resize(FIELDS.len(), String::new());
        write_record(&mut csv, values.into_iter().chain(cells), &options)?;
        progress::set(&format!("{} of {total} rows", done + 1));
    }
    if too_hard > 0 {
        print_note(&format!(
            "`solutions` is empty in {too_hard} of {total} rows, as counting is slow or reaches \
             a limit there; try `stategraph count`"
        ));
    }
    match at_limit {
        0 => Ok(ExitCode::SUCCESS),
        _ => Err(Error::Limit(format!("{at_limit} of {total} rows reached a limit; see `error`"))),
    }
}

fn write_record(
    csv: &mut csv::Writer<Output>,
    cells: impl Iterator<Item = String>,
    options: &CsvOptions,
) -> Result<()> {
    let guard = |cell: String| options.guard(&cell).into_owned();
    csv.write_record(cells.map(guard)).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })?;
    Ok(csv.flush()?)
}

impl Sweep {
    /// The rows in order, each as soon as it and those before it are ready.
    ///
    /// The threads are not joined, so that a closed pipe ends the command at once.
    fn start(self) -> Result<impl Iterator<Item = Row>> {
        const ROWS_AHEAD_OF_THE_READER: usize = 256;
        // As much as the main thread has, which compiles the puzzle in other commands.
        const STACK_BYTES: usize = 8 << 20;
        let (total, sweep) = (self.combinations.count(), Arc::new(self));
        let (sender, receiver) = mpsc::sync_channel(ROWS_AHEAD_OF_THE_READER);
        for _ in 0..total.min(rayon::current_num_threads() as u64) {
            let (sweep, sender) = (Arc::clone(&sweep), sender.clone());
            let work = move || loop {
                let index = sweep.next.fetch_add(1, Ordering::Relaxed);
                if index >= total || sender.send((index, sweep.row(index))).is_err() {
                    break;
                }
            };
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn(work).map_err(watchdog::cannot_start_thread)?;
        }
        let mut early = BTreeMap::new();
        Ok((0..total).map(move |index| {
            loop {
                if let Some(row) = early.remove(&index) {
                    break row;
                }
                early.extend([receiver.recv().expect("each row is sent")]);
            }
        }))
    }

    fn row(&self, index: u64) -> Row {
        let settings = self.combinations.get(index);
        let puzzle = with_settings(self.file.clone(), &settings).build();
        // An expression such as `monks + 1` is shown by its value.
        let shown = |Setting { name, value }: Setting| {
            let is_literal = serde_json::from_str::<serde_json::Value>(&value).is_ok();
            let found = puzzle.as_ref().ok().and_then(|puzzle| puzzle.about().params.get(&name));
            found.filter(|_| !is_literal).map_or(value, ToString::to_string)
        };
        let values = settings.into_iter().map(shown).collect();
        let figures = puzzle.and_then(|puzzle| {
            let beside_others = self.memory.read();
            match self.figures(&puzzle, &self.shared_limits) {
                Err(Error::Limit(limit))
                | Ok(Figures { solutions: AllSolutions::Stopped(limit), .. })
                    if limit.contains("memory") =>
                {
                    drop(beside_others);
                    let _alone = self.memory.write();
                    self.figures(&puzzle, &self.limits)
                }
                figures => figures,
            }
        });
        Row { values, figures }
    }

    fn figures(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Figures> {
        fn cell(figure: Option<impl ToString>) -> String {
            figure.map(|figure| figure.to_string()).unwrap_or_default()
        }
        let graph = puzzle.explore(limits)?;
        let summary = Analysis::new(&graph, limits)?.summary().clone();
        let solutions = match self.no_count {
            true => AllSolutions::Skipped,
            false => AllSolutions::count(&graph, limits),
        };

        let sizes = [summary.size.states, summary.size.moves, summary.size.depth].into_iter();
        let statuses = Status::ALL.map(|status| summary.status.get(status));
        let mut cells: Vec<_> = sizes.chain(statuses).map(|figure| figure.to_string()).collect();
        cells.extend([
            cell(summary.shortest_length),
            cell(summary.shortest_solutions),
            cell(summary.cheapest_cost),
            cell(solutions.number()),
        ]);
        Ok(Figures { cells, solutions })
    }
}
