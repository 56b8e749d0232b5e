//! `stategraph solve`

use std::num::NonZeroU64;
use std::process::ExitCode;

use stategraph::analysis::Wanted;
use stategraph::jobs::{self, Output, SolveOptions, Solved};
use stategraph::report::SolutionFormat;
use stategraph::{Limits, Result};

use super::arguments::{CsvArgs, SourceArgs};
use super::messages::{ANSWER_IS_NO, print_note};

const EXAMPLES: &str = "\
Examples:
  stategraph solve farmer-fox-chicken-grain
  stategraph solve bridge-and-torch --cheapest
  stategraph solve monks-and-monsters --all-shortest --json
  stategraph solve hanoi --set discs=6 --all --limit 10 --csv";

/// Print one best solution, or a stream of solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Go by least total cost, not by fewest moves; when listing, list only the cheapest
    #[arg(long)]
    cheapest: bool,

    /// List every solution
    #[arg(long, conflicts_with = "all_shortest")]
    all: bool,

    /// List every solution that has the fewest moves
    #[arg(long)]
    all_shortest: bool,

    /// List at most N; by itself it implies --all
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,

    /// Print a line of JSON for each solution
    #[arg(long, conflicts_with = "csv")]
    json: bool,

    /// Print CSV, with a row for each step
    #[arg(long)]
    csv: bool,

    #[command(flatten)]
    csv_args: CsvArgs,
}

pub fn run(args: Args, out: &mut Output, limits: &Limits) -> Result<ExitCode> {
    let format = match (args.json, args.csv) {
        (true, _) => SolutionFormat::Json,
        (_, true) => SolutionFormat::Csv(args.csv_args.options()),
        _ => SolutionFormat::Text,
    };
    let wanted = match (args.cheapest, args.all_shortest) {
        (true, _) => Wanted::Cheapest,
        (_, true) => Wanted::Shortest,
        _ => Wanted::All,
    };
    let list = args.limit.map(u64::from).or((args.all || args.all_shortest).then_some(u64::MAX));
    let options = SolveOptions { wanted, list, format };
    print_note(match jobs::solve(&args.source.source(), &options, &mut *out, limits)? {
        Solved::Wrote(_) => return Ok(ExitCode::SUCCESS),
        Solved::NoSolution => {
            "there is no solution; `stategraph analyze` shows how far one can get"
        }
        Solved::NoGoal => "there is no solution, as no goal is set",
    });
    Ok(ANSWER_IS_NO.into())
}
