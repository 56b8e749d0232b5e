//! The commands, run as a user runs them.

mod choosing;
mod graph_files;
mod parts;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs the words of `line` in `folder`.
fn run_in(folder: &Path, line: &str) -> Ran {
    run_with_input(folder, line, "")
}

fn piped(line: &str, input: &str) -> Ran {
    run_with_input(Path::new(env!("CARGO_MANIFEST_DIR")), line, input)
}

fn run_with_input(folder: &Path, line: &str, input: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stategraph"));
    command.args(line.split_whitespace()).current_dir(folder).write_stdin(input);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap();
    Ran { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn run(line: &str) -> Ran {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), line)
}

impl Ran {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn json_lines(self) -> Vec<Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails(self, status: i32, words: &str) {
        assert_eq!((self.status, &*self.stdout), (status, ""), "{}", self.stderr);
        assert!(self.stderr.contains(words), "{}", self.stderr);
    }
}

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

fn rows(csv: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "{phrase:?} in:\n{text}"));
}

#[test]
fn the_committed_exports_are_current() {
    let fresh = TempDir::new().unwrap();
    for puzzle in ["monks-and-monsters", "farmer-fox-chicken-grain"] {
        run_in(fresh.path(), &format!("analyze {puzzle} --out {puzzle}")).ok();
        let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("out");
        for file in ["graph.dot", "graph.json", "states.csv", "moves.csv", "summary.json"] {
            let read = |root: &Path| fs::read_to_string(root.join(puzzle).join(file)).unwrap();
            assert!(read(&committed) == read(fresh.path()), "run scripts/regenerate.sh: {file}");
        }
    }
}

#[test]
fn the_report_gives_the_figures_the_crossings_and_the_dead_ends() {
    let report = run("analyze monks-and-monsters").ok();
    let figures = ["16 states and 34 moves", "Shortest solutions: 4", "Solutions in all:   4"];
    assert_says(&report, &figures);
    assert_says(
        &report,
        &[
            "11 crossings",
            "The 1 dead end reached before any goal",
            "The 1 dead end reached only beyond a goal",
            "M = monk, X = monster",
        ],
    );
    let sixth = report.lines().find(|line| line.starts_with("   6")).unwrap();
    assert!(sixth.ends_with("  MM XX    M X      left"), "{sixth}");
}

#[test]
fn the_summary_has_the_agreed_keys_and_explore_gives_those_of_its_size() {
    let size = r#"{"puzzle":"Monks and monsters","states":16,"moves":34,"depth":12,"layers":[1,3,1,1,1,1,1,1,1,1,2,1,1],"complete":true"#;
    let rest = r#""status":{"goal":1,"live":13,"dead_end":2,"dead":0,"stuck":0},"shortest_length":11,"shortest_solutions":"4","cheapest_cost":11,"solutions":"4","bottlenecks":[4,5,6,7,8,9,10,11],"hardest_start":{"id":1,"label":"MMM XX | X [boat]","to_goal":12}"#;
    assert_eq!(run("explore monks-and-monsters --json").ok(), format!("{size}}}\n"));
    assert_eq!(run("analyze monks-and-monsters --json").ok(), format!("{size},{rest}}}\n"));
}

#[test]
fn a_count_that_was_skipped_or_is_too_hard_is_null_and_never_a_guess() {
    let skipped = &run("analyze monks-and-monsters --no-count --json").json_lines()[0];
    assert_eq!(
        (&skipped["solutions"], &skipped["shortest_solutions"]),
        (&json!(null), &json!("4"))
    );
    let hard = run("analyze hanoi --set discs=5 --set pegs=4 --json");
    assert_says(&hard.stderr, &["stategraph count"]);
    assert_eq!(hard.json_lines()[0]["solutions"], Value::Null);
}

#[test]
fn an_unsolvable_puzzle_is_an_answer_that_shows_how_far_one_can_get() {
    let puzzle = "monks-and-monsters --set monks=4 --set monsters=4";
    let report = run(&format!("analyze {puzzle}")).ok();
    assert_says(&report, &["There is no solution", "takes 6 crossings", "11 dead states"]);
    run(&format!("solve {puzzle} --json")).fails(1, "no solution");
}

#[test]
fn the_report_adds_a_cheapest_solution_when_it_differs() {
    assert_says(
        &run("analyze bridge-and-torch").ok(),
        &["and costs 50", "and costs 17", "walker_0,1,2,3"],
    );
}

#[test]
fn tables_stay_aligned_under_chinese_names() {
    let puzzle = "[river]\nseats = 2\nplaces = ['此岸', '彼岸']\nrowers = ['农夫']\n\
                  [river.travellers]\n'农夫' = 1\n'白菜' = 1\ngoat = 1";
    let report = run_in(folder_with("p.toml", puzzle).path(), "analyze p.toml").ok();
    let table: Vec<_> = report.split("\n\n").nth(3).unwrap().lines().collect();
    let boat_column = |line: &&str| line[..line.rfind(' ').unwrap()].width();
    assert_eq!(table.len(), 5, "{report}");
    assert!(table.iter().all(|line| boat_column(line) == boat_column(&table[0])), "{report}");
}

#[test]
fn solve_gives_the_classic_solution_as_json_and_as_csv() {
    let expected = rows(include_str!("../data/solutions/monks-and-monsters.csv"));
    let solution = &run("solve monks-and-monsters --json").json_lines()[0];
    let steps = rows(&run("solve monks-and-monsters --csv").ok());
    assert_eq!((&solution["length"], &solution["cost"], steps.len()), (&json!(11), &json!(11), 12));
    for (step, state) in expected.iter().enumerate() {
        assert_eq!(steps[step]["step"], step.to_string());
        for (column, value) in state {
            assert_eq!(&steps[step][column], value);
            assert_eq!(solution["states"][step][column].to_string().trim_matches('"'), value);
        }
    }
    assert_eq!(solution["moves"][10], steps[11]["move"]);
}

#[test]
fn every_format_lists_the_same_solutions_once_each() {
    let listed = run("solve hanoi --all --json").json_lines();
    let mut moves: Vec<Vec<String>> =
        listed.iter().map(|s| serde_json::from_value(s["moves"].clone()).unwrap()).collect();

    let mut from_csv = vec![Vec::new(); listed.len()];
    for row in rows(&run("solve hanoi --all --csv").ok()).iter().filter(|row| row["step"] != "0") {
        from_csv[row["solution"].parse::<usize>().unwrap() - 1].push(row["move"].clone());
    }
    assert_eq!(from_csv, moves);

    let name = |line: &str| line[5..line.find("=>").unwrap()].trim().to_owned();
    let text = run("solve hanoi --all").ok();
    let from_text = text.split("\n\n").map(|one| one.lines().skip(2).map(name).collect::<Vec<_>>());
    assert_eq!(from_text.collect::<Vec<_>>(), moves);

    moves.sort();
    moves.dedup();
    assert_eq!(moves.len(), 1872);
}

#[test]
fn listing_can_keep_to_the_shortest_or_the_cheapest() {
    let figures = |options: &str, key: &str| -> Vec<_> {
        let solutions = run(&format!("solve bridge-and-torch --json {options}")).json_lines();
        solutions.iter().map(|solution| solution[key].as_u64().unwrap()).collect()
    };
    assert_eq!(figures("--all-shortest", "length"), [5; 108]);
    assert_eq!(figures("--cheapest", "cost"), [17]);
    assert_eq!(figures("--cheapest --all", "cost"), [17; 2]);
    assert_eq!(figures("--limit 3", "length").len(), 3);
}

#[test]
fn the_first_few_of_an_astronomical_number_of_solutions_are_listed() {
    assert_eq!(run("solve hanoi --set discs=8 --all --limit 10 --json").json_lines().len(), 10);
}

#[test]
fn a_start_that_is_a_goal_has_one_solution_of_no_moves() {
    let solutions = run("solve water-jugs --set target=0 --all --json").json_lines();
    let only = json!({"length": 0, "cost": 0, "states": [{"jug_0": 0, "jug_1": 0}], "moves": [], "ids": [0]});
    assert_eq!(solutions, [only]);
}

#[test]
fn a_graph_with_a_negative_weight_has_no_cheapest_solution_and_says_why() {
    let folder = folder_with("g.csv", "source,target,weight\na,=b,-0.5\n=b,c,2\n");
    let run = |command: &str| run_in(folder.path(), &format!("{command} g.csv --from a --to c"));
    assert_says(&run("analyze").ok(), &["costs must be from 0 up"]);
    run("solve --cheapest").fails(2, "from 0 up");
    assert_eq!(run("solve --json").json_lines()[0]["cost"], 1.5);
    assert_eq!(rows(&run("solve --csv").ok())[1]["label"], "'=b");
    assert_eq!(rows(&run("solve --csv --no-guard").ok())[1]["label"], "=b");
}

/// OEIS A356480.
#[test]
fn a_sweep_finds_the_fewest_crossings_with_the_smallest_boat_that_works() {
    let settings = "--set monks=1..12 --set monsters=monks --set seats=1..4";
    let rows = rows(&run(&format!("sweep monks-and-monsters {settings} --no-count")).ok());
    let crossings: Vec<u32> = (rows.chunks(4))
        .map(|boats| boats.iter().find_map(|row| row["shortest_length"].parse().ok()).unwrap())
        .collect();
    assert_eq!(crossings, [1, 5, 11, 9, 11, 9, 11, 13, 15, 17, 19, 21]);
    assert!(rows.iter().all(|row| row["monks"] == row["monsters"] && row["solutions"].is_empty()));
}

#[test]
fn a_sweep_goes_on_past_a_failure_in_the_same_order_on_any_number_of_threads() {
    let sweep =
        |threads| run(&format!("sweep monks-and-monsters --set monks=0..3,5 {threads}")).ok();
    let rows = rows(&sweep("--threads 1"));
    let column = |name: &str| rows.iter().map(|row| row[name].clone()).collect::<Vec<_>>();
    assert_eq!(column("solutions"), ["1", "", "", "4", "4761"]);
    assert_says(&rows[1]["error"], &["the monks are eaten"]);
    assert_eq!(sweep("--threads 4"), sweep("--threads 1"));
}

#[test]
fn a_sweep_takes_lists_as_values_and_renames_a_parameter_whose_name_is_taken() {
    let jugs = rows(&run("sweep water-jugs --set holds=[3,5],[7,11] --set target=2").ok());
    assert_eq!((&*jugs[1]["holds"], &*jugs[1]["solutions"]), ("[7,11]", "32"));
    let puzzle = "params.depth = 1\nstate.x = { max = 'depth', start = 0 }\n\
                  [[move]]\nname = 'up'\nwhen = 'x < depth'\ndo = 'x += 1'";
    let sweep = run_in(folder_with("p.toml", puzzle).path(), "sweep p.toml --set depth=3").ok();
    assert!(sweep.starts_with("depth_,states,moves,depth,") && sweep.contains("\n3,4,3,3,"));
}

#[test]
fn a_sweeps_ranges_include_both_ends_and_malformed_values_are_refused() {
    let folder = folder_with(
        "p.toml",
        "params = { a = 0, b = 0 }\nstate.x = { max = 1, start = 0 }\n[[move]]\ndo = 'x = 1'",
    );
    let sweep = |settings: &str| run_in(folder.path(), &format!("sweep p.toml --set {settings}"));
    let rows = rows(&sweep("a=-1..0,7 --set b=[3,5],max(a,2)").ok());
    let pairs: Vec<_> = rows.iter().map(|row| format!("{} {}", row["a"], row["b"])).collect();
    assert_eq!(pairs, ["-1 [3,5]", "-1 2", "0 [3,5]", "0 2", "7 [3,5]", "7 7"]);
    sweep("a=3..1").fails(2, "the range is empty");
    sweep("a=1..n").fails(2, "the name `n` is not known");
    sweep("a=1..").fails(2, "a range has two ends");
    sweep("a=1,,2").fails(2, "a value is missing");
    sweep("a=1 --set a=2").fails(2, "the name is set twice");
    sweep(&format!("a={}..{}", i64::MIN, i64::MAX)).fails(2, "too many combinations");
}

#[test]
fn export_writes_what_analyze_writes_and_can_tell_the_format_from_the_name() {
    let folder = TempDir::new().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    run_in(folder.path(), "analyze water-jugs --out .").ok();
    for (format, file) in [
        ("dot", "graph.dot"),
        ("json", "graph.json"),
        ("states-csv", "states.csv"),
        ("moves-csv", "moves.csv"),
    ] {
        assert_eq!(run(&format!("export water-jugs --format {format}")).ok(), read(file));
    }
    run_in(folder.path(), "export water-jugs -o jugs.graphml").ok();
    assert_says(&read("jugs.graphml"), &["<graphml"]);
    assert!(run("export hanoi --format moves-csv --bom").ok().starts_with('\u{feff}'));
}

#[test]
fn a_printed_puzzle_is_a_file_to_start_from() {
    assert_says(&run("puzzles").ok(), &["triangle-solitaire", "monks=3 monsters=3 seats=2"]);
    let file = run("puzzles hanoi --set discs=4 --set pegs=discs").ok();
    let from_file = run_in(folder_with("mine.toml", &file).path(), "explore mine.toml").ok();
    assert!(from_file.starts_with("256 states and 1,440 moves"), "{from_file}");
}

#[test]
fn bad_arguments_exit_2_and_name_the_likely_fix() {
    let folder = folder_with("mine.toml", "");
    for (line, words) in [
        ("analyze hanio", "did you mean `hanoi`"),
        ("analyze mine", "did you mean `mine.toml`"),
        ("analyze lost.toml", "cannot read lost.toml"),
        ("analyze hanoi --set discs", "NAME=VALUE"),
        ("analyze hanoi --from a", "not a graph file"),
        ("analyze g.csv --set a=1", "no parameter"),
        ("analyze hanoi --max-memory lots", "500M"),
        ("analyze hanoi --timeout=-1", "seconds"),
        ("analyze hanoi --threads 0", "--threads"),
        ("export hanoi -o states.csv", "--format"),
        ("export hanoi --format json --plain", "--format dot"),
        ("sweep hanoi --set disks=1..3", "discs"),
        ("sweep hanoi --set discs=3..1", "lower end first"),
        ("sweep g.json", "needs a puzzle"),
    ] {
        run_in(folder.path(), line).fails(2, words);
    }
}

#[test]
fn every_command_has_examples_a_manual_page_completions_and_its_options_in_the_docs() {
    let (help, folder) = (run("--help").ok(), TempDir::new().unwrap());
    let completions = run("completions bash").ok();
    run_in(folder.path(), "man --out man").ok();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = (listed.take_while(|line| !line.starts_with("  help")))
        .filter_map(|line| {
            line.strip_prefix("  ")?.split(' ').next().filter(|word| !word.is_empty())
        })
        .collect();
    assert!(commands.contains(&"sweep"), "{commands:?}");
    let docs = include_str!("../../docs/commands.md");
    for command in commands {
        let help = run(&format!("{command} -h")).ok();
        assert_says(&help, &[&format!("Examples:\n  stategraph {command}"), "--timeout"]);
        assert!(folder.path().join(format!("man/stategraph-{command}.1")).is_file());
        assert_says(&completions, &[command]);
        assert_says(docs, &[&format!("## {command}")]);
        let words = help.split(|c: char| c != '-' && !c.is_ascii_lowercase());
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(docs.contains(option), "docs/commands.md lacks {command} {option}");
        }
    }
    assert_says(
        &run("man").ok(),
        &[".TH stategraph 1", ".SH \"STATEGRAPH SOLVE\"", "shortest\\fR"],
    );
    assert_eq!(run("--version").ok(), format!("stategraph {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_board_is_set_as_it_is_or_from_a_file_which_no_output_replaces() {
    let folder = folder_with("level.txt", "\u{feff}  ####\r\n###  #\r\n#@$ .#\r\n######\r\n");
    let run = |line: &str| run_in(folder.path(), line);
    let solution = run("solve sokoban --set board=@level.txt").ok();
    assert_says(
        &solution,
        &["2. right  =>   ####/###  #/#  @*#/######", "\n#  #@$ .#   # @$.#   #  @*#\n"],
    );
    let file = run("puzzles sokoban --set board=@level.txt").ok();
    fs::write(folder.path().join("mine.toml"), file).unwrap();
    assert_eq!(run("solve mine.toml").ok(), solution);
    run("export sokoban --set board=@level.txt --format json -o level.txt")
        .fails(2, "is the input");
    run("solve sokoban --set board=@missing.txt").fails(2, "cannot read missing.txt");
    run("solve sokoban --set board=@@$.").fails(2, "the walls have a gap");
    let rows = rows(&run("sweep sokoban --set board=@level.txt,#####/#@..#/#####").ok());
    assert_eq!((&*rows[0]["board"], &*rows[0]["shortest_length"]), ("'@level.txt", "2"));
    assert_says(&rows[1]["error"], &["more targets than boxes"]);
}
