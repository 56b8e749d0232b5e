//! `stategraph explore`

use std::io::Write;
use std::process::ExitCode;

use stategraph::jobs::{self, Output};
use stategraph::{Limits, Result};

use super::arguments::SourceArgs;

const EXAMPLES: &str = "\
Examples:
  stategraph explore sliding-tiles --set rows=3 --set cols=3
  stategraph explore hanoi --set discs=20 --max-states 1000000
  stategraph explore my-puzzle.toml --json";

/// Build the state graph and report only its size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Print JSON, with the number of states at each depth
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output, limits: &Limits) -> Result<ExitCode> {
    let size = jobs::explore(&args.source.source(), limits)?;
    match args.json {
        true => out.write_json(&size)?,
        false => writeln!(out, "{size}")?,
    }
    Ok(ExitCode::SUCCESS)
}
