//! The built-in puzzles give the answers that separate programs computed.

use std::collections::HashMap;

use serde_json::Value;
use stategraph::analysis::Analysis;
use stategraph::puzzle::BUILT_IN;
use stategraph::{Limits, Puzzle, PuzzleFile, count};

fn rows(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// A board has spaces in it, so settings are parted by `;`.
fn all_rows() -> Vec<HashMap<String, String>> {
    let mut all = rows(include_str!("data/answers.csv"));
    all.iter_mut().for_each(|row| _ = row.insert("set".into(), row["set"].replace(' ', ";")));
    all.into_iter().chain(rows(include_str!("data/board-answers.csv"))).collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

#[test]
fn every_figure_in_the_table_is_right() {
    let limits = Limits::default();
    for row in all_rows() {
        let case = format!("{} {}", row["puzzle"], row["set"]);
        let settings = row["set"].split(';').filter_map(|pair| pair.split_once('='));
        let file = PuzzleFile::builtin(&row["puzzle"]).unwrap();
        let file = settings.fold(file, |file, (name, value)| file.set(name, value));
        let graph = file.build().unwrap().explore(&limits).unwrap();
        let summary =
            serde_json::to_value(Analysis::new(&graph, &limits).unwrap().summary()).unwrap();
        for key in
            ["states", "moves", "depth", "shortest_length", "shortest_solutions", "cheapest_cost"]
        {
            assert_eq!(cell(&summary[key]), row[key], "{key} of {case}");
        }
        for status in ["goal", "live", "dead_end", "dead", "stuck"] {
            assert_eq!(cell(&summary["status"][status]), row[status], "{status} of {case}");
        }
        if !row["solutions"].is_empty() {
            let solutions = count::solutions(&graph, &limits).unwrap().unwrap();
            assert_eq!(solutions.to_string(), row["solutions"], "solutions of {case}");
        }
    }
}

#[test]
fn the_table_covers_every_built_in_puzzle() {
    let rows = all_rows();
    for (name, _) in BUILT_IN {
        assert!(rows.iter().any(|row| row["puzzle"] == *name), "{name}");
    }
}

#[test]
fn the_shortest_solution_of_the_monks_passes_through_the_expected_states() {
    let limits = Limits::default();
    let graph = Puzzle::builtin("monks-and-monsters").unwrap().explore(&limits).unwrap();
    let solution = Analysis::new(&graph, &limits).unwrap().shortest().unwrap();
    let expected = rows(include_str!("data/solutions/monks-and-monsters.csv"));
    assert_eq!(solution.states.len(), expected.len());
    for (&state, row) in solution.states.iter().zip(&expected) {
        for (name, text) in row {
            let column = graph.columns().iter().position(|column| column.name == *name).unwrap();
            assert_eq!(&cell(&serde_json::to_value(graph.values(state)[column]).unwrap()), text);
        }
    }
}

/// The figures are from plain searches in Python, written from the rules in words.
#[test]
fn puzzles_that_were_written_from_the_manual_alone_have_the_right_graphs() {
    for (name, expected) in [
        ("lunar-lockout", (255, 426, 1, 12)),
        ("knight-swap", (18_480, 141_120, 1, 16)),
        ("theseus", (66, 135, 1, 15)),
        ("ferry-the-king", (20, 52, 5, 3)),
        ("tired-rowers", (1239, 4723, 38, 5)),
        ("lookouts", (36, 128, 1, 5)),
    ] {
        let limits = Limits::default().on_note(|note| panic!("{note}"));
        let file = PuzzleFile::open(format!("tests/data/puzzles/{name}.toml")).unwrap();
        let graph = file.build_within(&limits).unwrap().explore(&limits).unwrap();
        let goals = graph.goals().unwrap();
        let found = (graph.state_count(), graph.move_count(), goals.len(), graph.depth(goals[0]));
        assert_eq!(found, expected, "{name}");
    }
}
