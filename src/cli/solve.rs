//! `stategraph solve`

use std::io::Write;
use std::num::NonZeroU64;
use std::process::ExitCode;

use stategraph::analysis::{Listing, Solution, Wanted};
use stategraph::report::{SolutionFormat, SolutionWriter};
use stategraph::{Error, Limits, Result, StateGraph};

use super::csv_args::CsvArgs;
use super::{Context, Output, Source, answer_is_no, print_note, progress};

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
    source: Source,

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

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let graph = args.source.graph(context)?;
    let format = match (args.json, args.csv) {
        (true, _) => SolutionFormat::Json,
        (_, true) => SolutionFormat::Csv(args.csv_args.options()),
        _ => SolutionFormat::Text,
    };
    let mut out = Output::stdout();
    let mut writer = SolutionWriter::new(&graph, format, &mut out)?;
    let Some(shortest) = Solution::shortest(&graph) else {
        print_note(match graph.goals() {
            Some(_) => "there is no solution; `stategraph analyze` shows how far one can get",
            None => "there is no solution, as no goal is set",
        });
        return answer_is_no(out.finish());
    };

    if args.all || args.all_shortest || args.limit.is_some() {
        list(&args, &graph, &mut writer, &context.limits)?;
    } else if args.cheapest {
        let mut listing = Listing::new(&graph, Wanted::Cheapest, &context.limits)?;
        if let Some(cheapest) = listing.next_solution()? {
            writer.write(cheapest, Some("A cheapest solution"))?;
        }
    } else {
        writer.write(&shortest, Some("A shortest solution"))?;
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn list(
    args: &Args,
    graph: &StateGraph,
    writer: &mut SolutionWriter<impl Write>,
    limits: &Limits,
) -> Result<()> {
    let wanted = match (args.cheapest, args.all_shortest) {
        (true, _) => Wanted::Cheapest,
        (_, true) => Wanted::Shortest,
        _ => Wanted::All,
    };
    let mut listing = Listing::new(graph, wanted, limits)?;
    for listed in 0..args.limit.map_or(u64::MAX, u64::from) {
        if listed < 0x400 || listed % 0x400 == 0 {
            progress::set(&format!("listed {listed} solutions"));
        }
        match listing.next_solution() {
            Ok(Some(solution)) => writer.write(solution, None)?,
            Ok(None) => break,
            Err(Error::Limit(limit)) => {
                let advice =
                    "--limit N lists only the first few, and `stategraph count` counts them";
                return Err(Error::Limit(format!("{limit} after {listed} solutions; {advice}")));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
