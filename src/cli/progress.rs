//! The latest word of progress, and its line on a terminal.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use stategraph::Progress;

/// A job that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

enum Spinner {
    NotYetShown,
    Shown(ProgressBar),
    Ended,
}

static LATEST: Mutex<String> = Mutex::new(String::new());
static LINE: Mutex<Spinner> = Mutex::new(Spinner::NotYetShown);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Records what the job is doing. The next [`redraw`] shows it.
pub fn set(progress: &Progress) {
    if let Progress::Streaming = progress {
        return end();
    }
    let text = progress.to_string();
    *lock(&LATEST) = text;
}

/// Takes the latest text, without waiting or allocating.
pub fn take_latest() -> String {
    LATEST.try_lock().map(|mut latest| std::mem::take(&mut *latest)).unwrap_or_default()
}

pub fn redraw(elapsed: Duration) {
    let mut line = lock(&LINE);
    if matches!(*line, Spinner::NotYetShown) && elapsed >= PATIENCE && stderr().is_terminal() {
        let style = ProgressStyle::with_template("{spinner} {prefix} {wide_msg}");
        let style = style.expect("the template is fixed");
        *line = Spinner::Shown(ProgressBar::new_spinner().with_style(style));
    }
    if let Spinner::Shown(bar) = &*line {
        let latest = lock(&LATEST).clone();
        bar.set_prefix(format!("{} s", elapsed.as_secs()));
        bar.set_message(latest);
        bar.tick();
    }
}

/// Takes the line off the terminal while `print` writes there.
pub fn suspended(print: impl FnOnce()) {
    match &*lock(&LINE) {
        Spinner::Shown(bar) => bar.suspend(print),
        _ => print(),
    }
}

/// Clears the line for good.
pub fn end() {
    if let Spinner::Shown(bar) = std::mem::replace(&mut *lock(&LINE), Spinner::Ended) {
        bar.finish_and_clear();
    }
}

/// The text that clears the line, for when [`end`] might wait or allocate.
pub fn eraser() -> &'static str {
    match LINE.try_lock().as_deref() {
        Ok(Spinner::NotYetShown | Spinner::Ended) => "",
        _ if stderr().is_terminal() => "\r\x1b[K",
        _ => "",
    }
}
