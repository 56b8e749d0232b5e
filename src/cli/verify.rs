//! `stategraph verify`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use stategraph::jobs::{self, Output};
use stategraph::verify::{Checked, Fault, Outlook, Verdict};
use stategraph::{Limits, Result};

use super::arguments::SourceArgs;
use super::messages::{ANSWER_IS_NO, moves};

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
        false => Ok(writeln!(out, "{}", headline(checked)).and_then(|()| out.flush())?),
    };
    let verdict =
        jobs::verify(&args.source.source(), &args.solution, !args.no_shortest, on_right, limits)?;
    match &verdict {
        _ if args.json => out.write_json(&verdict)?,
        Verdict::Right(checked) => write_details(checked, out)?,
        Verdict::Wrong(fault) => write_fault(fault, out)?,
    }
    Ok(if let Verdict::Right(_) = verdict { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() })
}

fn write_fault(fault: &Fault, out: &mut Output) -> Result<()> {
    let Fault { solution, step, ref reason, .. } = *fault;
    let which = if solution > 1 { format!(" of solution {solution}") } else { String::new() };
    let when = if step > 0 { format!("move {step}") } else { "the start".into() };
    if !fault.is_unfinished() {
        return Ok(writeln!(out, "Wrong at {when}{which}: {reason}")?);
    }
    writeln!(out, "Unfinished after {when}{which}: legal so far, but {reason}.")?;
    let one_line = |text: &str| text.replace(char::is_control, " ");
    Ok(match &fault.outlook {
        Some(Outlook::Open { moves_left, next_move }) => {
            let (left, next) = (moves(*moves_left), one_line(next_move));
            writeln!(out, "At best, {left} to go; a next move is `{next}`.")
        }
        Some(Outlook::Lost { step: 0, .. }) => writeln!(out, "The puzzle has no solution."),
        Some(Outlook::Lost { step, state }) => {
            writeln!(out, "Move {step} lost it: no goal can be reached from `{}`.", one_line(state))
        }
        None => Ok(()),
    }?)
}

fn headline(checked: &Checked) -> String {
    let (length, cost) = (moves(checked.length), &checked.cost);
    match checked.solutions {
        1 if cost.whole() != Some(checked.length as u128) => {
            format!("Right: {length}, cost {cost}.")
        }
        1 => format!("Right: {length}."),
        solutions => format!("All {solutions} solutions are right; the longest has {length}."),
    }
}

fn write_details(checked: &Checked, out: &mut Output) -> Result<()> {
    let &Checked { solutions, length, shortest_length: fewest, ref notes, .. } = checked;
    match fewest {
        Some(fewest) if fewest < length => {
            writeln!(out, "It is not shortest: the shortest has {}.", moves(fewest))?
        }
        Some(_) if solutions > 1 => writeln!(out, "Each is a shortest solution.")?,
        Some(_) => writeln!(out, "It is a shortest solution.")?,
        None => {}
    }
    Ok(notes.iter().try_for_each(|note| writeln!(out, "Note: {note}."))?)
}
