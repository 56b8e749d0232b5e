//! A file that claims to hold a solution, and the choice of a reader for it.

use std::path::{Path, PathBuf};

use super::referee::Referee;
use super::verdict::{Fault, Halt, Outlook, Verdict};
use super::walk::Walk;
use super::{from_csv, from_json, from_text};
use crate::files::read::{decode, read_file};
use crate::puzzle::Puzzle;
use crate::{Error, Limits, Message, Pacer, Result, StateGraph};

/// A file that claims to hold a solution, or several: moves as text, states as CSV, or JSON.
pub struct Claim {
    text: String,
    path: PathBuf,
}

impl Claim {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        let pacer = &Pacer::new(limits);
        Self::read(&read_file(path.as_ref(), pacer)?, path)
    }

    /// Like [`open`](Self::open), for the bytes of a file that is already in memory.
    pub fn read(bytes: &[u8], path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self { text: decode(bytes, path)?.into_owned(), path: path.into() })
    }

    /// Checks the claim against a puzzle's rules, visiting only the states along the way.
    ///
    /// A line that cannot be understood, or that fits several moves, is an error, not a fault.
    pub fn check_puzzle(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Verdict> {
        let pacer = &Pacer::new(limits);
        self.check(&Referee::of_puzzle(puzzle, pacer)?, pacer)
    }

    /// Checks the claim against a graph. A line names a move, or the state that it reaches.
    pub fn check_graph(&self, graph: &StateGraph, limits: &Limits) -> Result<Verdict> {
        let pacer = &Pacer::new(limits);
        if graph.is_folded() {
            return Err(Error::input(
                "a folded graph does not have the real states; check the solution against the puzzle",
            ));
        }
        let rules = Referee::of_graph(graph);
        let mut verdict = self.check(&rules, pacer)?;
        match &mut verdict {
            Verdict::Right(checked) => checked.shortest_length = graph.shortest_length(),
            Verdict::Wrong(fault)
                if !fault.is_unfinished()
                    && graph.sure_depth().is_some_and(|depth| fault.step > depth) =>
            {
                return Err(Error::input(format!(
                    "move {} is not in the graph, which is partial; check the solution against the puzzle",
                    fault.step
                )));
            }
            // A limit may cost the hint, but not the verdict.
            Verdict::Wrong(Fault { outlook, legal_moves, .. }) => {
                *outlook = legal_moves
                    .as_ref()
                    .and_then(|it| Outlook::after(it, &rules, graph, pacer).ok());
            }
        }
        pacer.check_cancelled()?;
        Ok(verdict)
    }

    fn check(&self, rules: &Referee, pacer: &Pacer) -> Result<Verdict> {
        let origin = self.path.display().to_string();
        if !rules.has_goal {
            let problem = "there is no goal, so nothing is a solution";
            return Err(Error::input(Message::new(
                problem,
                "; set `goal`, or for a graph give {to}",
                &[],
            )));
        }
        if self.text.trim().is_empty() {
            return Err(Error::input(format!("{origin} is empty")));
        }
        let mut walk = Walk::new(rules, pacer);
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_csv = extension == "csv" || extension == "tsv";
        let read = if from_json::is_json(&self.text) || extension == "json" {
            from_json::read(&self.text, &origin, &mut walk)
        } else if let Some(table) = from_csv::find(&self.text, &origin, rules, is_csv)? {
            from_csv::read(table, &mut walk)
        } else {
            from_text::read(&self.text, &origin, &mut walk)
        };
        match read.and_then(|()| walk.end_solution()) {
            Ok(()) => Ok(Verdict::Right(walk.checked())),
            Err(Halt::Fault(reason)) => Ok(Verdict::Wrong(walk.fault(reason))),
            Err(Halt::Unclear(problem)) => Err(Error::input(problem).at(&origin, None)),
            Err(Halt::Error(error)) => Err(error),
        }
    }
}
