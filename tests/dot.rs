//! DOT as text. tests/tools/test_pictures.py has Graphviz read and draw it.

use std::collections::BTreeSet;

use stategraph::analysis::{Analysis, Status};
use stategraph::export::{DotOptions, Labels, View, dot};
use stategraph::import::FromPetgraph;
use stategraph::petgraph::graph::{DiGraph, NodeIndex};
use stategraph::{Limits, StateGraph};

type Moves = BTreeSet<(usize, usize)>;

fn graph_of(edges: impl IntoIterator<Item = (u32, u32)>, goals: &[u32]) -> StateGraph {
    let edges = edges.into_iter().chain(goals.iter().map(|&goal| (goal, goal)));
    let graph = DiGraph::<(), ()>::from_edges(edges);
    let goals: Vec<_> = goals.iter().map(|&goal| goal.into()).collect();
    StateGraph::from_petgraph(&graph, 0.into(), &goals, &Limits::default()).unwrap().into_graph()
}

fn random_graphs() -> impl Iterator<Item = StateGraph> {
    let mut random = fastrand::Rng::with_seed(4);
    (0..200).map(move |_| {
        let states = random.u32(1..150);
        let mut edges = Vec::new();
        // The reverse of a move into a hub is found in another way.
        for hub in 0..random.u32(..3).min(states) {
            edges.extend((0..states).filter(|_| random.bool()).map(|state| (hub, state)));
        }
        for _ in 0..random.u32(..3 * states) {
            let (a, b) = (random.u32(..states), random.u32(..states));
            edges.push((a, b));
            edges.extend(random.bool().then_some((b, a)));
        }
        graph_of(edges, &[random.u32(..states), random.u32(..states)])
    })
}

/// Two states and a move, and the title, all called `name`.
fn graph_named(name: &str) -> StateGraph {
    let pair = DiGraph::<(), ()>::from_edges([(0, 1)]);
    let named =
        FromPetgraph::new(&pair).name(name).label(|_| name.into()).move_name(|_| name.into());
    named.build(0.into(), &[1.into()], &Limits::default()).unwrap().into_graph()
}

fn text(graph: &StateGraph, options: &DotOptions) -> String {
    let (limits, mut bytes) = (Limits::default(), Vec::new());
    dot(&Analysis::new(graph, &limits).unwrap(), options, &mut bytes, &limits).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn view(view: View) -> DotOptions {
    DotOptions { view: Some(view), ..DotOptions::default() }
}

fn plain() -> DotOptions {
    DotOptions { plain: true, ..DotOptions::default() }
}

/// The states and moves in a DOT text, each of which must be there only once.
fn read_back(text: &str) -> (BTreeSet<usize>, Moves) {
    let (mut states, mut moves) = (BTreeSet::new(), Moves::new());
    for line in text.lines().filter_map(|line| line.strip_prefix('s')) {
        let (ids, attributes) = line.split_once(" [").unwrap();
        let Some((source, target)) = ids.split_once(" -> s") else {
            assert!(states.insert(ids.parse().unwrap()));
            continue;
        };
        let (source, target) = (source.parse().unwrap(), target.parse().unwrap());
        assert!(moves.insert((source, target)));
        assert!(!attributes.starts_with("dir=none") || moves.insert((target, source)));
    }
    (states, moves)
}

/// The states that `keeps` accepts, and all moves among them.
fn part(graph: &StateGraph, keeps: impl Fn(NodeIndex) -> bool) -> (BTreeSet<usize>, Moves) {
    let states = graph.petgraph().node_indices().filter(|&state| keeps(state));
    let edges = graph.petgraph().raw_edges().iter().map(|edge| (edge.source(), edge.target()));
    let moves = edges.filter(|&(source, target)| keeps(source) && keeps(target));
    (states.map(NodeIndex::index).collect(), moves.map(|(a, b)| (a.index(), b.index())).collect())
}

#[test]
fn the_default_and_the_plain_form_hold_every_state_and_move_once() {
    for graph in random_graphs() {
        let (whole, decorated) = (part(&graph, |_| true), text(&graph, &DotOptions::default()));
        assert_eq!(read_back(&decorated), whole);
        let two_way = whole.1.iter().filter(|&&(a, b)| whole.1.contains(&(b, a))).count();
        assert_eq!(decorated.matches("dir=none").count(), two_way / 2);
        assert!(!decorated.contains("constraint") && !decorated.contains("record"));

        let plain = text(&graph, &plain());
        assert_eq!(read_back(&plain), whole);
        assert_eq!(plain.lines().count(), graph.state_count() + graph.move_count() + 2);
    }
}

#[test]
fn each_view_holds_the_states_that_it_names() {
    for graph in random_graphs() {
        let analysis = Analysis::new(&graph, &Limits::default()).unwrap();
        let shown = |options: DotOptions| read_back(&text(&graph, &options));
        let or_start = |keeps: &dyn Fn(NodeIndex) -> bool| {
            part(&graph, |state| state == graph.start() || keeps(state))
        };
        let path = analysis.shortest().map_or(Vec::new(), |solution| solution.states);
        let is_live = |state| matches!(analysis.status(state), Status::Live | Status::Goal);

        assert_eq!(shown(view(View::Live)), or_start(&is_live));
        assert_eq!(shown(view(View::Shortest)).0, or_start(&|state| analysis.on_shortest(state)).0);
        assert_eq!(shown(view(View::Solution)).0, or_start(&|state| path.contains(&state)).0);
        let first_two = DotOptions { first_moves: Some(2), ..DotOptions::default() };
        assert_eq!(shown(first_two), or_start(&|state| graph.depth(state) <= 2));
    }
}

#[test]
fn exactly_one_shortest_solution_is_bold() {
    for graph in random_graphs() {
        let text = text(&graph, &DotOptions::default());
        let is_bold = |line: &&str| line.contains(" -> ") && line.contains("penwidth=3");
        let bold: Vec<_> =
            text.lines().filter(is_bold).map(|line| line.split(" [").next().unwrap()).collect();
        let solution = Analysis::new(&graph, &Limits::default()).unwrap().shortest();
        let states = solution.map_or(Vec::new(), |solution| solution.states);
        let steps =
            states.windows(2).map(|step| format!("s{} -> s{}", step[0].index(), step[1].index()));
        assert_eq!(bold, steps.collect::<Vec<_>>());
    }
}

#[test]
fn the_boxes_of_an_overview_add_up_to_the_states() {
    let chain = graph_of((0..999).map(|state| (state, state + 1)), &[500]);
    for graph in random_graphs().chain([chain]) {
        let text = text(&graph, &view(View::Overview));
        let boxes = text.lines().filter(|line| line.contains("fillcolor"));
        let labels =
            boxes.map(|line| line.split("label=\"").nth(1).unwrap().split('"').next().unwrap());
        assert_eq!(
            labels.map(|count| count.parse::<usize>().unwrap()).sum::<usize>(),
            graph.state_count()
        );
    }
}

#[test]
fn detail_falls_with_size() {
    for (leaves, states_named, moves_named) in [(25, 26, 25), (90, 91, 1), (200, 0, 0)] {
        let star = DiGraph::<(), ()>::from_edges((1..=leaves).map(|leaf| (0, leaf)));
        let named = FromPetgraph::new(&star).move_name(|_| "hop".into());
        let graph = named.build(0.into(), &[1.into()], &Limits::default()).unwrap().into_graph();
        let text = text(&graph, &DotOptions::default());
        assert_eq!(text.matches("label=<node ").count(), states_named);
        assert_eq!(text.matches("label=\" hop \"").count(), moves_named);
        assert_eq!(text.matches("tooltip=\"hop\"").count(), leaves as usize);
    }
}

#[test]
fn backslashes_are_escaped_once_in_labels_and_twice_in_tooltips() {
    let text = text(&graph_named(r"\N\"), &DotOptions::default());
    assert!(text.contains(r#"label=<\\N\\>, group=path, tooltip="\\\\N\\\\""#));
    assert!(text.contains(r#"label=" \\N\\ ""#));
}

#[test]
fn entities_and_markup_stay_text() {
    let graph = graph_named(r#"&lt;<B>"]"#);
    assert!(text(&graph, &DotOptions::default()).contains(r#"label=<&amp;lt;&lt;B&gt;"&#93;>"#));
    assert!(text(&graph, &plain()).contains(r#"s0 [label="&amp;lt;<B>\"]""#));
}

#[test]
fn control_characters_and_byte_order_marks_are_replaced() {
    for options in [DotOptions::default(), plain()] {
        let text = text(&graph_named("a\0b\u{1}c\u{feff}d"), &options);
        assert!(text.contains("a�b�c�d") && !text.contains(['\0', '\u{1}', '\u{feff}']));
    }
}

#[test]
fn no_quoted_string_is_too_long_for_graphviz() {
    for options in [DotOptions::default(), plain()] {
        let text = text(&graph_named(&"&".repeat(40_000)), &options);
        assert!(text.split('"').all(|run| run.len() < 16_000));
        assert!(text.matches("&amp;").count() >= 3 * 40_000);
    }
}

#[test]
fn an_empty_name_makes_no_empty_markup() {
    let text = text(&graph_named(""), &DotOptions::default());
    assert!(!text.contains("<B></B>") && !text.contains("label=<>"));
}

#[test]
fn a_chain_of_two_million_states_is_exported_whole_and_drawn_as_an_overview() {
    let (states, limits) = (2_000_000, Limits::default());
    let graph = graph_of((1..states).map(|state| (state - 1, state)), &[states - 1]);
    let whole = text(&graph, &DotOptions::default());
    assert_eq!(whole.lines().filter(|line| line.starts_with('s')).count(), 2 * states as usize - 1);

    let fitted =
        DotOptions::default().fitted(&Analysis::new(&graph, &limits).unwrap(), &limits).unwrap();
    assert_eq!(fitted.view, Some(View::Overview));
    assert!(text(&graph, &fitted).lines().count() < 100);
}

#[test]
fn a_large_file_is_the_same_at_any_thread_count() {
    let leaves = (1..100_000).flat_map(|leaf| [(0, leaf), (leaf, 0), (leaf, leaf + 100_000)]);
    let graph = graph_of(leaves, &[150_000]);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| text(&graph, &DotOptions::default()))
    });
    assert!(one == three);
    assert_eq!(read_back(&one), part(&graph, |_| true));
}

#[test]
fn fitting_keeps_every_option_that_was_given() {
    let limits = Limits::default();
    let asked =
        DotOptions { labels: Some(Labels::States), first_moves: Some(9), ..view(View::Live) };
    for graph in random_graphs() {
        let fitted = asked.fitted(&Analysis::new(&graph, &limits).unwrap(), &limits).unwrap();
        assert_eq!(DotOptions { layout: None, direction: None, ..fitted }, asked);
    }
}
