//! Every question, under random combinations of filters, against brute force.

use std::collections::BTreeMap;

use fastrand::Rng;
use num_bigint::BigUint;

use super::*;
use crate::analysis::Analysis;
use crate::count::{Magnitude, Sampling};
use crate::import::test_graph;
use crate::testing::{band, brute_force, random_filter, small_graph, through_each};
use crate::{Limits, Puzzle, PuzzleFile, Result};

fn all(stream: Result<Stream>) -> Vec<Solution> {
    stream.unwrap().collect::<Result<_>>().unwrap()
}

fn sorted(mut solutions: Vec<Solution>) -> Vec<Solution> {
    solutions.sort_by(|a, b| a.moves.cmp(&b.moves));
    solutions
}

/// `check` is given a set, what it should hold, and words that say which case this is.
fn for_random_sets(seed: u64, check: impl Fn(&Solutions, &[Solution], &str)) {
    let (mut random, mut sizes) = (Rng::with_seed(seed), [0; 3]);
    for case in 0..6000 {
        let graph = &small_graph(case, &mut random);
        let filter = &random_filter(graph, &mut random);
        let expected = brute_force(graph, filter);
        sizes[usize::from(!expected.is_empty()) + usize::from(expected.len() > 5)] += 1;
        check(
            &Solutions::new(graph, filter, &Limits::default()).unwrap(),
            &expected,
            &format!("case {case}: {filter:?}"),
        );
    }
    assert!(sizes.iter().all(|&sets| sets > 300), "{sizes:?}");
}

#[test]
fn counts_agree_with_brute_force() {
    for_random_sets(1, |set, expected, case| {
        let (limits, mut lengths) = (&Limits::default(), BTreeMap::<_, BigUint>::new());
        expected.iter().for_each(|it| *lengths.entry(it.moves.len()).or_default() += 1_u8);
        assert_eq!(set.count(limits).unwrap(), expected.len().into(), "{case}");
        assert_eq!(set.by_length(limits).unwrap(), Vec::from_iter(lengths), "{case}");
        let through = [set.per_state(limits).unwrap(), set.per_move(limits).unwrap()];
        assert_eq!(through, through_each(set.graph(), expected), "{case}");
    });
}

#[test]
fn a_list_has_each_solution_once_and_begins_with_a_shortest() {
    for_random_sets(2, |set, expected, case| {
        let listed = all(set.list(&Limits::default()));
        assert_eq!(
            listed.first().map(|it| it.moves.len()),
            expected.iter().map(|it| it.moves.len()).min(),
            "{case}"
        );
        assert_eq!(sorted(listed), expected, "{case}");
    });
}

#[test]
fn the_best_come_first() {
    for_random_sets(3, |set, expected, case| {
        let [by_length, by_cost] =
            [Measure::Length, Measure::Cost].map(|by| all(set.best(by, &Limits::default())));
        assert!(by_length.is_sorted_by_key(|it| it.moves.len()), "{case}");
        assert!(by_cost.is_sorted_by_key(|it| it.total_cost(set.graph())), "{case}");
        assert!(sorted(by_length) == expected && sorted(by_cost) == expected, "{case}");
    });
}

#[test]
fn the_search_alone_ranks_as_brute_force_does() {
    let (mut random, pacer) = (Rng::with_seed(8), &crate::Pacer::default());
    for case in 0..6000 {
        let graph = &small_graph(case, &mut random);
        let filter =
            Filter { shortest: false, cheapest: false, ..random_filter(graph, &mut random) };
        let region = crate::analysis::Region::new(graph, &filter, pacer).unwrap();
        region.read_costs("").unwrap();
        let order = [None, Some(Measure::Length), Some(Measure::Cost)][case % 3];
        let (mut ranking, mut found) =
            (crate::analysis::Ranking::new(&region, order, pacer).unwrap(), Vec::new());
        while let Some(moves) = ranking.next(pacer).unwrap() {
            found.push(Solution::default());
            found.last_mut().unwrap().retrace(graph, moves);
        }
        let measured = |it: &Solution| {
            order.map(|by| it.moves.iter().map(|&edge| region.weight(edge, by)).sum::<u128>())
        };
        assert!(found.is_sorted_by_key(measured), "case {case}");
        assert_eq!(sorted(found), brute_force(graph, &filter), "case {case}");
    }
}

#[test]
fn the_longest_and_the_draws_are_of_the_set() {
    for_random_sets(4, |set, expected, case| {
        let limits = &Limits::default();
        let (longest, draws) = (set.longest(limits).unwrap(), all(set.sample(20, 5, limits)));
        assert_eq!(
            longest.as_ref().map(|it| it.moves.len()),
            expected.iter().map(|it| it.moves.len()).max(),
            "{case}"
        );
        assert_eq!(draws.len(), if expected.is_empty() { 0 } else { 20 }, "{case}");
        assert!(longest.iter().chain(&draws).all(|it| expected.contains(it)), "{case}");
    });
}

#[test]
fn draws_are_uniform_and_independent() {
    const EACH: usize = 100;
    let limits = &Limits::default();
    let graph = Puzzle::builtin("grid-walk").unwrap().explore(limits).unwrap();
    let via = vec![graph.states_matching("x == 1 and y == 2", limits).unwrap()];
    for filter in [Filter::default(), Filter { via, max_length: Some(10), ..Filter::default() }] {
        let expected = brute_force(&graph, &filter);
        let set = Solutions::new(&graph, &filter, limits).unwrap();
        let draws = all(set.sample((EACH * expected.len()) as u64, 1, limits));
        let places: Vec<_> =
            draws.iter().map(|it| expected.iter().position(|known| known == it).unwrap()).collect();
        let mut times = vec![0.0; expected.len()];
        places.iter().for_each(|&place| times[place] += 1.0);
        // Each is within three standard deviations.
        let chi_squared: f64 =
            times.iter().map(|seen| (seen - EACH as f64).powi(2) / EACH as f64).sum();
        let freedom = (expected.len() - 1) as f64;
        assert!(
            (chi_squared - freedom).abs() < 3.0 * (2.0 * freedom).sqrt(),
            "{chi_squared} with {freedom}"
        );
        let repeats = places.windows(2).filter(|pair| pair[0] == pair[1]).count();
        assert!(repeats.abs_diff(EACH) < 3 * EACH.isqrt(), "{repeats}");
    }
}

#[test]
fn one_seed_gives_one_sample_on_any_number_of_threads() {
    let limits = &Limits::default();
    let graph = PuzzleFile::builtin("grid-walk")
        .unwrap()
        .set("side", 8)
        .build()
        .unwrap()
        .explore(limits)
        .unwrap();
    let set = Solutions::new(&graph, &Filter::default(), limits).unwrap();
    let sample = |threads, draws, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| all(set.sample(draws, seed, limits)))
    };
    let first = sample(1, 4, 9);
    assert_eq!(first, sample(5, 6, 9)[..4]);
    assert_ne!(first, sample(1, 4, 10));
}

#[test]
fn an_estimate_heeds_the_filter() {
    let (mut random, limits, mut held, mut given) = (Rng::with_seed(6), &Limits::default(), 0, 0);
    for seed in 0..40 {
        let graph = &test_graph(&band(40, 8, 1.0, &mut random), 0, &[39, 30]);
        let filter = Filter {
            via: vec![vec![7.into()]],
            min_length: 20,
            past_goals: seed % 2 == 0,
            ..Filter::default()
        };
        let set = Solutions::new(graph, &filter, limits).unwrap();
        let exact = Magnitude::from(&set.count(limits).unwrap());
        let estimate = set.estimate(Sampling { seed, effort: 0.003 }, limits).unwrap();
        assert!(estimate.at_least <= exact && exact <= estimate.at_most);
        given += usize::from(estimate.interval.is_some());
        held +=
            usize::from(estimate.interval.is_some_and(|(low, high)| low <= exact && exact <= high));
    }
    assert!(given > 20 && held * 100 >= given * 85, "{held} of {given}");
}

#[test]
fn bottlenecks_are_the_states_that_every_solution_passes() {
    let (mut random, limits, mut found) = (Rng::with_seed(5), &Limits::default(), 0);
    for case in 0..6000 {
        let graph = &small_graph(case, &mut random);
        let solutions = brute_force(graph, &Filter::default());
        let mut expected = solutions.first().map_or(Vec::new(), |first| first.states[1..].to_vec());
        expected.pop();
        expected.retain(|state| solutions.iter().all(|it| it.states.contains(state)));
        found += expected.len();
        assert_eq!(
            Analysis::new(graph, limits).unwrap().bottlenecks(limits).unwrap().unwrap(),
            expected,
            "case {case}"
        );
    }
    assert!(found > 500);
}
