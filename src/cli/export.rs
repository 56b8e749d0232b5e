//! `stategraph export`

use std::path::PathBuf;
use std::process::ExitCode;

use stategraph::export::{ExportOptions, Format};
use stategraph::{Limits, Result, jobs};

use super::arguments::{CsvArgs, DiagramArgs, SourceArgs};
use super::messages::print_note;

const EXAMPLES: &str = "\
Examples:
  stategraph export monks-and-monsters --format dot | dot -Tsvg > graph.svg
  stategraph export hanoi --set discs=5 --format states-csv -o states.csv
  stategraph export water-jugs -o jugs.graphml";

/// Write the state graph as DOT, JSON, CSV or GraphML
///
/// For a page to explore and play, use `draw -o FILE.html`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// What to write; not needed if FILE ends in .dot, .gv, .json or .graphml
    #[arg(long, required_unless_present = "output")]
    format: Option<Format>,

    /// Write to FILE instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    csv: CsvArgs,

    #[command(flatten)]
    diagram: DiagramArgs,
}

pub fn run(args: Args, limits: &Limits) -> Result<ExitCode> {
    let options = ExportOptions { picture: args.diagram.options(), csv: args.csv.options() };
    let (source, path) = (args.source.source(), args.output.as_deref());
    let left_out = jobs::export(&source, args.format, path, &options, limits)?;
    // The whole graph is in the file unless a view was asked for.
    left_out.iter().filter(|_| options.picture.view.is_some()).for_each(|note| print_note(note));
    Ok(ExitCode::SUCCESS)
}
