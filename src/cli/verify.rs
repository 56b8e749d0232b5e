//! `stategraph verify`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use stategraph::graph::Total;
use stategraph::verify::{Checked, Claim, Fault, Outlook, Verdict};
use stategraph::{Error, Result, StateGraph};

use super::source::{Opened, STDIN, is_stdin, read_stdin};
use super::{Context, Output, Source, answer_is_no, print_note};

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
    source: Source,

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

#[derive(Serialize)]
struct Wrong<'a> {
    valid: bool,
    step: usize,
    reason: &'a str,
    solution: usize,
    #[serde(flatten)]
    unfinished: Option<Unfinished<'a>>,
}

#[derive(Default, Serialize)]
struct Unfinished<'a> {
    legal_so_far: bool,
    moves_left: Option<usize>,
    next_move: Option<&'a str>,
    lost_at: Option<usize>,
}

#[derive(Serialize)]
struct Right {
    valid: bool,
    solutions: usize,
    length: usize,
    cost: Total,
    shortest: Option<bool>,
    shortest_length: Option<usize>,
    notes: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let limits = &context.limits;
    let is_piped = is_stdin(&args.solution);
    if is_piped && args.source.is_piped() {
        return Err(Error::Input("only one of the two files can be standard input".into()));
    }
    let opened = args.source.open(context)?;
    let claim = match is_piped {
        true => Claim::read(&read_stdin()?, STDIN)?,
        false => Claim::open(&args.solution, limits)?,
    };
    let (verdict, puzzle, mut fewest) = match opened {
        Opened::Puzzle(puzzle) => (claim.check_puzzle(&puzzle, limits)?, Some(puzzle), None),
        Opened::Graph(graph) => (claim.check_graph(&graph, limits)?, None, fewest_moves(&graph)),
    };
    drop(claim);
    let puzzle = puzzle.filter(|_| !args.no_shortest);

    let mut out = Output::stdout();
    let mut checked = match verdict {
        Verdict::Right(checked) => checked,
        Verdict::Wrong(mut fault) => {
            fault.skipped.iter().for_each(|skipped| print_note(skipped));
            if let Some(Err(why)) = puzzle.map(|puzzle| fault.look_ahead(&puzzle, limits)) {
                print_note(&format!("how to go on is not known: {why}"));
            }
            return answer_is_no(
                write_fault(&fault, args.json, &mut out).and_then(|()| out.finish()),
            );
        }
    };
    checked.skipped.iter().for_each(|skipped| print_note(skipped));
    if !args.json {
        // The graph may take far longer than the verdict did.
        writeln!(out, "{}", headline(&checked))?;
        out.flush()?;
    }
    if let Some(puzzle) = puzzle {
        match puzzle.explore(limits) {
            Ok(graph) => fewest = fewest_moves(&graph),
            Err(Error::Limit(limit)) => {
                checked.notes.push(format!("whether it is shortest is not known: {limit}"));
            }
            Err(error) => return Err(error),
        }
    }
    write_details(checked, fewest, args.json, &mut out)?;
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn fewest_moves(graph: &StateGraph) -> Option<usize> {
    Some(graph.depth(*graph.goals()?.first()?))
}

fn write_fault(fault: &Fault, json: bool, out: &mut Output) -> Result<()> {
    let Fault { solution, step, ref reason, .. } = *fault;
    if json {
        let legal = Unfinished { legal_so_far: true, ..Default::default() };
        let unfinished = fault.is_unfinished().then(|| match fault.outlook {
            Some(Outlook::Open { moves_left, ref next_move }) => {
                Unfinished { moves_left: Some(moves_left), next_move: Some(next_move), ..legal }
            }
            Some(Outlook::Lost { step, .. }) => Unfinished { lost_at: Some(step), ..legal },
            None => legal,
        });
        return out.write_json(&Wrong { valid: false, step, reason, solution, unfinished });
    }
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

fn write_details(
    checked: Checked,
    fewest: Option<usize>,
    json: bool,
    out: &mut Output,
) -> Result<()> {
    let Checked { solutions, length, cost, notes, .. } = checked;
    if json {
        let (shortest, shortest_length) = (fewest.map(|fewest| fewest == length), fewest);
        return out.write_json(&Right {
            valid: true,
            solutions,
            length,
            cost,
            shortest,
            shortest_length,
            notes,
        });
    }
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

fn moves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}
