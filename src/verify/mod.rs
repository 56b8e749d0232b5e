//! Checks a claimed solution, one move at a time, and finds its first fault.
//!
//! ```
//! use stategraph::puzzle::Puzzle;
//! use stategraph::verify::{Claim, Verdict};
//! use stategraph::Limits;
//!
//! let puzzle = Puzzle::builtin("monks-and-monsters")?;
//! let claim = Claim::read(b"1. two monsters\n2. one monster\n3. two monks", "claim.txt")?;
//! let Verdict::Wrong(fault) = claim.check_puzzle(&puzzle, &Limits::default())? else { panic!() };
//! assert_eq!(fault.step, 3);
//! assert!(fault.reason.contains("the monks are eaten"));
//! # Ok::<(), stategraph::Error>(())
//! ```

mod cells;
mod crossing;
mod from_csv;
mod from_json;
mod from_text;
mod rules;
mod sentence;
mod step;
mod vocabulary;
mod walk;
mod words;

use std::path::{Path, PathBuf};

use crate::import::{has_extension, read_file};
use crate::puzzle::Puzzle;
use crate::text::decode;
use crate::{Error, Limits, Result, StateGraph};
use rules::{GraphRules, PuzzleRules, Rules};
use walk::{Stop, Walk};

/// A file that claims to hold a solution, or several: moves as text, states as CSV, or JSON.
pub struct Claim {
    text: String,
    path: PathBuf,
}

/// Whether a [`Claim`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every move is legal, and every solution ends at a goal.
    Right(Checked),
    /// The first thing that is wrong.
    Wrong(Fault),
}

/// What is known of solutions that are right.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// How many the file holds.
    pub solutions: usize,
    /// The number of moves in the longest.
    pub length: usize,
    /// The total cost of the first that is so long, if its costs are whole numbers.
    pub cost: Option<u128>,
    /// Remarks, such as that a state is repeated.
    pub notes: Vec<String>,
}

/// Where a claimed solution goes wrong, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Which of the file's solutions, from 1.
    pub solution: usize,
    /// Which move, from 1. It is 0 for a wrong start, and the last move for a wrong end.
    pub step: usize,
    /// Why, in words.
    pub reason: String,
}

impl Claim {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        Self::read(&read_file(path.as_ref(), limits)?, path)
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
        self.check(&PuzzleRules::new(puzzle), limits)
    }

    /// Checks the claim against a graph. A line names a move, or the state that it reaches.
    pub fn check_graph(&self, graph: &StateGraph, limits: &Limits) -> Result<Verdict> {
        self.check(&GraphRules::new(graph), limits)
    }

    fn check(&self, rules: &dyn Rules, limits: &Limits) -> Result<Verdict> {
        let origin = self.path.display().to_string();
        if !rules.has_goal() {
            let problem = "there is no goal, so nothing is a solution";
            return Err(Error::Input(format!("{problem}; set `goal`, or for a graph give --to")));
        }
        if self.text.trim().is_empty() {
            return Err(Error::Input(format!("{origin} is empty")));
        }
        let mut walk = Walk::new(rules, limits);
        let is_csv = ["csv", "tsv"].iter().any(|extension| has_extension(&self.path, extension));
        let read = if from_json::is_json(&self.text) || has_extension(&self.path, "json") {
            from_json::read(&self.text, &origin, &mut walk)
        } else if let Some(table) = from_csv::find(&self.text, &origin, rules, is_csv)? {
            from_csv::read(table, &mut walk)
        } else {
            from_text::read(&self.text, &origin, &mut walk)
        };
        match read.and_then(|()| walk.end_solution()) {
            Ok(()) => Ok(Verdict::Right(walk.checked())),
            Err(Stop::Fault(reason)) => Ok(Verdict::Wrong(walk.fault(reason))),
            Err(Stop::Unclear(problem)) => Err(Error::Input(format!("{origin}: {problem}"))),
            Err(Stop::Error(error)) => Err(error),
        }
    }
}
