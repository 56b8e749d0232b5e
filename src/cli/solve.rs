//! `stategraph solve`

use std::io::Write;
use std::num::NonZeroU64;
use std::process::ExitCode;

use stategraph::jobs::{self, Output, Pick, SolveOptions, Solved};
use stategraph::report::SolutionFormat;
use stategraph::solutions::Measure;
use stategraph::{Limits, Result};

use super::arguments::{CsvArgs, FilterArgs, SourceArgs};
use super::messages::{ANSWER_IS_NO, NONE_KEPT, moves, print_note};

const EXAMPLES: &str = "\
Examples:
  stategraph solve farmer-fox-chicken-grain
  stategraph solve bridge-and-torch --cheapest
  stategraph solve monks-and-monsters --all-shortest --json
  stategraph solve klotski --best 100 --json
  stategraph solve grid-walk --set side=10 --random 5 --avoid 'x == 4 and y == 4'
  stategraph solve hanoi --set discs=6 --all --limit 10 --csv";

const LISTING: [&str; 3] = ["all", "all_shortest", "limit"];

/// Print one best solution, or a stream of solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// List every solution
    #[arg(long, conflicts_with = "all_shortest")]
    all: bool,

    /// List every solution that has the fewest moves
    #[arg(long)]
    all_shortest: bool,

    /// List at most N; by itself it implies --all
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,

    /// List the K with the fewest moves, best first; with --cheapest, the K of least cost
    #[arg(long, value_name = "K", group = "pick", conflicts_with_all = LISTING)]
    best: Option<NonZeroU64>,

    /// Print one with the most moves
    #[arg(long, group = "pick", conflicts_with_all = LISTING)]
    longest: bool,

    /// List K independent draws, each exactly uniform
    #[arg(long, value_name = "K", group = "pick", conflicts_with_all = LISTING)]
    random: Option<NonZeroU64>,

    /// Draw from another seed
    #[arg(long, value_name = "N", default_value_t = 0, requires = "random")]
    seed: u64,

    /// Print a line of JSON for each solution
    #[arg(long, conflicts_with = "csv")]
    json: bool,

    /// Print CSV, with a row for each step
    #[arg(long)]
    csv: bool,

    #[command(flatten)]
    csv_args: CsvArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

pub fn run(args: Args, out: &mut Output, limits: &Limits) -> Result<ExitCode> {
    let format = match (args.json, args.csv) {
        (true, _) => SolutionFormat::Json,
        (_, true) => SolutionFormat::Csv(args.csv_args.options()),
        _ => SolutionFormat::Text,
    };
    let mut filter = args.filter.filter();
    filter.shortest |= args.all_shortest && !filter.cheapest;
    let list = args.limit.map(u64::from).or((args.all || args.all_shortest).then_some(u64::MAX));
    let pick = match (args.best, args.random) {
        (Some(most), _) if std::mem::take(&mut filter.cheapest) => {
            Pick::Best(most.get(), Measure::Cost)
        }
        (Some(most), _) => Pick::Best(most.get(), Measure::Length),
        (_, Some(draws)) => Pick::Random(draws.get(), args.seed),
        _ if args.longest => Pick::Longest,
        _ => list.map_or(Pick::Shortest, Pick::List),
    };
    let says_which = args.all || filter.shortest;
    let options = SolveOptions { filter, pick, format };
    let why = match jobs::solve(&args.source.source(), &options, &mut *out, limits)? {
        Solved::Wrote(written) => {
            if let Some(hint) = hint(&options, written).filter(|_| !says_which) {
                out.flush()?;
                print_note(&hint);
            }
            return Ok(ExitCode::SUCCESS);
        }
        Solved::NoneKept => NONE_KEPT,
        Solved::NoneWithin(depth) => &format!(
            "there is no such solution of up to {}, and the graph is partial; try a higher --max-depth",
            moves(depth)
        ),
        Solved::NoSolution => {
            "there is no solution; `stategraph analyze` shows how far one can get"
        }
        Solved::NoGoal => "there is no solution, as no goal is set",
    };
    print_note(why);
    Ok(ANSWER_IS_NO.into())
}

/// What to say where a list is likely not what was meant.
fn hint(options: &SolveOptions, written: u64) -> Option<String> {
    match (options.pick, options.filter.cheapest) {
        (Pick::List(most), false) if most == written && most > 1 => Some(format!(
            "these are the first {most} that were found; for the {most} shortest, use --best {most}"
        )),
        (Pick::List(most), true) if most > written && most < u64::MAX => Some(format!(
            "only the solutions of least cost are listed; for the {most} cheapest, use --best {most}"
        )),
        _ => None,
    }
}
