//! `stategraph verify`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use stategraph::jobs::{self, Output};
use stategraph::verify::{Checked, Verdict};
use stategraph::{Limits, Result};

use super::arguments::SourceArgs;
use super::messages::ANSWER_IS_NO;

const EXAMPLES: &str = "\
A solution is one of:
  text   a move a line, such as `farmer chicken` or `3. 1 monk and 1 monster`
  CSV    a state a row, from the start on, with enough state columns to tell states apart
  anything that `stategraph solve` writes

Examples:
  stategraph verify monks-and-monsters homework.txt
  stategraph verify roads.csv route.txt --from Ayr --to Cork
  stategraph solve hanoi --all | stategraph verify hanoi -";

/// Say whether a claimed solution is right, and if not, why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// The file that holds the solution, or - for standard input
    solution: PathBuf,

    /// Do not build the puzzle's graph to learn whether a right solution is shortest, or how an
    /// unfinished one could go on
    #[arg(long)]
    no_shortest: bool,

    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output, limits: &Limits) -> Result<ExitCode> {
    let on_right = |checked: &Checked| match args.json {
        true => Ok(()),
        false => Ok(writeln!(out, "{}", checked.headline()).and_then(|()| out.flush())?),
    };
    let verdict =
        jobs::verify(&args.source.source(), &args.solution, !args.no_shortest, on_right, limits)?;
    match &verdict {
        _ if args.json => out.write_json(&verdict)?,
        Verdict::Right(checked) => write!(out, "{}", checked.details())?,
        Verdict::Wrong(fault) => writeln!(out, "{fault}")?,
    }
    Ok(if let Verdict::Right(_) = verdict { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() })
}
