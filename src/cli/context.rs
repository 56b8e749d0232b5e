//! The options that every command takes, and what they set up.

use std::time::Duration;

use bytesize::ByteSize;
use rayon::ThreadPoolBuilder;
use stategraph::{Limit, Limits, Result};

use super::messages::{ADVICE, print_note, spell};
use super::{emergency, progress, watchdog};

#[derive(clap::Args, Clone, Copy)]
pub struct LimitArgs {
    /// Use at most N threads [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Keep to the states within N moves of the start; what depends on the rest is left open
    #[arg(long, global = true, value_name = "N")]
    max_depth: Option<usize>,

    /// Keep one state of each class under the puzzle's symmetries
    #[arg(long, global = true)]
    fold: bool,

    /// Stop if the graph has more than N states
    #[arg(long, global = true, value_name = "N")]
    max_states: Option<usize>,

    /// Stop before holding more than SIZE, such as 500M or 4GiB [default: what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,

    /// Stop after SECONDS, such as 30 or 0.5
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    text.parse().map(|size: ByteSize| size.0).map_err(|_| "expected a size such as 500M or 4GiB")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds such as 30 or 0.5")
}

impl LimitArgs {
    /// What to try once a limit has been reached.
    fn advice(&self) -> String {
        let flags = [
            self.max_states.map(|_| "--max-states"),
            self.max_memory.map(|_| "--max-memory"),
            self.timeout.map(|_| "--timeout"),
        ];
        let given: Vec<_> = flags.into_iter().flatten().collect();
        let otherwise = match given[..] {
            [] => String::new(),
            _ => format!(", or a higher {}", given.join(" or ")),
        };
        let depth = if self.max_depth.is_some() {
            "a lower --max-depth"
        } else {
            "--max-depth N for the first N moves"
        };
        format!("try smaller parameters (--set NAME=VALUE), or {depth}{otherwise}")
    }

    /// Sets up the process, and gives the limits, with their clock running.
    pub fn start(&self) -> Result<Limits> {
        ADVICE.get_or_init(|| self.advice());
        let memory = self.max_memory.into_iter().fold(Limits::default(), Limits::max_memory);
        let limits = self.timeout.into_iter().fold(memory.clone(), Limits::timeout).started();
        let limits = self.max_states.into_iter().fold(limits, Limits::max_states);
        let limits = self.max_depth.into_iter().fold(limits, Limits::max_depth);
        let limits = if self.fold { limits.fold() } else { limits };
        if self.max_memory.is_some() || self.timeout.is_some() {
            limits.check()?;
        }
        self.max_memory.inspect(|&most| watchdog::be_thrifty_within(most));
        let is_cramped = Limits::mapping_limit().is_some();
        if is_cramped {
            share_one_heap();
        }
        watchdog::start(memory, self.timeout)?;
        // Left alone, rayon starts its threads when first needed, and panics if it cannot.
        if self.threads.is_some() || is_cramped {
            let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
            pool.build_global().map_err(|why| Limit::Threads(why.to_string()))?;
        }
        let limits = limits.cancel_on(emergency::catch_signals()).on_progress(progress::set);
        Ok(limits.on_note(|note| print_note(&note.spelled(spell))))
    }
}

/// glibc reserves 64 MB for each thread that allocates, all of which `ulimit -v` would count.
fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this sets one of the allocator's options, and no other thread has started.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
