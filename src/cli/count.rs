//! `stategraph count`

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use serde_json::{Map, Value, json};
use stategraph::count::{self, Estimate, Magnitude, Sampling};
use stategraph::{BigUint, Result};

use super::{Context, Output, Source};

const EXAMPLES: &str = "\
Examples:
  stategraph count hanoi --set discs=8
  stategraph count jealous-couples --by-length
  stategraph count sliding-tiles --set rows=3 --set cols=3 --max-length 40
  stategraph count sliding-tiles --estimate";

const NO_GOAL: &str = "The puzzle sets no goal, so there are no solutions to count.";

/// Count the solutions: the ways from the start to a goal that repeat no state
///
/// The count is exact. If it is predicted to need far more memory than there is, or days, the
/// command says so within seconds; --max-length and --estimate may then still work.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Give the number of solutions of each length
    #[arg(long)]
    by_length: bool,

    /// Count only the solutions with at most N moves
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,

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

    /// Print JSON, with counts as strings
    #[arg(long)]
    json: bool,
}

fn parse_effort(text: &str) -> Result<f64, &'static str> {
    let effort = text.parse().ok().filter(|effort| (0.001..=10_000.0).contains(effort));
    effort.ok_or("expected a number from 0.001 to 10000")
}

/// Each is `None` if the puzzle sets no goal.
enum Answer {
    Total(Option<BigUint>),
    ByLength(Option<Vec<(usize, BigUint)>>),
    Estimate(Option<Estimate>),
}

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let (graph, limits) = (&args.source.graph(context)?, &context.limits);
    let sampling = Sampling { seed: args.seed, effort: args.effort };
    let answer = match args.max_length {
        most if args.estimate => {
            Answer::Estimate(count::estimate_with(sampling, graph, most, limits)?)
        }
        most if args.by_length => Answer::ByLength(count::by_length(graph, most, limits)?),
        Some(most) => Answer::Total(count::up_to(graph, most, limits)?),
        None => Answer::Total(count::solutions(graph, limits)?),
    };
    let mut out = Output::stdout();
    match args.json {
        true => out.write_json(&answer.to_json(args.max_length))?,
        false => answer.write(&mut out, args.max_length)?,
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

impl Answer {
    fn to_json(&self, max_length: Option<usize>) -> Value {
        let mut object = match self {
            Self::Total(total) => json!({ "solutions": total.as_ref().map(BigUint::to_string) }),
            Self::ByLength(rows) => {
                let entry = |row: &(usize, BigUint)| (row.0.to_string(), row.1.to_string().into());
                json!({
                    "solutions": rows.as_ref().map(|rows| total(rows).to_string()),
                    "by_length": rows.as_ref().map(|rows| Map::from_iter(rows.iter().map(entry))),
                })
            }
            Self::Estimate(estimate) => {
                let interval = estimate.and_then(|estimate| estimate.interval);
                let solutions = estimate.and_then(|estimate| estimate.solutions);
                let mut object = json!({
                    "estimate": solutions.map(|solutions| solutions.to_string()),
                    "low": interval.map(|(low, _)| low.to_string()),
                    "high": interval.map(|(_, high)| high.to_string()),
                });
                if let Some(bounds) = estimate.filter(|_| solutions.is_none()) {
                    object["at_least"] = bounds.at_least.to_string().into();
                    object["likely_at_least"] = bounds.likely_at_least.to_string().into();
                    object["at_most"] = bounds.at_most.to_string().into();
                }
                object
            }
        };
        if let Some(most) = max_length {
            object["max_length"] = most.into();
        }
        object
    }

    fn write(&self, out: &mut Output, max_length: Option<usize>) -> io::Result<()> {
        let scope = match max_length {
            Some(1) => " of at most 1 move".into(),
            Some(most) => format!(" of at most {most} moves"),
            None => String::new(),
        };
        match self {
            Self::Total(Some(total)) => write_total(out, total, &scope),
            Self::ByLength(Some(rows)) => {
                write_lengths(out, rows, io::stdout().is_terminal())?;
                write_total(out, &total(rows), &scope)
            }
            Self::Estimate(Some(estimate)) => write_estimate(out, estimate, &scope),
            _ => writeln!(out, "{NO_GOAL}"),
        }
    }
}

fn total(rows: &[(usize, BigUint)]) -> BigUint {
    rows.iter().map(|row| &row.1).sum()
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
