//! Random graphs and filters for the property tests, and their solutions by brute force.

use fastrand::Rng;
use petgraph::graph::NodeIndex;

use crate::analysis::{Filter, Solution};
use crate::graph::{Cost, Total};
use crate::import::{GraphFile, test_graph};
use crate::{Limits, StateGraph};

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
pub(crate) fn random_graph(random: &mut Rng) -> StateGraph {
    let states = random.u32(2..13);
    let edges = random_edges(states, random.u32(states..=3 * states), random);
    let least_goal = u32::from(random.u32(..20) > 0);
    let goals = [1, 1, 1, 2, 3][random.usize(..5)];
    let goals: Vec<_> = (0..goals).map(|_| random.u32(least_goal..states)).collect();
    with_costs(&edges, &goals, random)
}

/// A small graph of a few shared states, and of copies of the others that can be rotated.
pub(crate) fn symmetric_graph(random: &mut Rng) -> StateGraph {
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

/// A small graph in which states come in classes that have the same links, but for a few edges.
pub(crate) fn twinned_graph(_case: usize, random: &mut Rng) -> StateGraph {
    let (states, classes) = (random.u32(4..9), random.u32(1..5));
    let class_of: Vec<_> = (0..states).map(|_| random.u32(..classes)).collect();
    let between = random_edges(classes, random.u32(classes..=2 * classes), random);
    let pairs = (0..states).flat_map(|a| (0..states).map(move |b| (a, b)));
    let is_linked =
        |&(a, b): &(u32, u32)| between.contains(&(class_of[a as usize], class_of[b as usize]));
    let mut edges: Vec<_> = pairs.filter(is_linked).collect();
    edges.extend(random_edges(states, random.u32(..3), random));
    if random.bool() { test_graph(&edges, 0, &[1]) } else { with_costs(&edges, &[1], random) }
}

/// A band of `states` too large for brute force, in which neighbours are at most `reach` apart.
pub(crate) fn band(
    states: u32,
    reach: u32,
    two_way_share: f64,
    random: &mut Rng,
) -> Vec<(u32, u32)> {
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

/// Costs are all 1, whole, sometimes 0, or long decimals; a move and its reverse often cost the same.
fn with_costs(edges: &[(u32, u32)], goals: &[u32], random: &mut Rng) -> StateGraph {
    let palettes: [&[&str]; 5] = [
        &["1"],
        &["2", "4", "6"],
        &["1", "2", "5"],
        &["0", "1", "2"],
        &["0.5", "1.25", "1.0000000000000000007"],
    ];
    let (palette, salt, is_even) = (palettes[random.usize(..5)], random.u64(..), random.bool());
    let mut text = String::from("source,target,cost\n");
    for (a, b) in edges.iter().copied().chain(goals.iter().chain([&0]).map(|&it| (it, it))) {
        let key = if is_even { a.min(b) * 100 + a.max(b) } else { a * 100 + b };
        let cost = palette[Rng::with_seed(salt ^ u64::from(key)).usize(..palette.len())];
        text += &format!("{a},{b},{cost}\n");
    }
    let to = goals.iter().map(u32::to_string).collect();
    let ends = GraphFile { from: Some("0".into()), to, undirected: false };
    ends.read(text.as_bytes(), "random.csv", &Limits::default()).unwrap().graph
}

/// Either kind of small graph.
pub(crate) fn small_graph(case: usize, random: &mut Rng) -> StateGraph {
    if case.is_multiple_of(4) { symmetric_graph(random) } else { random_graph(random) }
}

/// Each condition is there about one time in four.
pub(crate) fn random_filter(graph: &StateGraph, random: &mut Rng) -> Filter {
    let mut sometimes = |most: usize| (random.u32(..4) == 0).then(|| random.usize(..=most));
    let [min_length, max_length, max_cost, via, avoid] = [6, 9, 30, 2, 1].map(&mut sometimes);
    let [shortest, cheapest, past_goals] = [1, 1, 0].map(|most| sometimes(most) == Some(0));
    let mut sets = |count: Option<usize>| {
        let mut set = |_| {
            (0..random.usize(1..3))
                .map(|_| NodeIndex::new(random.usize(..graph.state_count())))
                .collect()
        };
        (0..count.map_or(0, |it| it + 1)).map(&mut set).collect()
    };
    let max_cost: Option<Cost> =
        max_cost.map(|halves| (halves as f64 / 2.0).to_string().parse().unwrap());
    let min_length = min_length.unwrap_or(0);
    Filter {
        via: sets(via),
        avoid: sets(avoid),
        min_length,
        max_length,
        max_cost,
        shortest,
        cheapest,
        past_goals,
    }
}

/// Lists every path, and keeps those that `filter` does, in order of their moves.
pub(crate) fn brute_force(graph: &StateGraph, filter: &Filter) -> Vec<Solution> {
    let (mut all, mut open) =
        (Vec::new(), vec![Solution { states: vec![graph.start()], moves: Vec::new() }]);
    while let Some(path) = open.pop() {
        let last = path.states[path.moves.len()];
        let is_goal = graph.goals().unwrap().contains(&last);
        for (edge, next) in graph.moves_from(last).filter(|_| filter.past_goals || !is_goal) {
            if !path.states.contains(&next) {
                open.push(Solution {
                    states: [&path.states, &[next][..]].concat(),
                    moves: [&path.moves, &[edge][..]].concat(),
                });
            }
        }
        all.extend(is_goal.then_some(path));
    }
    all.retain(|path| {
        let passes = |set: &Vec<NodeIndex>| set.iter().any(|state| path.states.contains(state));
        filter.via.iter().all(passes)
            && !filter.avoid.iter().any(passes)
            && (filter.min_length..=filter.max_length.unwrap_or(usize::MAX))
                .contains(&path.moves.len())
            && filter.max_cost.is_none_or(|most| path.total_cost(graph) <= Total::from(most))
    });
    let fewest = all.iter().map(|path| path.moves.len()).min();
    all.retain(|path| !filter.shortest || Some(path.moves.len()) == fewest);
    if filter.cheapest {
        let least = all.iter().map(|path| path.total_cost(graph)).min();
        all.retain(|path| Some(path.total_cost(graph)) == least);
    }
    all.sort_by(|a, b| a.moves.cmp(&b.moves));
    all
}

/// How many of `solutions` pass each state, and make each move.
pub(crate) fn through_each(graph: &StateGraph, solutions: &[Solution]) -> [Vec<crate::BigUint>; 2] {
    let (mut states, mut moves) = (vec![0_u32; graph.state_count()], vec![0; graph.move_count()]);
    for solution in solutions {
        solution.states.iter().for_each(|state| states[state.index()] += 1);
        solution.moves.iter().for_each(|edge| moves[edge.index()] += 1);
    }
    [states, moves].map(|counts| counts.into_iter().map(Into::into).collect())
}
