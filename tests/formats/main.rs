//! What goes out as JSON, CSV and GraphML, and what comes in as a file, a closure or a graph.

mod edge_lists;
mod exports;
mod graphml;
mod library;
mod node_link;

use stategraph::analysis::Analysis;
use stategraph::export::{self, CsvOptions};
use stategraph::import::{GraphFile, Imported};
use stategraph::{Limits, Result, StateGraph};

#[derive(Clone, Copy)]
enum Format {
    Json,
    GraphMl,
    States(CsvOptions),
    Moves(CsvOptions),
}

fn exported(graph: &StateGraph, format: Format) -> String {
    let (limits, mut out) = (Limits::default(), Vec::new());
    let analysis = Analysis::new(graph, &limits).unwrap();
    match format {
        Format::Json => export::json(&analysis, &mut out, &limits),
        Format::GraphMl => export::graphml(&analysis, &mut out, &limits),
        Format::States(options) => export::states_csv(&analysis, &options, &mut out, &limits),
        Format::Moves(options) => export::moves_csv(&analysis, &options, &mut out, &limits),
    }
    .unwrap();
    String::from_utf8(out).unwrap()
}

fn between(from: &str, to: &[&str]) -> GraphFile {
    let to = to.iter().map(|&goal| goal.into()).collect();
    GraphFile { from: Some(from.into()), to, undirected: false }
}

fn read(options: &GraphFile, name: &str, text: &str) -> Result<Imported> {
    options.read(text.as_bytes(), name, &Limits::default())
}

fn refusal(options: &GraphFile, name: &str, text: &str) -> String {
    read(options, name, text).err().expect("the file is refused").to_string()
}

/// Every move as `source>target:cost`, by label.
fn moves(graph: &StateGraph) -> String {
    let each = graph.petgraph().raw_edges().iter().map(|edge| {
        let (source, target) = (graph.label(edge.source()), graph.label(edge.target()));
        format!("{source}>{target}:{}", graph.moves().cost(edge.weight))
    });
    each.collect::<Vec<_>>().join(" ")
}

/// Every built-in puzzle, with a board that is small enough where the usual one is not.
fn built_ins() -> impl Iterator<Item = stategraph::Puzzle> {
    stategraph::puzzle::BUILT_IN.iter().map(|&(name, _)| {
        let file = stategraph::PuzzleFile::builtin(name).unwrap();
        let file = if name == "peg-solitaire" { file.set("board", "o.oo oooo oooo") } else { file };
        file.build().unwrap()
    })
}
