use stategraph::import::{FromPetgraph, Model};
use stategraph::petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use stategraph::{Error, Limits, StateGraph};

use crate::{between, moves, read};

/// The moves of the state graph, found in the plainest way.
fn plain_search(edges: &[(u32, u32, u64)]) -> String {
    let (mut order, mut found) = (vec![0], Vec::<(u32, u32, u64)>::new());
    let mut next = 0;
    while let Some(&node) = order.get(next) {
        next += 1;
        for &(source, target, cost) in edges.iter().filter(|e| e.0 == node && e.1 != node) {
            match found.iter_mut().find(|known| (known.0, known.1) == (source, target)) {
                Some(known) => known.2 = known.2.min(cost),
                None => found.push((source, target, cost)),
            }
            if !order.contains(&target) {
                order.push(target);
            }
        }
    }
    found.iter().map(|(s, t, cost)| format!("{s}>{t}:{cost}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_way_in_agrees_with_a_plain_search_on_random_graphs() {
    let (mut random, limits) = (fastrand::Rng::with_seed(5), Limits::default());
    for round in 0..300 {
        // One graph is larger than a batch.
        let nodes = if round == 0 { 3000 } else { random.u32(1..30) };
        let mut edges = vec![(0, random.u32(..nodes), 1)];
        for _ in 0..random.u32(2 * nodes..3 * nodes) {
            edges.push((random.u32(..nodes), random.u32(..nodes), random.u64(..4)));
        }
        let expected = plain_search(&edges);

        let model = Model::new(0, |&node, next| {
            for &(_, target, cost) in edges.iter().filter(|edge| edge.0 == node) {
                next.add_with_cost(target, "", cost);
            }
        });
        assert_eq!(moves(&model.explore(&limits).unwrap()), expected);

        let petgraph = DiGraph::<(), u64>::from_edges(&edges);
        let brought = FromPetgraph::new(&petgraph)
            .label(|node| node.index().to_string())
            .cost(|edge| *edge.weight());
        assert_eq!(moves(&brought.build(0.into(), &[], &limits).unwrap()), expected);

        let rows: String = edges.iter().map(|(s, t, cost)| format!("{s},{t},{cost}\n")).collect();
        let file = read(&between("0", &[]), "e.csv", &format!("source,target,cost\n{rows}"));
        assert_eq!(moves(&file.unwrap().graph), expected);
    }
}

#[test]
fn an_undirected_graph_moves_both_ways_and_leads_back_to_its_nodes() {
    let routes = UnGraph::<(), &str>::from_edges([(0, 1, "ferry"), (2, 1, "train")]);
    let brought = FromPetgraph::new(&routes).move_name(|edge| edge.weight().to_string());
    let graph = brought.build(2.into(), &[0.into()], &Limits::default()).unwrap();
    assert_eq!(graph.originals(), [2, 1, 0].map(NodeIndex::new));
    assert_eq!(graph.goals().unwrap(), [NodeIndex::new(2)]);
    assert_eq!((graph.move_count(), graph.move_name(0.into())), (4, "train"));
}

#[test]
fn a_start_outside_the_graph_is_an_error() {
    let empty = DiGraph::<(), ()>::new();
    let result = StateGraph::from_petgraph(&empty, 0.into(), &[], &Limits::default());
    assert!(matches!(result, Err(Error::Input(_))));
}

#[test]
fn an_endless_model_stops_at_a_limit_and_says_how_far_it_got() {
    let counting = Model::new(0u64, |&n, next| next.add(n + 1));
    let error = counting.explore(&Limits::default().max_states(1000)).err().unwrap();
    assert!(error.to_string().contains("after finding 1,001 states"), "{error}");
}
