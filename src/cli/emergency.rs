//! Ending the process from any thread, in the middle of a job, with nothing left behind.

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::flag;
use signal_hook::low_level::{emulate_default_handler, exit};
use stategraph::jobs::abandon_all;

use super::messages::{ADVICE, LIMIT_REACHED};
use super::progress;

/// The signal that asked the process to stop, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Gives a flag that Ctrl-C and the like raise, and turns `ulimit -f` into a failed write.
pub fn catch_signals() -> Arc<AtomicBool> {
    let is_interrupted = Arc::default();
    for signal in stopping_signals() {
        let _ = flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        let _ = flag::register(signal, Arc::clone(&is_interrupted));
    }
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    is_interrupted
}

/// A signal that the parent chose to ignore, as `nohup` does, stays ignored.
#[cfg(unix)]
fn stopping_signals() -> impl Iterator<Item = i32> {
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT].into_iter().filter(|&signal| {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    })
}

#[cfg(not(unix))]
fn stopping_signals() -> impl Iterator<Item = i32> {
    signal_hook::consts::TERM_SIGNALS.iter().copied()
}

/// If Ctrl-C or the like has arrived, cleans up and dies of it.
pub fn stop_if_interrupted() {
    let signal = SIGNAL.load(Ordering::Relaxed) as i32;
    if signal != 0 {
        clean_up();
        let _ = emulate_default_handler(signal);
        exit(128 + signal);
    }
}

/// Cleans up, says how far the job got, and exits with status 3. This allocates nothing.
#[cold]
pub fn stop_at_limit(limit: &str) -> ! {
    clean_up();
    let (mut stderr, latest) = (std::io::stderr(), progress::take_latest());
    let _ = match latest.is_empty() {
        true => writeln!(stderr, "error: {limit}"),
        false => writeln!(stderr, "error: {limit}; the last progress was: {latest}"),
    };
    if let Some(advice) = ADVICE.get() {
        let _ = writeln!(stderr, "note: {advice}");
    }
    exit(LIMIT_REACHED.into())
}

fn clean_up() {
    abandon_all();
    let _ = std::io::stderr().write_all(progress::eraser().as_bytes());
}
