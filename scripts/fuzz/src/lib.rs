//! What the fuzz targets share.

use stategraph::count::AllSolutions;
use stategraph::report::Report;
use std::io::sink;

use stategraph::analysis::Analysis;
use stategraph::export::{self, CsvOptions, DotOptions};
use stategraph::{Limits, PuzzleFile, StateGraph};

/// Keeps each run short.
pub fn limits() -> Limits {
    Limits::default().max_states(200).max_memory(1 << 30)
}

/// Whatever is accepted as a puzzle must explore, or fail with an error.
pub fn try_puzzle(text: &str) -> Option<StateGraph> {
    PuzzleFile::from_text("fuzz.toml", text).build().ok()?.explore(&limits()).ok()
}

/// The same, folded and cut short. A folded graph's report must unfold its solutions.
pub fn try_in_part(text: &str) {
    let Ok(puzzle) = PuzzleFile::from_text("fuzz.toml", text).build() else { return };
    for limits in [limits().max_depth(2), limits().fold(), limits().fold().max_depth(3)] {
        if let Ok(graph) = puzzle.explore(&limits) {
            export_all(&graph);
            let analysis = Analysis::new(&graph, &Limits::default()).unwrap();
            Report::new(&analysis, AllSolutions::Skipped, &Limits::default()).unwrap().message();
        }
    }
}

/// Any graph can be analysed and written, and its JSON reads back as the same graph.
pub fn export_all(graph: &StateGraph) {
    let limits = Limits::default();
    let analysis = Analysis::new(graph, &limits).unwrap();
    export::states_csv(&analysis, &CsvOptions::default(), &mut sink(), &limits).unwrap();
    export::moves_csv(&analysis, &CsvOptions::default(), &mut sink(), &limits).unwrap();
    export::graphml(&analysis, &mut sink(), &limits).unwrap();
    export::dot(&analysis, &DotOptions::default(), &mut sink(), &limits).unwrap();
    let mut json = Vec::new();
    export::json(&analysis, &mut json, &limits).unwrap();
    let again =
        stategraph::import::GraphFile::default().read(&json, "graph.json", &limits).unwrap().graph;
    assert_eq!(
        (again.state_count(), again.move_count()),
        (graph.state_count(), graph.move_count())
    );
    assert_eq!(again.goals(), graph.goals());
}
