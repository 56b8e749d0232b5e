//! Ending the process from any thread, in the middle of a job, with nothing left behind.

use std::cell::Cell;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use signal_hook::low_level::{emulate_default_handler, exit};

use super::{LIMIT_REACHED, progress};

/// What would outlive the process if it ended now.
pub struct Leftovers {
    /// Temporary files, and folders made for them, in order of making.
    pub paths: Vec<PathBuf>,
    /// A program that the command is waiting for.
    child: Option<Child>,
}

static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers { paths: Vec::new(), child: None });
static ADVICE: OnceLock<String> = OnceLock::new();
/// The signal that asked the process to stop, or 0.
static SIGNAL: OnceLock<Arc<AtomicUsize>> = OnceLock::new();

thread_local! {
    static HOLDS_LEFTOVERS: Cell<bool> = const { Cell::new(false) };
}

/// A running program, which is killed when this is dropped or the process is stopped.
pub struct Watched(());

impl Watched {
    /// Starts `command`. Only one program can be watched at a time.
    pub fn spawn(command: &mut Command) -> std::io::Result<Self> {
        with_leftovers(|leftovers| command.spawn().map(|child| leftovers.child = Some(child)))?;
        Ok(Self(()))
    }

    /// Lends out the child. `act` must not block, since the process cannot stop meanwhile.
    pub fn with<T>(&self, act: impl FnOnce(&mut Child) -> T) -> T {
        with_leftovers(|leftovers| act(leftovers.child.as_mut().expect("set by `spawn`")))
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        if let Some(mut child) = with_leftovers(|leftovers| leftovers.child.take()) {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// Keeps what to try at a limit, and turns `ulimit -f` from a fatal signal into a failed write.
pub fn prepare(advice: String) {
    ADVICE.get_or_init(|| advice);
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Runs `change` on the leftovers. No other thread can end the process until it returns.
pub fn with_leftovers<T>(change: impl FnOnce(&mut Leftovers) -> T) -> T {
    SIGNAL.get_or_init(catch_signals);
    let mut leftovers = hold_leftovers();
    let result = change(&mut leftovers);
    HOLDS_LEFTOVERS.set(false);
    result
}

fn hold_leftovers() -> MutexGuard<'static, Leftovers> {
    HOLDS_LEFTOVERS.set(true);
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Until there is something to clean up, signals keep their default effect.
fn catch_signals() -> Arc<AtomicUsize> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in stopping_signals() {
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
    }
    caught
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
    let signal = SIGNAL.get().map_or(0, |caught| caught.load(Ordering::Relaxed)) as i32;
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
    // The allocator can call this from inside `with_leftovers`, where waiting would never end.
    if !HOLDS_LEFTOVERS.get() {
        let mut leftovers = hold_leftovers();
        if let Some(child) = &mut leftovers.child {
            let _ = child.kill();
        }
        leftovers.paths.iter().rev().for_each(|path| remove(path));
        // The lock is never released, so no other thread can make or rename a file after this.
        std::mem::forget(leftovers);
    }
    let _ = std::io::stderr().write_all(progress::eraser().as_bytes());
}

/// Removes a file, or a folder if it is empty.
pub fn remove(path: &Path) {
    let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir(path));
}
