//! A folded graph's figures are the real puzzle's.

use std::collections::HashMap;

use stategraph::analysis::Status;
use stategraph::count;
use stategraph::jobs::CountOptions;
use stategraph::solutions::Measure;

use super::*;

#[test]
fn classes_have_the_figures_of_their_states() {
    let (mut random, none) = (Rng::with_seed(4), &Limits::default());
    let (mut folded_well, mut circling, mut several_ways) = (0, 0, 0);
    for case in 0..1500 {
        let puzzle = random_puzzle(&mut random);
        let [whole, folded] =
            [none.clone(), none.clone().fold()].map(|it| puzzle.explore(&it).unwrap());
        let [all, classes] = [&whole, &folded].map(|graph| Analysis::new(graph, none).unwrap());
        let ids: HashMap<_, _> =
            whole.petgraph().node_indices().map(|state| (whole.label(state), state)).collect();
        let is_acyclic = whole.columns().iter().any(|column| column.name == "t");
        let sizes = folded
            .layers()
            .map(|layer| layer.map(|id| folded.class_size((id as u32).into())).sum());
        assert!(
            whole.layers().map(|layer| layer.len()).eq(sizes.collect::<Vec<usize>>()),
            "case {case}"
        );
        for class in folded.petgraph().node_indices() {
            let (state, status) = (ids[&folded.label(class)], classes.status(class));
            let is_undecided =
                !is_acyclic && (status, all.status(state)) == (Status::Live, Status::DeadEnd);
            assert!(status == all.status(state) || is_undecided, "case {case}");
            assert_eq!(
                (classes.to_goal(class), classes.on_shortest(class)),
                (all.to_goal(state), all.on_shortest(state))
            );
            circling += usize::from(folded.circles(class));
        }
        let figures = |analysis: &Analysis| {
            let (summary, graph) = (analysis.summary().clone(), analysis.graph());
            let bottlenecks: Vec<_> = analysis
                .bottlenecks(none)
                .unwrap()
                .unwrap()
                .iter()
                .map(|&it| graph.label(it))
                .collect();
            let count =
                count::up_to(graph, if whole.state_count() > 30 { 5 } else { 99 }, none).unwrap();
            (
                summary.shortest_length,
                summary.shortest_solutions,
                summary.cheapest_cost,
                bottlenecks,
                analysis.hardest_start().map(|it| it.1),
                count,
            )
        };
        assert_eq!(figures(&classes), figures(&all), "case {case}");
        let file = exported(&folded, Format::Json);
        assert!(
            exported(&read_back(&file, "graph.json").unwrap(), Format::Json) == file,
            "case {case}"
        );
        folded_well += usize::from(2 * folded.state_count() < whole.state_count());
        several_ways +=
            folded.petgraph().edge_indices().filter(|&edge| folded.ways(edge) > 1).count();
    }
    assert!(
        folded_well > 200 && circling > 200 && several_ways > 200,
        "{folded_well} {circling} {several_ways}"
    );
}

#[test]
fn every_question_has_the_real_answer() {
    let (mut random, none, mut solutions) = (Rng::with_seed(5), &Limits::default(), 0);
    for case in 0..800 {
        let (puzzle, mut filter) = (random_puzzle(&mut random), random_filter(&mut random));
        if puzzle.explore(none).unwrap().state_count() > 16 {
            filter.max_length.get_or_insert(5);
        }
        let plain =
            if case % 3 == 0 { none.clone().max_depth(random.usize(1..6)) } else { none.clone() };
        let both = [plain.clone(), plain.fold()];
        let options =
            &CountOptions { filter: filter.clone(), by_length: true, ..Default::default() };
        let [real, folded] = both.each_ref().map(|limits| {
            serde_json::json!(
                jobs::count(&Source::Puzzle(puzzle.clone()), options, limits).unwrap()
            )
        });
        assert_eq!(real, folded, "case {case}: {filter:?}");
        for (pick, key) in [
            (Pick::List(u64::MAX), "states"),
            (Pick::Shortest, "length"),
            (Pick::Best(5, Measure::Cost), "cost"),
            (Pick::Longest, "length"),
        ] {
            let [real, folded] = both.each_ref().map(|limits| {
                let mut all: Vec<_> = solved(&puzzle, &filter, pick, limits)
                    .ok()?
                    .iter()
                    .map(|it| it[key].to_string())
                    .collect();
                all.sort();
                Some(all)
            });
            solutions += real.as_ref().map_or(0, Vec::len);
            assert_eq!(real, folded, "case {case}: {pick:?} {filter:?}");
        }
    }
    assert!(solutions > 5000, "{solutions}");
}

fn fold(text: &str) -> Result<StateGraph> {
    PuzzleFile::from_text("test", text).build().unwrap().explore(&Limits::default().fold())
}

#[test]
fn a_false_symmetry_is_an_error_with_a_state_that_shows_it() {
    let grid = |goal: &str, when: &str, cost: &str, symmetry: &str| {
        fold(&format!(
            "goal = '{goal}'\nsymmetry.flip = '{symmetry}'\nstate.x = {{ max = 40, start = 0 }}\nstate.y = {{ max = 40, start = 0 }}\n\
             [[move]]\nname = 'right'\nwhen = 'x < 40 and {when}'\ndo = 'x += 1'\ncost = '{cost}'\n\
             [[move]]\nname = 'up'\nwhen = 'y < 40'\ndo = 'y += 1'"
        ))
    };
    let swap = "x, y = y, x";
    assert_eq!(grid("x == y == 40", "True", "1", swap).unwrap().state_count(), 41 * 42 / 2);
    for (graph, words) in [
        (
            grid("x == 40", "True", "1", swap),
            "goals to goals: it takes `x=40 y=0` to `x=0 y=40`, and only the first",
        ),
        (
            grid("False", "[x, y] != [20, 33]", "1", swap),
            "the move `up` from the first has no counterpart from the second",
        ),
        (grid("False", "True", "1 + (y == 39)", swap), "has no counterpart of the same cost"),
        (grid("False", "True", "1", "x = y"), "cannot be undone"),
        (grid("False", "True", "1", "x, y = 2 * y, x"), "in the symmetry `flip`"),
    ] {
        let message = graph.err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_group_has_a_limit_and_may_hold_symmetries_that_only_together_keep_the_start() {
    let switches = |size: usize, start: &str| {
        fold(&format!(
            "state.x = {{ size = {size}, max = 1, start = '{start}' }}\n\
             symmetry = {{ turn = 'x = x[1:] + x[:1]', swap = 'x[0], x[1] = x[1], x[0]' }}\n\
             [[move]]\nfor.i = 'range({size})'\ndo = 'x[i] = 1 - x[i]'"
        ))
    };
    let sizes = |graph: StateGraph| (graph.state_count(), graph.unfolded_states());
    assert_eq!(sizes(switches(7, "0").unwrap()), (8, 128));
    assert_eq!(sizes(switches(5, "[0, 1, 0, 0, 0]").unwrap()), (10, 32));
    assert!(switches(8, "0").err().unwrap().to_string().contains("limit of 5,040"));
}

#[test]
fn rivers_wide_states_and_alike_pieces_fold() {
    let none = &Limits::default();
    let couples = PuzzleFile::builtin("jealous-couples").unwrap().text();
    let by_columns = couples.split("[symmetry]").next().unwrap().to_owned()
        + "[symmetry]\nswap = 'wife_0, wife_1, husband_0, husband_1 = wife_1, wife_0, husband_1, husband_0'";
    let walkers = "goal = 'at[1] - at[0] == 4'\nstate.far = { max = 9000000000000, start = 0 }\n\
                   state.at = { size = 2, max = '2 * 10**9', start = '10**9', alike = true }\n\
                   symmetry.flip = 'at = [2 * 10**9 - n for n in at]'\n[[move]]\nfor = { i = [0, 1], by = [1, -1] }\n\
                   when = 'abs(at[i] + by - 10**9) < 3'\ndo = 'at[i] += by'".to_owned();
    for text in [couples, by_columns, walkers] {
        let (whole, folded) = (
            PuzzleFile::from_text("", &text).build().unwrap().explore(none).unwrap(),
            fold(&text).unwrap(),
        );
        assert!(
            folded.state_count() < whole.state_count()
                && folded.unfolded_states() == whole.state_count() as u64
        );
        assert_eq!(
            count::solutions(&folded, none).unwrap(),
            count::solutions(&whole, none).unwrap()
        );
    }
}

#[test]
fn the_built_in_symmetries_are_true() {
    let none = &Limits::default();
    for (name, (parameter, value), symmetries) in [
        ("grid-walk", ("side", "5"), 2),
        ("hanoi", ("pegs", "6"), 24),
        ("jealous-couples-island", ("couples", "4"), 24),
        ("klotski", ("exit", "[3, 1]"), 2),
        ("klotski", ("exit", "[3, 0]"), 1),
        ("peg-solitaire", ("board", "ooooo ooooo oo.oo -ooo- --o--"), 2),
        ("triangle-solitaire", ("empty", "4"), 2),
    ] {
        let puzzle = PuzzleFile::builtin(name).unwrap().set(parameter, value).build().unwrap();
        let graphs = [none.clone(), none.clone().fold()].map(|it| puzzle.explore(&it).unwrap());
        let [whole, folded] =
            graphs.each_ref().map(|it| Analysis::new(it, none).unwrap().summary().clone());
        assert_eq!(
            (folded.size.unfolded_states, folded.size.symmetries),
            (Some(whole.size.states as u64), Some(symmetries)),
            "{name}"
        );
        assert_eq!(folded.shortest_solutions, whole.shortest_solutions, "{name}");
    }
}
