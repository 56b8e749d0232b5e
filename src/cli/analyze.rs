//! `stategraph analyze`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use stategraph::Result;
use stategraph::analysis::Analysis;
use stategraph::export::DotOptions;
use stategraph::report::{AllSolutions, Report};

use super::csv_args::CsvArgs;
use super::export::Format;
use super::output::Scratch;
use super::{Context, Output, Source, print_note};

const EXAMPLES: &str = "\
Examples:
  stategraph analyze monks-and-monsters
  stategraph analyze jealous-couples --set couples=4 --set seats=3 --out results
  stategraph analyze my-puzzle.toml --json
  stategraph analyze roads.csv --from Ayr --to Cork --undirected";

/// What `--out` writes, beside the summary.
const EXPORTS: [(&str, Format); 4] = [
    ("graph.dot", Format::Dot),
    ("graph.json", Format::Json),
    ("states.csv", Format::StatesCsv),
    ("moves.csv", Format::MovesCsv),
];
const SUMMARY: &str = "summary.json";

/// Report the size, a shortest solution, the counts and the dead states
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, visible_alias = "analyse")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Also write graph.dot, graph.json, states.csv, moves.csv and summary.json in DIR
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Do not count all solutions; the shortest are still counted
    #[arg(long)]
    no_count: bool,

    /// Print the summary as JSON instead of the report
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    csv: CsvArgs,
}

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let limits = &context.limits;
    let _folders = args.out.as_deref().map(Scratch::folders).transpose()?;
    let mut files = Vec::new();
    if let Some(folder) = &args.out {
        for name in EXPORTS.map(|(name, _)| name).into_iter().chain([SUMMARY]) {
            files.push(Output::create(Some(&folder.join(name)), args.source.path())?);
        }
    }

    let graph = args.source.graph(context)?;
    let analysis = Analysis::new(&graph, limits)?;
    let report = (!args.json).then(|| Report::new(&analysis, AllSolutions::Skipped, limits));
    let report = report.transpose()?;
    for ((_, format), file) in EXPORTS.iter().zip(&mut files) {
        format.write(&analysis, &DotOptions::default(), &args.csv.options(), file, limits)?;
    }

    // The count is optional, so it gets only what all the rest has left of the limits.
    let all =
        if args.no_count { AllSolutions::Skipped } else { AllSolutions::count(&graph, limits) };
    match &all {
        AllSolutions::TooHard if args.json => {
            print_note("`solutions` is null, as counting them is slow here; try `stategraph count`")
        }
        AllSolutions::Stopped(limit) if args.json => {
            print_note(&format!("`solutions` is null, as {limit}"))
        }
        _ => {}
    }
    let summary = analysis.summary().with_solutions(all.number().cloned());
    files.last_mut().map(|file| file.write_json(&summary)).transpose()?;
    Output::finish_together(files)?;

    let mut out = Output::stdout();
    match report {
        Some(report) => write!(out, "{}", report.with_solutions(all))?,
        None => out.write_json(&summary)?,
    }
    out.finish()?;
    if let Some(folder) = &args.out {
        let names = EXPORTS.map(|(name, _)| name).join(", ");
        print_note(&format!("wrote {names} and {SUMMARY} in {}", folder.display()));
    }
    Ok(ExitCode::SUCCESS)
}
