//! Every engine and every reduction against brute force, on random graphs.

use fastrand::Rng;
use num_bigint::BigUint;
use petgraph::graph::NodeIndex;

use super::cost::if_affordable;
use super::frontier::Beam;
use super::join::Decomposition;
use super::links::Links;
use super::network::Network;
use super::polynomial::Polynomial;
use super::reduce::{Block, Counter, Lengths, Reducer};
use super::*;
use crate::import::test_graph;
use crate::{Pacer, Result, StateGraph};

/// Edges among `states` that are reversible, one-way, mixed or acyclic.
fn random_edges(states: u32, count: u32, random: &mut Rng) -> Vec<(u32, u32)> {
    let kinds = [(1.0, false), (1.0, false), (0.0, false), (0.5, false), (0.9, false), (0.0, true)];
    let (two_way_share, is_acyclic) = kinds[random.usize(..kinds.len())];
    let mut edges = Vec::new();
    for _ in 0..count {
        let (a, b) = (random.u32(..states), random.u32(..states));
        edges.push(if is_acyclic { (a.min(b), a.max(b)) } else { (a, b) });
        if random.f64() < two_way_share {
            edges.push((b, a));
        }
    }
    edges
}

/// A small graph with any number of goals, which may include the start or be out of reach.
fn random_graph(random: &mut Rng) -> StateGraph {
    let states = random.u32(2..13);
    let edges = random_edges(states, random.u32(states..=3 * states), random);
    let least_goal = u32::from(random.u32(..20) > 0);
    let goals = [1, 1, 1, 2, 3][random.usize(..5)];
    let goals: Vec<_> = (0..goals).map(|_| random.u32(least_goal..states)).collect();
    test_graph(&edges, 0, &goals)
}

/// A small graph of a few shared states, and of copies of the others that can be rotated.
fn symmetric_graph(random: &mut Rng) -> StateGraph {
    let (shared, copies) = (random.u32(2..4), random.u32(3..5));
    let states = shared + copies * random.u32(1..=9 / copies);
    let rotate = |state: u32, by: u32| match state.checked_sub(shared) {
        Some(copy) => state - copy % copies + (copy + by) % copies,
        None => state,
    };
    let edges = random_edges(states, random.u32(4..10), random);
    let rotations =
        |&(a, b): &(u32, u32)| (0..copies).map(move |by| (rotate(a, by), rotate(b, by)));
    test_graph(&edges.iter().flat_map(rotations).collect::<Vec<_>>(), 0, &[1])
}

/// A band of `states` too large for brute force, in which neighbours are at most `reach` apart.
fn band(states: u32, reach: u32, two_way_share: f64, random: &mut Rng) -> Vec<(u32, u32)> {
    let mut edges = Vec::new();
    for a in 0..states {
        for b in (a + 1..states).take(reach as usize) {
            if b == a + 1 || random.u32(..reach) < 2 {
                let is_two_way = random.f64() < two_way_share;
                let is_forward = b == a + 1 || random.bool();
                edges.extend((is_two_way || is_forward).then_some((a, b)));
                edges.extend((is_two_way || !is_forward).then_some((b, a)));
            }
        }
    }
    edges
}

/// Lists the solutions one at a time.
fn brute_force(graph: &StateGraph, lengths: Lengths) -> Polynomial {
    let mut solutions = Polynomial::default();
    let mut open = vec![(graph.start(), 1_u64)];
    while let Some((state, used)) = open.pop() {
        if graph.goals().unwrap().contains(&state) {
            let length = if lengths == Lengths::Ignored { 0 } else { used.count_ones() - 1 };
            solutions.add_term(length, BigUint::ONE);
            continue;
        }
        let bit = |state: NodeIndex| 1 << state.index();
        let unused = graph.moves_from(state).filter(|&(_, next)| used & bit(next) == 0);
        open.extend(unused.map(|(_, next)| (next, used | bit(next))));
    }
    if let Lengths::UpTo(longest) = lengths {
        solutions.keep_up_to(longest);
    }
    solutions
}

fn count_with(engine: Counter, graph: &StateGraph, lengths: Lengths) -> Polynomial {
    Reducer::new(engine, &Default::default(), &Pacer::default())
        .count_graph(graph, lengths)
        .unwrap()
}

fn network(graph: &StateGraph, lengths: Lengths) -> Option<Network> {
    let block = reduce::whole(graph, lengths, &Pacer::default()).unwrap();
    if let Block::Wide(network) = block { Some(network) } else { None }
}

/// Tries `engine` both alone and behind the reductions.
fn agrees_with_brute_force(engine: Counter, needs_lengths: bool) {
    let pacer = &Pacer::default();
    let mut random = Rng::with_seed(7);
    let mut graphs_with_many_solutions = 0;
    for case in 0..6000 {
        let graph = if case % 4 == 0 { symmetric_graph } else { random_graph }(&mut random);
        let choices = [Lengths::Ignored, Lengths::All, Lengths::UpTo(random.u32(..9))];
        let lengths = choices[random.usize(usize::from(needs_lengths)..3)];
        let expected = brute_force(&graph, lengths);
        graphs_with_many_solutions += usize::from(expected.total() > 10_u8.into());
        assert_eq!(count_with(engine, &graph, lengths), expected, "case {case}");
        if let Some(network) = network(&graph, lengths) {
            assert_eq!(
                engine(&network, &mut Piece::default(), pacer).unwrap(),
                expected,
                "case {case}, unreduced"
            );
        }
    }
    assert!(graphs_with_many_solutions > 200);
}

fn by_frontier(network: &Network, _: &mut Piece, pacer: &Pacer) -> Result<Polynomial> {
    let links = Links::of(network, pacer)?;
    let mut beam = Beam::new(&links, pacer)?;
    beam.use_symmetries(frontier::automorphisms(&links, pacer)?, pacer)?;
    let first = (network.arc_count() % network.vertex_count()) as u32;
    frontier::count(
        &links,
        &beam.search(first, 2, f64::MAX, pacer)?.unwrap(),
        &mut Vec::new(),
        pacer,
    )
}

fn by_joins(network: &Network, _: &mut Piece, pacer: &Pacer) -> Result<Polynomial> {
    let links = Links::of(network, pacer)?;
    join::count(&links, &Decomposition::find(&links, pacer)?.unwrap(), pacer)
}

fn by_open_sets(network: &Network, _: &mut Piece, pacer: &Pacer) -> Result<Polynomial> {
    search::by_open_set(&Links::of(network, pacer)?, pacer)
}

fn by_trails(network: &Network, _: &mut Piece, pacer: &Pacer) -> Result<Polynomial> {
    let links = Links::of(network, pacer)?;
    let mut trails = search::Trails::new(&links, pacer)?;
    // In small allowances, so that it has to go on from where it stopped.
    loop {
        if let Some(solutions) = if_affordable(trails.count(&pacer.allowing(500)))? {
            return Ok(solutions);
        }
    }
}

#[test]
fn the_frontier_agrees_with_brute_force() {
    agrees_with_brute_force(by_frontier, false);
}

#[test]
fn joins_agree_with_brute_force() {
    agrees_with_brute_force(by_joins, false);
}

#[test]
fn the_search_by_open_sets_agrees_with_brute_force() {
    agrees_with_brute_force(by_open_sets, false);
}

#[test]
fn the_search_by_trails_agrees_with_brute_force() {
    agrees_with_brute_force(by_trails, true);
}

#[test]
fn the_chosen_engine_agrees_with_brute_force() {
    agrees_with_brute_force(choice::count, false);
}

/// Hundreds of digits exercise the widening of counts, and their weights as factors.
#[test]
fn the_frontier_and_joins_agree_on_long_graphs() {
    let pacer = &Pacer::default();
    let mut random = Rng::with_seed(11);
    for case in 0..12 {
        let lengths = if case % 4 == 0 { Lengths::All } else { Lengths::Ignored };
        let states = if lengths == Lengths::All { 120 } else { 900 };
        let edges = band(states, 4, [1.0, 0.7, 0.2][case % 3], &mut random);
        let graph = test_graph(&edges, 0, &[states - 1]);
        let whole = network(&graph, lengths).unwrap();
        let expected = by_joins(&whole, &mut Piece::default(), pacer).unwrap();
        assert!(expected.total().bits() > u64::from(states) / 4);
        assert_eq!(
            by_frontier(&whole, &mut Piece::default(), pacer).unwrap(),
            expected,
            "case {case}, unreduced"
        );
        assert_eq!(count_with(by_frontier, &graph, lengths), expected, "case {case}");
    }
}

/// These are wide enough for records of several words, and for tables in many parts.
#[test]
fn the_frontier_and_search_agree_on_wide_graphs_however_they_are_numbered() {
    let mut random = Rng::with_seed(13);
    for case in 0..12 {
        let mut edges = band(26, 16, [1.0, 0.5, 0.0][case % 3], &mut random);
        let lengths = [Lengths::Ignored, Lengths::UpTo(12)][case % 2];
        let graph = test_graph(&edges, 0, &[25]);
        let expected = count_with(by_open_sets, &graph, lengths);
        random.shuffle(&mut edges);
        let graph = test_graph(&edges, 0, &[25]);
        assert_eq!(count_with(by_frontier, &graph, lengths), expected, "case {case}");
    }
}

#[test]
fn every_symmetry_of_a_complete_graph_is_found() {
    let pacer = &Pacer::default();
    let edges: Vec<_> = (0..7).flat_map(|a| (0..7).map(move |b| (a, b))).collect();
    let whole = network(&test_graph(&edges, 0, &[1]), Lengths::Ignored).unwrap();
    let links = Links::of(&whole, pacer).unwrap();
    assert_eq!(frontier::automorphisms(&links, pacer).unwrap().len(), 120);
}

#[test]
fn estimates_are_unbiased_and_their_intervals_cover_the_count() {
    const STEPS: u64 = 8_000_000;
    let pacer = &Pacer::default();
    let mut random = Rng::with_seed(17);
    let (mut ratios, mut trusted, mut covered) = (Vec::new(), 0, 0);
    for case in 0..200 {
        let edges = band(30, 6, [1.0, 0.5][case % 2], &mut random);
        let graph = test_graph(&edges, 0, &[29]);
        let lengths = [Lengths::Ignored, Lengths::UpTo(15), Lengths::Ignored][case % 3];
        let exact = count_with(by_frontier, &graph, lengths).total();
        let exact = Magnitude::from(&exact);
        let whole = network(&graph, lengths).unwrap();
        let factor = estimate::sample(&whole, STEPS, &mut random, pacer).unwrap();
        let estimate = factor.estimate();
        ratios.push(10.0_f64.powf(factor.pooled.log10() - exact.log10()));
        if let Some((low, high)) = estimate.interval {
            trusted += 1;
            covered += usize::from(low <= exact && exact <= high);
        }
    }
    let mean_ratio = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!((mean_ratio - 1.0).abs() < 0.03, "{mean_ratio}");
    assert!(trusted > 170 && covered * 100 >= trusted * 91, "{covered} of {trusted}");
}

#[test]
fn a_sample_too_small_for_its_graph_gives_only_bounds() {
    let pacer = &Pacer::default();
    let mut random = Rng::with_seed(19);
    let graph = test_graph(&band(300, 30, 1.0, &mut random), 0, &[299]);
    let whole = network(&graph, Lengths::Ignored).unwrap();
    for steps in [1000, 150_000_000] {
        let estimate = estimate::sample(&whole, steps, &mut random, pacer).unwrap().estimate();
        assert!(estimate.solutions.is_none() && estimate.at_least.log10() > 10.0, "{estimate:?}");
    }
}

#[test]
fn the_bounds_of_an_estimate_hold_the_count() {
    let pacer = &Pacer::default();
    let (mut random, mut above_one) = (Rng::with_seed(23), 0);
    for case in 0..3000 {
        let graph = random_graph(&mut random);
        let lengths = [Lengths::Ignored, Lengths::UpTo(random.u32(..9))][case % 2];
        if let Some(whole) = network(&graph, lengths) {
            let exact = Magnitude::from(&brute_force(&graph, lengths).total()).log10();
            let contracted = reduce::contract(whole, pacer).unwrap();
            let bounds = estimate::sample(&contracted, 0, &mut random, pacer).unwrap().estimate();
            let (least, most) = (bounds.at_least.log10(), bounds.at_most.log10());
            assert!(least <= exact + 1e-9 && exact <= most + 1e-9, "case {case}");
            above_one += usize::from(least > 0.0);
        }
    }
    assert!(above_one > 500);
}
