//! `stategraph draw`

use std::path::PathBuf;
use std::process::ExitCode;

use stategraph::export::{DotOptions, Labels, Layout, View};
use stategraph::{Limits, Result, jobs};

use super::arguments::{DiagramArgs, SourceArgs};
use super::messages::print_note;

const EXAMPLES: &str = "\
Examples:
  stategraph draw klotski -o klotski.html
  stategraph draw monks-and-monsters -o monks.svg
  stategraph draw hanoi --set discs=4 -o hanoi.png
  stategraph draw farmer-fox-chicken-grain --forbidden --direction across -o slide.pdf
  stategraph draw bridge-and-torch --view solution --cheapest -o storyboard.pdf
  stategraph draw sliding-tiles --first 4 -o opening.svg";

/// Draw the graph as a page to explore and play, or as SVG, PNG or PDF
///
/// The page is one HTML file that needs no network; the others are drawn by Graphviz.
/// Whatever the options leave open is chosen to suit the graph, and a note says what was left out.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The picture to write: a name that ends in .svg, .png or .pdf, or in .html for the page
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    diagram: DiagramArgs,

    /// Open the page with its answers hidden, for a student to play
    #[arg(long)]
    hide_answers: bool,
}

pub fn run(args: Args, limits: &Limits) -> Result<ExitCode> {
    let asked = DotOptions { hide_answers: args.hide_answers, ..args.diagram.options() };
    let drawn = jobs::draw(&args.source.source(), &args.output, &asked, limits)?;
    drawn.left_out.iter().for_each(|sentence| print_note(sentence));
    choices(&asked, &drawn.chosen).into_iter().for_each(print_note);
    drawn.warnings.lines().for_each(|warning| print_note(&format!("Graphviz says: {warning}")));
    Ok(ExitCode::SUCCESS)
}

/// What was chosen for the user, and how to overrule it.
fn choices(asked: &DotOptions, chosen: &DotOptions) -> Vec<&'static str> {
    let is_map = matches!(chosen.layout, Some(Layout::Structure | Layout::Grid));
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
            asked.layout.is_none() && is_map,
            "The states are laid out as a map. For one rank a depth, add --layout dot.",
        ),
        (
            asked.color.is_none() && chosen.color.is_some(),
            "Colour shows depth. For others, see --color.",
        ),
        (
            asked.first_moves.is_none() && chosen.first_moves.is_some(),
            "For more moves, add --first N.",
        ),
    ];
    choices.into_iter().filter_map(|(was_made, note)| was_made.then_some(note)).collect()
}
