//! `stategraph draw`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use stategraph::analysis::Analysis;
use stategraph::export::{DotOptions, Labels, Layout, View, dot};
use stategraph::{Error, Limits, Result};

use super::diagram::DiagramArgs;
use super::graphviz::{Format, Graphviz, HOW_TO_INSTALL_SPRINGS};
use super::{Context, Output, Source, print_note};

const EXAMPLES: &str = "\
Examples:
  stategraph draw monks-and-monsters -o monks.svg
  stategraph draw hanoi --set discs=4 -o hanoi.png
  stategraph draw farmer-fox-chicken-grain --forbidden --direction across -o slide.pdf
  stategraph draw sliding-tiles --first 4 -o opening.svg";

/// Draw the graph as SVG, PNG or PDF, through Graphviz
///
/// Whatever the options leave open is chosen to suit the graph, and a note says what was left out.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The picture to write: a name that ends in .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    diagram: DiagramArgs,
}

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let limits = &context.limits;
    let format = Format::of(&args.output)?;
    let mut output = Output::create(Some(&args.output), args.source.path())?;
    // Started first, so that a missing Graphviz is found before a long enumeration.
    let graphviz = Graphviz::start(format)?;

    let graph = args.source.graph(context)?;
    let analysis = Analysis::new(&graph, limits)?;
    let asked = args.diagram.options();
    let mut drawn = draw(graphviz, &analysis, &asked, limits)?;
    let chose_springs = |fitted: &DotOptions| fitted.view != Some(View::Overview);
    if drawn.is_none() && asked.layout.is_none() && chose_springs(&asked.fitted(&analysis, limits)?)
    {
        print_note(
            "Graphviz has no neato plugin (libgvplugin-neato-layout8), so the layout is by depth.",
        );
        let in_ranks = DotOptions { layout: Some(Layout::Dot), ..asked };
        drawn = draw(Graphviz::start(format)?, &analysis, &in_ranks, limits)?;
    }
    output.write_all(&drawn.ok_or_else(|| Error::Input(HOW_TO_INSTALL_SPRINGS.into()))?)?;
    output.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// The picture, unless Graphviz has no plugin for its layout.
fn draw(
    graphviz: Graphviz,
    analysis: &Analysis,
    asked: &DotOptions,
    limits: &Limits,
) -> Result<Option<Vec<u8>>> {
    let (options, mut text) = (asked.fitted(analysis, limits)?, Vec::new());
    let left_out = dot(analysis, &options, &mut text, limits)?;
    let Some((picture, warnings)) = graphviz.draw(text, limits)? else { return Ok(None) };
    left_out.iter().for_each(|sentence| print_note(sentence));
    choices(asked, &options).into_iter().for_each(print_note);
    warnings.lines().for_each(|warning| print_note(&format!("Graphviz says: {warning}")));
    Ok(Some(picture))
}

/// What was chosen for the user, and how to overrule it.
fn choices(asked: &DotOptions, chosen: &DotOptions) -> Vec<&'static str> {
    let is_springs = matches!(chosen.layout, Some(Layout::Neato | Layout::Sfdp));
    let choices = [
        (
            asked.view.is_none() && chosen.view == Some(View::Overview),
            "This is an overview, as the graph is too large to read. For single states, try \
             --view solution, --first N or --view all.",
        ),
        (
            asked.labels.is_none() && chosen.labels > Some(Labels::All),
            "To name everything, add --labels all.",
        ),
        (
            asked.layout.is_none() && is_springs,
            "The states are laid out by springs. For one rank a depth, add --layout dot.",
        ),
    ];
    choices.into_iter().filter_map(|(was_made, note)| was_made.then_some(note)).collect()
}
