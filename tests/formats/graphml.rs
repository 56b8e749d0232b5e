use stategraph::import::GraphFile;
use stategraph::{Limits, Puzzle, PuzzleFile};

use crate::{Format, between, exported, moves, read, refusal};

fn document(inside: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>\n{inside}</graphml>"
    )
}

#[test]
fn our_own_file_reads_back_with_its_start_goals_and_columns() {
    let clash = "state.depth = { max = 2, start = 0 }\nmove = [{ do = 'depth = (depth + 1) % 3' }]";
    let puzzles = crate::built_ins();
    let puzzles = puzzles.chain([PuzzleFile::from_text("clash", clash).build().unwrap()]);
    let mut graphs: Vec<_> = puzzles.map(|p| p.explore(&Limits::default()).unwrap()).collect();
    let odd = "source,target,move,weight\na,\"<&\"\"\n\t>\",é&amp;,0.1\na,c,,1e300\nd,a,,1\n";
    for goals in [&[][..], &["a"], &["c"], &["d"]] {
        graphs.push(read(&between("a", goals), "odd.csv", odd).unwrap().graph);
    }
    for graph in graphs {
        let written = exported(&graph, Format::GraphMl);
        let again = read(&GraphFile::default(), "g.graphml", &written).unwrap().graph;
        assert_eq!((again.goals(), again.columns().len()), (graph.goals(), graph.columns().len()));
        assert!(exported(&again, Format::GraphMl) == written, "{}", graph.about().name);
    }
}

#[test]
fn no_key_has_an_id_to_which_gephi_gives_a_meaning() {
    let graph = Puzzle::builtin("hanoi").unwrap().explore(&Limits::default()).unwrap();
    let written = exported(&graph, Format::GraphMl);
    assert!(written.contains("<key id=\"n3\" for=\"node\" attr.name=\"to_goal\""));
    for id in ["r", "g", "b", "x", "y", "z", "size", "color", "label", "weight", "d3", "d7"] {
        assert!(!written.contains(&format!("<key id=\"{id}\"")), "{id}");
    }
}

#[test]
fn defaults_directions_groups_and_drawn_labels_are_read() {
    let text = document(
        "<key id='w' for='edge' attr.name='Weight'><default>5</default></key>
         <key id='d6' for='node' yfiles.type='nodegraphics'/>
         <graph edgedefault='undirected'>
           <edge source='n1' target='a'/>
           <edge source='n1' target='c' directed='true'><data key='w'> 0.5 </data></edge>
           <node id='a'/><!-- a group -->
           <node id='group'><graph edgedefault='directed'>
             <node id='n1'><data key='d6'><y:ShapeNode>
               <y:NodeLabel>B &amp; <![CDATA[<b>]]><y:LabelModel>x</y:LabelModel></y:NodeLabel>
             </y:ShapeNode></data></node>
             <node id='c'/><edge source='c' target='a'/>
           </graph></node>
         </graph>",
    );
    let graph = read(&between("a", &[]), "g.xml", &text).unwrap().graph;
    assert_eq!(moves(&graph), "a>B & <b>:5 B & <b>>a:5 B & <b>>c:0.5 c>a:5");
}

#[test]
fn what_is_not_one_whole_graph_is_refused_with_its_line() {
    let whole = document("<graph>\n<edge source='a' target='b'/>\n</graph>");
    for (text, message) in [
        (
            whole.replace("</graph></graphml>", ""),
            "line 5: this is not valid GraphML: it is cut short",
        ),
        (whole.replace(" target='b'", ""), "line 4: this is not valid GraphML: an <edge> needs"),
        (whole.replace("</graph>", "</graph><graph/>"), "a second <graph>"),
        (whole.replace("<edge", "<hyperedge"), "<hyperedge>"),
        (whole.replace("/>", "><data key='cost'>x</data></edge>"), "line 4: the cost `x`"),
        (whole.replace("/>", "><data key='move'>&far;</data></edge>"), "the entity `far`"),
        (document(""), "it has no <graph>"),
    ] {
        let refusal = refusal(&between("a", &[]), "g.graphml", &text);
        assert!(refusal.contains(message), "{refusal}");
    }
}
