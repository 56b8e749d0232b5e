//! How the engines share work among threads.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::Result;

/// From inside the pool, one thread goes from pass to pass without being put to sleep.
pub(super) fn in_the_pool_if<T: Send>(is_worth_it: bool, job: impl FnOnce() -> T + Send) -> T {
    if is_worth_it { rayon::scope(|_| job()) } else { job() }
}

/// A worker for each thread. Outside the pool the count was not thought worth starting it for.
pub(super) fn for_each_thread<K>(worker: impl FnMut() -> K) -> Vec<K> {
    let threads = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
    std::iter::repeat_with(worker).take(threads).collect()
}

/// Has each of `tasks` done by one of `workers`, beginning with the last.
pub(super) fn share_out<K: Send, T: Send>(
    workers: &mut [K],
    tasks: Vec<T>,
    work: impl Fn(&mut K, T) -> Result<()> + Sync,
) -> Result<()> {
    let is_shared = tasks.len() > 1 && workers.len() > 1;
    let tasks = Mutex::new(tasks);
    let next_task = || tasks.lock().expect("no worker panics").pop();
    let work_on =
        |worker: &mut K| std::iter::from_fn(next_task).try_for_each(|task| work(worker, task));
    if is_shared { workers.par_iter_mut().try_for_each(work_on) } else { work_on(&mut workers[0]) }
}
