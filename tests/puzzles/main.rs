//! The puzzle file format: what it means, and what a mistake is told.

mod boards;
mod functions;
mod rivers;

use stategraph::{Error, Limits, PuzzleFile, StateGraph};
use unicode_width::UnicodeWidthStr;

fn explore(text: &str) -> stategraph::Result<StateGraph> {
    PuzzleFile::from_text("test.toml", text).build()?.explore(&Limits::default())
}

fn labels(text: &str) -> Vec<String> {
    let graph = explore(text).unwrap_or_else(|error| panic!("{error}"));
    graph.petgraph().node_indices().map(|state| graph.label(state)).collect()
}

fn moves(text: &str) -> Vec<String> {
    let graph = explore(text).unwrap_or_else(|error| panic!("{error}"));
    let edges = graph.petgraph().edge_indices();
    edges.map(|edge| format!("{}: {}", graph.move_name(edge), graph.move_cost(edge))).collect()
}

fn error(text: &str) -> String {
    match explore(text) {
        Err(Error::Input(input)) => input.to_string(),
        other => panic!("{:?} for\n{text}", other.map(|graph| graph.state_count())),
    }
}

/// Checks the words of an error, and the text that its carets lie under.
#[track_caller]
fn assert_mistake(text: &str, underlined: &str, words: &str) {
    let message = error(text);
    assert!(message.contains(words), "{message}");
    let lines: Vec<&str> = message.lines().collect();
    let carets = lines.iter().rposition(|line| line.trim_end().ends_with('^')).expect(&message);
    let (from, to) = (lines[carets].find('^').unwrap(), lines[carets].trim_end().len());
    let line = lines[carets - 1];
    let above: String = line
        .char_indices()
        .filter(|&(at, _)| (from..to).contains(&line[..at].width()))
        .map(|(_, c)| c)
        .collect();
    assert_eq!(above, underlined, "{message}");
}

fn notes(text: &str) -> String {
    let (sender, notes) = std::sync::mpsc::channel();
    let limits = Limits::default().on_note(move |note| sender.send(note.to_string()).unwrap());
    PuzzleFile::from_text("test.toml", text).build_within(&limits).unwrap();
    notes.try_iter().collect()
}

fn counter(move_keys: &str) -> String {
    format!(
        "params.n = 3\nstate.count = {{ max = 'n', start = 0 }}\n\
         state.cell = {{ size = 2, max = 9, start = [4, 5] }}\n[[move]]\nname = 'step'\n{move_keys}"
    )
}

fn value_of(expr: &str) -> String {
    let file = PuzzleFile::from_text(
        "test.toml",
        counter("do = 'pass'").replace("params.n", "params.v = 0\nparams.n"),
    );
    file.set("v", expr).build().unwrap_or_else(|error| panic!("{error}")).about().params["v"]
        .to_string()
}

const RIVER: &str = "[river]\nseats = 2\n";

#[test]
fn operators_bind_as_in_python() {
    for (expr, value) in [
        ("-2 ** 2", "-4"),
        ("2 ** 3 ** 2", "512"),
        ("7 - 2 - 1 + 2 * 3 % 4", "6"),
        ("1 | 2 ^ 3 & 4 << 1 + 1", "3"),
        ("not 1 == 2 or 5", "1"),
        ("-7 // 2, -7 % 2, 7 % -2", "[-4,1,-1]"),
        ("1 if 0 else 2 if 0 else 3", "3"),
        ("-9223372036854775808 + 0x_ff + 0b11 + 1_000", "-9223372036854774550"),
        ("[a * b for a, b in [(1, 2), (3, 4)] if a > 1]", "[12]"),
        ("range(10)[8:1:-3] + [0] * 2", "[8,5,2,0,0]"),
        ("max([], default=4), min(3, 1, 2), sum([1, 2], 10)", "[4,1,13]"),
        ("0 and 1 // 0 or\n  [1,\n 2][-1]  # the last", "2"),
    ] {
        assert_eq!(value_of(expr), value, "{expr}");
    }
}

#[test]
fn a_slip_in_an_expression_is_underlined_with_its_fix() {
    for (when, underlined, words) in [
        ("count / 2", "/", "write `//`"),
        ("count && n", "&&", "write `and`"),
        ("count || n", "||", "write `or`"),
        ("!count", "!", "write `not`"),
        ("count = 1", "=", "write `==`"),
        ("count AND n", "AND", "write `and`"),
        ("cuont < 2", "cuont", "did you mean `count`?"),
        ("0 and cuont", "cuont", "did you mean `count`?"),
        ("true", "true", "write `True`"),
        ("（count）", "（", "type the plain `(`"),
        ("count ≤ 2", "≤", "write `<=`"),
        ("count < 1.5", "1.5", "is a float"),
        ("sortde(cell)", "sortde", "did you mean `sorted`?"),
        ("lambda: 1", "lambda", "`lambda` is not part"),
        ("cell.length", "length", "write `len(...)`"),
        ("cell.cuont(1)", "cuont", "did you mean `.count`?"),
        ("count is 1", "is", "write `==`"),
        ("'open", "'", "never closed"),
        ("“x”", "“", "type a plain quote"),
        ("'a' + count", "'a' + count", "`str(n)` and `int(text)` convert"),
        ("{'left': 1}['lfet']", "'lfet'", "did you mean `left`?"),
        ("len(set(cell))", "cell", "a set cannot depend on the state"),
        ("any({1, 2})", "{1, 2}", "a set has no order"),
        ("max(cell, key=1)", "key", "takes no `key=`"),
        ("cell < 3", "cell", "is a list"),
        ("range(count)[0]", "range(count)", "cannot depend on the state"),
        ("sorted([c for c in cell if c])", "[c for c in cell if c]", "cannot depend on the state"),
        ("n \\u003c\\t\\n oops", "oops", "not known"),
    ] {
        assert_mistake(&counter(&format!("do = 'pass'\nwhen = \"{when}\"")), underlined, words);
    }
}

#[test]
fn a_slip_in_a_block_cannot_change_the_puzzle() {
    for (block, underlined, words) in [
        ("cuont = 1", "cuont", "did you mean `count`?"),
        ("spare = 1; spare += 1", "spare", "never read"),
        ("n = 1", "n", "is a parameter"),
        ("i = 1", "i", "is a `for` name"),
        ("count == 1", "count == 1", "changes nothing"),
        ("count = 1, cell[0] = 2", "1", "separate assignments with `;`"),
        ("cell = [1, 2, 3]", "cell", "a list of 2 numbers"),
        ("if count:\n    count = 0\n  count = 1", "c", "indentation"),
        ("if count:\n  count = 0\nelse if n:\n  count = 1", "if", "write `elif`"),
        ("for count in cell: pass", "count", "a loop cannot use its name"),
        ("while count: count -= 1", "while", "`break` out of it"),
        ("if count: break", "break", "belongs in a `for` loop"),
        ("cell.sort()", "sort", "`x = sorted(x)`"),
        ("count = 'one' ", "count", "give it `values`"),
    ] {
        assert_mistake(&counter(&format!("for.i = [1]\ndo = '''\n{block}'''")), underlined, words);
    }
}

#[test]
fn a_slip_in_the_file_is_underlined_with_its_fix() {
    let travellers = |rest: &str| format!("{RIVER}[river.travellers]\n{rest}");
    for (text, underlined, words) in [
        (counter("do = 'pass'\nwhne = 1"), "whne", "did you mean `when`?"),
        (counter("do = 'pass'\ngoal = 1"), "goal", "move it up"),
        (counter("do = 'pass'\n[forbid]\ngoal = 1"), "goal", "move it up"),
        ("[params]\ngoal = 1".into(), "goal", "move it up"),
        (counter("do = 'pass'\nfor.n = [1]"), "n", "declared twice"),
        (counter("do = 'pass'\nfor.i = 'cell'"), "cell", "cannot depend on the state"),
        (
            counter("do = 'pass'\n[forbid]\nstill = 'count == 0'"),
            "count == 0",
            "the start is forbidden: still",
        ),
        ("state.x = { max = 3, start = 4 }".into(), "4", "outside its range"),
        ("state.x = { max = 2.5, start = 0 }".into(), "2.5", "whole number"),
        ("state.x = { max = 2, start = 0, symbols = ['a'] }".into(), "['a']", "3 texts"),
        (travellers("fox = { cuont = 2 }"), "cuont", "did you mean `count`?"),
        (travellers("fox = { goal = 'rihgt' }"), "'rihgt'", "did you mean `right`?"),
        (travellers("fox = -1"), "-1", "at least 0"),
        (
            format!("{RIVER}rowers = ['framer']\ntravellers.farmer = 1"),
            "'framer'",
            "did you mean `farmer`?",
        ),
        (
            travellers("\"狼\" = 1\n\"羊\" = 1\n[river.forbid]\n\"吃\" = \"狼 and 羊，\""),
            "，",
            "type the plain `,`",
        ),
    ] {
        assert_mistake(&text, underlined, words);
    }
}

#[test]
fn text_that_is_not_toml_gets_the_likely_fix() {
    for (text, words) in [
        ("[params]\n和尚 = 3", "needs quotes, as in `\"和尚\" = ...`"),
        ("name = “Monks”", "plain quotes"),
        ("[params]\nn ＝ 3", "full-width"),
        ("goal = x == 3", "go in quotes: `\"x == 3\"`"),
        ("[forbid]\nthe fox eats = 1", "needs quotes: `\"the fox eats\"`"),
    ] {
        assert!(error(text).contains(words), "{}", error(text));
    }
}

#[test]
fn a_failure_names_the_move_and_the_state() {
    for (keys, underlined, words) in [
        (
            "do = 'count += 1'",
            "count",
            "`count` would be 4, outside its range of 0 to 3, in the move `step` from the state `count=3 cell=[4 5]`",
        ),
        (
            "do = 'count = 1 // count'",
            "1 // count",
            "division by zero, in the move `step` from the state `count=0",
        ),
        ("do = 'count += 1'\nwhen = 'cell[count]'", "count", "the index 2 is out of range"),
        ("do = 'count = cell[count - 1]'", "count - 1", "the index -1 is out of range"),
        ("do = 'count = 1'\ncost = 'count - 1'", "count - 1", "the cost would be -1"),
        ("do = 'count = cell[0] ** 40 % 2'", "cell[0] ** 40", "overflow"),
        ("do = '''\nif count:\n  t = 1\ncount = t'''", "t", "`t` is read before it is set"),
        (
            "do = 'count = 1'\n[forbid]\nodd = '1 % (count - 1) > 5'",
            "1 % (count - 1)",
            "in a rule, after the move `step`",
        ),
    ] {
        assert_mistake(&counter(keys), underlined, words);
    }
}

#[test]
fn only_what_python_would_evaluate_can_fail() {
    let when = "count < 3 and (count == 0 or count > 2 and cell[7] or cell[count - 1])";
    assert_eq!(labels(&counter(&format!("when = '{when}'\ndo = 'count += 1'"))).len(), 4);
    assert_eq!(moves(&counter("do = 'count = 1'\ncost = '6 // (1 - count)'")), ["step: 6"]);
}

#[test]
fn membership_works_in_lists_of_different_lengths_that_the_state_chooses_among() {
    let keys =
        "for.to = 'range(4)'\nwhen = 'to in [[2], [], [0, 3, 1], [1]][count]'\ndo = 'count = to'";
    assert_eq!(
        moves(&counter(keys).replace("'step'", "'{count}-{to}'")),
        ["0-2: 1", "2-0: 1", "2-1: 1", "2-3: 1", "3-1: 1"]
    );
}

#[test]
fn a_traveller_with_a_space_is_named_with_an_underscore() {
    let river =
        |rule: &str| format!("{RIVER}travellers.'big ape' = 2\nforbid.alone = '{rule} == 1'");
    assert_eq!(moves(&river("big_ape")), ["big ape ×2 to right: 1", "big ape ×2 to left: 1"]);
    assert_mistake(&river("big ape"), "ape", "write `big_ape`");
}

#[test]
fn statements_run_in_order_on_copies_of_lists() {
    let block = "when = 'not count'\ndo = '''\n  old = cell; cell[0] = 9\n  count = 1 +\n    1\n  if old[0] == 4: cell[1], _ = old[0], 0\n'''";
    assert_eq!(labels(&counter(block)), ["count=0 cell=[4 5]", "count=2 cell=[9 4]"]);
}

#[test]
fn several_moves_between_two_states_are_the_first_cheapest() {
    let keys = "for.price = [3, 1, 1, 2]\ndo = 'count = 1'\ncost = 'price'";
    assert_eq!(
        moves(&counter(keys).replace("'step'", "'{{{price}}} from {cell}'")),
        ["{1} from [4, 5]: 1"]
    );
}

#[test]
fn a_setting_replaces_a_parameter_and_later_ones_follow() {
    let tiles = || PuzzleFile::builtin("sliding-tiles").unwrap();
    assert_eq!(tiles().set("cols", "rows + 2").build().unwrap().about().params["cells"], 8);
    assert!(
        tiles()
            .set("colz", 2)
            .check_settings()
            .unwrap_err()
            .to_string()
            .contains("did you mean `cols`?")
    );
}

#[test]
fn loads_go_in_order_along_the_routes() {
    let text = format!(
        "{RIVER}places = ['a', 'b', 'c']\nroutes = [['c', 'a'], ['c', 'b']]\nrowers = ['man']\ncost = 'man + 10 * pet[1]'\n\
         travellers.man = 2\ntravellers.pet = {{ count = 2, distinct = true, names = ['cat', 'dog'], goal = 'b' }}"
    );
    assert_eq!(
        moves(&text)[..4],
        ["man to c: 1", "man + dog to c: 11", "man + cat to c: 1", "man ×2 to c: 2"]
    );
    let graph = explore(&text).unwrap();
    let columns: Vec<&str> = graph.columns().iter().map(|column| column.name.as_str()).collect();
    assert_eq!(columns, ["boat", "man_a", "man_b", "man_c", "pet_0", "pet_1"]);
    let goals: Vec<String> = graph.goals().unwrap().iter().map(|&goal| graph.label(goal)).collect();
    assert_eq!(goals, ["(nobody) | cat dog | man×2 [boat]"]);
}

#[test]
fn a_rule_holds_only_where_it_is_put() {
    let count = |on: &str| {
        moves(&format!("{RIVER}travellers.a = 3\nforbid.pair = {{ when = 'a == 2', on = '{on}' }}"))
            .len()
    };
    assert_eq!(["land", "boat", "left", "right"].map(count), [0, 2, 2, 2]);
}

#[test]
fn chinese_names_work_throughout() {
    let text = "[params]\n\"人数\" = 3\n[river]\nseats = 2\nplaces = [\"左岸\", \"右岸\"]\n\
                travellers = { \"和尚\" = \"人数\", \"妖怪\" = \"人数\" }\nforbid.\"被吃\" = \"0 < 和尚 < 妖怪\"";
    assert_eq!(labels(text).len(), 16);
    assert_eq!(moves(text)[2], "和尚 + 妖怪 to 右岸: 1");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let (_, text) =
        stategraph::puzzle::BUILT_IN.iter().find(|(name, _)| *name == "water-jugs").unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in
        [windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        std::fs::write(&file, bytes).unwrap();
        let graph = stategraph::Puzzle::open(&file).unwrap().explore(&Limits::default()).unwrap();
        assert_eq!((graph.state_count(), graph.move_count()), (16, 58));
    }
}

#[test]
fn what_passes_a_limit_is_refused() {
    let when = |expr: &str| counter(&format!("do = 'pass'\nwhen = '{expr}'"));
    for (text, words) in [
        ("#".repeat(3 << 20), "2 MiB"),
        (format!("{RIVER}travellers.a.symbol = '{}'", "x".repeat(2000)), "1,000 bytes"),
        (when(&"(".repeat(5000)), "nested more than 100"),
        (when(&"-".repeat(5000)), "nested more than 100"),
        (when("len(range(10 ** 18))"), "items in one list"),
        (when("len([[0] * 2000] * 2000)"), "items in one list"),
        (when("sum(count * i for i in range(900000))"), "operations once unrolled"),
        (when("sum(len([0] * 999999) for i in range(999))"), "steps to unroll"),
        (counter("do = 'pass'\nfor = { i = 'range(999)', j = 'range(999)' }"), "moves to try"),
        (counter(&format!("do = 't = 0; {}count = t'", "t = [t]; ".repeat(99))), "levels of lists"),
        (when("len(\"ab\" * 10 ** 9)"), "bytes in one text"),
        (when("str(cell[0] * 10 ** 6).upper()"), "20,000 cases"),
        (when(&format!("\"a\"{}", ".lower()".repeat(200))), "nested more than 100"),
        (
            counter(&format!("do = 't = \"ab\"; {}count = len(t)'", "t += t; ".repeat(99))),
            "bytes in one text",
        ),
        (
            counter(&format!("do = 't = 0; {}count = t'", "t = {0: t}; ".repeat(99))),
            "levels of lists",
        ),
        (
            "state.x = { size = [100000, 100000, 0], max = 1, start = 0 }".into(),
            "numbers in a state",
        ),
        ("state.x = { size = '10 ** 15', max = 1, start = 0 }".into(), "numbers in a state"),
        ("[river]\nseats = '10 ** 15'\ntravellers.a = '10 ** 15'".into(), "different loads"),
    ] {
        assert!(error(&text).contains(words), "{}", error(&text));
    }
    assert_eq!(value_of(&["1"; 100_000].join("+")), "100000");
}
