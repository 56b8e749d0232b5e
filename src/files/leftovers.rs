//! Keeps track of temporary files and child programs, so that they can be removed at any moment.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What would outlive the process if it ended now.
pub(super) struct Leftovers {
    /// Temporary files, and folders made for them, in order of making.
    pub paths: Vec<PathBuf>,
    children: Vec<Child>,
}

static LEFTOVERS: Mutex<Leftovers> =
    Mutex::new(Leftovers { paths: Vec::new(), children: Vec::new() });

thread_local! {
    static HOLDS_LEFTOVERS: Cell<bool> = const { Cell::new(false) };
}

/// A running program, which is killed when this is dropped or the process is stopped.
pub(crate) struct Watched {
    pub id: u32,
}

impl Watched {
    pub fn spawn(command: &mut Command) -> std::io::Result<Self> {
        with_leftovers(|it| Ok(Self { id: it.children.push_mut(command.spawn()?).id() }))
    }

    /// Lends out the child. `act` must not block, since the process cannot stop meanwhile.
    pub fn with<T>(&self, act: impl FnOnce(&mut Child) -> T) -> T {
        let is_ours = |child: &&mut Child| child.id() == self.id;
        with_leftovers(|it| act(it.children.iter_mut().find(is_ours).expect("kept by `spawn`")))
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        if let Some(mut child) =
            with_leftovers(|it| it.children.extract_if(.., |it| it.id() == self.id).next())
        {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// Runs `change` on the leftovers. No other thread can end the process until it returns.
pub(super) fn with_leftovers<T>(change: impl FnOnce(&mut Leftovers) -> T) -> T {
    let result = change(&mut hold_leftovers());
    HOLDS_LEFTOVERS.set(false);
    result
}

fn hold_leftovers() -> MutexGuard<'static, Leftovers> {
    HOLDS_LEFTOVERS.set(true);
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every job's temporary files and stops Graphviz, for a process that is about to exit.
///
/// It allocates nothing. Afterwards, any thread that tries to make or replace a file waits for ever.
pub fn abandon_all() {
    // An allocator can call this from inside `with_leftovers`, where waiting would never end.
    if !HOLDS_LEFTOVERS.get() {
        let mut leftovers = hold_leftovers();
        leftovers.children.iter_mut().for_each(|child| drop(child.kill()));
        leftovers.paths.iter().rev().for_each(|path| remove(path));
        std::mem::forget(leftovers);
    }
}

/// Removes a file, or a folder if it is empty.
pub(super) fn remove(path: &Path) {
    let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir(path));
}
