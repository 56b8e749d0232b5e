//! What comes of checking a solution.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::graph::Total;
use crate::{Error, Result};

/// Whether a [`Claim`](super::Claim) holds.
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
    /// The fewest moves in any solution, if the graph was at hand to tell.
    pub shortest_length: Option<usize>,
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
    pub(super) legal_moves: Option<Vec<u32>>,
}

impl Fault {
    /// Whether every move is legal, and the only fault is that the last reaches no goal.
    pub fn is_unfinished(&self) -> bool {
        self.legal_moves.is_some()
    }
}

/// What lies ahead of an unfinished solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// A goal is still in reach.
    Open {
        /// The fewest moves that are left to make.
        moves_left: usize,
        /// The first of them: its name, or else the label of the state that it reaches.
        next_move: String,
    },
    /// No goal is in reach.
    Lost {
        /// The move after which none was, from 1. It is 0 if the puzzle has no solution.
        step: usize,
        /// The label of the state that this move reached.
        state: String,
    },
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("valid", &matches!(self, Self::Right(_)))?;
        match self {
            Self::Right(Checked { solutions, length, cost, shortest_length, notes, .. }) => {
                map.serialize_entry("solutions", solutions)?;
                map.serialize_entry("length", length)?;
                map.serialize_entry("cost", cost)?;
                map.serialize_entry("shortest", &shortest_length.map(|fewest| fewest == *length))?;
                map.serialize_entry("shortest_length", shortest_length)?;
                map.serialize_entry("notes", notes)?;
            }
            Self::Wrong(fault) => {
                map.serialize_entry("step", &fault.step)?;
                map.serialize_entry("reason", &fault.reason)?;
                map.serialize_entry("solution", &fault.solution)?;
                let (moves_left, next_move, lost_at) = match &fault.outlook {
                    Some(Outlook::Open { moves_left, next_move }) => {
                        (Some(moves_left), Some(next_move), None)
                    }
                    Some(Outlook::Lost { step, .. }) => (None, None, Some(step)),
                    None => (None, None, None),
                };
                if fault.is_unfinished() {
                    map.serialize_entry("legal_so_far", &true)?;
                    map.serialize_entry("moves_left", &moves_left)?;
                    map.serialize_entry("next_move", &next_move)?;
                    map.serialize_entry("lost_at", &lost_at)?;
                }
            }
        }
        map.end()
    }
}

/// Why checking ended early.
pub(super) enum Halt {
    /// The solution is wrong.
    Fault(String),
    /// The file does not say which move it means. Its reader adds the line.
    Unclear(String),
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Halt {
    /// Gives an unclear step its place in the file.
    pub fn locate(self, error: impl FnOnce(String) -> Error) -> Self {
        match self {
            Self::Unclear(problem) => Self::Error(error(problem)),
            other => other,
        }
    }
}

pub(super) type Outcome<T = ()> = Result<T, Halt>;
