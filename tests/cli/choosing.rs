//! Filters, ranking, sampling, and counts through each state.

use super::*;

const TOLLS: &str = "tests/data/toll-roads.csv --from s --to t";

fn count(line: &str) -> String {
    run(&format!("count {line} --json")).json_lines()[0]["solutions"].as_str().unwrap().into()
}

fn each(line: &str, key: &str) -> Vec<Value> {
    run(&format!("solve {line} --json")).json_lines().iter().map(|it| it[key].clone()).collect()
}

#[test]
fn the_toll_roads_have_their_known_answers() {
    assert_eq!(each(&format!("{TOLLS} --best 3 --cheapest"), "cost"), [4, 5, 6]);
    assert_eq!(each(&format!("{TOLLS} --best 99"), "length"), [1, 2, 2, 3, 3, 4]);
    assert_eq!(each(&format!("{TOLLS} --longest"), "ids"), [json!([0, 1, 2, 4, 3])]);
    assert_eq!(each(&format!("{TOLLS} --cheapest --avoid c"), "cost"), [6]);
    assert_eq!(each(&format!("{TOLLS} --shortest --cheapest --via b --all"), "cost"), [6]);
    for (filter, solutions) in [
        ("--max-cost 6", "3"),
        ("--max-cost 5.99", "2"),
        ("--via b", "4"),
        ("--via c --via a", "1"),
        ("--min-length 3", "3"),
    ] {
        assert_eq!(count(&format!("{TOLLS} {filter}")), solutions, "{filter}");
    }
    let per_state = run(&format!("count {TOLLS} --per-state")).ok();
    assert_eq!(per_state, "id,label,solutions\n0,s,6\n1,a,3\n2,b,4\n3,t,6\n4,c,2\n");
    let per_move = run(&format!("count {TOLLS} --per-move --max-cost 4")).ok();
    assert!(per_move.starts_with("source,target,move,solutions\n0,1,,0\n0,2,,1\n"), "{per_move}");
}

#[test]
fn a_puzzle_takes_expressions_over_its_state() {
    let centre = "x==1==y";
    let [through, around] =
        ["via", "avoid"].map(|it| count(&format!("grid-walk --set side=3 --{it} {centre}")));
    assert_eq!((&*through, &*around), ("10", "2"));
    assert_eq!(count("grid-walk --set side=2 --to x==1"), "2");
    assert_eq!(count("grid-walk --set side=2 --to x==1 --past-goals"), "4");
    assert_eq!(count("grid-walk --set side=2 --to x==1 --to y==1"), "2");
    assert_eq!(count("farmer-fox-chicken-grain --avoid fox_right>grain_right+chicken_right"), "1");
    assert_eq!(each("monks-and-monsters --to monster_right==3", "length"), [3]);
    run("count hanoi --via pig[0]==1").fails(2, "did you mean `peg`?");
    run("count hanoi --avoid 1//peg[0]").fails(2, "in the condition, at the state `peg=[0 0 0]`");
}

#[test]
fn a_saved_graph_takes_ids_and_labels() {
    let folder = TempDir::new().unwrap();
    run_in(folder.path(), "export grid-walk --set side=3 -o grid.json").ok();
    assert!(run_in(folder.path(), "count grid.json --avoid 4").ok().starts_with("2 solutions"));
    run(&format!("count {TOLLS} --avoid bb")).fails(2, "did you mean `b`?");
    let unreached = piped("count - --from a --to b --via c", "a,b\nc,a\n");
    assert!(
        unreached.stderr.contains("no reachable state matches --via c"),
        "{}",
        unreached.stderr
    );
}

#[test]
fn a_filter_that_matches_nothing_and_an_empty_set_are_said_plainly() {
    let ran = run("count hanoi --avoid peg[0]==7");
    assert!(
        ran.stderr.contains("no reachable state matches --avoid 'peg[0]==7'"),
        "{}",
        ran.stderr
    );
    assert!(ran.ok().starts_with("1872 solutions"));
    for pick in ["", "--all", "--best 3", "--longest", "--random 3"] {
        run(&format!("solve hanoi --max-length 6 {pick}"))
            .fails(1, "no solution meets the filters");
    }
    assert!(run("count hanoi --max-length 6 --per-move").stderr.contains("no solution meets"));
}

#[test]
fn one_seed_gives_one_sample_which_verify_accepts() {
    let sample =
        |more: &str| run(&format!("solve grid-walk --set side=11 --random 20 {more}")).ok();
    assert_eq!(sample("--threads 1"), sample("--threads 3"));
    assert_ne!(sample(""), sample("--seed 1"));
    piped("verify grid-walk --set side=11 -", &sample("")).ok();
    let beyond = run("solve grid-walk --to x==2 --past-goals --longest").ok();
    piped("verify grid-walk --to x==2 -", &beyond).ok();
}

#[test]
fn a_limit_hints_at_best_only_where_the_list_may_mislead() {
    assert!(run("solve hanoi --limit 3").stderr.contains("--best 3"));
    assert!(run("solve bridge-and-torch --cheapest --limit 5").stderr.contains("--best 5"));
    for plain in
        ["hanoi --all --limit 3", "hanoi --all-shortest --limit 3", "monks-and-monsters --limit 9"]
    {
        assert_eq!(run(&format!("solve {plain}")).stderr, "");
    }
}

#[test]
fn limits_hold_while_ranking_and_tracing() {
    run("count grid-walk --set side=15 --per-move --max-memory 60M").fails(3, "memory");
    let ran = run("solve klotski --longest --timeout 0.3");
    assert_eq!(ran.status, 3, "{}", ran.stderr);
}

#[test]
fn analyze_gives_the_bottlenecks_and_the_hardest_start() {
    let summary = &run("analyze monks-and-monsters --json").json_lines()[0];
    assert_eq!(summary["bottlenecks"], json!([4, 5, 6, 7, 8, 9, 10, 11]));
    assert_eq!(
        summary["hardest_start"],
        json!({"id": 1, "label": "MMM XX | X [boat]", "to_goal": 12})
    );
    let unsolved =
        &run("analyze monks-and-monsters --set monks=4 --set monsters=4 --json").json_lines()[0];
    assert_eq!((&unsolved["bottlenecks"], &unsolved["hardest_start"]), (&json!([]), &Value::Null));
}

#[test]
fn a_sweep_takes_a_range_that_depends_on_an_earlier_parameter_and_counts_in_full() {
    let table = rows(
        &run("sweep monks-and-monsters --set monks=1..3 --set monsters=2..monks,0 --set seats=2,3")
            .ok(),
    );
    let pairs: Vec<_> = table
        .iter()
        .step_by(2)
        .map(|row| format!("{}/{}", row["monks"], row["monsters"]))
        .collect();
    assert_eq!(pairs, ["1/0", "2/2", "2/0", "3/2", "3/3", "3/0"]);
    run("sweep monks-and-monsters --set monsters=1..monks --set monks=1..3")
        .fails(2, "set before it");
    run("sweep sliding-tiles --set rows=2..cells --set cols=2").fails(2, "set before it");
    run("sweep monks-and-monsters --set monsters=9..monks").fails(2, "always empty");

    let solutions =
        |more: &str| rows(&run(&format!("sweep grid-walk --set side=15 {more}")).stdout).remove(0);
    assert_eq!(solutions("")["solutions"], "");
    assert_eq!(
        solutions("--full-count")["solutions"],
        "227449714676812739631826459327989863387613323440"
    );
    assert!(solutions("--full-count --max-memory 40M")["error"].contains("memory"));
}
