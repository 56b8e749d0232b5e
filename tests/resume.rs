//! Counts that are cut into parts: for lack of memory, and to be resumed.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

/// It takes a few seconds, and a few hundred megabytes whole.
const PUZZLE: &str = "hanoi --set discs=3 --set pegs=4";
const SOLUTIONS: &str = "2191874169540158467410";

fn count_command(file: &Path, more: &str) -> assert_cmd::assert::Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stategraph"));
    command.arg("count").args(PUZZLE.split(' ').chain(more.split_whitespace()));
    command.args(["--json", "--explain", "--resume"]).arg(file).assert()
}

/// The number of parts, and the notes.
fn counted_right(file: &Path, more: &str) -> (u64, String) {
    let run = count_command(file, more).success();
    let found: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(found["solutions"], SOLUTIONS);
    let parts = found["explanation"]["pieces"][0]["parts"].as_u64().unwrap();
    (parts, String::from_utf8_lossy(&run.get_output().stderr).into())
}

fn refusal(file: &Path) -> String {
    let before = fs::read(file).unwrap();
    let run = count_command(file, "").code(2).stdout("");
    assert_eq!(fs::read(file).unwrap(), before);
    String::from_utf8_lossy(&run.get_output().stderr).into()
}

#[test]
fn a_count_that_does_not_fit_is_cut_into_parts_and_goes_on_from_the_finished_ones() {
    let folder = tempfile::tempdir().unwrap();
    let file = &folder.path().join("hanoi.parts");
    let (parts, notes) = counted_right(file, "--max-memory 80M");
    assert!(parts > 1 && notes.contains("parts, forecast to take"), "{notes}");

    // As if it had been stopped while it wrote its last part.
    let whole = fs::read_to_string(file).unwrap();
    assert_eq!(whole.lines().count() as u64, 1 + parts);
    fs::write(file, &whole[..whole.len() - 9]).unwrap();
    let (_, notes) = counted_right(file, "");
    assert!(notes.contains(&format!("going on with 1 of {parts} parts")), "{notes}");
    assert_eq!(fs::read_to_string(file).unwrap(), whole);

    fs::write(file, whole.replace('\n', "\r\n")).unwrap();
    assert!(counted_right(file, "").1.contains("going on with 0 of"));

    let digit = whole.rfind(|it: char| it.is_ascii_digit()).unwrap();
    let other = if &whole[digit..=digit] == "7" { "8" } else { "7" };
    fs::write(file, [&whole[..digit], other, &whole[digit + 1..]].concat()).unwrap();
    assert!(refusal(file).contains("has been changed"));
}

#[test]
fn a_file_that_holds_something_else_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = &folder.path().join("notes.txt");
    for text in ["my notes\n", "my notes", "s", "stategraph parts 1 of my thesis"] {
        fs::write(file, text).unwrap();
        assert!(refusal(file).contains("name a new file"), "{text}");
    }
}

#[test]
fn a_file_that_another_count_is_using_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().lock().unwrap();
    assert!(refusal(file.path()).contains("another count"));
}
