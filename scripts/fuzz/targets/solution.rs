//! The input is a claimed solution, for several puzzles and their graphs.
#![no_main]

use std::sync::LazyLock;

use stategraph::verify::Claim;
use stategraph::{Puzzle, StateGraph};
use stategraph_fuzz::limits;

static PUZZLES: LazyLock<[(Puzzle, StateGraph); 3]> = LazyLock::new(|| {
    ["monks-and-monsters", "farmer-and-dog", "water-jugs"].map(|name| {
        let puzzle = Puzzle::builtin(name).unwrap();
        let graph = puzzle.explore(&limits()).unwrap();
        (puzzle, graph)
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for claim in ["claim.txt", "claim.csv"].into_iter().flat_map(|name| Claim::read(bytes, name)) {
        for (puzzle, graph) in &*PUZZLES {
            let _ = (claim.check_puzzle(puzzle, &limits()), claim.check_graph(graph, &limits()));
        }
    }
});
