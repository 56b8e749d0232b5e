//! Every engine and every reduction against brute force, on random graphs.

use fastrand::Rng;
use petgraph::graph::NodeIndex;

use super::frontier::Beam;
use super::join::Decomposition;
use super::links::Links;
use super::*;
use crate::import::test_graph;

/// A graph that is reversible, one-way, mixed or acyclic, with any number of goals.
pub(super) fn random_graph(random: &mut Rng) -> StateGraph {
    let states = random.u32(2..13);
    let (two_way_share, is_acyclic) =
        [(1.0, false), (1.0, false), (0.0, false), (0.5, false), (0.9, false), (0.0, true)]
            [random.usize(..6)];
    let mut edges = Vec::new();
    for _ in 0..random.u32(states..=3 * states) {
        let (a, b) = (random.u32(..states), random.u32(..states));
        edges.push(if is_acyclic { (a.min(b), a.max(b)) } else { (a, b) });
        if random.f64() < two_way_share {
            edges.push((b, a));
        }
    }
    let least_goal = u32::from(random.u32(..20) > 0);
    let goals = [1, 1, 1, 2, 3][random.usize(..5)];
    let goals: Vec<_> = (0..goals).map(|_| random.u32(least_goal..states)).collect();
    test_graph(&edges, 0, &goals)
}

/// Lists the solutions one at a time.
fn brute_force(graph: &StateGraph, lengths: Lengths) -> Tally {
    let mut solutions = Tally::default();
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

/// Tries `engine` both alone and behind the reductions.
fn agrees_with_brute_force(engine: Engine, needs_lengths: bool) {
    let limits = Limits::default();
    let meter = &Meter::new(&limits);
    let mut random = Rng::with_seed(7);
    let mut graphs_with_many_solutions = 0;
    for case in 0..4000 {
        let graph = random_graph(&mut random);
        let choices = [Lengths::Ignored, Lengths::All, Lengths::UpTo(random.u32(..9))];
        let lengths = choices[random.usize(usize::from(needs_lengths)..3)];
        let expected = brute_force(&graph, lengths);
        graphs_with_many_solutions += usize::from(expected.total() > 10_u8.into());
        assert_eq!(count_with(engine, &graph, lengths, meter).unwrap(), expected, "case {case}");
        if !graph.goals().unwrap().contains(&graph.start())
            && let Some(network) = network(&graph, lengths, meter).unwrap()
        {
            assert_eq!(engine(&network, meter).unwrap(), expected, "case {case}, unreduced");
        }
    }
    assert!(graphs_with_many_solutions > 200);
}

fn by_frontier(network: &Network, meter: &Meter) -> Outcome<Tally> {
    let links = Links::of(network, meter)?;
    let first = (network.arc_count() % network.vertex_count()) as u32;
    let order = Beam::new(&links, meter)?.search(first, 2, f64::MAX, meter)?;
    frontier::count(&links, &order.unwrap(), meter)
}

fn by_joins(network: &Network, meter: &Meter) -> Outcome<Tally> {
    let links = Links::of(network, meter)?;
    join::count(&links, &Decomposition::find(&links, meter)?.unwrap(), meter)
}

fn by_open_sets(network: &Network, meter: &Meter) -> Outcome<Tally> {
    search::by_open_set(&Links::of(network, meter)?, meter)
}

fn by_trails(network: &Network, meter: &Meter) -> Outcome<Tally> {
    search::by_trail(&Links::of(network, meter)?, meter)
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
