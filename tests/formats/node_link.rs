use stategraph::graph::Value;
use stategraph::import::GraphFile;
use stategraph::{Limits, StateGraph};

use crate::{Format, between, exported, moves, read, refusal};

/// Written by the first release. It is never regenerated: every later one must open it whole.
const VERSION_1: &str = include_str!("../data/graph-v1.json");

fn reopened(json: &str) -> StateGraph {
    let imported = read(&GraphFile::default(), "graph.json", json).unwrap();
    assert_eq!(imported.notes, [""; 0]);
    imported.graph
}

#[test]
fn a_file_of_format_version_1_opens_whole() {
    let graph = reopened(VERSION_1);
    assert_eq!(graph.about().name, "Bridge and torch");
    assert!(graph.about().description.starts_with("Two cross at a time"));
    assert_eq!(graph.about().params["minutes"], serde_json::json!([1, 5]));
    assert_eq!((graph.state_count(), graph.move_count()), (6, 10));
    let &[goal] = graph.goals().unwrap() else { panic!("there is one goal") };
    let columns: Vec<_> = graph.columns().iter().map(|column| &column.name).collect();
    assert_eq!(columns, ["boat", "walker_0", "walker_1"]);
    assert_eq!(graph.values(goal), [Value::Text("right"); 3]);

    let stored: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    for (id, node) in (0..).zip(stored["nodes"].as_array().unwrap()) {
        assert_eq!(node["label"], graph.label(id.into()));
    }
    for (id, edge) in (0..).zip(stored["edges"].as_array().unwrap()) {
        assert_eq!(edge["move"], graph.move_name(id.into()));
        assert_eq!(edge["cost"].as_u64(), graph.move_cost(id.into()).whole());
    }
}

#[test]
fn exporting_our_own_file_again_gives_the_same_file() {
    let puzzles = crate::built_ins();
    let mut graphs: Vec<_> = puzzles.map(|p| p.explore(&Limits::default()).unwrap()).collect();
    let odd = "source,target,move,weight\na,\"\"\"b\\\",é\u{1},0.1\na,c,,1e300\nc,a,,-2\nd,a,,1\n";
    for goals in [&[][..], &["a"], &["c"], &["d"]] {
        graphs.push(read(&between("a", goals), "odd.csv", odd).unwrap().graph);
    }
    for graph in graphs {
        let json = exported(&graph, Format::Json);
        assert!(exported(&reopened(&json), Format::Json) == json, "{}", graph.about().name);
    }
}

#[test]
fn our_file_survives_having_its_keys_sorted() {
    let mut sorted: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    sorted.sort_all_objects();
    let graph = reopened(&format!("{sorted:#}"));
    assert_eq!(exported(&graph, Format::Json), exported(&reopened(VERSION_1), Format::Json));
}

#[test]
fn the_options_replace_our_files_start_and_goals_by_id_or_label() {
    let whole = reopened(VERSION_1);
    let options = between("3", &[&whole.label(whole.start())]);
    let graph = read(&options, "graph.json", VERSION_1).unwrap().graph;
    assert_eq!(graph.label(graph.start()), whole.label(3.into()));
    assert_eq!(graph.label(graph.goals().unwrap()[0]), whole.label(whole.start()));
}

#[test]
fn the_file_decides_direction_if_it_says() {
    for (said, undirected, expected) in [
        (r#","directed":true"#, true, "a>b:2"),
        (r#","directed":false"#, false, "a>b:2 b>a:2"),
        ("", false, "a>b:2"),
        ("", true, "a>b:2 b>a:2"),
    ] {
        let text = format!(r#"{{"links":[{{"source":"a","target":"b","weight":2.0}}]{said}}}"#);
        let options = GraphFile { undirected, ..between("a", &[]) };
        assert_eq!(moves(&read(&options, "g.json", &text).unwrap().graph), expected);
    }
}

#[test]
fn ids_may_be_tuples_or_positions_and_attributes_anything() {
    let grid = r#"{"nodes":[{"id":[0, 0],"state":"Texas","status":7},{"id":[0,1],"label":"far"}],
        "edges":[{"source":[0,0],"target":[0, 1]}], "graph":[["name","old"]]}"#;
    let graph = read(&between("[0,0]", &["far"]), "g.json", grid).unwrap().graph;
    assert_eq!(moves(&graph), "[0,0]>far:1");
    assert_eq!(graph.values(1.into()), [Value::Text("[0,1]")]);

    let d3 = r#"{"nodes":[{"name":"x"},{"name":"y"}],"links":[{"source":1,"target":0}]}"#;
    assert_eq!(moves(&read(&between("y", &[]), "g.json", d3).unwrap().graph), "y>x:1");
}

#[test]
fn edges_refer_to_nodes_in_whichever_way_finds_them_all() {
    for text in [
        r#"{"nodes":[{"id":"b"},{"id":"a"}],"links":[{"source":1,"target":0,"weight":2}]}"#,
        r#"{"nodes":[{"id":1,"name":"a"},{"id":2,"name":"b"}],"links":[[0,1,2]]}"#,
        r#"{"nodes":[{"id":"1","name":"a"},{"id":"0","name":"b"}],"links":[[0,1,2]]}"#,
        r#"{"nodes":[{"name":"b"},{"name":"a"}],"links":[["a","b",{"weight":2}]]}"#,
        r#"{"nodes":[{"id":"a"},{"id":"b"}],
            "links":[{"source":{"id":"a","x":1},"target":{"id":"b"},"cost":null,"weight":2}]}"#,
        r#"{"options":{"type":"mixed"},"nodes":[{"key":7,"attributes":{"label":"a"}},{"key":"b"}],
            "edges":[{"key":"0","source":7,"target":"b","attributes":{"weight":2}}]}"#,
    ] {
        let imported = read(&between("a", &[]), "g.json", text).unwrap();
        assert_eq!((moves(&imported.graph), imported.notes), ("a>b:2".into(), vec![]), "{text}");
    }
    let mixed = r#"{"edges":[{"source":"b","target":"a","undirected":true}],"directed":true}"#;
    assert_eq!(moves(&read(&between("a", &[]), "g.json", mixed).unwrap().graph), "a>b:1 b>a:1");
}

#[test]
fn a_file_that_is_not_a_whole_graph_is_refused_with_the_cause() {
    for (text, message) in [
        (&VERSION_1[..VERSION_1.len() / 2], "is not valid JSON: EOF"),
        (r#"{"edges":[],"graph":{"x":NaN}}"#, "Python writes NaN"),
        ("[1]", "expected an object with `nodes` and `edges`"),
        (r#"{"puzzle":"a summary"}"#, "no `edges` or `links`"),
        (r#"{"edges":[{"source":1}]}"#, "missing field `target` at line 1"),
        (r#"{"edges":[{"source":1,"target":2,"cost":"x"}]}"#, "the cost `x` is not a plain"),
        (r#"{"nodes":[{"id":"a"}],"edges":[["x","y"]]}"#, "does not list: `x`, `y`"),
        (r#"{"edges":[[1,2.0],[2,3.0]]}"#, "`2` and `2.0`"),
        (r#"{"nodes":[{"id":7},{"id":"7"}],"edges":[]}"#, "two nodes have the id `7`"),
        (r#"{"edges":[{"source":1,"target":2}]}"#, r#"give `from: "NODE"`"#),
        (&VERSION_1.replace("\"format_version\":1", "\"format_version\":3"), "install a newer"),
        (&VERSION_1.replacen("\"boat\"", "\"raft\"", 1), "node `1` has no field `raft`"),
    ] {
        let refusal = refusal(&GraphFile::default(), "g.json", text);
        assert!(refusal.contains(message), "{refusal}");
    }
}
