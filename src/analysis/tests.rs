//! The analyses against brute force.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use petgraph::algo::{dijkstra, has_path_connecting};
use petgraph::visit::{EdgeFiltered, EdgeRef};

use super::*;
use crate::import::{GraphFile, test_graph};
use crate::{Limits, StateGraph};

/// The graph from node 0, with a cost for each edge.
fn with_costs(edges: &[(u32, u32)], goals: &[u32], mut cost: impl FnMut() -> String) -> StateGraph {
    let rows: String = edges.iter().map(|(a, b)| format!("{a},{b},{}\n", cost())).collect();
    let to = goals.iter().map(u32::to_string).collect();
    let file = GraphFile { from: Some("0".into()), to, undirected: false };
    file.read(format!("source,target,cost\n{rows}").as_bytes(), "", &Limits::default())
        .unwrap()
        .graph
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Reversible,
    Acyclic,
    Mixed,
}

fn random_graphs(shape: Shape) -> impl Iterator<Item = StateGraph> {
    let mut random = fastrand::Rng::with_seed(shape as u64);
    (0..1500).map(move |_| {
        let states = random.u32(2..10);
        let mut edges = vec![(0, random.u32(1..states))];
        edges.extend((0..random.u32(..2 * states)).map(|_| {
            let (a, b) = (random.u32(..states), random.u32(..states));
            if shape == Shape::Acyclic { (a.min(b), a.max(b)) } else { (a, b) }
        }));
        for (a, b) in edges.clone() {
            if shape == Shape::Reversible || (shape == Shape::Mixed && random.bool()) {
                edges.push((b, a));
            }
        }
        let goals: Vec<_> =
            (0..random.u32(1..4)).map(|_| random.choice(&edges).unwrap().1).collect();
        let most = random.choice([0, 1, 3, 12, 1000, u64::MAX]).unwrap();
        let places = random.choice([0, 0, 1, 60]).unwrap();
        with_costs(&edges, &goals, || format!("{}e-{}", random.u64(..=most), random.u8(..=places)))
    })
}

fn every_random_graph() -> impl Iterator<Item = StateGraph> {
    [Shape::Reversible, Shape::Acyclic, Shape::Mixed].into_iter().flat_map(random_graphs)
}

fn brute_force(graph: &StateGraph) -> Vec<Solution> {
    let mut open = vec![Solution { states: vec![graph.start()], moves: Vec::new() }];
    let mut solutions = Vec::new();
    while let Some(path) = open.pop() {
        let last = path.states[path.moves.len()];
        if graph.goals().unwrap().contains(&last) {
            solutions.push(path);
            continue;
        }
        for (edge, target) in graph.moves_from(last).filter(|next| !path.states.contains(&next.1)) {
            let (states, moves) = (&path.states[..], &path.moves[..]);
            open.push(Solution {
                states: [states, &[target]].concat(),
                moves: [moves, &[edge]].concat(),
            });
        }
    }
    solutions
}

fn least_by<K: Ord>(mut solutions: Vec<Solution>, key: impl Fn(&Solution) -> K) -> Vec<Solution> {
    let least = solutions.iter().map(&key).min();
    solutions.retain(|solution| Some(key(solution)) == least);
    solutions
}

fn listed(graph: &StateGraph, wanted: Wanted) -> Vec<Solution> {
    let limits = Limits::default();
    let mut listing = Listing::new(graph, wanted, &limits).unwrap();
    let solutions = std::iter::from_fn(|| listing.next_solution().unwrap().cloned()).collect();
    assert_eq!(listing.next_solution().unwrap(), None);
    solutions
}

fn sorted(mut solutions: Vec<Solution>) -> Vec<Solution> {
    solutions.sort_by(|a, b| a.states.cmp(&b.states));
    solutions
}

fn analyse(graph: &StateGraph) -> Analysis<'_> {
    Analysis::new(graph, &Limits::default()).unwrap()
}

#[test]
fn no_dead_end_is_on_a_solution_and_none_is_missed_in_reversible_or_acyclic_graphs() {
    for shape in [Shape::Reversible, Shape::Acyclic, Shape::Mixed] {
        for graph in random_graphs(shape) {
            let (analysis, goals) = (analyse(&graph), graph.goals().unwrap());
            let used: BTreeSet<_> =
                brute_force(&graph).into_iter().flat_map(|s| s.states).collect();
            for state in graph.petgraph().node_indices() {
                let reaches = |&goal| has_path_connecting(graph.petgraph(), state, goal, None);
                let allowed: &[_] = match () {
                    () if goals.contains(&state) => &[Status::Goal],
                    () if graph.moves_from(state).len() == 0 => &[Status::Stuck],
                    () if !goals.iter().any(reaches) => &[Status::Dead],
                    () if used.contains(&state) => &[Status::Live],
                    () if shape == Shape::Mixed => &[Status::Live, Status::DeadEnd],
                    () => &[Status::DeadEnd],
                };
                assert!(allowed.contains(&analysis.status(state)), "{:?}", graph.petgraph());
            }
        }
    }
}

#[test]
fn the_states_beyond_a_goal_are_those_that_a_search_which_stops_at_goals_misses() {
    let mut beyond = 0;
    for graph in every_random_graph() {
        let goals = graph.goals().unwrap();
        let stopping = EdgeFiltered::from_fn(graph.petgraph(), |e| !goals.contains(&e.source()));
        let before = dijkstra(&stopping, graph.start(), None, |_| 1);
        let found = analyse(&graph).beyond_goals(&Default::default()).unwrap();
        for state in graph.petgraph().node_indices().filter(|state| !goals.contains(state)) {
            assert_eq!(found.contains(state.index()), !before.contains_key(&state));
        }
        beyond += found.count_ones(..);
    }
    assert!(beyond > 500);
}

#[test]
fn distances_to_a_goal_agree_with_a_search_from_each_state() {
    for graph in every_random_graph() {
        let analysis = analyse(&graph);
        for state in graph.petgraph().node_indices() {
            let distances = dijkstra(graph.petgraph(), state, None, |_| 1);
            let nearest = graph.goals().unwrap().iter().filter_map(|goal| distances.get(goal));
            assert_eq!(analysis.to_goal(state), nearest.min().copied());
        }
    }
}

#[test]
fn shortest_solutions_agree_with_brute_force() {
    for graph in every_random_graph() {
        let analysis = analyse(&graph);
        let shortest = least_by(brute_force(&graph), |solution| solution.moves.len());
        assert_eq!(analysis.summary().shortest_length, shortest.first().map(|s| s.moves.len()));
        assert_eq!(analysis.summary().shortest_solutions, Some(shortest.len().into()));
        assert_eq!(analysis.shortest().as_ref(), shortest.iter().min_by_key(|s| &s.moves));
        for state in graph.petgraph().node_indices() {
            let is_on = shortest.iter().any(|solution| solution.states.contains(&state));
            assert_eq!(analysis.on_shortest(state), is_on);
        }
        for edge in graph.petgraph().edge_indices() {
            let is_on = shortest.iter().any(|solution| solution.moves.contains(&edge));
            assert_eq!(analysis.move_on_shortest(edge), is_on);
        }
    }
}

#[test]
fn the_cheapest_solution_costs_least_and_then_has_the_fewest_moves() {
    for graph in every_random_graph() {
        let analysis = analyse(&graph);
        let best = least_by(brute_force(&graph), |s| (s.total_cost(&graph), s.moves.len()));
        assert_eq!(analysis.summary().cheapest_cost, best.first().map(|s| s.total_cost(&graph)));
        let found = analysis.cheapest(&Limits::default()).unwrap();
        assert!(found.map_or(best.is_empty(), |found| best.contains(&found)));
    }
}

#[test]
fn each_listing_gives_its_solutions_once_and_starts_with_the_shortest() {
    for graph in every_random_graph() {
        let all = sorted(brute_force(&graph));
        let shortest = least_by(all.clone(), |solution| solution.moves.len());
        let cheapest = least_by(all.clone(), |solution| solution.total_cost(&graph));
        assert_eq!(sorted(listed(&graph, Wanted::All)), all);
        assert_eq!(sorted(listed(&graph, Wanted::Shortest)), shortest);
        assert_eq!(sorted(listed(&graph, Wanted::Cheapest)), cheapest);
        assert_eq!(listed(&graph, Wanted::All).first(), Solution::shortest(&graph).as_ref());
    }
}

#[test]
fn listing_does_not_wander_through_a_region_that_the_path_has_cut_off() {
    // A plain search would try all 39! ways through the clique, whose only exit is the start.
    let mut edges = vec![(0, 40)];
    edges.extend((0..40).flat_map(|a| (0..40).map(move |b| (a, b))));
    assert_eq!(listed(&test_graph(&edges, 0, &[40]), Wanted::All).len(), 1);
}

#[test]
fn listing_agrees_with_brute_force_where_looking_from_the_goals_runs_out_of_steps() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..150 {
        let mut edges: Vec<_> = (1..45).map(|state| (random.u32(..state), state)).collect();
        edges.extend((0..10).map(|_| (random.u32(..45), random.u32(..45))));
        let back: Vec<_> =
            edges.iter().filter(|_| random.u8(..5) > 0).map(|&(a, b)| (b, a)).collect();
        let graph = test_graph(&[edges, back].concat(), 0, &[44]);
        assert_eq!(sorted(listed(&graph, Wanted::All)), sorted(brute_force(&graph)));
    }
}

#[test]
fn long_counts_of_shortest_solutions_agree_with_plain_addition() {
    let mut random = fastrand::Rng::with_seed(7);
    for widest in [2, 3, 5, 17, 24] {
        let (mut edges, mut ways, mut layer) = (Vec::new(), vec![BigUint::from(1u8)], 0..1);
        for _ in 0..400 {
            let next = layer.end..layer.end + random.u32(widest / 2..=widest);
            for target in next.clone() {
                let sure = random.u32(layer.clone());
                let sources: Vec<_> =
                    layer.clone().filter(|&s| s == sure || random.bool()).collect();
                ways.push(sources.iter().map(|&source| &ways[source as usize]).sum());
                edges.extend(sources.iter().map(|&source| (source, target)));
            }
            layer = next;
        }
        let expected: BigUint = ways[layer.start as usize..].iter().sum();
        let graph = test_graph(&edges, 0, &layer.collect::<Vec<_>>());
        assert!(expected.bits() > 64);
        assert_eq!(analyse(&graph).summary().shortest_solutions, Some(expected));
    }
}

#[test]
fn without_a_goal_states_are_live_or_stuck_and_there_are_no_figures() {
    let graph = with_costs(&[(0, 1), (1, 2)], &[], || "1".into());
    let summary = serde_json::to_value(analyse(&graph).summary().with_solutions(None)).unwrap();
    let expected = serde_json::json!({
        "puzzle": "", "states": 3, "moves": 2, "depth": 2, "layers": [1, 1, 1], "complete": true,
        "status": { "goal": 0, "live": 2, "dead_end": 0, "dead": 0, "stuck": 1 },
        "shortest_length": null, "shortest_solutions": null, "cheapest_cost": null,
        "solutions": null,
    });
    assert_eq!(summary, expected);
}

#[test]
fn with_a_negative_cost_no_solution_is_called_cheapest() {
    let graph = with_costs(&[(0, 1)], &[1], || "-0.5".into());
    let limits = Limits::default();
    assert_eq!(analyse(&graph).summary().cheapest_cost, None);
    assert_eq!(Solution::cheapest(&graph, &limits).unwrap(), None);
    assert!(Listing::new(&graph, Wanted::Cheapest, &limits).is_err());
}
