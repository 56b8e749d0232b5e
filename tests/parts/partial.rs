//! A graph that is cut short never contradicts the whole.

use stategraph::analysis::Status;
use stategraph::count::{self, AllSolutions};
use stategraph::jobs::{Answer, CountOptions};
use stategraph::solutions::Measure;

use super::*;

#[test]
fn what_is_said_of_a_part_is_true_of_the_whole() {
    let (mut random, none, mut seen) =
        (Rng::with_seed(1), &Limits::default(), [0; Status::ALL.len()]);
    for case in 0..1500 {
        let (puzzle, depth) = (random_puzzle(&mut random), random.usize(..5));
        let [whole, part] =
            [none.clone(), none.clone().max_depth(depth)].map(|it| puzzle.explore(&it).unwrap());
        let [all, some] = [&whole, &part].map(|graph| Analysis::new(graph, none).unwrap());
        assert_eq!(part.is_complete(), whole.layers().len() <= depth + 1, "case {case}");
        assert!(part.layers().eq(whole.layers().take(depth + 1)));
        for state in part.petgraph().node_indices() {
            let status = some.status(state);
            seen[status as usize] += usize::from(!part.is_complete());
            assert!(status == Status::Open || status == all.status(state), "case {case}");
            assert!(
                some.to_goal(state).is_none_or(|moves| all.to_goal(state) == Some(moves)),
                "case {case}"
            );
            assert!(
                !some.knows_shortest() || some.on_shortest(state) == all.on_shortest(state),
                "case {case}"
            );
            let targets = |graph: &StateGraph| {
                graph.moves_from(state).map(|it| it.1.index()).collect::<Vec<_>>()
            };
            let (inside, outside): (Vec<_>, Vec<_>) =
                targets(&whole).into_iter().partition(|&it| it < part.state_count());
            assert_eq!(
                (targets(&part), part.is_cut_off(state)),
                (inside, !outside.is_empty()),
                "case {case}"
            );
        }
        let [all, some] = [all, some].map(|it| serde_json::json!(it.summary()));
        for key in ["shortest_length", "shortest_solutions", "cheapest_cost"] {
            assert!(some[key].is_null() || some[key] == all[key], "case {case}: {key}");
        }
        assert_eq!(
            some["shortest_length"].is_null(),
            all["shortest_length"].as_u64().is_none_or(|it| it > depth as u64)
        );
        if let AllSolutions::Counted(count) = count::quick(&part, none).unwrap() {
            assert_eq!(Some(count), count::solutions(&whole, none).unwrap(), "case {case}");
        }
    }
    assert!(
        seen[Status::DeadEnd as usize] > 0
            && seen.iter().filter(|&&states| states > 20).count() >= 5,
        "{seen:?}"
    );
}

#[test]
fn a_part_reads_back_as_partial() {
    let (mut random, mut partial) = (Rng::with_seed(2), 0);
    for case in 0..300 {
        let part = random_puzzle(&mut random)
            .explore(&Limits::default().max_depth(random.usize(1..4)))
            .unwrap();
        partial += usize::from(!part.is_complete());
        for (format, name) in [(Format::Json, "graph.json"), (Format::Graphml, "graph.graphml")] {
            let file = exported(&part, format);
            let again = read_back(&file, name).unwrap();
            assert!(part.is_complete() || exported(&again, format) == file, "case {case}: {name}");
        }
        let ends = GraphFile { from: Some("0".into()), ..GraphFile::default() };
        if let Ok(list) =
            ends.read(&exported(&part, Format::MovesCsv), "moves.csv", &Limits::default())
        {
            assert_eq!(list.graph.is_complete(), part.is_complete(), "case {case}");
        }
    }
    assert!(partial > 100);
}

/// The whole graph is handed over as a graph, so that nothing stops early there.
#[test]
fn stopping_early_gives_the_same_answers_and_a_part_no_false_ones() {
    let (mut random, none, mut answered) = (Rng::with_seed(3), &Limits::default(), 0);
    for case in 0..1500 {
        let (puzzle, filter) = (random_puzzle(&mut random), random_filter(&mut random));
        let (whole, part) =
            (puzzle.explore(none).unwrap(), &none.clone().max_depth(random.usize(..6)));
        if whole.state_count() > 20 && filter.max_length.is_none() && !filter.shortest {
            continue;
        }
        let (whole, own) = (&Source::Graph(whole.into()), &Source::Puzzle(puzzle.clone()));
        let count = |source, limits| {
            jobs::count(
                source,
                &CountOptions { filter: filter.clone(), ..Default::default() },
                limits,
            )
            .unwrap()
            .answer
        };
        let Answer::Total(expected) = count(whole, none) else { unreachable!() };
        assert!(
            matches!(count(own, none), Answer::Total(total) if total == expected),
            "case {case}"
        );
        match count(own, part) {
            Answer::Total(total) => {
                answered += 1;
                assert_eq!(total, expected, "case {case}: {filter:?}");
            }
            other => assert!(matches!(other, Answer::Partial(_))),
        }
        for (pick, key) in [
            (Pick::Shortest, "length"),
            (Pick::Best(4, Measure::Length), "length"),
            (Pick::Best(4, Measure::Cost), "cost"),
            (Pick::Longest, "length"),
        ] {
            let (options, mut out) = (
                SolveOptions { filter: filter.clone(), pick, format: SolutionFormat::Json },
                Vec::new(),
            );
            jobs::solve(whole, &options, &mut out, none).unwrap();
            let expected: Vec<serde_json::Value> = serde_json::Deserializer::from_slice(&out)
                .into_iter()
                .map(Result::unwrap)
                .collect();
            let key = if filter.cheapest && pick == Pick::Shortest { "cost" } else { key };
            let measures = |all: &[serde_json::Value]| {
                all.iter().map(|it| it[key].clone()).collect::<Vec<_>>()
            };
            let early = solved(&puzzle, &filter, pick, none).unwrap();
            assert_eq!(measures(&early), measures(&expected), "case {case}: {pick:?}");
            assert!(
                filter.has_conditions() || pick != Pick::Shortest || early == expected,
                "case {case}"
            );
            if let Ok(some) = solved(&puzzle, &filter, pick, part) {
                assert!(
                    measures(&expected).starts_with(&measures(&some)),
                    "case {case}: {pick:?} {filter:?}"
                );
            }
        }
    }
    assert!(answered > 300, "{answered}");
}
