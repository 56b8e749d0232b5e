use stategraph::export::CsvOptions;
use stategraph::import::GraphFile;
use stategraph::{Error, Limits};

use crate::{Format, between, exported, moves, read, refusal};

fn moves_from_a(text: &str) -> String {
    moves(&read(&between("a", &[]), "edges.csv", text).unwrap().graph)
}

fn refusal_from_a(text: &str) -> String {
    refusal(&between("a", &[]), "edges.csv", text)
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "source,target,cost\na,b,2\nb,c,3\n",
        "source,target,cost\r\na,b,2\r\nb,c,3",
        "source,target,cost\ra,b,2\rb,c,3\r",
        "\u{feff}SOURCE;Target;Cost\na;b;2,00\nb;c;3\n",
        "sep=;\nsource;target;weight\na;b;2\nb;c;3\n",
        "from\tto\tweight\na\tb\t2.0\nb\tc\t3.0\n",
        "Roads \"of 2020,,\n,,\n\nsource,target,cost\n,,\na,b,2\n\nb,c,3\n,,\n# the end\n",
        ",source,target,cost,weight\n0,a,b,2,9\n1,b,c,3,9\n",
        "note,cost,target,source,\n\"x,\ny\",2,b,a,\n,3,c,b,,,\n",
        "source, target, cost\n a , \"b\", 2\nb\u{a0}, c, 3\n",
        "\"source\",\"target\",\"cost\"\n\"a\",\"b\",\"2\"\nsource,target,cost\nb,c,3\n",
        "# source,target,cost\na,b,2e0\nb,c,+3\n",
        "#source,target,cost\n# it says, \"go\na,b,2\n#a,c,1\n#old,c,1\nb,c,3\n",
        "source,target,cost,weight\na,b,2,\nb,c,,3\n",
        "source,target,data\na,b,{'weight': 2}\nb,c,\"{'x': 1, 'weight': 3}\"\n",
        "source target weight\na   b 2\n b\tc 3 # last\n",
        "# source target weight\na b 2.000000000000000000e+00\nb c 3\n",
        "\"from\" \"to\" \"cost\"\n\"a\" \"b\" 2\n\"b\" \"c\" 3\n",
        "% sym\n# edges from a to c\na b 2\r\nb c 3\r\n",
        "a,b,2\nb,c,3",
        "Roads\n\na;b;2,0\nb;c;3\n",
        "a\tb\t2\nb\tc\t3\n",
        "a b {'x': 'p, q:\"r', 'weight': np.float64(2.0)}\nb c {'weight': 3, 'y': [1, 2]}\n",
        "a,b,{'x': 1, 'weight': 2}\nb,c,{'weight': 3, 'x': None}\n",
    ] {
        assert_eq!(moves_from_a(text), "a>b:2 b>c:3", "{text:?}");
    }
}

#[test]
fn a_row_that_opens_with_a_hash_is_an_edge_where_names_do() {
    for (from, text, expected) in [
        ("a", "source,target\na,#1\n#1,b\n# a note, with a comma\n", "a>#1:1 #1>b:1"),
        ("#x", "source,target\n#x,#y\n#y,z\n", "#x>#y:1 #y>z:1"),
        ("#x", "#x #y\n#y #z\n", "#x>#y:1 #y>#z:1"),
        ("a", "source,target\na,# 1\n# 1,b\n", "a># 1:1 # 1>b:1"),
        ("a", "ticket,source,target\n#1,a,b\n#2,b,c\n", "a>b:1 b>c:1"),
    ] {
        assert_eq!(moves(&read(&between(from, &[]), "e.csv", text).unwrap().graph), expected);
    }
}

#[test]
fn a_repeat_of_the_header_is_no_edge_between_names_that_are_not_nodes() {
    let imported = read(&between("a", &[]), "e.csv", "from,to\na,b\nfrom,to\nb,c\n").unwrap();
    assert_eq!((moves(&imported.graph), imported.notes), ("a>b:1 b>c:1".into(), vec![]));
}

#[test]
fn excels_unicode_text_is_read() {
    let text = "\u{feff}source\ttarget\r\n甲\t乙\r\n";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let imported = between("甲", &["乙"]).read(&bytes, "edges.txt", &Limits::default()).unwrap();
    assert_eq!(moves(&imported.graph), "甲>乙:1");
}

#[test]
fn node_names_are_text_and_the_exports_keep_them() {
    let text = "source,target\n007,7\n7,7.5\n7.5,NA\n";
    let graph = read(&between("007", &["NA"]), "edges.csv", text).unwrap().graph;
    assert_eq!(
        exported(&graph, Format::States(CsvOptions::default())),
        "id,label,status,depth,to_goal,on_shortest,name\n0,007,live,0,3,true,007\n\
         1,7,live,1,2,true,7\n2,7.5,live,2,1,true,7.5\n3,NA,goal,3,0,true,NA\n"
    );
}

#[test]
fn nodes_that_the_start_does_not_reach_are_left_out_with_a_note() {
    let text = "source,target\nz,a\na,c\na,b\nc,d\ny,z\n";
    let imported = read(&between("a", &["y"]), "edges.csv", text).unwrap();
    assert_eq!(moves(&imported.graph), "a>c:1 a>b:1 c>d:1");
    assert_eq!(imported.graph.goals(), Some(&[][..]));
    assert_eq!(imported.notes, ["left out 2 of 6 nodes, which the start does not reach: `z`, `y`"]);
}

#[test]
fn names_that_look_alike_stay_apart_with_a_note() {
    for twin in ["b c", "B\u{a0}C", "Ｂ  C"] {
        let text = format!("source,target\na,B C\na,{twin}\n");
        let imported = read(&between("a", &[]), "edges.csv", &text).unwrap();
        assert_eq!(imported.graph.state_count(), 3);
        assert!(imported.notes[0].starts_with(&format!("`B C` and `{twin}` are two nodes")));
    }
}

#[test]
fn loops_go_and_the_cheapest_parallel_edge_stays() {
    assert_eq!(moves_from_a("source,target,cost\na,a,1\na,b,5\na,b,2\na,b,3\n"), "a>b:2");
}

#[test]
fn gephis_type_column_decides_direction_before_the_option() {
    let undirected = GraphFile { undirected: true, ..between("a", &[]) };
    let text = "Source,Target,Type\nb,a,Undirected\nb,c,Directed\nb,d,road\n";
    assert_eq!(moves_from_a(text), "a>b:1 b>a:1 b>c:1 b>d:1");
    let imported = read(&undirected, "edges.csv", text).unwrap();
    assert_eq!(moves(&imported.graph), "a>b:1 b>a:1 b>c:1 b>d:1 d>b:1");
    assert!(imported.notes[0].contains("despite `undirected`"));
}

#[test]
fn fractional_and_negative_costs_are_kept() {
    assert_eq!(moves_from_a("source,target,weight\na,b,1.250\nb,c,-3\n"), "a>b:1.25 b>c:-3");
    assert_eq!(moves_from_a("source;target;weight\na;b;1,250\nb;c;0,5\n"), "a>b:1.25 b>c:0.5");
}

#[test]
fn a_missing_cost_is_one_with_a_note() {
    let imported = read(&between("a", &[]), "e.csv", "source,target,cost\na,b,4\nb,c\n").unwrap();
    assert_eq!(moves(&imported.graph), "a>b:4 b>c:1");
    assert_eq!(imported.notes, ["the cost is missing on 1 of 2 edges, and is taken as 1"]);
}

#[test]
fn what_cannot_be_read_with_certainty_is_refused_with_its_line() {
    for (text, message) in [
        ("", "edges.csv is empty"),
        ("a\nb\n", "no line names two nodes"),
        ("u,v,km\na,b,3\n", "no header with `source` and `target` columns; its first row has `u`"),
        ("a b 1\nb c\n", "line 2: this row has 2 cells but the first row has 3"),
        ("1 -> 2\n2 -> 3\n", "the node `2` is in column 3"),
        ("from,dest\nfrom,a\n", "could be a header or an edge"),
        ("a pp b\nb pp c\n", "the node `b` is in column 3"),
        ("a,b\nsource,target\nb,c\n", "line 1: this looks like an edge"),
        ("source,target\na,source\nsource,target\n", "line 3: this could be an edge or a repeat"),
        ("target,source\nb,a\n#tag,b\n", "line 3: this could be a comment or an edge"),
        ("source,target,move\na,b,\"x\nb,c,y\nc,d,5\"\n", "line 2: a quote (\") is opened here"),
        ("source,target,move\na, \"b, c\"\n", "line 2: a space before a quote"),
        ("source,target,cost,weight\na,b,1,2\nb,c,,3\n", r#"`cost: "cost"` or `cost: "weight"`"#),
        ("source,target\n", "has no edges"),
        ("source,target,Source\na,b,c\n", "two `source` columns"),
        ("Title\r\nsource,target\r\na,b\r\n\r\nTotal,\r\n", "line 5: this row has no target"),
        ("source,target\na,Smith, J\n", "line 2: this row has 3 cells but the header has 2"),
        ("source,target\na,\"b\nb,c\nc,d\n", "line 2: a quote (\") is opened here"),
        ("source,target,cost\na,b,4 km\n", "line 2: the cost `4 km` is not a plain number"),
        ("source,target,cost\na,b,inf\n", "line 2: the cost `inf`"),
        ("source,target,cost\na,b,3\nb,c,\"1,250\"\n", "line 3: `1,250` may be a fraction"),
        ("source;target;cost\na;b;1.250\n", "write 1250 or 1.2500"),
    ] {
        let refusal = refusal_from_a(text);
        assert!(refusal.contains(message), "{text:?}: {refusal}");
    }
}

#[test]
fn a_missing_or_misspelt_node_gets_a_suggestion() {
    let text = "source,target\nLondon,Paris\n";
    assert!(refusal(&GraphFile::default(), "e.csv", text).contains(r#"give `from: "NODE"`"#));
    assert!(
        refusal(&between("London", &["paris"]), "e.csv", text).contains("did you mean `Paris`")
    );
    assert!(refusal(&between("Rome", &[]), "e.csv", text).contains("it has `London`, `Paris`"));
}

#[test]
fn our_moves_csv_reads_back_with_its_guards_undone() {
    let text = "source,target,move,cost\n0,1,=A1,2\n1,2,''+x,3\n2,0,\"'b', \"\"c\"\"\",4\n";
    let first = read(&between("0", &["2"]), "e.csv", text).unwrap().graph;
    let written = exported(&first, Format::Moves(CsvOptions::default()));
    let second = read(&between("0", &["2"]), "e.csv", &written).unwrap().graph;
    let names: Vec<_> = (0..3).map(|edge| second.move_name(edge.into())).collect();
    assert_eq!(names, ["=A1", "'+x", "'b', \"c\""]);
}

#[test]
fn the_limit_on_states_holds() {
    let limits = Limits::default().max_states(2);
    let result = between("a", &[]).read(b"source,target\na,b\nb,c\n", "e.csv", &limits);
    assert!(matches!(result, Err(Error::Limit(_))));
}
