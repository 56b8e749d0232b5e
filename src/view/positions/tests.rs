//! Positions of random and of extreme graphs, against plain checks.

use fastrand::Rng;

use super::mirror::Reflection;
use super::placing::skeleton_of;
use super::skeleton::Skeleton;
use super::{Placement, Positions};
use crate::analysis::Analysis;
use crate::import::test_graph;
use crate::testing::{band, small_graph};
use crate::view::{PictureOptions, Selection, View};
use crate::{Pacer, StateGraph};

fn skeleton_in(graph: &StateGraph, view: View) -> Skeleton {
    let (pacer, options) =
        (&Pacer::default(), PictureOptions { view: Some(view), ..Default::default() });
    let analysis = Analysis::new(graph, pacer).unwrap();
    skeleton_of(&Selection::new(&analysis, &options, pacer).unwrap(), &[], pacer).unwrap()
}

/// Every move goes one way only.
fn skeleton(edges: impl IntoIterator<Item = (u32, u32)>) -> Skeleton {
    skeleton_in(&test_graph(&Vec::from_iter(edges), 0, &[0]), View::All)
}

fn grid(across: u32, down: u32) -> Vec<(u32, u32)> {
    let right = (0..(across - 1) * down).map(|at| (at, at + down));
    right.chain((1..across * down).filter(|at| at % down > 0).map(|at| (at - 1, at))).collect()
}

fn placed(skeleton: &Skeleton, placement: Placement, room: [u32; 2], across: bool) -> Positions {
    Positions::of(skeleton, placement, room, across, &Pacer::default()).unwrap()
}

fn assert_each_has_a_room(skeleton: &Skeleton, room: [u32; 2], across: bool) {
    for placement in [Placement::Structure, Placement::Depth] {
        let Positions { points, size, .. } = placed(skeleton, placement, room, across);
        assert_eq!(points.len(), skeleton.len());
        for (state, a) in points.iter().enumerate() {
            assert!((0..2).all(|it| a[it] >= room[it] / 2 && a[it] + room[it] / 2 <= size[it]));
            let is_clear = |b: &[u32; 2]| (0..2).any(|it| a[it].abs_diff(b[it]) >= room[it]);
            assert!(points[..state].iter().all(is_clear), "{placement:?}, state {state}");
        }
    }
}

/// The mean squared error of the distances in the picture, as a share of the true ones, at the
/// scale that suits the picture best.
fn stress(skeleton: &Skeleton, points: &[[f64; 2]]) -> f64 {
    let mut ratios = Vec::new();
    for (state, a) in points.iter().enumerate() {
        let moves = skeleton.distances_from(state, &Pacer::default()).unwrap();
        for (b, moves) in points[..state].iter().zip(moves) {
            ratios.push((a[0] - b[0]).hypot(a[1] - b[1]) / f64::from(moves));
        }
    }
    let (sum, squares) = ratios.iter().fold((0.0, 0.0), |(a, b), it| (a + it, b + it * it));
    1.0 - sum * sum / squares / ratios.len() as f64
}

#[test]
fn no_two_rooms_overlap_in_any_view_of_a_random_graph() {
    let random = &mut Rng::with_seed(1);
    for case in 0..60 {
        let view = [View::All, View::Live, View::Shortest][case % 3];
        let skeleton = skeleton_in(&small_graph(case, random), view);
        assert_each_has_a_room(&skeleton, [random.u32(1..90), random.u32(1..90)], random.bool());
    }
}

#[test]
fn no_two_rooms_overlap_in_extreme_graphs() {
    let lone = skeleton([]);
    let star = skeleton((1..1600).map(|leaf| (0, leaf)));
    let chain = skeleton((1..1600).map(|state| (state - 1, state)));
    let tree = skeleton((1..127).map(|state| ((state - 1) / 2, state)));
    let clique = skeleton((0..40).flat_map(|a| (0..a).map(move |b| (b, a))));
    let two_hubs = skeleton((2..90).flat_map(|middle| [(0, middle), (middle, 1)]));
    for skeleton in [lone, star, chain, tree, clique, two_hubs] {
        assert_each_has_a_room(&skeleton, [24, 31], false);
    }
}

#[test]
fn a_part_of_a_graph_keeps_the_solution_and_has_rooms_too() {
    let (graph, pacer) = (test_graph(&grid(20, 20), 0, &[399]), &Pacer::default());
    let analysis = Analysis::new(&graph, pacer).unwrap();
    let part = Selection::new(&analysis, &PictureOptions::default(), pacer).unwrap().at_most(390);
    assert_eq!((part.state_count(), part.last_bold()), (390, Some(399.into())));
    assert_each_has_a_room(&skeleton_of(&part, &[], pacer).unwrap(), [9, 9], true);
}

#[test]
fn the_threads_do_not_change_the_positions() {
    let skeleton = skeleton(band(1600, 9, 0.5, &mut Rng::with_seed(2)));
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| placed(&skeleton, Placement::Structure, [20, 20], true))
    });
    assert!(one == three);
}

#[test]
fn a_chain_a_ring_and_a_grid_have_no_more_stress_than_their_usual_drawings() {
    let compare = |edges: Vec<(u32, u32)>, usual: fn(f64) -> [f64; 2]| {
        let graph = test_graph(&edges, 0, &[0]);
        let node = |state| graph.label(state).trim_start_matches("node ").parse().unwrap();
        let usual: Vec<_> = graph.petgraph().node_indices().map(node).map(usual).collect();
        let skeleton = skeleton_in(&graph, View::All);
        let ours = placed(&skeleton, Placement::Structure, [100, 100], true).points;
        let ours: Vec<_> = ours.iter().map(|point| point.map(f64::from)).collect();
        let (ours, usual) = (stress(&skeleton, &ours), stress(&skeleton, &usual));
        assert!(ours < usual + 0.001, "{ours} against {usual}");
    };
    compare((1..30).map(|at| (at - 1, at)).collect(), |at| [at, 0.0]);
    compare((0..40).map(|at| (at, (at + 1) % 40)).collect(), |at| {
        (at * std::f64::consts::TAU / 40.0).sin_cos().into()
    });
    compare(grid(9, 14), |at| [(at / 14.0).floor(), at % 14.0]);
}

#[test]
fn a_mirror_is_found_only_where_there_is_one_and_its_axis_is_upright() {
    let mirror = |skeleton: &Skeleton| Reflection::find(skeleton, &Pacer::default()).unwrap();
    assert!(mirror(&skeleton(grid(7, 8))).is_none());
    let square = skeleton(grid(8, 8));
    let Positions { points, size, .. } = placed(&square, Placement::Structure, [20, 20], false);
    for (a, image) in points.iter().zip(mirror(&square).unwrap().0) {
        let b = points[image as usize];
        assert_eq!([a[0] + b[0], a[1]], [size[0], b[1]]);
    }
    assert_eq!(points[0], [size[0] / 2, 10]);
}

#[test]
fn a_long_chain_is_coiled_into_the_shape_of_a_page() {
    let chain = skeleton((1..1600).map(|state| (state - 1, state)));
    let Positions { points, size, move_length } =
        placed(&chain, Placement::Structure, [20, 20], true);
    assert!((size[1]..2 * size[1]).contains(&size[0]));
    assert!(
        points
            .windows(2)
            .all(|pair| (0..2).all(|it| pair[0][it].abs_diff(pair[1][it]) < 2 * move_length))
    );
}

#[test]
fn by_depth_each_rank_lies_beyond_the_last() {
    let skeleton = skeleton(grid(6, 9));
    let Positions { points, move_length, .. } = placed(&skeleton, Placement::Depth, [20, 30], true);
    for (depth, layer) in skeleton.layers.iter().enumerate() {
        assert!(points[layer.clone()].iter().all(|it| it[0] == 10 + depth as u32 * move_length));
    }
}
