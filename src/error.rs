//! The one error type of the crate.

use std::time::Duration;
use std::{fmt, io};

use serde::Serialize;

use crate::text::{grouped, rough_size, rough_time};
use crate::{Mention, Message, Progress};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job gave no answer. Each prints as a message for the person who gave the input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or an argument is wrong.
    #[error("{0}")]
    Input(Box<BadInput>),
    /// A limit was reached.
    #[error("{0}")]
    Limit(Box<Stopped>),
    /// The flag given to [`Limits::cancel_on`](crate::Limits::cancel_on) was raised.
    #[error("the job was cancelled")]
    Cancelled,
    /// Output could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// What is wrong with the input, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BadInput {
    /// What is wrong, and often how to mend it.
    pub problem: Message,
    /// The file that it is in, unless the problem names that itself.
    pub origin: Option<String>,
    /// The line that it is on, from 1.
    pub line: Option<usize>,
    /// In a puzzle, that line with the mistake marked, and the likely fix.
    pub excerpt: Option<String>,
}

/// The limit that a job reached, and how far it had got.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stopped {
    /// Which limit.
    pub limit: Limit,
    /// What the job was doing, if it had begun.
    pub progress: Option<Progress>,
    /// Whether it was exploring a puzzle that has symmetries, and did not [fold](crate::Limits::fold) it.
    pub could_fold: bool,
}

/// A kind of limit.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The graph has more than so many states.
    #[error("the limit of {} states was passed", grouped(.0))]
    States(usize),
    /// So much time has passed.
    #[error("the time limit of {} s ran out", .0.as_secs_f64())]
    Time(Duration),
    /// The tightest bound on memory, by name and in bytes.
    #[error("memory would run out ({0} is {megabytes} MB)", megabytes = grouped(.1.div_ceil(1_000_000)))]
    Memory(&'static str, u64),
    /// A count is forecast to need so many bytes, which is far more than there are.
    #[error("far more memory than there is (roughly {}) would be needed", rough_size(*.0))]
    MemoryForecast(f64),
    /// A count is forecast not to fit in memory, and to take too long in parts that do.
    #[error("far more memory than there is (roughly {}), or {} of one core in parts, would be needed", rough_size(*.bytes), rough_time(*.seconds))]
    PartsForecast {
        /// The memory that it would take whole.
        bytes: f64,
        /// The time that its parts would take one core.
        seconds: f64,
    },
    /// A count is forecast to take days.
    #[error("no way was found that would take less than days")]
    TimeForecast,
    /// A count has used up the steps that it was allowed.
    #[error("the work that was allowed has been done")]
    Work,
    /// There are more states or moves than 32 bits can number.
    #[error("a graph holds at most {} {}", grouped(.0), .1)]
    Size(usize, &'static str),
    /// The system refused a thread, for this reason.
    #[error("the system would not start another thread: {0}")]
    Threads(String),
}

impl BadInput {
    /// The whole message, with options spelled by `spell`.
    pub fn spelled(&self, spell: impl Fn(&Mention) -> String) -> String {
        self.around(&self.problem.spelled(spell))
    }

    fn around(&self, problem: &str) -> String {
        match (&self.excerpt, &self.origin, self.line) {
            (Some(excerpt), ..) => format!("{problem}\n{excerpt}"),
            (_, Some(origin), Some(line)) => format!("{origin}, line {line}: {problem}"),
            (_, Some(origin), None) => format!("{origin}: {problem}"),
            _ => problem.into(),
        }
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.around(&self.problem))
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.limit)?;
        self.progress.iter().try_for_each(|progress| write!(f, " {}", progress.so_far()))
    }
}

impl From<Limit> for Error {
    #[cold]
    fn from(limit: Limit) -> Self {
        Self::Limit(Box::new(Stopped { limit, progress: None, could_fold: false }))
    }
}

impl Error {
    /// Bad input that has no place yet.
    pub fn input(problem: impl Into<Message>) -> Self {
        let problem = problem.into();
        Self::Input(Box::new(BadInput { problem, origin: None, line: None, excerpt: None }))
    }

    /// The limit that was reached, if that is the error.
    pub fn limit(&self) -> Option<&Limit> {
        if let Self::Limit(stopped) = self { Some(&stopped.limit) } else { None }
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        matches!(self.limit(), Some(Limit::Memory(..)))
    }

    /// Gives bad input its place, unless it has one.
    pub(crate) fn at(mut self, origin: &str, line: Option<usize>) -> Self {
        if let Self::Input(input) = &mut self
            && input.origin.is_none()
        {
            (input.origin, input.line) = (Some(origin.into()), line);
        }
        self
    }
}

/// Adds to an error on its way up.
pub(crate) trait Context {
    /// Gives a limit the progress that was made, unless it has that.
    fn during(self, progress: impl FnOnce() -> Progress) -> Self;
}

impl<T> Context for Result<T> {
    #[inline]
    fn during(mut self, progress: impl FnOnce() -> Progress) -> Self {
        if let Err(Error::Limit(stopped)) = &mut self {
            stopped.progress.get_or_insert_with(progress);
        }
        self
    }
}
