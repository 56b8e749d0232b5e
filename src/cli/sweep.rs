//! `stategraph sweep`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use stategraph::jobs::{self, Combinations, Output, SweepRow, Swept, Values};
use stategraph::{Error, Limits, PuzzleFile, Result};

use super::arguments::{CountingArgs, CsvArgs, Setting, parse_setting};
use super::messages::{print_limit, print_note};

const EXAMPLES: &str = "\
Examples:
  stategraph sweep hanoi --set discs=1..8
  stategraph sweep monks-and-monsters --set monks=1..12 --set monsters=monks --set seats=2,3,4
  stategraph sweep monks-and-monsters --set monks=1..8 --set monsters=1..monks --full-count
  stategraph sweep water-jugs --set 'holds=[3,5],[7,11]' --set target=1..4 --no-count";

/// Print a CSV row of figures for each combination of parameters
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in puzzle's name, or a puzzle file
    puzzle: PathBuf,

    /// A parameter's values: 1..10 and 1..monks include both ends, 2,3,5 is three values, and [3,5] is one
    #[arg(long, value_name = "NAME=VALUES", value_parser = parse_setting)]
    set: Vec<Setting>,

    #[command(flatten)]
    counting: CountingArgs,

    #[command(flatten)]
    csv: CsvArgs,
}

pub fn run(args: Args, out: &mut Output, limits: &Limits) -> Result<ExitCode> {
    let file = jobs::puzzle_file(&args.puzzle, limits)?;
    let combinations = combinations(&args.set, &file)?;
    let (csv, mut headings) = (args.csv.options(), Some(SweepRow::headings(&combinations, limits)));
    let write = |row: &SweepRow| {
        headings.take().map_or(Ok(()), |headings| csv.write_header(headings, out))?;
        csv.write_row(row.cells(), out).and_then(|()| Ok(out.flush()?))
    };
    let Swept { rows, at_limit, uncounted, .. } =
        jobs::sweep(&file, &combinations, args.counting.counting(), write, limits)?;
    if uncounted > 0 {
        print_note(&format!(
            "`solutions` is empty in {uncounted} of {rows} rows, as counting is slow or reaches \
             a limit there; try --full-count"
        ));
    }
    Ok(match at_limit {
        0 => ExitCode::SUCCESS,
        _ => print_limit(&format!("{at_limit} of {rows} rows reached a limit; see `error`")),
    })
}

fn combinations(settings: &[Setting], file: &PuzzleFile) -> Result<Combinations> {
    let mut all = Combinations::default();
    for (name, value) in settings {
        let values = match file.is_text(name) {
            true => Ok(value.split(',').map(|text| Values::One(text.into())).collect()),
            false => split_at_commas(value).map(str::parse).collect(),
        };
        let added = values.and_then(|values| all.add(name, values));
        added.map_err(|why| Error::input(format!("--set {name}={value}: {why}")))?;
    }
    Ok(all)
}

/// Splits at the commas that are outside all brackets.
fn split_at_commas(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_divider = move |character| {
        match character {
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0
    };
    text.split(is_divider).map(str::trim)
}
