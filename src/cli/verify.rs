//! `stategraph verify`

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use stategraph::verify::{Checked, Claim, Fault, Verdict};
use stategraph::{Error, Result, StateGraph};

use super::{ANSWER_IS_NO, Context, Output, Source};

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

    /// Do not build the puzzle's graph to learn whether a right solution is shortest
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
}

#[derive(Serialize)]
struct Right {
    valid: bool,
    solutions: usize,
    length: usize,
    cost: Option<u128>,
    shortest: Option<bool>,
    shortest_length: Option<usize>,
    notes: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let limits = &context.limits;
    let puzzle = args.source.puzzle()?;
    let claim = if args.solution.as_os_str() == "-" {
        let mut bytes = Vec::new();
        let unreadable = |error| Error::Input(format!("cannot read standard input: {error}"));
        std::io::stdin().read_to_end(&mut bytes).map_err(unreadable)?;
        Claim::read(&bytes, "standard input")?
    } else {
        Claim::open(&args.solution, limits)?
    };
    let (verdict, mut fewest) = match &puzzle {
        Some(puzzle) => (claim.check_puzzle(puzzle, limits)?, None),
        None => {
            let graph = args.source.graph(context)?;
            (claim.check_graph(&graph, limits)?, fewest_moves(&graph))
        }
    };
    drop(claim);

    let mut out = Output::stdout();
    let mut checked = match verdict {
        Verdict::Right(checked) => checked,
        Verdict::Wrong(fault) => {
            write_fault(&fault, args.json, &mut out)?;
            out.finish()?;
            return Ok(ANSWER_IS_NO.into());
        }
    };
    if !args.json {
        // The graph may take far longer than the verdict did.
        writeln!(out, "{}", headline(&checked))?;
        out.flush()?;
    }
    if let Some(puzzle) = puzzle.filter(|_| !args.no_shortest) {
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
        return out.write_json(&Wrong { valid: false, step, reason, solution });
    }
    let which = if solution > 1 { format!(" of solution {solution}") } else { String::new() };
    let when = if step > 0 { format!("move {step}") } else { "the start".into() };
    Ok(writeln!(out, "Wrong at {when}{which}: {reason}")?)
}

fn headline(checked: &Checked) -> String {
    let length = moves(checked.length);
    match (checked.solutions, checked.cost) {
        (1, Some(cost)) if cost != checked.length as u128 => {
            format!("Right: {length}, cost {cost}.")
        }
        (1, _) => format!("Right: {length}."),
        (solutions, _) => format!("All {solutions} solutions are right; the longest has {length}."),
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
