//! Whether a claimed solution is right, and if so whether it is shortest.

use std::path::Path;

use super::source::{Source, is_stdin, name_of};
use crate::files::read::read_to_end;
use crate::verify::{Checked, Claim, Fault, Verdict};
use crate::{Error, Limits, Pacer, Result};

/// Checks the solution in the file `claim`, which is `-` for standard input.
///
/// With `explores`, it goes on to build a puzzle's graph, to learn whether a right solution is
/// shortest or how an unfinished one could go on. That may take far longer than the verdict did,
/// so `on_right` hears first. What was not checked goes to [`Limits::on_note`].
pub fn verify(
    source: &Source,
    claim: &Path,
    explores: bool,
    on_right: impl FnOnce(&Checked) -> Result<()>,
    limits: &Limits,
) -> Result<Verdict> {
    let pacer = &Pacer::new(limits);
    if matches!(source, Source::Named(named) if is_stdin(claim) && is_stdin(&named.path)) {
        return Err(Error::input("only one of the two files can be standard input"));
    }
    let source = source.opened(pacer)?;
    let claim = if is_stdin(claim) {
        let (mut bytes, name) = (Vec::new(), name_of(claim));
        read_to_end(std::io::stdin(), name, &mut bytes, pacer)?;
        Claim::read(&bytes, name)?
    } else {
        Claim::open(claim, pacer)?
    };
    verify_claim(&source, &claim, explores, on_right, pacer)
}

/// The same as [`verify`], for a claim that has been read.
pub fn verify_claim(
    source: &Source,
    claim: &Claim,
    explores: bool,
    on_right: impl FnOnce(&Checked) -> Result<()>,
    limits: &Limits,
) -> Result<Verdict> {
    let pacer = &Pacer::new(limits);
    let source = source.opened(pacer)?;
    let (mut verdict, puzzle) = match &source {
        Source::Puzzle(puzzle) => (claim.check_puzzle(puzzle, pacer)?, explores.then_some(puzzle)),
        graph => (claim.check_graph(&*graph.graph(pacer)?, pacer)?, None),
    };
    let (Verdict::Right(Checked { skipped, .. }) | Verdict::Wrong(Fault { skipped, .. })) =
        &verdict;
    skipped.iter().for_each(|skipped| pacer.note(skipped));
    match &mut verdict {
        Verdict::Wrong(fault) => match puzzle.map(|puzzle| fault.look_ahead(puzzle, pacer)) {
            Some(Err(Error::Cancelled)) => return Err(Error::Cancelled),
            Some(Err(why)) => pacer.note(format!("how to go on is not known: {why}")),
            _ => {}
        },
        Verdict::Right(checked) => {
            on_right(checked)?;
            let unknown = "whether it is shortest is not known";
            match puzzle.map(|puzzle| puzzle.explore(&Limits::clone(pacer).stop_at_goal())) {
                Some(Err(Error::Limit(why))) => checked.notes.push(format!("{unknown}: {why}")),
                graph => {
                    if let Some(graph) = graph {
                        checked.shortest_length = graph?.shortest_length();
                    }
                    if checked.shortest_length.is_none() && pacer.max_depth.is_some() && explores {
                        checked.notes.push(format!("{unknown}, as the graph is partial"));
                    }
                }
            }
        }
    }
    Ok(verdict)
}
