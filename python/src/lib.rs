//! `stategraph._core`: the library as Python sees it. The package around it adds the names,
//! defaults and documentation that users meet.

mod errors;
mod numbers;
mod options;
mod pools;

mod job;

mod arrow;
mod cells;
mod table;

mod graph;
mod puzzle;
mod subject;

mod networkx;
mod own_edges;
mod own_states;
mod parts;
mod path;
mod picture;
mod solutions;
mod stream;
mod sweep;

#[pyo3::pymodule(gil_used = true)]
mod _core {
    #[pymodule_export]
    use super::{
        errors::{InputError, LimitError},
        graph::{Graph, read},
        job::Job,
        networkx::fill_networkx,
        own_edges::{Edges, ends_among},
        own_states::explore,
        parts::Part,
        path::Path,
        picture::Picture,
        puzzle::{Puzzle, PuzzleFile, synopses},
        solutions::Solutions,
        stream::Stream,
        subject::verify,
        sweep::{Sweep, sweep_row},
        table::Table,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
