//! The command under limits, signals and failing output.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use tempfile::TempDir;

/// Three billion states, more than any test could finish.
const HUGE: &str = "hanoi --set discs=20";
/// Exports of some hundred kilobytes, more than a pipe holds.
const MIDDLING: &str = "hanoi --set discs=8";

/// A folder to run shell lines in, whose `out` holds the exports of a small puzzle.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.expect("stategraph analyze water-jugs --out out", 0, "");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn shell(&self, line: &str) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_stategraph")).parent().unwrap().display();
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", line]).current_dir(&self.0);
        shell.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
        shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        shell
    }

    /// Runs `line`, checks its status and its stderr, and returns its stdout.
    #[track_caller]
    fn expect(&self, line: &str, status: i32, words: &str) -> String {
        check(self.shell(line).output().unwrap(), status, words)
    }

    /// The same, and checks that no file has changed, come or gone.
    #[track_caller]
    fn expect_untouched(&self, line: &str, status: i32, words: &str) {
        let before = self.contents();
        self.expect(line, status, words);
        assert!(self.contents() == before, "{line}: {:?}", self.contents().keys());
    }

    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut open, mut contents) = (vec![self.path("")], BTreeMap::new());
        while let Some(path) = open.pop() {
            open.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
            let bytes = if path.is_file() { fs::read(&path).unwrap() } else { Vec::new() };
            contents.insert(path, bytes);
        }
        contents
    }

    /// Starts `analyze --out`, and holds it in the fourth of its five files, which is a pipe.
    fn analyze_until_the_fourth_file(&self) -> (Child, File) {
        let line = format!("exec stategraph analyze {MIDDLING} --no-count --out out");
        let mut shell = self.shell(&line);
        // SAFETY: `signal` is safe to call between fork and exec.
        unsafe {
            // A test that runs in the background inherits Ctrl-C as ignored.
            shell.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            });
        }
        let child = shell.spawn().unwrap();
        let mut pipe = File::open(self.path("out/moves.csv")).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        (child, pipe)
    }

    fn with_a_pipe_for_moves() -> Self {
        let folder = Self::new();
        folder.expect("rm out/moves.csv && mkfifo out/moves.csv", 0, "");
        folder
    }
}

#[track_caller]
fn check(output: Output, status: i32, words: &str) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    assert!(stderr.contains(words) && !stderr.contains("panicked"), "{stderr}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_limit_stops_each_command_with_status_3_and_says_what_to_try() {
    let folder = Folder::new();
    let commands = [
        "analyze --out out",
        "analyze --out new/folder",
        "explore",
        "solve --all",
        "count",
        "export -o out/graph.json",
        "sweep",
    ];
    for command in commands {
        for limit in ["--max-states 1000", "--max-memory 40M", "--timeout 0.1"] {
            let advice = format!("a higher {}", limit.split(' ').next().unwrap());
            folder.expect_untouched(&format!("stategraph {command} {HUGE} {limit}"), 3, &advice);
        }
    }
}

#[test]
fn the_limit_on_states_allows_exactly_that_many_and_holds_for_graph_files() {
    let folder = Folder::new();
    for source in ["water-jugs", "out/graph.json"] {
        folder.expect(&format!("stategraph explore {source} --max-states 16"), 0, "");
        folder.expect(&format!("stategraph explore {source} --max-states 15"), 3, "15 states");
    }
}

#[test]
fn the_timeout_holds_while_listing_and_leaves_whole_solutions() {
    let line = "stategraph solve hanoi --set discs=5 --all --json --timeout 0.3 | tail -n 1";
    assert!(Folder::new().expect(line, 3, "--limit").ends_with("]}\n"));
}

#[test]
fn the_timeout_holds_while_input_or_output_is_stalled() {
    let folder = Folder::with_a_pipe_for_moves();
    folder.expect_untouched("stategraph explore out/moves.csv --timeout 0.1", 3, "time limit");
    folder.expect_untouched("stategraph analyze hanoi --out out --timeout 0.1", 3, "time limit");
}

#[test]
fn a_limit_from_ulimit_ends_cleanly_and_small_puzzles_still_run_under_it() {
    let folder = Folder::new();
    for limit in ["-v 100000", "-d 100000"] {
        let run = |rest: &str| format!("ulimit {limit}; stategraph --threads 2 {rest}");
        folder.expect_untouched(&run(&format!("analyze {HUGE} --out out")), 3, "memory");
        folder.expect(&run("analyze jealous-couples"), 0, "");
    }
}

#[test]
fn an_allocation_that_nobody_foresaw_ends_cleanly() {
    // A device has no size to check beforehand.
    let folder = Folder::new();
    symlink("/dev/zero", folder.path("endless.csv")).unwrap();
    let analyze = "stategraph analyze endless.csv --from a --out out --threads 1";
    folder.expect_untouched(&format!("ulimit -v 200000; {analyze}"), 3, "memory");
    folder.expect_untouched(&format!("{analyze} --max-memory 50M"), 3, "memory");
}

#[test]
fn a_signal_while_writing_leaves_the_old_files_and_nothing_else() {
    let folder = Folder::with_a_pipe_for_moves();
    let before = folder.contents();
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let (mut child, _pipe) = folder.analyze_until_the_fourth_file();
        assert!(folder.contents().len() > before.len());
        folder.expect(&format!("kill -{signal} {}", child.id()), 0, "");
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert!(folder.contents() == before, "{:?}", folder.contents().keys());
    }
}

#[test]
fn if_the_last_file_cannot_be_replaced_the_earlier_ones_are_put_back() {
    let folder = Folder::with_a_pipe_for_moves();
    fs::remove_file(folder.path("out/graph.json")).unwrap();
    let mut expected = folder.contents();
    expected.insert(folder.path("out/summary.json"), Vec::new());

    let (child, mut pipe) = folder.analyze_until_the_fourth_file();
    folder.expect("rm out/summary.json && mkdir out/summary.json", 0, "");
    pipe.read_to_end(&mut Vec::new()).unwrap();
    check(child.wait_with_output().unwrap(), 2, "cannot write out/summary.json");
    assert!(folder.contents() == expected, "{:?}", folder.contents().keys());
}

#[test]
fn a_full_disk_exits_2_and_leaves_the_old_files() {
    let folder = Folder::new();
    let analyze = format!("stategraph analyze {MIDDLING} --no-count --out out");
    folder.expect_untouched(&format!("ulimit -f 50; {analyze}"), 2, "cannot write out/graph.dot");
    folder.expect("ln -sf /dev/full out/summary.json", 0, "");
    folder.expect_untouched(&analyze, 2, "No space left");
    for command in ["analyze hanoi", "solve hanoi --all", "sweep hanoi", "puzzles", "man"] {
        folder.expect(&format!("stategraph {command} > /dev/full"), 2, "No space left");
    }
}

#[test]
fn a_read_only_folder_or_file_is_refused_before_any_work() {
    const NOBODY: u32 = 65534;
    let folder = Folder::new();
    let copy = "cp \"$(command -v stategraph)\" . && cp out/graph.dot kept.dot";
    folder.expect(&format!("{copy} && chmod 777 . && chmod 555 out kept.dot stategraph"), 0, "");
    let before = folder.contents();
    for command in ["analyze --out out", "analyze --out out/new", "export -o kept.dot"] {
        let mut shell = folder.shell(&format!("./stategraph {command} {HUGE}"));
        // Permissions do not bind root.
        if folder.path("out").metadata().unwrap().uid() == 0 {
            shell.uid(NOBODY).gid(NOBODY);
        }
        check(shell.output().unwrap(), 2, "Permission denied");
    }
    assert!(folder.contents() == before);
    folder.expect("chmod 755 out", 0, "");
}

#[test]
fn a_graphviz_that_fails_or_hangs_leaves_the_old_picture() {
    let folder = Folder::new();
    let draw = "PATH=$PWD:$PATH stategraph draw hanoi -o old.svg";
    fs::write(folder.path("old.svg"), "old").unwrap();
    let install = |body: &str| {
        folder.expect(&format!("printf '#!/bin/sh\\n{body}' > dot && chmod +x dot"), 0, "");
    };
    install("cat > /dev/null; echo half; echo broken >&2; exit 1");
    folder.expect_untouched(draw, 2, "broken");
    install("exec sleep 600");
    folder.expect_untouched(&format!("{draw} --timeout 0.2"), 3, "time limit");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    for command in [
        "solve hanoi --set discs=6 --all",
        "export hanoi --set discs=8 --format json",
        "export hanoi --set discs=8 --format dot -o /dev/fd/1",
        "sweep water-jugs --set target=1..1000000000",
    ] {
        let output = folder.shell(&format!("stategraph {command} | head -n 1")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command}");
        assert_eq!(check(output, 0, "").lines().count(), 1);
    }
}

#[test]
fn a_no_keeps_its_status_when_nobody_reads_it() {
    let folder = Folder::new();
    fs::write(folder.path("wrong.txt"), "disc 1 to peg 1").unwrap();
    for command in ["verify hanoi wrong.txt", "solve water-jugs --set target=9 --csv"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        check(
            folder.shell(&format!("stategraph {command}")).stdout(writer).output().unwrap(),
            1,
            "",
        );
    }
}

#[test]
fn a_limit_that_stops_only_the_optional_count_leaves_the_report_and_the_files() {
    let folder = Folder::new();
    let analyze = "stategraph analyze hanoi --set discs=12 --max-memory 200M";
    let report = folder.expect(analyze, 0, "");
    assert!(report.contains("531,441 states") && report.contains("not counted"), "{report}");
    let analyze = "stategraph analyze grid-walk --set side=13 --max-memory 20M --out out --json";
    let summary = folder.expect(analyze, 0, "`solutions` is null, as memory");
    assert_eq!(fs::read_to_string(folder.path("out/summary.json")).unwrap(), summary);
    let table =
        folder.expect("stategraph sweep grid-walk --set side=13 --max-memory 20M", 0, "limit");
    assert!(table.ends_with(",24,,\n"), "{table}");
}

#[test]
fn memory_that_one_row_of_a_sweep_has_freed_serves_the_next() {
    let sweep = "stategraph sweep grid-walk --set side=481..500 --no-count --max-memory 100M";
    assert_eq!(Folder::new().expect(&format!("{sweep} --threads 2"), 0, "").lines().count(), 21);
}

#[test]
fn runs_side_by_side_share_new_folders_and_never_mix_their_files() {
    let folder = Folder::new();
    for round in 0..30 {
        let run = |puzzle: &str, out: &str| {
            folder
                .shell(&format!("stategraph analyze {puzzle} --out {round}/a/{out}"))
                .spawn()
                .unwrap()
        };
        let runs = [run("hanoi", "1"), run("hanoi", "2"), run("grid-walk", "1"), run("hanoi", "1")];
        runs.into_iter().for_each(|run| drop(check(run.wait_with_output().unwrap(), 0, "")));
        let is_hanois = |name| {
            let read = |out| fs::read(folder.path(&format!("{round}/a/{out}/{name}"))).unwrap();
            read(1) == read(2)
        };
        let files =
            ["graph.dot", "graph.json", "states.csv", "moves.csv", "summary.json"].map(is_hanois);
        assert!(files == [true; 5] || files == [false; 5], "{files:?}");
    }
}

#[test]
fn output_to_dev_stdout_is_written_through_and_never_replaces_a_file() {
    let folder = Folder::new();
    let export = "stategraph export water-jugs --format moves-csv -o";
    let expected = fs::read_to_string(folder.path("out/moves.csv")).unwrap();
    for name in ["/dev/stdout", "/dev/fd/1", "-"] {
        assert_eq!(folder.expect(&format!("{export} {name}"), 0, ""), expected);
        let appended = format!("echo first > log; {export} {name} >> log; cat log");
        assert_eq!(folder.expect(&appended, 0, ""), format!("first\n{expected}"));
    }
}

#[test]
fn replacing_a_file_keeps_its_links_and_its_permissions() {
    let folder = Folder::new();
    let file = folder.path("out/graph.dot");
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    symlink("out/graph.dot", folder.path("link.dot")).unwrap();
    folder.expect("stategraph export hanoi -o link.dot", 0, "");
    assert!(folder.path("link.dot").is_symlink());
    assert!(fs::read_to_string(&file).unwrap().contains("Hanoi"));
    assert_eq!(file.metadata().unwrap().mode() & 0o777, 0o640);
}

#[test]
fn output_never_overwrites_the_input_under_any_name() {
    let folder = Folder::new();
    folder.expect("stategraph puzzles hanoi > p.toml; ln -s p.toml p.svg; ln p.toml p.dot", 0, "");
    for command in [
        "analyze out/graph.json --out out",
        "export p.toml --format json -o ./p.toml",
        "export p.toml -o p.dot",
        "draw p.toml -o p.svg",
    ] {
        folder.expect_untouched(&format!("stategraph {command}"), 2, "is the input");
    }
}

#[test]
fn progress_and_colour_appear_only_on_a_terminal_and_no_color_is_honoured() {
    const RED: &str = "\x1b[31m";
    let folder = Folder::with_a_pipe_for_moves();
    let stalled = "stategraph explore out/moves.csv --timeout 0.8";
    let on_terminal = |settings: &str, line: &str, status| {
        let line = format!("env -u NO_COLOR TERM=xterm {settings} script -qec '{line}' /dev/null");
        folder.expect(&line, status, "")
    };
    assert!(on_terminal("", stalled, 3).contains("0 s reading the graph"));
    assert!(on_terminal("", "stategraph explore nothing", 2).contains(RED));
    assert!(!on_terminal("NO_COLOR=1", "stategraph explore nothing", 2).contains('\x1b'));
    assert!(!on_terminal("NO_COLOR=1", "stategraph --help", 0).contains('\x1b'));
    let piped = folder.expect(&format!("{stalled} 2>&1"), 3, "");
    assert!(piped.starts_with("error: ") && !piped.contains(['\r', '\x1b']), "{piped}");
}

#[test]
fn a_chain_of_two_million_states_passes_through_every_analysis_and_export() {
    let folder = Folder::new();
    let chain = "goal = 'x == 1999999'\nstate.x = { max = 1999999, start = 0 }\n\
                 [[move]]\nname = 'up'\nwhen = 'x < 1999999'\ndo = 'x += 1'\ncost = 2\n\
                 [[move]]\nname = 'down'\nwhen = 'x > 0'\ndo = 'x -= 1'";
    fs::write(folder.path("chain.toml"), chain).unwrap();
    folder.expect("for file in out/*.csv out/graph.*; do ln -sf /dev/null $file; done", 0, "");
    let report = folder.expect("stategraph analyze chain.toml --out out", 0, "");
    assert!(report.contains("1,999,999 moves, and costs 3,999,998"), "{report}");
    assert!(report.contains("Solutions in all:   1\n") && report.lines().count() < 80, "{report}");
    for (line, expected) in [
        ("solve chain.toml --all --cheapest | wc -l", "2000001\n"),
        ("export chain.toml --format graphml | tail -n 1", "</graphml>\n"),
    ] {
        assert_eq!(folder.expect(&format!("stategraph {line}"), 0, ""), expected);
    }
}
