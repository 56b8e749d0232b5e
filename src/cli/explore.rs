//! `stategraph explore`

use std::io::Write;
use std::process::ExitCode;

use stategraph::Result;
use stategraph::analysis::Size;

use super::{Context, Output, Source};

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
    source: Source,

    /// Print JSON, with the number of states at each depth
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let size = Size::of(&args.source.graph(context)?);
    let mut out = Output::stdout();
    match args.json {
        true => out.write_json(&size)?,
        false => writeln!(out, "{size}")?,
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}
