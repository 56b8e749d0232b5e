//! `stategraph count`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use stategraph::count::{Estimate, Magnitude, Sampling, total};
use stategraph::jobs::{self, Answer, CountOptions, Output, Through};
use stategraph::solutions::Filter;
use stategraph::{BigUint, Error, Limits, Result};

use super::arguments::{CsvArgs, FilterArgs, SourceArgs};
use super::messages::{NONE_KEPT, moves, print_note, spell};

const EXAMPLES: &str = "\
Examples:
  stategraph count hanoi --set discs=8
  stategraph count jealous-couples --by-length
  stategraph count sliding-tiles --set rows=3 --set cols=3 --max-length 40
  stategraph count grid-walk --set side=10 --per-state
  stategraph count hanoi --via 'peg[2] == 1' --avoid 'peg == [1, 1, 1]'
  stategraph count sliding-tiles --resume tiles.parts
  stategraph count sliding-tiles --estimate";

const ONE_FIGURE: [&str; 4] = ["by_length", "estimate", "explain", "json"];
const NO_GOAL: &str = "The puzzle sets no goal, so there are no solutions to count.";

/// Count the solutions: the ways from the start to a goal that repeat no state
///
/// The count is exact. One that does not fit in memory is cut into parts that do. If it is forecast
/// to be far out of reach even so, the command says that; --max-length and --estimate may then still
/// work.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,

    /// Give the number of solutions of each length
    #[arg(long)]
    by_length: bool,

    /// Print CSV with the number of solutions through each state
    #[arg(long, conflicts_with_all = ONE_FIGURE, conflicts_with = "per_move")]
    per_state: bool,

    /// Print CSV with the number of solutions that make each move
    #[arg(long, conflicts_with_all = ONE_FIGURE)]
    per_move: bool,

    /// Give an estimate with a 95% interval, or else bounds, in about five seconds
    #[arg(long, conflicts_with = "by_length")]
    estimate: bool,

    /// Draw the estimate's sample from another seed
    #[arg(long, value_name = "N", default_value_t = 0, requires = "estimate")]
    seed: u64,

    /// Put TIMES the usual work into the estimate, such as 10 or 0.1
    #[arg(long, value_name = "TIMES", default_value_t = 1.0, requires = "estimate")]
    #[arg(value_parser = parse_effort)]
    effort: f64,

    /// Also show the reductions, and the engine and forecast for each piece that they leave
    #[arg(long, conflicts_with = "estimate")]
    explain: bool,

    /// Keep the finished parts of a long count in FILE, and go on from those that it has
    #[arg(long, value_name = "FILE", conflicts_with_all = ["estimate", "per_state", "per_move"])]
    resume: Option<PathBuf>,

    /// Print JSON, with counts as strings
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    csv: CsvArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

impl Args {
    /// What to try if the count reaches a limit.
    pub fn advice(&self) -> &'static str {
        match self.filter.filter().max_length {
            _ if self.estimate => "",
            _ if self.per_state || self.per_move => "; try --shortest, or a small --max-length",
            Some(_) => "; try a smaller --max-length, or --estimate",
            None => "; try --max-length N for the short ones, or --estimate",
        }
    }

    /// The same, if it was being counted in parts.
    pub fn advice_for_parts(&self) -> &'static str {
        match self.resume {
            Some(_) => "; run it again to go on",
            None => "; --resume FILE keeps the finished parts",
        }
    }
}

fn parse_effort(text: &str) -> Result<f64, &'static str> {
    let effort = text.parse().ok().filter(|effort| Sampling::EFFORTS.contains(effort));
    effort.ok_or("expected a number from 0.001 to 10000")
}

pub fn run(args: Args, out: &mut Output, limits: &Limits) -> Result<ExitCode> {
    let (&Args { by_length, explain, seed, effort, .. }, filter) = (&args, args.filter.filter());
    let scope = scope(&filter);
    if args.per_state || args.per_move {
        let through = if args.per_state { Through::States } else { Through::Moves };
        match jobs::count_through(
            &args.source.source(),
            &filter,
            through,
            &args.csv.options(),
            out,
            limits,
        )? {
            Some(true) => {}
            Some(false) if filter.has_conditions() => print_note(NONE_KEPT),
            Some(false) => print_note("there is no solution"),
            None => print_note("there is no solution, as no goal is set"),
        }
        return Ok(ExitCode::SUCCESS);
    }
    let estimate = args.estimate.then_some(Sampling { seed, effort });
    let options = CountOptions { filter, by_length, estimate, explain };
    let limits = &args.resume.iter().fold(limits.clone(), Limits::resume);
    let counted = jobs::count(&args.source.source(), &options, limits)?;
    if let Some(explanation) = counted.explanation.as_ref().filter(|_| !args.json) {
        writeln!(out, "{explanation}")?;
    }
    match &counted.answer {
        _ if args.json => out.write_json(&counted)?,
        Answer::Total(Some(total)) => write_total(out, total, &scope)?,
        Answer::ByLength(Some(rows)) => {
            write_lengths(out, rows, io::stdout().is_terminal())?;
            write_total(out, &total(rows), &scope)?;
        }
        Answer::Estimate(Some(estimate)) => write_estimate(out, estimate, &scope)?,
        Answer::Partial(why) => writeln!(out, "Not known: {}.", why.spelled(spell))?,
        Answer::Stopped(_) => {}
        _ => writeln!(out, "{NO_GOAL}")?,
    }
    let Answer::Stopped(stopped) = counted.answer else { return Ok(ExitCode::SUCCESS) };
    Err(Error::Limit(stopped.into()))
}

/// Which solutions were counted, as the words that follow that word.
fn scope(filter: &Filter<String>) -> String {
    let is_plain = |filter| filter == Filter::default();
    match filter.max_length {
        Some(most) if is_plain(Filter { max_length: None, ..filter.clone() }) => {
            format!(" of at most {}", moves(most))
        }
        _ if is_plain(filter.clone()) => String::new(),
        _ => " within the filters".into(),
    }
}

fn write_total(out: &mut impl Write, total: &BigUint, scope: &str) -> io::Result<()> {
    const MOST_DIGITS_AT_A_GLANCE: usize = 9;
    let digits = total.to_string();
    write!(out, "{digits} solution{}{scope}", if digits == "1" { "" } else { "s" })?;
    if digits.len() > MOST_DIGITS_AT_A_GLANCE {
        write!(out, " ({} digits, {})", digits.len(), Magnitude::from(total))?;
    }
    writeln!(out)
}

/// The bars stand before the counts, so that they line up however long those are.
fn write_lengths(
    out: &mut impl Write,
    rows: &[(usize, BigUint)],
    has_bars: bool,
) -> io::Result<()> {
    const BAR_CELLS: usize = 30;
    const WIDEST_ALIGNED: usize = 40;
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let Some(most) = rows.iter().map(|row| &row.1).max() else { return Ok(()) };
    let width = most.to_string().len().clamp("solutions".len(), WIDEST_ALIGNED);
    let cells = if has_bars { BAR_CELLS + 2 } else { 0 };
    writeln!(out, " length  {:cells$}{:>width$}", "", "solutions")?;
    for (length, count) in rows {
        let eighths = usize::try_from(count * (8 * BAR_CELLS) / most).unwrap_or_default().max(1);
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        writeln!(out, "{length:>7}  {bar:cells$.cells$}{count:>width$}")?;
    }
    writeln!(out)
}

fn write_estimate(out: &mut impl Write, estimate: &Estimate, scope: &str) -> io::Result<()> {
    if let Some((solutions, (low, high))) = estimate.solutions.zip(estimate.interval) {
        writeln!(out, "Estimate: about {solutions} solutions{scope}")?;
        return writeln!(out, "95% interval: {low} to {high}");
    }
    let Estimate { at_least, likely_at_least, at_most, .. } = estimate;
    writeln!(
        out,
        "No estimate: samples of this graph cannot be trusted. A higher --effort may help."
    )?;
    writeln!(out, "For certain: at least {at_least} and at most {at_most} solutions{scope}")?;
    if likely_at_least > at_least {
        writeln!(out, "With 99.9% confidence: at least {likely_at_least}")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_terminal_each_length_has_a_bar_in_proportion() {
        let rows = [(7, 1_u32.into()), (9, 1000_u32.into()), (11, 250_u32.into())];
        let mut out = Vec::new();
        write_lengths(&mut out, &rows, true).unwrap();
        let expected = [
            " length                                  solutions",
            "      7  ▏                                       1",
            "      9  ██████████████████████████████       1000",
            "     11  ███████▌                              250",
        ];
        assert_eq!(String::from_utf8(out).unwrap(), expected.join("\n") + "\n\n");
    }
}
