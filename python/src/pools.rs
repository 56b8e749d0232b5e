//! A pool of threads for each running job, kept afterwards for the next.
//!
//! On one shared pool a short job could wait behind a long one, out of reach of Ctrl-C. And
//! rayon's global pool has no threads after a `fork`, where any job would wait for ever.

use std::sync::{Mutex, PoisonError};

use pyo3::Python;
use rayon::{ThreadPool, ThreadPoolBuilder};
use stategraph::jobs::STACK_BYTES;
use stategraph::{Limit, Result};

/// Only a thread that holds the GIL locks this, so no `fork` can leave it locked.
static IDLE: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

pub struct Pool {
    threads: Option<ThreadPool>,
    /// How many were asked for, where 0 is one for each core.
    size: usize,
    process: u32,
}

impl Pool {
    pub fn take(_: Python, size: usize) -> Result<Self> {
        let (mut idle, process) =
            (IDLE.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
        idle.retain(|pool| pool.process == process);
        if let Some(position) = idle.iter().position(|pool| pool.size == size) {
            return Ok(idle.remove(position));
        }
        // Without a handler, a panic in a task that nobody waits for would abort the process.
        let builder = ThreadPoolBuilder::new().num_threads(size).panic_handler(drop);
        let threads = builder.stack_size(STACK_BYTES).build();
        let threads = Some(threads.map_err(|why| Limit::Threads(why.to_string()))?);
        Ok(Self { threads, size, process })
    }

    pub fn threads(&self) -> &ThreadPool {
        self.threads.as_ref().expect("they stay until the pool is dropped")
    }

    /// Whether its threads were left behind in the parent of this process.
    pub fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }

    /// Its job must be over.
    pub fn give_back(self, _: Python) {
        const MOST_IDLE: usize = 4;
        let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
        if idle.len() == MOST_IDLE {
            idle.remove(0);
        }
        idle.push(self);
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // Stopping threads takes their locks, which a `fork` may have copied while they were held.
        if self.is_inherited() {
            std::mem::forget(self.threads.take());
        }
    }
}
