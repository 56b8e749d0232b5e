//! Counting, on real puzzles and through the command.

use assert_cmd::Command;
use serde_json::{Value, json};
use stategraph::count::AllSolutions::{Counted, TooHard};
use stategraph::import::Model;
use stategraph::{BigUint, Limits, PuzzleFile, StateGraph, count};

/// The rows of `counts.csv` that take seconds in a release build.
const SLOW_ROWS: [&str; 5] =
    ["monks=36 monsters=18 seats=2", "discs=3 pegs=4", "side=13", "side=14", "side=15"];

fn graph(puzzle: &str, settings: &str) -> StateGraph {
    let settings = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let file = PuzzleFile::builtin(puzzle).unwrap();
    let file = settings.fold(file, |file, (name, value)| file.set(name, value));
    file.build().unwrap().explore(&Limits::default()).unwrap()
}

/// The puzzle, settings and number of solutions in each row of a table that gives one.
fn known_counts(table: &str) -> Vec<(String, String, BigUint)> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let column = reader.headers().unwrap().iter().position(|name| name == "solutions").unwrap();
    let rows = reader.records().map(Result::unwrap).filter(|row| !row[column].is_empty());
    rows.map(|row| (row[0].into(), row[1].into(), row[column].parse().unwrap())).collect()
}

fn check_hard_counts(are_slow: bool) {
    let mut rows = known_counts(include_str!("data/counts.csv"));
    rows.retain(|row| SLOW_ROWS.contains(&&row.1[..]) == are_slow);
    assert!(rows.len() >= SLOW_ROWS.len());
    for (puzzle, settings, expected) in rows {
        let solutions = count::solutions(&graph(&puzzle, &settings), &Limits::default());
        assert_eq!(solutions.unwrap(), Some(expected), "{puzzle} {settings}");
    }
}

fn count_command(arguments: &str) -> assert_cmd::assert::Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stategraph"));
    command.arg("count").args(arguments.split_whitespace()).assert()
}

fn count_json(arguments: &str) -> Value {
    let run = count_command(&format!("{arguments} --json")).success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn limit_message(arguments: &str) -> String {
    let run = count_command(arguments).code(3).stdout("");
    String::from_utf8_lossy(&run.get_output().stderr).into()
}

#[test]
fn the_hard_counts_are_right() {
    check_hard_counts(false);
}

#[test]
#[ignore = "slow; run with `cargo test --release --test count -- --ignored`"]
fn the_hardest_counts_are_right() {
    check_hard_counts(true);
}

#[test]
fn the_quick_count_reaches_every_known_answer_and_lengths_add_up_to_it() {
    let limits = Limits::default();
    for (puzzle, settings, expected) in known_counts(include_str!("data/answers.csv")) {
        let graph = graph(&puzzle, &settings);
        let by_length = count::by_length(&graph, None, &limits).unwrap().unwrap();
        assert_eq!(by_length.iter().map(|row| &row.1).sum::<BigUint>(), expected);
        assert_eq!(
            count::quick(&graph, &limits).unwrap(),
            Counted(expected),
            "{puzzle} {settings}"
        );
    }
}

#[test]
fn the_quick_count_gives_up_on_a_hard_puzzle() {
    assert_eq!(count::quick(&graph("grid-walk", "side=25"), &Limits::default()).unwrap(), TooHard);
}

#[test]
fn a_chain_of_two_million_states_is_counted() {
    const LAST: u32 = 1_999_999;
    let limits = Limits::default();
    let chain = Model::new(0, |&state: &u32, next| {
        next.add(state.saturating_sub(1));
        next.add(LAST.min(state + 1));
    });
    let graph = chain.goal(|&state| state == LAST).explore(&limits).unwrap().into_graph();
    let expected = vec![(LAST as usize, BigUint::ONE)];
    assert_eq!(count::by_length(&graph, None, &limits).unwrap(), Some(expected));
}

#[test]
fn short_solutions_are_counted_on_a_grid_too_large_to_count_whole() {
    // Across n by n squares there are C(2n, n) shortest paths, and 2n C(2n, n - 2) with one step
    // back: 20 and 36 for n = 3.
    let choose = |n: u32, k: u32| (1..=k).fold(BigUint::ONE, |c, i| c * (n + 1 - i) / i);
    let expected = vec![(78, choose(78, 39)), (80, 78_u8 * choose(78, 37))];
    let by_length = count::by_length(&graph("grid-walk", "side=40"), Some(81), &Limits::default());
    assert_eq!(by_length.unwrap(), Some(expected));
}

#[test]
fn the_command_prints_the_count_as_text_and_as_json() {
    count_command("monks-and-monsters").success().stdout("4 solutions\n");
    count_command("adults-and-children").success().stdout("1 solution\n");
    count_command("hanoi --set discs=4").stdout("6563711232 solutions (10 digits, 6.56e9)\n");
    assert_eq!(count_json("hanoi"), json!({ "solutions": "1872" }));
    assert_eq!(
        count_json("water-jugs --set holds=[2,6] --set target=3"),
        json!({ "solutions": "0" })
    );
}

#[test]
fn lengths_come_in_order_without_the_zeros() {
    let by_length = json!({ "6": "20", "8": "36", "10": "48", "12": "48", "14": "32" });
    let expected = json!({ "solutions": "184", "by_length": by_length });
    assert_eq!(count_json("grid-walk --by-length").to_string(), expected.to_string());
    count_command("grid-walk --by-length --max-length 9").stdout(
        " length  solutions\n      6         20\n      8         36\n\n56 solutions of at most 9 moves\n",
    );
    assert_eq!(count_json("grid-walk --max-length 5")["solutions"], "0");
    assert_eq!(count_json("grid-walk --max-length 99999999999")["solutions"], "184");
}

#[test]
fn an_estimate_is_labelled_as_one() {
    let expected = json!({ "estimate": "1.87e3", "low": "1.87e3", "high": "1.88e3" });
    assert_eq!(count_json("hanoi --estimate"), expected);
    count_command("hanoi --estimate")
        .stdout("Estimate: about 1.87e3 solutions\n95% interval: 1.87e3 to 1.88e3\n");
}

#[test]
fn a_puzzle_without_a_goal_has_null_figures() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("aimless.toml");
    std::fs::write(
        &path,
        "[state]\nx = { max = 1, start = 0 }\n[[move]]\nname = 'flip'\ndo = 'x = 1 - x'\n",
    )
    .unwrap();
    assert_eq!(count_json(path.to_str().unwrap()), json!({ "solutions": null }));
}

#[test]
fn a_count_far_beyond_memory_is_refused_with_what_to_try() {
    let message = limit_message("grid-walk --set side=30");
    for words in ["far more memory", "--max-length", "--estimate"] {
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_count_that_would_take_days_is_refused_for_its_time() {
    let message = limit_message("hanoi --set discs=5 --set pegs=4");
    assert!(message.contains("days") && !message.contains("memory"), "{message}");
}

#[test]
fn moves_back_to_states_that_every_path_has_used_cost_nothing() {
    let file = PuzzleFile::open("tests/data/inputs/slide-back.toml").unwrap().set("n", 200_000);
    let graph = file.build().unwrap().explore(&Limits::default()).unwrap();
    assert_eq!(count::quick(&graph, &Limits::default()).unwrap(), Counted(BigUint::ONE));
}

#[test]
fn a_count_reports_the_same_steps_however_much_memory_is_free() {
    let count = "hanoi --set discs=3 --set pegs=4 --max-length 22 --explain --threads 1";
    let [little, much] =
        ["--max-memory 1G", ""].map(|limit| count_json(&format!("{count} {limit}")));
    assert_eq!(little, much);
    assert!(
        much["explanation"]["pieces"][0]["planning_steps"].as_u64() > Some(1_000_000),
        "{much}"
    );
}

#[test]
fn cliques_and_hubs_are_counted_in_the_time_of_a_quick_count() {
    let quick = |next_to: fn(u32) -> std::ops::Range<u32>| {
        let model = Model::new(0, |&state: &u32, next| next.extend(next_to(state)));
        let graph = model.goal(|&state| state == 1).explore(&Limits::default()).unwrap();
        count::quick(&graph, &Limits::default()).unwrap()
    };
    // A path takes any of the other 28 states, in any order.
    let orders = (1..=28_u32).fold(BigUint::ONE, |paths, others| paths * others + 1_u8);
    assert_eq!(quick(|_| 0..30), Counted(orders));

    // The hubs are the last three. A path passes one, two or all, with any other state between each.
    const RIM: u32 = 2000;
    let hubs = |state| if state < RIM { RIM..RIM + 3 } else { 0..RIM };
    assert_eq!(quick(hubs), Counted((3 + 6 * (RIM - 2) + 6 * (RIM - 2) * (RIM - 3)).into()));
}

#[test]
fn an_estimate_finds_a_thin_route_that_holds_nearly_every_solution() {
    for (direction, seed) in [("", 1), ("", 2), ("--undirected", 3)] {
        let graph = format!("tests/data/inputs/two-routes.csv --from s --to t {direction}");
        let found = count_json(&format!("{graph} --estimate --effort 0.02 --seed {seed}"));
        let [low, high] = ["low", "high"].map(|end| found[end].as_str().unwrap().parse().unwrap());
        let exact = if direction.is_empty() { 1.398_908_223e30 } else { 1.610_864e30 };
        assert!((low..=high).contains(&exact), "{found}");
    }
}

#[test]
fn a_graph_too_large_to_sample_gets_bounds_and_no_estimate() {
    let found = count_json("grid-walk --set side=100 --estimate");
    assert_eq!([&found["estimate"], &found["low"], &found["high"]], [&Value::Null; 3]);
    let exponent = |key: &str| found[key].as_str().unwrap()[5..].parse::<u32>().unwrap();
    // Walks across a square of side n number about 1.7445 to the power of n squared.
    assert!((300..2300).contains(&exponent("at_least")) && exponent("at_most") > 2500, "{found}");
}

#[test]
fn limits_on_memory_and_time_stop_a_count() {
    let message = limit_message("grid-walk --set side=17 --max-memory 60M");
    assert!(message.contains("memory"), "{message}");
    let message = limit_message("grid-walk --set side=17 --timeout 0.5");
    assert!(message.contains("time"), "{message}");
}

#[test]
#[ignore = "slow; run with `cargo test --release --test count -- --ignored`"]
fn puzzles_too_large_to_build_whole_have_their_published_figures() {
    let none = &Limits::default();
    let fifteen = PuzzleFile::builtin("sliding-tiles").unwrap().set("rows", 4).set("cols", 4);
    let part = fifteen.build().unwrap().explore(&none.clone().max_depth(20)).unwrap();
    // OEIS A089484.
    let layers = [
        1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821, 60842, 119000,
        231844, 447342, 859744, 1637383,
    ];
    assert!(part.layers().map(|layer| layer.len()).eq(layers));

    let pegs = PuzzleFile::builtin("peg-solitaire").unwrap().build().unwrap();
    let pegs = pegs.explore(&none.clone().fold()).unwrap();
    assert_eq!((pegs.state_count(), pegs.unfolded_states()), (23_475_688, 187_636_299));
    assert_eq!(count::solutions(&pegs, none).unwrap(), Some(40_861_647_040_079_968_u64.into()));
}
