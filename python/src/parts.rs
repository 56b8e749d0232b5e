//! The parts of a count, for an executor.

use std::sync::mpsc::Sender;

use pyo3::prelude::*;
use stategraph::Result;

/// A part that the count is waiting for.
#[pyclass(frozen, module = "stategraph._core")]
pub struct Part {
    #[pyo3(get)]
    pub task: String,
    pub reply_to: Sender<Result<String>>,
}

#[pymethods]
impl Part {
    /// A count that has stopped needs no reply.
    fn reply(&self, reply: String) {
        drop(self.reply_to.send(Ok(reply)));
    }
}
