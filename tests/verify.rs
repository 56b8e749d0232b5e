//! Checking claimed solutions, through the library and the command.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use stategraph::import::GraphFile;
use stategraph::puzzle::BUILT_IN;
use stategraph::verify::{Claim, Verdict};
use stategraph::{Limits, Puzzle, PuzzleFile};

const MONKS: &str = "monks-and-monsters";
const FARMER: &str = "farmer-fox-chicken-grain";
const FARMERS_SOLUTION: &str =
    "farmer chicken\nfarmer\nfarmer fox\nfarmer chicken\nfarmer grain\nfarmer\nfarmer chicken\n";
const ROADS: &str = "source,target,move\na,b,\nb,c,train\nb,C,train\nb,007,bus\n007,c,\nC,a,\n";

fn in_words(verdict: stategraph::Result<Verdict>) -> String {
    match verdict {
        Ok(Verdict::Right(checked)) => format!("right in {} {:?}", checked.length, checked.notes),
        Ok(Verdict::Wrong(fault)) => format!("wrong at {}: {}", fault.step, fault.reason),
        Err(error) => format!("error: {error}"),
    }
}

/// `puzzle` is a built-in name or the text of a file.
fn outcome(puzzle: &str, name: &str, text: &str) -> String {
    let puzzle = match Puzzle::builtin(puzzle) {
        Ok(puzzle) => puzzle,
        Err(_) => PuzzleFile::from_text("puzzle.toml", puzzle).build().unwrap(),
    };
    in_words(Claim::read(text.as_bytes(), name).unwrap().check_puzzle(&puzzle, &Limits::default()))
}

#[track_caller]
fn assert_outcomes(puzzle: &str, name: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let outcome = outcome(puzzle, name, text);
        assert!(outcome.contains(expected), "{text:?} gave {outcome}");
    }
}

/// The exit status and standard output of the command.
fn run(arguments: &[&str], input: &str) -> (i32, String) {
    let output = cargo_bin_cmd!("stategraph").args(arguments).write_stdin(input).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn verified(source: &[&str], solution: &str) -> (i32, Value) {
    let (status, output) = run(&[&["verify"], source, &["-", "--json"]].concat(), solution);
    (status, serde_json::from_str(&output).unwrap_or_else(|_| panic!("{source:?}\n{solution}")))
}

#[test]
fn the_stored_solutions_are_judged_rightly() {
    assert_eq!(
        run(&["verify", MONKS, "tests/data/solutions/monks-and-monsters.csv"], ""),
        (0, "Right: 11 moves.\nIt is a shortest solution.\n".into())
    );
    let wrong = "tests/data/solutions/farmer-and-dog-wrong.csv";
    let (status, output) = run(&["verify", "farmer-and-dog", wrong], "");
    assert_eq!(status, 1);
    assert!(output.starts_with("Wrong at move 1: the chicken eats the grain"), "{output}");
}

fn assert_verify_accepts_solve(source: &[&str]) {
    for format in [&[][..], &["--json"], &["--csv"]] {
        for listing in [&[][..], &["--all", "--limit", "5"]] {
            let (status, solutions) = run(&[&["solve"], source, format, listing].concat(), "");
            assert_eq!(status, 0, "{source:?}");
            let (status, verdict) = verified(source, &solutions);
            assert_eq!((status, &verdict["notes"]), (0, &json!([])), "{solutions}\n{verdict}");
            assert!(!listing.is_empty() || verdict["shortest"] == true, "{source:?}");
        }
    }
}

#[test]
fn whatever_solve_writes_for_a_built_in_puzzle_is_accepted() {
    BUILT_IN
        .iter()
        .filter(|it| it.0 != "peg-solitaire")
        .for_each(|(name, _)| assert_verify_accepts_solve(&[name]));
    assert_verify_accepts_solve(&["peg-solitaire", "--set", "board=o.oo oooo oooo"]);
    for file in std::fs::read_dir("tests/data/puzzles").unwrap() {
        assert_verify_accepts_solve(&[file.unwrap().path().to_str().unwrap()]);
    }
    assert_verify_accepts_solve(&["water-jugs", "--set", "target=0"]);
}

#[test]
fn whatever_solve_writes_with_awkward_names_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    let names = ["=1", "# no", "a => b", "2. x", "x,\\\"y\\\"\\nz", "{{'", "-1", "move, label"];
    let moves = (0..).zip(names).map(|(step, name)| {
        format!("[[move]]\nname = \"{name}\"\nwhen = \"step == {step}\"\ndo = \"step += 1\"\n")
    });
    let state = "goal = 'step == 8'\nstate.step = { max = 8, start = 0 }\n";
    assert_verify_accepts_solve(&[&file(
        "odd.toml",
        &(state.to_owned() + &moves.collect::<String>()),
    )]);

    let nodes = json!([{"id": 0, "label": "=a => b"}, {"id": "#1", "label": "twin"},
        {"id": "-2", "label": "twin"}, {"id": "x\ny", "label": "1. z"}]);
    let edges = json!([[0, "#1"], [0, "-2"], ["#1", "x\ny"], ["-2", "x\ny"]]);
    let graph = file("odd.json", &json!({"nodes": nodes, "edges": edges}).to_string());
    assert_verify_accepts_solve(&[&graph, "--from", "0", "--to", "x\ny"]);
    assert_verify_accepts_solve(&[&file("roads.csv", ROADS), "--from", "a", "--to", "c"]);
    assert_verify_accepts_solve(&["tests/data/graph-v1.json"]);
}

#[test]
fn a_crossing_is_understood_however_a_student_writes_it() {
    for line in [
        "1 monk and 1 monster",
        "Monk, MONSTER",
        "1. one monk & one monster.",
        "(1) a monk takes a monster across",
        "Step 1: monks: 1, monsters: 1",
        "- 1M 1X",
        "mx ->",
        "1 x monk + monster x1 from left to right",
        "１．ｍｏｎｋ　ｍｏｎｓｔｅｒ",
        "My answer\n\n1) monk + monster => right  # safe",
    ] {
        assert_outcomes(MONKS, "a.txt", &[(line, "wrong at 1: it ends at `MM XX | M X [boat]`")]);
    }
    let bare: String =
        (1..).zip(FARMERS_SOLUTION.lines()).map(|(n, l)| format!("{n} {l}\r")).collect();
    assert_outcomes(FARMER, "a.txt", &[(FARMERS_SOLUTION, "right in 7 []"), (&bare, "right in 7")]);
    assert_outcomes(
        "jealous-couples",
        "a.txt",
        &[
            ("wives 0 and 1\nWife 1\nboth wives", "at 3: it ends"),
            ("wife_0, wife_1\nwife_1", "at 2: it ends"),
        ],
    );
}

#[test]
fn chinese_needs_no_spaces() {
    let puzzle =
        "[river]\nseats = 2\nplaces = ['左岸', '右岸']\ntravellers = { '和尚' = 2, '妖怪' = 1 }";
    let text = "第1步：两个和尚过河\n2、一个和尚回来\n3、和尚和妖怪到右岸。";
    assert_outcomes(puzzle, "a.txt", &[(text, "right in 3 []")]);
}

#[test]
fn the_first_fault_is_given_with_its_move_and_reason() {
    assert_outcomes(
        FARMER,
        "a.txt",
        &[
            ("farmer fox", "wrong at 1: the chicken eats the grain"),
            ("farmer chicken\nchicken", "wrong at 2: nobody to row"),
            ("farmer fox chicken", "wrong at 1: too many aboard"),
            ("farmer chicken\nfarmer fox", "wrong at 2: there is no fox at right"),
            ("farmer chicken\nfarmer to right", "wrong at 2: the boat is at right already"),
            ("farmer chicken\nreturn", "wrong at 2: nobody to row"),
            ("The farmer takes the chicken.\nHe returns alone.", "wrong at 2: it ends at"),
            ("# nothing yet", "wrong at 0: it ends at"),
        ],
    );
    let roomy = "[river]\nseats = 3\ntravellers = { cat = 1, dog = 1 }\n\
        forbid.'they fight' = { when = 'cat and dog', on = 'boat' }";
    assert_outcomes(roomy, "a.txt", &[("cat dog", "wrong at 1: they fight: the boat holds")]);
    assert_outcomes(
        "hanoi",
        "a.txt",
        &[(
            "Move disc 0 to peg 2.\ndisc 1 to peg 2",
            "wrong at 2: `disc 1 to peg 2` is not possible",
        )],
    );
    assert_outcomes(
        "water-jugs",
        "a.txt",
        &[("fill jug 0\nFill jug 0", "wrong at 2: `fill jug 0` changes nothing")],
    );
    assert_outcomes(
        MONKS,
        "a.txt",
        &[("1. monster ×2 to right => MM | M", "not to the state given")],
    );
}

#[test]
fn a_table_of_states_gets_the_same_reasons() {
    assert_outcomes(
        MONKS,
        "a.csv",
        &[
            ("monk_left,monster_left\n3,3\n1,3", "wrong at 1: the monks are eaten"),
            (
                "Title\nMonk Left;Monster Left;Boat\n3;3;Left\n3,0;0;Right",
                "wrong at 1: too many aboard",
            ),
            (
                "monk_right,monster_right\n0,0\n0,2\n0,3",
                "wrong at 2: the boat is at right, so nobody",
            ),
            ("boat,monk_left,monster_left\nleft,3,3\nright,3,3", "wrong at 1: nobody to row"),
            ("monk_left,monster_left\n3,3\n3,3", "wrong at 1: the state is the same"),
            ("monk_left,monster_left\n3,1\n3,2", "wrong at 0: the first state is not the start"),
            ("move\n2 monsters\n2 monks", "wrong at 2: there is no monk at right"),
        ],
    );
    assert_outcomes(
        "hanoi",
        "a.csv",
        &[("peg_0,peg_1,peg_2\n0,0,0\n0,1,0", "wrong at 1: no move leads from")],
    );
}

#[test]
fn json_may_hold_moves_or_states_alone_and_in_a_list() {
    assert_outcomes(
        MONKS,
        "-",
        &[
            (r#"["2 monsters", "1 monk"]"#, "wrong at 2: there is no monk"),
            (r#"[{"moves": ["2 monsters", "1 monk"]}]"#, "wrong at 2: there is no monk"),
            (
                r#"{"states": [{"monk_left": 3}, {"monk_left": 1}]}"#,
                "wrong at 1: the monks are eaten",
            ),
            (r#"{"states": [{}], "moves": ["2 monks"]}"#, "one state more than moves"),
        ],
    );
}

#[test]
fn what_is_unclear_is_an_error_with_its_line_and_never_a_verdict() {
    assert_outcomes(
        MONKS,
        "a.txt",
        &[
            (
                "2 monsters\n\n1 mosnter",
                "error: a.txt, line 3: `mosnter` is not a traveller or a place; did you mean `monster`?",
            ),
            ("monks", "say how many"),
            ("2,0", "2 of whom?"),
            (" \n", "a.txt is empty"),
        ],
    );
    assert_outcomes(
        MONKS,
        "a.csv",
        &[
            ("boat,monk_left\nleft,3\nright,3", "line 3: this fits more than one move"),
            ("boat,monks_left,monster_left\nleft,3,3", "did you mean `monk_left`?"),
            ("boat,monk_left\nwest,3", "line 2: boat is `west`, not one of `left`, `right`"),
            ("solution,monk_left\n1,3\nn/a,3", "line 3: solution is `n/a`"),
            ("a,b\n1,2", "no header with a column such as `boat`"),
        ],
    );
    assert_outcomes(
        "jealous-couples",
        "a.txt",
        &[("2 wives", "say which wife crosses"), ("wife 3", "there is no `wife 3`")],
    );
    assert_outcomes("jealous-couples-island", "a.txt", &[("wife 0", "say where the boat goes")]);
    assert_outcomes("hanoi", "a.txt", &[("disk 0 to peg 1", "did you mean `disc 0 to peg 1`?")]);
}

#[test]
fn a_right_solution_that_wanders_is_not_shortest_and_gets_notes() {
    let wandering = format!("farmer chicken\nfarmer chicken\n{FARMERS_SOLUTION}");
    let expected = json!({"valid": true, "solutions": 1, "length": 9, "cost": 9, "shortest": false,
        "shortest_length": 7, "notes": ["move 2 repeats a state: the start"]});
    assert_eq!(verified(&[FARMER], &wandering), (0, expected));
    let overshoot = format!("{FARMERS_SOLUTION}farmer chicken\nfarmer chicken");
    assert_outcomes(FARMER, "a.txt", &[(&overshoot, "the state after move 7 is already a goal")]);
}

#[test]
fn a_line_that_reads_as_a_move_is_never_dropped() {
    let steps = include_str!("data/inputs/step-in-a-name.toml");
    let hashed = steps.replace("jump", "# jump");
    assert_outcomes(&hashed, "a.txt", &[("# a remark\n# jump\nstep 1 up", "right in 2")]);
    assert_outcomes(
        steps,
        "a.txt",
        &[
            ("jump\nstep 1 up", "right in 2"),
            ("My try\nJump\nStep 1 up", "right in 2"),
            ("1. jump\n2. step 1 up", "right in 2"),
            ("step 1 up\njump", "wrong at 2"),
        ],
    );
    let (_, numbered) = run(&["solve", MONKS], "");
    let (_, table) = run(&["solve", MONKS, "--csv"], "");
    let bare: String = numbered.lines().skip(2).map(|line| format!("{line}\n")).collect();
    assert_outcomes(
        MONKS,
        "a.txt",
        &[
            (&format!("3 monks\n3 monks\n{numbered}"), "wrong at 1: too many aboard"),
            (&format!("3 monks:\n{bare}"), "wrong at 1: too many aboard"),
            (&format!("Homework\nMonks and Monsters\n{bare}"), "right in 11 []"),
            (&format!("3 monks\n{table}"), "line 1: this reads as a move"),
        ],
    );
}

#[test]
fn a_blank_line_is_no_move_where_a_name_is_only_a_number() {
    let puzzle = "goal = 'x == 2'\nstate.x = { max = 2, start = 0 }\n\
        move = [{ name = '{x}', when = 'x < 2', do = 'x += 1' }]";
    assert_outcomes(puzzle, "a.txt", &[("0\n\n1\n", "right in 2")]);
}

#[test]
fn whatever_is_passed_over_is_reported() {
    let claim = Claim::read(b"Homework\n1. fly => x=2\n2. step 1 up", "a.txt").unwrap();
    let puzzle =
        PuzzleFile::open("tests/data/inputs/step-in-a-name.toml").unwrap().build().unwrap();
    let Ok(Verdict::Right(checked)) = claim.check_puzzle(&puzzle, &Limits::default()) else {
        panic!()
    };
    let expected = [
        "line 1, `Homework`, was taken as a title",
        "`fly` in move 1 names no move, so only the state was checked",
    ];
    assert_eq!(checked.skipped, expected);
}

#[test]
fn a_twin_that_a_stored_graph_lacks_is_not_understood_and_is_not_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let [puzzle, graph] =
        ["p.toml", "g.json"].map(|name| folder.path().join(name).display().to_string());
    // At x = 1, `double` is the twin of `add`. At x = 2 it is a move of its own.
    let text = "goal = 'x == 4'\nstate.x = { max = 4, start = 1 }\nmove = [\n\
        { name = 'add', when = 'x < 4', do = 'x += 1' }, { name = 'double', when = 'x < 3', do = 'x *= 2' }]";
    std::fs::write(&puzzle, text).unwrap();
    assert_eq!(run(&["export", &puzzle, "-o", &graph], "").0, 0);
    assert_eq!(run(&["verify", &puzzle, "-"], "double\ndouble").0, 0);
    for (solution, status) in [("double\ndouble", 2), ("add\ndouble", 0), ("add\nadd\nadd\nadd", 1)]
    {
        assert_eq!(run(&["verify", &graph, "-"], solution).0, status, "{solution}");
    }
}

#[test]
fn an_unfinished_solution_is_told_how_to_go_on_or_which_move_lost_it() {
    let (status, text) = run(&["verify", FARMER, "-"], "farmer chicken\nfarmer");
    assert_eq!(status, 1);
    for words in ["legal so far", "5 moves to go", "a next move is `farmer + grain to right`"] {
        assert!(text.contains(words), "{text}");
    }
    let (_, verdict) = verified(&[FARMER, "--no-shortest"], "farmer chicken\nfarmer");
    assert_eq!((&verdict["legal_so_far"], &verdict["moves_left"]), (&json!(true), &Value::Null));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.toml").display().to_string();
    let text = "goal = 'x == 3'\nstate.x = { max = 9, start = 0 }\nmove = [\n\
        { name = 'one', when = 'x < 9', do = 'x += 1' }, { name = 'four', when = 'x < 6', do = 'x += 4' }]";
    std::fs::write(&path, text).unwrap();
    let (status, verdict) = verified(&[&path], "one\nfour\none");
    assert_eq!((status, &verdict["step"], &verdict["lost_at"]), (1, &json!(3), &json!(2)));
    let door = ["verify", "tests/data/inputs/door-machine.csv", "-", "--from=shut", "--to=gone"];
    assert!(run(&door, "knock\nkick\nrattle").1.contains("Move 2 lost it"));
}

#[test]
fn a_verdict_needs_no_enumeration() {
    let huge = ["hanoi", "--set", "discs=40", "--max-states", "1"];
    let (status, verdict) = verified(&huge, "disc 0 to peg 1\ndisc 2 to peg 2");
    assert_eq!((status, &verdict["valid"], &verdict["step"]), (1, &json!(false), &json!(2)));
    let (status, verdict) = verified(&[FARMER, "--max-states", "1"], FARMERS_SOLUTION);
    assert_eq!((status, &verdict["valid"], &verdict["shortest"]), (0, &json!(true), &Value::Null));
}

#[test]
fn a_path_in_a_graph_is_given_by_nodes_or_by_moves() {
    let limits = Limits::default();
    let options = GraphFile { from: Some("a".into()), to: vec!["c".into()], undirected: false };
    let graph = options.read(ROADS.as_bytes(), "roads.csv", &limits).unwrap().graph;
    for (name, text, expected) in [
        ("p.txt", "a\nb\nc", "right in 2"),
        ("p.txt", "1. B\n2. bus\n3. c", "right in 3"),
        ("p.txt", "a -> b -> 007 -> c", "right in 3"),
        ("p.txt", "a => b\nb => c", "right in 2"),
        ("p.csv", "name\na\nb\nc", "right in 2"),
        ("p.txt", "b\n7", "line 2: `7` is not understood"),
        ("p.txt", "b\nb", "wrong at 2: `b` is not possible from `b`"),
        ("p.txt", "b\n007\nC", "wrong at 3"),
        ("p.txt", "b\ntrain", "line 2: this fits more than one move"),
    ] {
        let claim = Claim::read(text.as_bytes(), name).unwrap();
        let outcome = in_words(claim.check_graph(&graph, &limits));
        assert!(outcome.contains(expected), "{text:?} gave {outcome}");
    }
}

#[test]
fn random_sequences_of_states_are_judged_as_the_whole_graph_would_judge_them() {
    let (mut random, limits) = (fastrand::Rng::with_seed(9), Limits::default());
    for name in [MONKS, "family-and-thief", "jealous-couples-island", "water-jugs"] {
        let puzzle = Puzzle::builtin(name).unwrap();
        let graph = puzzle.explore(&limits).unwrap();
        for _ in 0..25 {
            let mut path = vec![graph.start()];
            for _ in 0..random.usize(1..12) {
                let (_, next) = random.choice(graph.moves_from(path[path.len() - 1])).unwrap();
                path.push(if random.u8(..6) > 0 {
                    next
                } else {
                    random.u32(..graph.state_count() as u32).into()
                });
            }
            let mut table = csv::Writer::from_writer(Vec::new());
            table.write_record(graph.columns().iter().map(|column| &column.name)).unwrap();
            path.iter().for_each(|&state| table.serialize(graph.values(state)).unwrap());

            let length = path.len() - 1;
            let gap = path.windows(2).position(|s| !graph.petgraph().contains_edge(s[0], s[1]));
            let ends_wrongly = !graph.goals().unwrap().contains(&path[length]);
            let claim = Claim::read(&table.into_inner().unwrap(), "walk.csv").unwrap();
            let found = match claim.check_puzzle(&puzzle, &limits).unwrap() {
                Verdict::Right(_) => None,
                Verdict::Wrong(fault) => Some(fault.step),
            };
            assert_eq!(found, gap.map(|n| n + 1).or(ends_wrongly.then_some(length)), "{path:?}");
        }
    }
}

#[test]
fn moves_on_a_board_are_read_by_their_names_in_words_or_by_the_board() {
    assert_outcomes(
        "tic-tac-toe",
        "claim.txt",
        &[
            ("x at a1\no at b1\nX at a2\nO at c1\nX at a3", "right in 5"),
            ("X at a1\nX at b1", "wrong at 2: `X at b1` is not possible"),
            ("X at a1\nO at z1", "did you mean `O at b1`?"),
        ],
    );
    let blocked = ("1. G up 1\n2. A left 1", "wrong at 2: `A left 1` is not possible");
    assert_outcomes("rush-hour", "claim.txt", &[blocked]);
    // The keeper's two steps give boards that differ only in their spaces.
    let level =
        PuzzleFile::builtin("sokoban").unwrap().set("board", "#########/#  @  $.#/#########");
    let rows =
        ["#   @ $.#", "#    @$.#", "#     @*#"].map(|row| format!("#########/{row}/#########\n"));
    let claim = Claim::read(rows.concat().as_bytes(), "claim.txt").unwrap();
    assert_eq!(
        in_words(claim.check_puzzle(&level.build().unwrap(), &Limits::default())),
        "right in 3 []"
    );
}

#[test]
fn a_river_with_rules_of_its_own_still_says_why_in_words() {
    let (lookouts, refusal) =
        (include_str!("data/puzzles/lookouts.toml"), "wrong at 1: the sheep will not board, so");
    assert_outcomes(lookouts, "claim.txt", &[("a dog and a sheep", refusal)]);
    let table = "boat,sheep_left,dog_left,shepherd_left\nleft,3,2,1\nright,2,1,1";
    assert_outcomes(lookouts, "claim.csv", &[(table, refusal)]);
    let tired =
        ("Cal and Cleo\nCal\nCal and Cora", "wrong at 3: the river's `when` is false: `all(s < 2");
    assert_outcomes(include_str!("data/puzzles/tired-rowers.toml"), "claim.txt", &[tired]);
}
