//! A river's own goal, variables and rules for a crossing.

use crate::{assert_mistake, explore, labels, moves, notes};

const CAST: &str =
    "[river]\nseats = 1\ntravellers = { cat = 1, dog = { count = 1, distinct = true } }\n";

#[test]
fn a_crossing_sees_its_load_its_ends_and_the_state_before_it() {
    let text = format!(
        "goal = \"cat_left and boat == 'left' and trips\"\nstate.trips = {{ max = 2, start = 0 }}\n{CAST}\
         when = \"trips < 2 and (cat or source == 'left')\"\ndo = 'trips += cat_left + cat_right'\n\
         cost = \"len(destination) + 10 * (dog_0 == 'left')\""
    );
    assert_eq!(moves(&text), ["dog_0 to right: 15", "cat to right: 15", "cat to left: 14"]);
    assert_eq!(labels(&text)[3], "cat dog_0 [boat] | (nobody); trips=2");
    let graph = explore(&text).unwrap();
    let columns: Vec<_> = graph.columns().iter().map(|column| &*column.name).collect();
    assert_eq!(columns, ["boat", "cat_left", "cat_right", "dog_0", "trips"]);
    assert_eq!(graph.goals().unwrap(), [3.into()]);
}

#[test]
fn a_rule_can_see_both_banks_wherever_it_is_written() {
    let rule = "apart = 'cat_right and dog_left[0]'";
    for text in [format!("forbid.{rule}\n{CAST}"), format!("{CAST}forbid.{rule}")] {
        assert_eq!(moves(&text), ["dog_0 to right: 1", "dog_0 to left: 1"]);
    }
}

#[test]
fn a_parameter_or_a_traveller_keeps_a_name_that_a_column_or_an_end_would_take() {
    let text = "params.source = 5\n[river]\nseats = 1\ntravellers.boat = 1\ncost = 'source + boat'";
    assert_eq!(moves(text)[0], "boat to right: 6");
}

#[test]
fn a_slip_with_a_rivers_names_is_underlined_with_its_fix() {
    let rule = |rule: &str| format!("{CAST}forbid.rule = \"{rule}\"");
    for (text, underlined, words) in [
        (format!("goal = 'cat'\n{CAST}"), "cat", "such as `cat_left`"),
        (format!("goal = 'boat == right'\n{CAST}"), "right", "write `'right'`"),
        (format!("{CAST}when = \"source == 'Left'\""), "'Left'", "did you mean `left`?"),
        (format!("{CAST}when = 'dog > cat'"), "dog", "`sum(dog)`"),
        (format!("{CAST}do = 'cat_left = 0'"), "cat_left", "is a state column"),
        (rule("source == 'left'"), "source", "on = \"crossing\""),
        (rule("cat and dog_right[0]"), "cat and dog_right[0]", "sees only who is aboard"),
        (
            format!("goal = 1\n{}", CAST.replace("count = 1", "goal = 'left'")),
            "goal",
            "takes the place",
        ),
    ] {
        assert_mistake(&text, underlined, words);
    }
    assert!(notes(&format!("{CAST}when = 'not dog'")).contains("write `any(dog)`"));
}

#[test]
fn a_default_argument_sees_the_end_of_a_crossing_that_it_is_named_after() {
    let text = "define = 'def toll(destination=destination): return len(destination)'\n\
                [river]\nseats = 1\ntravellers.dog = 1\ncost = 'toll()'";
    assert_eq!(moves(text), ["dog to right: 5", "dog to left: 4"]);
}
