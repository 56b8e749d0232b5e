//! The one error type of the crate.

use std::io;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job stopped. Each message is written for the person who gave the input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong. The first line says how; an excerpt and a likely fix may follow.
    #[error("{0}")]
    Input(String),
    /// One of the [`Limits`](crate::Limits) was reached. The text says how far the job got.
    #[error("{0}")]
    Limit(String),
    /// Output could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl Error {
    /// Has `locate` give bad input its place in a file. Other errors pass unchanged.
    pub(crate) fn located(self, locate: impl FnOnce(&str) -> Self) -> Self {
        match self {
            Self::Input(problem) => locate(&problem),
            other => other,
        }
    }

    /// Adds how far the job got, and what to try, to a limit. Other errors pass unchanged.
    pub(crate) fn with_progress(self, progress: impl FnOnce() -> String) -> Self {
        match self {
            Self::Limit(limit) => Self::Limit(format!("{limit} {}", progress())),
            other => other,
        }
    }
}
