//! The backstops behind the library's own checks: a thread that watches the clock and the memory,
//! and an allocator that stops cleanly when the system refuses.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use stategraph::{Limit, Limits, Result};

use super::{emergency, progress};

/// How long a job has to notice the timeout itself, which gives a better message.
const GRACE: Duration = Duration::from_millis(200);
const SHORTEST_SLEEP: Duration = Duration::from_millis(2);
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// About the fastest that a job fills fresh memory.
const BYTES_A_SECOND: f64 = 10e9;

/// Starts the thread, which also draws progress and answers signals. `memory` has no deadline.
pub fn start(memory: Limits, timeout: Option<Duration>) -> Result<()> {
    let started = Instant::now();
    let late =
        timeout.map(|time| (time.saturating_add(GRACE), Limits::default().timeout(time).started()));
    let watch = move || {
        // Most jobs are over before the first look, and pay for none of this.
        let mut sleep = 5 * SHORTEST_SLEEP;
        loop {
            std::thread::sleep(sleep);
            emergency::stop_if_interrupted();
            let left = memory.memory_left();
            be_thrifty_within(left);
            let overdue = late.as_ref().filter(|(time, _)| started.elapsed() > *time);
            let passed = overdue.map(|(_, clock)| clock).or((left == 0).then_some(&memory));
            if let Some(Err(error)) = passed.map(Limits::check) {
                emergency::stop_at_limit(&error.to_string());
            }
            progress::redraw(started.elapsed());
            let time_to_fill = Duration::from_secs_f64(left as f64 / BYTES_A_SECOND);
            sleep = time_to_fill.clamp(SHORTEST_SLEEP, LONGEST_SLEEP);
        }
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    thread.spawn(watch).map(drop).map_err(|why| Limit::Threads(why.to_string()).into())
}

/// Once few bytes are `left`, has large blocks go back to the system as soon as they are freed.
///
/// Left alone, glibc keeps up to 64 MB for each thread, which is quicker but counts as in use.
pub fn be_thrifty_within(left: u64) {
    const FEW_BYTES_A_THREAD: u64 = 128 << 20;
    static THRIFT: Once = Once::new();
    static THREADS: LazyLock<u64> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from) as u64);
    if left < FEW_BYTES_A_THREAD * (*THREADS + 1) {
        THRIFT.call_once(|| {
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            // SAFETY: this sets two of the allocator's options, under its own lock.
            unsafe {
                libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
                libc::mallopt(libc::M_TRIM_THRESHOLD, 512 << 10);
            }
        });
    }
}

/// The system's allocator, but a refusal, as under `ulimit -v`, exits with status 3.
pub struct Allocator;

#[inline(always)]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        emergency::stop_at_limit("memory ran out");
    }
    memory
}

// SAFETY: each method passes its arguments to `System` unchanged and returns its result, or ends
// the process without unwinding.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as for `alloc`.
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as for `alloc`.
        unsafe { System.dealloc(memory, layout) }
    }
}
