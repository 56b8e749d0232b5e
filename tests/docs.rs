//! The transcripts and the puzzle files in the documentation are true.

use stategraph::{Limits, PuzzleFile};

#[test]
fn transcripts_show_what_the_command_prints() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn example_puzzles_have_the_states_and_goals_that_their_rules_imply() {
    let pages = [include_str!("../README.md"), include_str!("../docs/puzzle-files.md")];
    let examples = pages.iter().flat_map(|page| page.split("```toml\n").skip(1));
    let sizes: Vec<(usize, usize)> = examples
        .map(|example| {
            let text = example.split("```").next().unwrap();
            let puzzle = PuzzleFile::from_text("example", text).build().unwrap();
            let graph = puzzle.explore(&Limits::default()).unwrap();
            (graph.state_count(), graph.goals().unwrap().len())
        })
        .collect();
    assert_eq!(sizes, [(10, 1), (16, 1), (40, 5), (512, 1), (8, 1)]);
}
