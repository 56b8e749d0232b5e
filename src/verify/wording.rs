//! A verdict in sentences.

use std::fmt::{self, Display, Formatter};

use super::verdict::{Checked, Fault, Outlook, Verdict};

fn moves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}

impl Checked {
    /// That the solutions are right, and how long they are.
    pub fn headline(&self) -> String {
        let (length, cost) = (moves(self.length), &self.cost);
        match self.solutions {
            1 if cost.whole() != Some(self.length as u128) => {
                format!("Right: {length}, cost {cost}.")
            }
            1 => format!("Right: {length}."),
            solutions => format!("All {solutions} solutions are right; the longest has {length}."),
        }
    }

    /// Whether they are shortest, if that is known, and the notes: a line each.
    pub fn details(&self) -> String {
        let shortest = self.shortest_length.map(|fewest| match self.solutions {
            _ if fewest < self.length => {
                format!("It is not shortest: the shortest has {}.\n", moves(fewest))
            }
            1 => "It is a shortest solution.\n".into(),
            _ => "Each is a shortest solution.\n".into(),
        });
        shortest
            .into_iter()
            .chain(self.notes.iter().map(|note| format!("Note: {note}.\n")))
            .collect()
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { solution, step, ref reason, .. } = *self;
        let which = if solution > 1 { format!(" of solution {solution}") } else { String::new() };
        let when = if step > 0 { format!("move {step}") } else { "the start".into() };
        if !self.is_unfinished() {
            return write!(f, "Wrong at {when}{which}: {reason}");
        }
        write!(f, "Unfinished after {when}{which}: legal so far, but {reason}.")?;
        let one_line = |text: &str| text.replace(char::is_control, " ");
        match &self.outlook {
            Some(Outlook::Open { moves_left, next_move }) => {
                let (left, next) = (moves(*moves_left), one_line(next_move));
                write!(f, "\nAt best, {left} to go; a next move is `{next}`.")
            }
            Some(Outlook::Lost { step: 0, .. }) => write!(f, "\nThe puzzle has no solution."),
            Some(Outlook::Lost { step, state }) => {
                write!(
                    f,
                    "\nMove {step} lost it: no goal can be reached from `{}`.",
                    one_line(state)
                )
            }
            None => Ok(()),
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Right(checked) => {
                f.write_str(format!("{}\n{}", checked.headline(), checked.details()).trim_end())
            }
            Self::Wrong(fault) => fault.fmt(f),
        }
    }
}
