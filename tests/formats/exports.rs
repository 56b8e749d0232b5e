use std::io::{self, Write};

use serde_json::{Value, json};
use stategraph::analysis::Analysis;
use stategraph::export::{self, CsvOptions};
use stategraph::import::Model;
use stategraph::puzzle::Puzzle;
use stategraph::{Error, Limits, StateGraph};

use crate::{Format, exported};

const USUAL: CsvOptions = CsvOptions { byte_order_mark: false, unguarded: false };

fn builtin(name: &str) -> StateGraph {
    Puzzle::builtin(name).unwrap().explore(&Limits::default()).unwrap()
}

/// One move, with `text` as its name and as both labels, and columns with awkward names.
fn awkward(text: &'static str) -> StateGraph {
    let model = Model::new(false, |_, next| next.add_named(true, text))
        .label(move |_| text.into())
        .column("x", |_| -5)
        .column("depth", |_| i64::MIN)
        .column("=sum", |_| 64);
    model.explore(&Limits::default()).unwrap().into_graph()
}

fn parsed(graph: &StateGraph) -> Value {
    serde_json::from_str(&exported(graph, Format::Json)).unwrap()
}

fn rows(csv: &str) -> Vec<Vec<String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// A JSON object's values as CSV cells, with a nested object's in its place.
fn cells(object: &Value) -> Vec<String> {
    let values = object.as_object().unwrap().values();
    values
        .flat_map(|value| match value {
            Value::Object(_) => cells(value),
            Value::String(text) => vec![text.clone()],
            Value::Null => vec![String::new()],
            other => vec![other.to_string()],
        })
        .collect()
}

#[test]
fn json_and_csv_hold_the_same_graph_for_every_built_in_puzzle() {
    let exact = CsvOptions { unguarded: true, ..USUAL };
    for puzzle in crate::built_ins() {
        let (name, graph) = (&puzzle.about().name, puzzle.explore(&Limits::default()).unwrap());
        let json = parsed(&graph);
        let list = |key: &str| json[key].as_array().unwrap().iter().map(cells).collect::<Vec<_>>();
        assert!(list("nodes") == rows(&exported(&graph, Format::States(exact))), "{name}");
        assert!(list("edges") == rows(&exported(&graph, Format::Moves(exact))), "{name}");
        assert_eq!(list("nodes").len(), graph.state_count());
        assert_eq!(list("edges").len(), graph.move_count());
    }
}

#[test]
fn json_is_directed_node_link_with_its_metadata_under_graph() {
    let json = parsed(&builtin("monks-and-monsters"));
    let keys: Vec<_> = json.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["directed", "multigraph", "graph", "nodes", "edges"]);
    assert_eq!((&json["directed"], &json["multigraph"]), (&json!(true), &json!(false)));
    let graph = &json["graph"];
    assert_eq!((&graph["format_version"], &graph["start"]), (&json!(1), &json!(0)));
    assert_eq!(graph["params"], json!({"monks": 3, "monsters": 3, "seats": 2}));
    assert_eq!((&graph["shortest_solutions"], graph.get("solutions")), (&json!("4"), None));
}

#[test]
fn d3_finds_nodes_by_position_and_overwrites_no_variable() {
    let json = parsed(&awkward("a"));
    for (position, node) in json["nodes"].as_array().unwrap().iter().enumerate() {
        assert_eq!(node["id"], position);
        assert_eq!(node["state"], json!({"x": -5, "depth": i64::MIN, "=sum": 64}));
        assert_eq!(node.get("x"), None);
    }
}

#[test]
fn csv_has_the_headers_that_gephi_and_cytoscape_want_and_no_byte_order_mark() {
    let graph = awkward("a");
    let moves = "source,target,move,cost,on_shortest\n0,1,a,1,false\n";
    assert_eq!(exported(&graph, Format::Moves(USUAL)), moves);
    let header = "id,label,status,depth,to_goal,on_shortest,x,depth_,'=sum\n";
    assert!(exported(&graph, Format::States(USUAL)).starts_with(header));
    let marked = CsvOptions { byte_order_mark: true, ..USUAL };
    assert_eq!(exported(&graph, Format::Moves(marked)), format!("\u{feff}{moves}"));
}

#[test]
fn csv_guards_text_but_never_numbers_and_json_keeps_the_exact_text() {
    for text in ["=1+1", "+1", "-a", "@SUM(A1,\"b\")", "\t=1"] {
        let graph = awkward(text);
        let state = &rows(&exported(&graph, Format::States(USUAL)))[0];
        assert_eq!((&*state[1], &*state[6]), (&*format!("'{text}"), "-5"));
        assert_eq!(rows(&exported(&graph, Format::Moves(USUAL)))[0][2], format!("'{text}"));
        let unguarded = CsvOptions { unguarded: true, ..USUAL };
        assert_eq!(rows(&exported(&graph, Format::Moves(unguarded)))[0][2], text);
        assert_eq!(parsed(&graph)["nodes"][0]["label"], text);
    }
}

#[test]
fn graphml_escapes_markup_and_replaces_what_xml_cannot_hold() {
    let xml = exported(&awkward("</data>&lt;\"\r\u{1}\u{ffff}和"), Format::GraphMl);
    assert_eq!(
        xml.matches(">&lt;/data&gt;&amp;lt;&quot;&#13;\u{fffd}\u{fffd}和</data>").count(),
        3
    );
}

#[test]
fn a_large_export_is_the_same_at_every_thread_count() {
    let model = Model::new(0, |&n, next| next.extend([(n * 2) % 60_001, (n + 1) % 60_001]))
        .label(|n| format!("\"state\", number {n}"))
        .column("n", |&n| n);
    let graph = model.goal(|&n| n == 777).explore(&Limits::default()).unwrap();
    for format in [Format::Json, Format::GraphMl, Format::States(USUAL), Format::Moves(USUAL)] {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| exported(&graph, format))
        });
        assert!(one == three);
    }
    let last = rows(&exported(&graph, Format::States(USUAL))).pop().unwrap();
    assert_eq!((&*last[0], &last[1]), ("60000", &format!("\"state\", number {}", last[6])));
}

#[test]
fn a_failed_write_is_reported() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let (graph, limits) = (awkward("a"), Limits::default());
    let analysis = Analysis::new(&graph, &limits).unwrap();
    assert!(matches!(export::json(&analysis, &mut Full, &limits), Err(Error::Write(_))));
}
