//! The parts of the general form that say where a state may go.

use super::phrase::Phrase;
use crate::expr::{Fallible, Span, Term};

/// Which states no move may enter.
pub(crate) struct Prohibitions {
    /// A flag: some rule is broken.
    pub any: Fallible<Term>,
    /// Each rule's reason, and a flag that it is broken. The first that holds is the one to name.
    pub rules: Vec<(String, Term)>,
}

/// One move, with its `for` names filled in. Every term is over the state before the move.
pub(crate) struct Move {
    /// Flags that must all hold.
    pub when: Fallible<Vec<Term>>,
    /// The inputs that may change, each with its new value.
    pub writes: Fallible<Vec<(usize, Term)>>,
    /// Its faults count only if the move is made.
    pub caption: Fallible<Caption>,
}

/// A move's name and cost.
#[derive(Clone)]
pub(crate) struct Caption {
    pub name: Phrase,
    pub short: Option<String>,
    pub cost: Term,
}

/// One entry of `[symmetry]`.
pub(crate) struct Symmetry {
    pub name: String,
    pub span: Span,
    /// As for a move.
    pub writes: Fallible<Vec<(usize, Term)>>,
}
