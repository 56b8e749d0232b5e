//! DOT as text. tests/tools/test_pictures.py has Graphviz read and draw it.

use std::collections::BTreeSet;

use stategraph::analysis::{Analysis, Status};
use stategraph::export::{Color, DotOptions, Labels, Layout, View, dot};
use stategraph::import::{FromPetgraph, GraphFile};
use stategraph::petgraph::graph::{DiGraph, NodeIndex};
use stategraph::solutions::{Filter, Solutions};
use stategraph::{Limits, Puzzle, StateGraph};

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

fn builtin(name: &str, limits: &Limits) -> StateGraph {
    Puzzle::builtin(name).unwrap().explore(limits).unwrap()
}

/// The value of an attribute in each statement that begins with `prefix` and a number, and is no edge.
fn attributes<'a>(text: &'a str, prefix: char, name: &str) -> Vec<&'a str> {
    let is_node = |line: &&str| {
        let id = line.strip_prefix(prefix).and_then(|rest| rest.split_once(" ["));
        id.is_some_and(|(id, _)| id.parse::<usize>().is_ok())
    };
    let value = |line: &'a str| line.split_once(&format!("{name}=\""))?.1.split('"').next();
    text.lines().filter(is_node).filter_map(value).collect()
}

fn centres(text: &str) -> Vec<[f32; 2]> {
    let pair = |pos: &str| pos.split_once(',').map(|it| [it.0, it.1].map(|it| it.parse().unwrap()));
    attributes(text, 's', "pos").into_iter().filter_map(pair).collect()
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

#[test]
fn a_map_holds_every_state_and_move_once_and_each_state_in_a_place_of_its_own() {
    for (case, graph) in random_graphs().take(24).enumerate() {
        let layout = Some([Layout::Structure, Layout::Ranks][case % 2]);
        let labels = Some([Labels::All, Labels::Solution, Labels::None][case % 3]);
        let text = text(&graph, &DotOptions { layout, labels, ..DotOptions::default() });
        assert_eq!(read_back(&text), part(&graph, |_| true));
        assert_eq!(BTreeSet::from_iter(attributes(&text, 's', "pos")).len(), graph.state_count());
    }
}

#[test]
fn a_grid_puts_each_state_at_its_two_numbers_and_refuses_other_states() {
    let (limits, options) =
        (Limits::default(), DotOptions { layout: Some(Layout::Grid), ..DotOptions::default() });
    let jugs = builtin("water-jugs", &limits);
    let centres = centres(&text(&jugs, &options));
    let pitch = centres.iter().map(|it| it[0]).fold(0.0, f32::max) / 5.0;
    let height = centres[0][1].abs() / 3.0;
    for (state, [x, y]) in jugs.petgraph().node_indices().zip(centres) {
        assert_eq!(
            jugs.label(state),
            format!("jug=[{:.0} {:.0}]", (3.0 + y / height).abs(), x / pitch)
        );
    }
    let hanoi = builtin("hanoi", &limits);
    let refusal = dot(&Analysis::new(&hanoi, &limits).unwrap(), &options, &mut Vec::new(), &limits);
    assert!(refusal.unwrap_err().to_string().contains("two numbers"));
}

#[test]
fn a_long_storyboard_is_read_by_rows_and_is_shaped_like_a_page() {
    let chain = graph_of((0..600).map(|state| (state, state + 1)), &[600]);
    let centres = centres(&text(&chain, &view(View::Solution)));
    assert_eq!(centres.len(), 601);
    assert!(centres.is_sorted_by(|a, b| (-a[1], a[0]) < (-b[1], b[0])));
    let width = centres.iter().map(|it| it[0]).fold(0.0, f32::max);
    assert!((1.0..2.0).contains(&(-centres[600][1] / width)));
}

#[test]
fn the_storyboard_of_a_folded_graph_can_be_played() {
    let limits = Limits::default();
    for name in ["jealous-couples", "triangle-solitaire", "grid-walk"] {
        let (whole, folded) = (builtin(name, &limits), builtin(name, &limits.clone().fold()));
        let text = text(&folded, &view(View::Solution));
        let (labels, moves) =
            (attributes(&text, 's', "tooltip"), attributes(&text, 'm', "tooltip"));
        let mut state = whole.start();
        for (label, name) in labels.into_iter().zip(moves).skip(1) {
            state = whole.moves_from(state).find(|it| whole.move_name(it.0) == name).unwrap().1;
            assert_eq!(whole.label(state), label);
        }
        assert!(whole.goals().unwrap().contains(&state));
    }
}

#[test]
fn the_cheapest_solution_is_picked_out_even_where_it_runs_back_towards_the_start() {
    let (limits, roads) =
        (Limits::default(), "source,target,cost\na,b,9\na,c,1\nc,d,1\nd,b,1\nb,e,0.5\n");
    let ends = GraphFile { from: Some("a".into()), to: vec!["e".into()], undirected: true };
    let graph = ends.read(roads.as_bytes(), "roads.csv", &limits).unwrap().graph;
    let cheapest = |view| DotOptions { cheapest: true, view: Some(view), ..DotOptions::default() };
    let storyboard = text(&graph, &cheapest(View::Solution));
    assert_eq!(attributes(&storyboard, 's', "tooltip"), ["a", "c", "d", "b", "e"]);
    assert!(storyboard.contains("cost 0.5, total 3.5"));
    for view in [View::All, View::Shortest, View::Solution] {
        let text = text(&graph, &DotOptions { layout: Some(Layout::Dot), ..cheapest(view) });
        let bold = text.lines().filter(|line| line.contains(" -> ") && line.contains("penwidth=3"));
        assert_eq!(bold.count(), 4);
        assert!(text.contains("a cheapest solution"));
    }
}

#[test]
fn colour_and_width_follow_the_exact_counts_of_solutions() {
    let (limits, color) = (Limits::default(), Some(Color::Solutions));
    let graph = builtin("water-jugs", &limits);
    let solutions = Solutions::new(&graph, &Filter::default(), &limits).unwrap();
    let (total, text) = (
        solutions.count(&limits).unwrap(),
        text(&graph, &DotOptions { color, ..Default::default() }),
    );
    let tooltips = attributes(&text, 's', "tooltip");
    assert_eq!(tooltips.len(), graph.state_count());
    for (tooltip, count) in tooltips.into_iter().zip(solutions.per_state(&limits).unwrap()) {
        assert!(tooltip.ends_with(&format!("on {count} of {total} solutions")));
    }

    let per_move = solutions.per_move(&limits).unwrap();
    let mut lines = Vec::new();
    for line in text.lines().filter(|line| line.starts_with('s') && line.contains(" -> ")) {
        let width: f32 = line.rsplit("penwidth=").next().unwrap()[..4].parse().unwrap();
        let edges = read_back(line)
            .1
            .into_iter()
            .map(|(a, b)| graph.petgraph().find_edge(NodeIndex::new(a), NodeIndex::new(b)));
        lines.push((
            edges.map(|edge| &per_move[edge.unwrap().index()]).sum::<stategraph::BigUint>(),
            width,
        ));
    }
    assert!(lines.iter().all(|a| lines.iter().all(|b| a.1.total_cmp(&b.1) == a.0.cmp(&b.0))));
    assert!(lines.iter().any(|line| line.1 != lines[0].1));
}

#[test]
fn two_states_have_one_colour_just_when_they_have_one_value() {
    for graph in random_graphs().take(40) {
        let analysis = Analysis::new(&graph, &Limits::default()).unwrap();
        for color in [Color::Depth, Color::ToGoal] {
            let options = DotOptions {
                color: Some(color),
                labels: Some(Labels::States),
                ..Default::default()
            };
            let text = text(&graph, &options);
            let value = |state| match color {
                Color::Depth => Some(graph.depth(state) as u32),
                _ => analysis.to_goal(state),
            };
            let values: Vec<_> = graph.petgraph().node_indices().map(value).collect();
            let fills = attributes(&text, 's', "fillcolor");
            let pairs = BTreeSet::from_iter(values.iter().zip(&fills)).len();
            assert_eq!(
                [BTreeSet::from_iter(&values).len(), BTreeSet::from_iter(&fills).len()],
                [pairs; 2]
            );
        }
    }
}
