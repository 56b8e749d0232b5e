//! The ways that evaluation can fail.

use super::{Interval, Mistake, Span, Term};

#[derive(Clone, Debug)]
pub(crate) enum Problem {
    Overflow,
    DivisionByZero,
    NegativeExponent,
    NegativeShift,
    ZeroStep,
    NothingToCompare,
    Index {
        length: usize,
        /// As in "a list".
        of: &'static str,
    },
    Unset {
        name: Box<str>,
    },
    /// For the caller's own checks; `what` is the subject of the message.
    Outside {
        what: Box<str>,
        range: Interval,
    },
    /// One that quotes no number.
    Worded(Box<Mistake>),
}

/// A failure, and the inputs on which it happens.
#[derive(Clone, Debug)]
pub(crate) struct Hazard {
    /// A flag. It can be trusted only where no earlier fault holds.
    pub when: Term,
    pub problem: Problem,
    /// The number that the message quotes.
    pub culprit: Term,
    pub span: Span,
    /// As in a [`Mistake`].
    pub calls: Box<[Span]>,
}

impl Hazard {
    /// The message, given the value of [`culprit`](Self::culprit).
    pub fn mistake(&self, culprit: i64) -> Mistake {
        let mut mistake = self.worded(culprit);
        mistake.calls.extend(&self.calls);
        mistake
    }

    fn worded(&self, culprit: i64) -> Mistake {
        let say = |message: &str| Mistake::new(self.span, message);
        match &self.problem {
            Problem::Overflow => say("overflow: the result does not fit in 64 bits"),
            Problem::DivisionByZero => say("division by zero"),
            Problem::NegativeExponent => say(&format!("the exponent {culprit} is negative")),
            Problem::NegativeShift => say(&format!("the shift count {culprit} is negative")),
            Problem::ZeroStep => say("the step is zero"),
            Problem::NothingToCompare => say("`max` or `min` has no items to compare")
                .help("add `default=0`, or another number"),
            Problem::Worded(mistake) => (**mistake).clone(),
            Problem::Index { length, of } => {
                let mistake =
                    say(&format!("the index {culprit} is out of range for {of} of {length}"));
                if culprit < 0 {
                    return mistake
                        .help("only a written `-1` counts from the end; to wrap round, use `%`");
                }
                mistake
            }
            Problem::Unset { name } => say(&format!("`{name}` is read before it is set")),
            Problem::Outside { what, range } if range.high == i64::MAX && range.low == 0 => {
                say(&format!("{what} would be {culprit}, which is negative"))
            }
            Problem::Outside { what, range: Interval { low, high } } => {
                say(&format!("{what} would be {culprit}, outside its range of {low} to {high}"))
            }
        }
    }
}

/// A result, with the faults on the way to it in the order that Python would meet them.
#[derive(Clone, Debug)]
pub(crate) struct Fallible<T> {
    pub value: T,
    pub faults: Vec<Hazard>,
    /// A flag: some fault holds.
    pub fails: Term,
}

impl<T> Fallible<T> {
    pub fn sure(value: T) -> Self {
        Self { value, faults: Vec::new(), fails: Term::FALSE }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Fallible<U> {
        Fallible { value: change(self.value), faults: self.faults, fails: self.fails }
    }
}
