//! Streams rows to an output, rendering the next few on other threads while the last are written.

use std::io::Write;
use std::ops::Range;

use rayon::prelude::*;

use crate::{Pacer, Progress, Result};

/// Small enough to stay in the cache between being rendered and being written.
const CHUNK_BYTES: usize = 256 << 10;
const CHUNKS_A_THREAD: usize = 4;
/// Output up to this size starts no threads.
const SMALL_BYTES: usize = 2 << 20;

/// Writes rows `0..rows` in order; `render` appends a range of them to a buffer.
///
/// A row's bytes must not depend on the range that it comes in. `unit` names rows in messages.
pub(crate) fn write_rows(
    out: &mut dyn Write,
    rows: usize,
    unit: &'static str,
    pacer: &Pacer,
    render: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
) -> Result<()> {
    let check = |done| pacer.checkpoint(Progress::Writing { done, total: rows, unit });
    let fill = |buffer: &mut Vec<u8>, first: usize, count: usize| {
        // Neighbouring buffers' lengths share a cache line, so each thread works on a local one.
        let mut local = std::mem::take(buffer);
        local.clear();
        if first < rows {
            render(first..rows.min(first + count), &mut local);
        }
        *buffer = local;
    };

    // The first chunks also show how many rows fill one.
    let (mut done, mut written, mut chunk_rows) = (0, 0, 16);
    let mut buffer = Vec::new();
    while done < rows && (written < SMALL_BYTES || rayon::current_num_threads() == 1) {
        check(done)?;
        fill(&mut buffer, done, chunk_rows);
        out.write_all(&buffer)?;
        done += chunk_rows;
        written += buffer.len();
        chunk_rows = (chunk_rows * CHUNK_BYTES / buffer.len().max(1)).clamp(1, chunk_rows * 8);
        chunk_rows = chunk_rows.min(CHUNK_BYTES);
    }
    if done >= rows {
        return Ok(());
    }

    let mut ready = vec![Vec::new(); rayon::current_num_threads() * CHUNKS_A_THREAD];
    let mut next = ready.clone();
    while done < rows {
        check(done)?;
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                let chunks = next.par_iter_mut().enumerate();
                chunks.for_each(|(n, buffer)| fill(buffer, done + n * chunk_rows, chunk_rows));
            });
            ready.iter().try_for_each(|buffer| out.write_all(buffer))
        })?;
        std::mem::swap(&mut ready, &mut next);
        done += ready.len() * chunk_rows;
    }
    Ok(ready.iter().try_for_each(|buffer| out.write_all(buffer))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::put;

    #[test]
    fn rows_come_whole_and_in_order_at_any_thread_count() {
        for (threads, rows) in [(1, 0), (3, 17), (1, 900_001), (3, 900_001)] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut written = Vec::new();
            let render = |rows: Range<usize>, buffer: &mut Vec<u8>| {
                for row in rows {
                    put!(buffer, row * 137, "\n");
                }
            };
            pool.install(|| write_rows(&mut written, rows, "rows", &Pacer::default(), render))
                .unwrap();
            let expected: String = (0..rows).map(|row| format!("{}\n", row * 137)).collect();
            assert!(written == expected.as_bytes());
        }
    }
}
