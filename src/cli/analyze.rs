//! `stategraph analyze`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use stategraph::count::AllSolutions;
use stategraph::jobs::{self, AnalyzeOptions, Output};
use stategraph::{Limits, Result};

use super::arguments::{CountingArgs, CsvArgs, SourceArgs};
use super::messages::{print_note, spell};

const EXAMPLES: &str = "\
Examples:
  stategraph analyze monks-and-monsters
  stategraph analyze jealous-couples --set couples=4 --set seats=3 --out results
  stategraph analyze my-puzzle.toml --json
  stategraph analyze roads.csv --from Ayr --to Cork --undirected";

/// Report the size, a shortest solution, the counts and the dead states
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, visible_alias = "analyse")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Also write graph.dot, graph.json, states.csv, moves.csv and summary.json in DIR
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    counting: CountingArgs,

    /// Print the summary as JSON instead of the report
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    csv: CsvArgs,
}

pub fn run(args: Args, out: &mut Output, limits: &Limits) -> Result<ExitCode> {
    let Args { source, out: folder, counting, json, csv } = args;
    let options = AnalyzeOptions {
        out: folder,
        counting: counting.counting(),
        no_report: json,
        csv: csv.options(),
    };
    let analyzed = jobs::analyze(&source.source(), &options, limits)?;
    match &analyzed.solutions {
        AllSolutions::TooHard if json => {
            print_note("`solutions` is null, as counting them is slow here; try `stategraph count`")
        }
        AllSolutions::Stopped(limit) if json => {
            print_note(&format!("`solutions` is null, as {limit}"))
        }
        _ => {}
    }
    match &analyzed.report {
        Some(report) => out.write_all(report.spelled(spell).as_bytes())?,
        None => out.write_json(&analyzed)?,
    }
    out.flush()?;
    if let (Some(folder), [exports @ .., summary]) = (options.out, jobs::FILES) {
        print_note(&format!("wrote {} and {summary} in {}", exports.join(", "), folder.display()));
    }
    Ok(ExitCode::SUCCESS)
}
