//! `stategraph export`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use stategraph::analysis::Analysis;
use stategraph::export::{self, CsvOptions, DotOptions};
use stategraph::{Error, Limits, Result};

use super::csv_args::CsvArgs;
use super::diagram::DiagramArgs;
use super::{Context, Output, Source, print_note};

const EXAMPLES: &str = "\
Examples:
  stategraph export monks-and-monsters --format dot | dot -Tsvg > graph.svg
  stategraph export hanoi --set discs=5 --format states-csv -o states.csv
  stategraph export water-jugs -o jugs.graphml";

/// Write the state graph as DOT, JSON, CSV or GraphML
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: Source,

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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Dot,
    Json,
    StatesCsv,
    MovesCsv,
    Graphml,
}

impl Format {
    fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "dot" | "gv" => Some(Self::Dot),
            "json" => Some(Self::Json),
            "graphml" => Some(Self::Graphml),
            _ => None,
        }
    }

    pub fn write(
        self,
        analysis: &Analysis,
        dot: &DotOptions,
        csv: &CsvOptions,
        out: &mut Output,
        limits: &Limits,
    ) -> Result<()> {
        match self {
            Self::Dot => {
                let left_out = export::dot(analysis, dot, out, limits)?;
                // The whole graph is in the file unless a view was asked for.
                left_out.iter().filter(|_| dot.view.is_some()).for_each(|note| print_note(note));
                Ok(())
            }
            Self::Json => export::json(analysis, out, limits),
            Self::StatesCsv => export::states_csv(analysis, csv, out, limits),
            Self::MovesCsv => export::moves_csv(analysis, csv, out, limits),
            Self::Graphml => export::graphml(analysis, out, limits),
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let Some(format) = args.format.or_else(|| Format::of_file(args.output.as_ref()?)) else {
        let formats = "dot, json, states-csv, moves-csv or graphml";
        return Err(Error::Input(format!("say what to write, with --format {formats}")));
    };
    if format != Format::Dot && !args.diagram.is_default() {
        return Err(Error::Input("the options for diagrams need --format dot".into()));
    }
    let mut out = Output::create(args.output.as_deref(), args.source.path())?;
    let graph = args.source.graph(context)?;
    let analysis = Analysis::new(&graph, &context.limits)?;
    let (dot, csv) = (args.diagram.options(), args.csv.options());
    format.write(&analysis, &dot, &csv, &mut out, &context.limits)?;
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}
