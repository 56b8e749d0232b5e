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
mod claim;
mod crossing;
mod from_csv;
mod from_json;
mod from_text;
mod outlook;
mod referee;
mod sentence;
mod step;
mod verdict;
mod vocabulary;
mod walk;
mod wording;
mod words;

pub use claim::Claim;
pub use verdict::{Checked, Fault, Outlook, Verdict};
