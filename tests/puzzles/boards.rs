//! Boards: text, lists of lists, `[refuse]` and `[show]`.

use stategraph::analysis::Analysis;
use stategraph::count::AllSolutions;
use stategraph::report::Report;
use stategraph::{Limits, Puzzle, PuzzleFile};

use crate::{assert_mistake, counter, error, explore, labels, moves, notes};

const LIGHT: &str = r#"state.light = { values = "['red', 'green']", start = "'red'" }
[[move]]
name = "to {'green' if light == 'red' else 'red'}"
do = "light = {'red': 'green', 'green': 'red'}[light]"
"#;

fn with_board(name: &str, board: &str) -> stategraph::Result<Puzzle> {
    PuzzleFile::builtin(name)?.set("board", board).build()
}

#[test]
fn a_variable_holds_texts_in_its_columns_labels_and_move_names() {
    assert_eq!(labels(LIGHT), ["light=red", "light=green"]);
    assert_eq!(moves(LIGHT), ["to green: 1", "to red: 1"]);
    let cells = r#"state.cell = { size = [2, 2], values = "'.x'", start = "['.x', '..']" }"#;
    let graph = explore(&format!("{cells}\n[[move]]\ndo = 'pass'")).unwrap();
    let names: Vec<_> = graph.columns().iter().map(|column| &*column.name).collect();
    assert_eq!(names, ["cell_0_0", "cell_0_1", "cell_1_0", "cell_1_1"]);
    assert_eq!(serde_json::json!(graph.values(graph.start())).to_string(), r#"[".","x",".","."]"#);
    assert_eq!(graph.label(graph.start()), "cell=[.x / ..]");
}

#[test]
fn a_plain_word_where_an_expression_is_due_gets_its_quotes() {
    let values = |list| LIGHT.replace("\"['red', 'green']\"", list);
    for (text, underlined, words) in [
        (LIGHT.replace("\"'red'\"", "\"red\""), "red", "`\"'red'\"`"),
        (values("['red', 'green']"), "red", "`\"'red'\"`"),
        (values("['.', '#']"), ".", "`\"'.'\"`"),
        (format!("{LIGHT}when = 'light == red'"), "red", "write `'red'`"),
        (format!("{LIGHT}for.way = ['up', 'down']"), "up", "`\"'up'\"`"),
        (format!("{LIGHT}[params]\nboard = '''\nAB\nCD'''"), "CD", "move it under `[text]`"),
    ] {
        assert_mistake(&text, underlined, words);
    }
}

#[test]
fn a_slip_in_a_variable_or_in_show_is_underlined_with_its_fix() {
    let list = |keys: &str| format!("state.x = {{ max = 1, {keys} }}");
    for (text, underlined, words) in [
        (
            LIGHT.replace("'green': 'red'}", "'green': 'amber'}"),
            "light",
            "would be `'amber'`, which is not among its `values`, in the move `to red`",
        ),
        (LIGHT.replace("start", "max = 1, start"), "max", "has no `max`"),
        (list("size = [2, 2], start = [[0, 0], [0]]"), "[[0, 0], [0]]", "2 lists of 2 numbers"),
        (list("size = 2, start = 0, alike = [1]"), "[1]", "a value for each of the 2 items"),
        (format!("{LIGHT}when = {{ why = 'light' }}"), "{ why = 'light' }", "not a table"),
        (format!("{LIGHT}[show]\nboard = 'light'"), "light", "a list of rows"),
        (format!("{LIGHT}[show]\ncolors.red = 'crimsen'"), "'crimsen'", "did you mean `crimson`?"),
    ] {
        assert_mistake(&text, underlined, words);
    }
}

#[test]
fn what_python_accepts_but_is_surely_a_slip_gets_a_note() {
    let goal = |goal: &str| notes(&format!("goal = \"{goal}\"\n{LIGHT}"));
    assert!(goal("light == 'Green'").contains("did you mean `green`?"));
    assert!(goal("light == 1").contains("one side is text and the other a number"));
    assert!(
        notes(&counter("do = 'pass'\nwhen = ['count < 1']")).contains("true whatever it holds")
    );
    for (name, text) in stategraph::puzzle::BUILT_IN {
        assert_eq!(notes(text), "", "{name}");
    }
}

#[test]
fn show_gives_labels_and_a_failure_in_it_names_the_state() {
    let shown =
        |keys: &str| counter(&format!("when = 'count < 3'\ndo = 'count += 1'\n[show]\n{keys}"));
    assert_eq!(labels(&shown("board = \"['#' * count, ['.', count]]\""))[2], "##/.2");
    assert_eq!(labels(&shown("board = \"[[count * 5 or '.', 1], cell]\""))[2], "10 1 / 4 5");
    assert_eq!(labels(&shown("board = '[cell]'\nlabel = false"))[2], "count=2 cell=[4 5]");
    assert_eq!(labels(&shown("label = '{count} of {n}: {cell}'"))[2], "2 of 3: [4, 5]");
    assert_mistake(&shown("board = '[[cell[count]]]'"), "count", "in showing the state `count=2");
}

#[test]
fn a_report_shows_boards_and_leaves_working_values_out_of_its_title() {
    let limits = Limits::default();
    let report = |file: PuzzleFile| {
        let graph = file.build().unwrap().explore(&limits).unwrap();
        let analysis = Analysis::new(&graph, &limits).unwrap();
        Report::new(&analysis, AllSolutions::Skipped, &limits).unwrap().to_string()
    };
    let rush = report(PuzzleFile::builtin("rush-hour").unwrap().set("reach", "side - 1"));
    for line in [
        "Parameters: side = 6, reach = 5\n",
        "  start           1. G up 1 ",
        "  BCDDE.          BCDDEG ",
    ] {
        assert!(rush.contains(line), "{rush}");
    }
    assert!(report(PuzzleFile::builtin("hanoi").unwrap()).contains("\n  22222   |     |  "));
}

#[test]
fn a_level_reads_the_same_however_it_is_pasted() {
    let start = |board: &str| {
        let graph = with_board("sokoban", board).unwrap().explore(&Limits::default()).unwrap();
        (graph.label(graph.start()), graph.state_count())
    };
    let clean = "  ####\n###  #\n#@$ .#\n######";
    let expected = start(clean);
    for pasted in [
        format!("{clean}\n").replace('\n', "\r\n"),
        format!("; 1\n\n{clean}  \nTitle: Level #1\nDate: 1/2/2003\n"),
        clean.replace(' ', "-").replace('\n', "|"),
        expected.0.clone(),
    ] {
        assert_eq!(start(&pasted), expected, "{pasted:?}");
    }
}

#[test]
fn a_board_that_makes_no_sense_is_refused_in_the_puzzles_own_words() {
    let rush = |rows: &str| format!("{rows:.<36}");
    for (name, board, words) in [
        ("sokoban", "#####/# $.#/#####", "the level has no keeper"),
        ("sokoban", "", "the level has no keeper"),
        ("sokoban", "######/#@$$.#/######", "fewer targets than boxes"),
        ("sokoban", "######/#@$..#/######", "more targets than boxes"),
        ("sokoban", "######/#@$.@#/######", "has 2 keepers"),
        ("sokoban", "######/#@$.o#/######", "the mark `o`"),
        ("sokoban", "######/#@$. /######", "the walls have a gap"),
        ("rush-hour", &rush("AA.BB.....B"), "car B is not a straight line"),
        ("rush-hour", &rush("AA...BB"), "car B is not a straight line"),
        ("rush-hour", &rush("AA.C"), "car C is not a straight line"),
        ("rush-hour", &rush("BB"), "there is no car A"),
        ("rush-hour", &rush("A.....A"), "car A must lie across"),
        ("rush-hour", &rush("AA#"), "a square must be a letter"),
        ("rush-hour", "AA..", "the board has 4 squares, and a side of 6 needs 36"),
        ("klotski", "AA.. AA.B ..BB .... ....", "block B is not one rectangle"),
        ("klotski", "AA.. AA.", "not all of one length"),
        ("klotski", "", "there is no block A"),
        ("klotski", "AA. AA.", "would not be on the board at the exit"),
        ("peg-solitaire", "ooo", "no empty hole"),
        ("peg-solitaire", "xx.", "a square must be o"),
    ] {
        let message = with_board(name, board).err().expect(board).to_string();
        assert!(message.lines().next().unwrap().contains(words), "{board}: {message}");
    }
    // The second rule explains the failure, though the first is still waiting for its parameter.
    let rules = "[refuse]\nlate = 'b < 0'\n'a has {len(a)}' = 'not a'";
    assert!(
        error(&format!("{LIGHT}[params]\na = []\nb = 'a[0]'\n{rules}")).starts_with("a has 0\n")
    );
}
