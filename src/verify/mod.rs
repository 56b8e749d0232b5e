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
mod outlook;
mod rules;
mod sentence;
mod step;
mod vocabulary;
mod walk;
mod words;

use std::path::{Path, PathBuf};

use crate::graph::Total;
use crate::puzzle::Puzzle;
use crate::text::{decode, read_file};
use crate::{Error, Limits, Result, StateGraph};
pub use outlook::Outlook;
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
    /// The total cost of the first that is so long.
    pub cost: Total,
    /// Remarks, such as that a state is repeated.
    pub notes: Vec<String>,
    /// What the file has that was not checked, such as a title.
    pub skipped: Vec<String>,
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
    /// What the file has before the fault that was not checked, such as a title.
    pub skipped: Vec<String>,
    /// What lies ahead, if the solution [is unfinished](Self::is_unfinished). For a puzzle, that
    /// is known after [`look_ahead`](Self::look_ahead).
    pub outlook: Option<Outlook>,
    /// Every move, if all are legal.
    legal_moves: Option<Vec<u32>>,
}

impl Fault {
    /// Whether every move is legal, and the only fault is that the last reaches no goal.
    pub fn is_unfinished(&self) -> bool {
        self.legal_moves.is_some()
    }

    /// Finds the [`outlook`](Self::outlook) in the graph of `puzzle`, which must be the one that
    /// the claim was checked against. It is only a hint, so it gives up past five million states.
    pub fn look_ahead(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<()> {
        const MOST_STATES: usize = 5_000_000;
        if self.is_unfinished() {
            let graph = puzzle.explore(&limits.with_fewer_states(MOST_STATES))?;
            self.look_ahead_in(&graph, &PuzzleRules::new(puzzle), limits)?;
        }
        Ok(())
    }

    fn look_ahead_in(
        &mut self,
        graph: &StateGraph,
        rules: &dyn Rules,
        limits: &Limits,
    ) -> Result<()> {
        let outlook = self.legal_moves.as_ref().map(|it| Outlook::after(it, rules, graph, limits));
        self.outlook = outlook.transpose()?;
        Ok(())
    }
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
        let rules = GraphRules::new(graph);
        let mut verdict = self.check(&rules, limits)?;
        if let Verdict::Wrong(fault) = &mut verdict {
            // A limit may cost the hint, but not the verdict.
            let _ = fault.look_ahead_in(graph, &rules, limits);
        }
        Ok(verdict)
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
            Err(Stop::Fault(reason)) => Ok(Verdict::Wrong(walk.fault(reason))),
            Err(Stop::Unclear(problem)) => Err(Error::Input(format!("{origin}: {problem}"))),
            Err(Stop::Error(error)) => Err(error),
        }
    }
}
