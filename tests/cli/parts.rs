//! Stopping early, `--max-depth` and `--fold`.

use super::*;

const FIFTEEN: &str = "sliding-tiles --set rows=4 --set cols=4";
const SIX_AWAY: &str = "--to cell==[1,5,2,3,4,6,10,7,8,9,11,15,12,13,14,0] --max-states 100000";

#[test]
fn a_question_near_the_start_needs_no_more_of_the_graph() {
    let solution = run(&format!("solve {FIFTEEN} {SIX_AWAY}")).ok();
    assert!(solution.starts_with("# A shortest solution: 6 moves"));
    assert!(
        piped(&format!("verify {FIFTEEN} {SIX_AWAY} -"), &solution)
            .ok()
            .contains("It is a shortest")
    );
    let all = run(&format!("solve {FIFTEEN} {SIX_AWAY} --all-shortest --json"));
    assert_eq!((all.stderr.clone(), all.json_lines().len()), (String::new(), 1));
    let count = run(&format!("count {FIFTEEN} {SIX_AWAY} --max-length 12 --json")).json_lines();
    assert_eq!(count, [json!({"solutions": "1", "max_length": 12})]);
}

#[test]
fn the_first_moves_have_the_statuses_of_the_whole_only_if_that_is_cheap() {
    let dot =
        |more: &str| run(&format!("export toads-and-frogs --format dot --plain --first 2 {more}"));
    let (whole, part) = (dot("").ok(), dot("--max-states 20").ok());
    assert!(whole.contains("status=dead") && !whole.contains("status=open"));
    assert!(part.contains("complete=false") && part.contains("status=open"));
}

#[test]
fn every_report_and_export_of_a_partial_graph_says_so() {
    let folder = TempDir::new().unwrap();
    let run = |line: &str| run_in(folder.path(), line);
    assert!(
        run("analyze hanoi --max-depth 3 --out part").ok().contains("A partial graph: 9 states")
    );
    let file = |name: &str| fs::read_to_string(folder.path().join("part").join(name)).unwrap();
    let summary: Value = serde_json::from_str(&file("summary.json")).unwrap();
    assert_eq!((&summary["complete"], &summary["status"]["open"]), (&json!(false), &json!(9)));
    for key in [
        "shortest_length",
        "shortest_solutions",
        "cheapest_cost",
        "solutions",
        "bottlenecks",
        "hardest_start",
    ] {
        assert!(summary[key].is_null(), "{key}");
    }
    assert!(
        file("graph.dot").contains("partial")
            && file("graph.json").contains("\"format_version\":2")
    );
    assert!(
        rows(&file("states.csv"))
            .iter()
            .all(|row| row["on_shortest"].is_empty() && row.contains_key("cut_off"))
    );
    assert_eq!(run("analyze part/graph.json --json").ok(), file("summary.json"));
    assert!(run("explore part/moves.csv --from 0").ok().contains("partial"));
    assert!(run("count part/graph.json").ok().starts_with("Not known"));
    run("solve part/graph.json").fails(1, "the graph is partial");
    run("solve grid-walk --to x==2 --max-depth 3 --random 1").fails(2, "give --max-length 3");
    assert!(
        run("solve grid-walk --to x==2 --max-depth 3 --all")
            .stderr
            .contains("only the solutions of up to 3 moves")
    );
    let swept = rows(&run("sweep hanoi --set discs=2,3 --max-depth 3").ok());
    assert_eq!(
        [
            &swept[0]["complete"],
            &swept[0]["solutions"],
            &swept[1]["complete"],
            &swept[1]["solutions"]
        ],
        ["true", "12", "false", ""]
    );
}

#[test]
fn an_endless_puzzle_is_usable_to_a_depth() {
    let folder = folder_with(
        "p.toml",
        "goal = 'x == 10'\nstate.x = { max = '10**18', start = 1 }\n[[move]]\ndo = 'x += 1'\n[[move]]\ndo = 'x *= 2'",
    );
    let summary = &run_in(folder.path(), "analyze p.toml --max-depth 6 --json").json_lines()[0];
    assert_eq!(
        (&summary["shortest_length"], &summary["shortest_solutions"]),
        (&json!(4), &json!("1"))
    );
    run_in(folder.path(), "analyze p.toml --max-states 1000").fails(3, "--max-depth");
}

#[test]
fn a_limit_suggests_folding_only_where_there_are_symmetries() {
    run("explore tic-tac-toe --max-states 1000").fails(3, "try --fold");
    assert!(!run("explore hanoi --max-states 10").stderr.contains("--fold"));
    assert!(!run("explore tic-tac-toe --fold --max-states 100").stderr.contains("--fold"));
}

#[test]
fn tic_tac_toe_folds_to_its_known_figures_and_its_games_unfold() {
    let summary = &run("analyze tic-tac-toe --fold --json").json_lines()[0];
    let figures =
        ["states", "unfolded_states", "shortest_solutions", "solutions"].map(|key| &summary[key]);
    assert_eq!(json!(figures), json!([765, 5478, "1440", "255168"]));
    for pick in [
        "",
        "--all-shortest",
        "--random 50 --csv",
        "--longest --json",
        "--via cell[0][1]!=cell[2][2] --best 9",
    ] {
        piped(
            "verify tic-tac-toe --fold -",
            &run(&format!("solve tic-tac-toe --fold {pick}")).ok(),
        )
        .ok();
    }
    run("count tic-tac-toe --fold --per-state").fails(2, "leave out --fold");
}

#[test]
fn a_folded_graph_reads_back_from_json_alone_and_gives_no_figure_of_its_own() {
    let folder = TempDir::new().unwrap();
    let run = |line: &str| run_in(folder.path(), line);
    run("analyze tic-tac-toe --fold --out games").ok();
    assert!(run("count games/graph.json").ok().starts_with("255168 solutions"));
    assert!(run("analyze games/graph.json").ok().contains("Only the puzzle can unfold it"));
    run("solve games/graph.json").fails(2, "no rules to unfold it by");
    run("count games/moves.csv --from 0 --to 700").fails(2, "only from its JSON");
    run("export grid-walk --fold -o grid.json").ok();
    run("export grid-walk --fold -o grid.graphml").ok();
    assert!(run("analyze grid.json --json").json_lines()[0]["solutions"].is_null());
    run("count grid.graphml").fails(2, "only from its JSON");
    run("count grid.json --from 1").fails(2, "is folded");
    assert!(run("explore sokoban --fold").stderr.contains("no `[symmetry]`"));
}
