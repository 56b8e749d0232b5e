//! Every engine and every reduction against brute force, on random graphs.

use fastrand::Rng;
use num_bigint::BigUint;

use super::contender::{by_open_sets, by_promises, by_trails as go_on};
use super::frontier::{Beam, Expedition, Order, OrderStyle};
use super::gauge::Gauge;
use super::join::Decomposition;
use super::links::Links;
use super::logbook::{Logbook, Logged};
use super::method::Method;
use super::network::Network;
use super::polynomial::Polynomial;
use super::reduce::{Counter, Reducer};
use super::trace::{Detail, Recorder};
use super::*;
use crate::analysis::{Filter, Measure, Region};
use crate::import::test_graph;
use crate::testing::{
    band, brute_force, random_filter, random_graph, small_graph, through_each, twinned_graph,
};
use crate::{Limits, Pacer, Result, StateGraph};

/// What a test of one number tells apart.
#[derive(Clone, Copy, PartialEq)]
enum Lengths {
    Ignored,
    All,
    UpTo(u32),
}

impl Lengths {
    fn filter(self) -> Filter {
        let max_length = if let Self::UpTo(most) = self { Some(most as usize) } else { None };
        Filter { max_length, ..Filter::default() }
    }

    fn with_gauge<T>(self, graph: &StateGraph, job: impl FnOnce(&Gauge) -> Result<T>) -> T {
        let (pacer, apart) =
            (&Pacer::default(), (self != Self::Ignored).then_some(Measure::Length));
        let region = Region::narrowed(graph, &self.filter(), pacer).unwrap();
        job(&Gauge::new(&region, apart, pacer).unwrap()).unwrap()
    }
}

fn reduced(engine: Counter, gauge: &Gauge) -> Result<Polynomial> {
    let (log, pacer) = (Default::default(), Pacer::default());
    Ok(Reducer::new(engine, &log, Recorder::default(), &pacer).count_region(gauge)?.numbers)
}

fn count_with(engine: Counter, graph: &StateGraph, lengths: Lengths) -> Polynomial {
    lengths.with_gauge(graph, |gauge| reduced(engine, gauge))
}

fn network(graph: &StateGraph, lengths: Lengths) -> Network {
    lengths.with_gauge(graph, |gauge| {
        Network::of_region(gauge, Recorder::default(), &Pacer::default())
    })
}

pub(super) fn plain_network(graph: &StateGraph) -> Network {
    network(graph, Lengths::Ignored)
}

fn unreduced(engine: Counter, network: &Network) -> Polynomial {
    engine(network, None, &mut Piece::default(), &Pacer::default()).unwrap().0
}

/// Checks the count, alone and behind the reductions, the counts through each state and move, and
/// that the ranks give each solution exactly once.
fn agrees_with_brute_force(engine: Counter, needs_lengths: bool) {
    agrees_on(small_graph, 6000, engine, needs_lengths);
}

fn agrees_on(
    graph: fn(usize, &mut Rng) -> StateGraph,
    cases: usize,
    engine: Counter,
    needs_lengths: bool,
) {
    let pacer = &Pacer::default();
    let mut random = Rng::with_seed(7);
    let mut with_many_solutions = [0; 2];
    for case in 0..cases {
        let graph = &graph(case, &mut random);
        let is_filtered = case % 3 > 0;
        let filter =
            if is_filtered { random_filter(graph, &mut random) } else { Filter::default() };
        let filter = Filter { shortest: false, cheapest: false, ..filter };
        let (region, expected) =
            (&Region::narrowed(graph, &filter, pacer).unwrap(), brute_force(graph, &filter));
        with_many_solutions[usize::from(is_filtered)] += usize::from(expected.len() > 10);

        let apart = (needs_lengths || random.bool()).then_some(Measure::Length);
        let gauge = &Gauge::new(region, apart, pacer).unwrap();
        let mut by_grade = Polynomial::default();
        for solution in &expected {
            let stop = gauge.of_stop(solution.states[solution.moves.len()]);
            by_grade.add(&Polynomial::one_path(
                solution.moves.iter().fold(stop, |grade, &it| grade.then(gauge.of_move(it))),
            ));
        }
        assert_eq!(reduced(engine, gauge).unwrap(), by_grade, "case {case}");
        let mut whole =
            unreduced(engine, &Network::of_region(gauge, Recorder::default(), pacer).unwrap());
        whole.retain(|grade| gauge.grading.accepts(grade));
        assert_eq!(whole, by_grade, "case {case}, unreduced");

        let traced = |detail| Traced::new(engine, region, apart, detail, pacer).unwrap();
        let per_state =
            traced(traced::detail_for_states(region, pacer).unwrap()).per_state(pacer).unwrap();
        assert_eq!(
            [per_state, traced(Detail::Arcs).per_move(pacer).unwrap()],
            through_each(graph, &expected),
            "case {case}"
        );
        let mut listed = traced(Detail::Links)
            .unrank((0..expected.len()).map(BigUint::from).collect(), pacer)
            .unwrap();
        listed.sort();
        assert!(listed.iter().eq(expected.iter().map(|it| &it.moves)), "case {case}");
    }
    assert!(with_many_solutions.iter().all(|&graphs| graphs > 100), "{with_many_solutions:?}");
}

fn order_of(links: &Links, style: OrderStyle, pacer: &Pacer) -> Result<Order> {
    let (network, mut beam) = (links.network, Beam::new(links, style, pacer)?);
    // Twins are tried with symmetries and without.
    if style != OrderStyle::Tangled || network.arc_count() % 2 == 0 {
        beam.use_symmetries(frontier::automorphisms(links, pacer)?, pacer)?;
    }
    let first = (network.arc_count() % network.vertex_count()) as u32;
    Ok(beam.search(first, 2, f64::MAX, pacer)?.unwrap())
}

fn in_style(style: OrderStyle, network: &Network, detail: Option<Detail>, pacer: &Pacer) -> Logged {
    let links = Links::of(network, pacer)?;
    Method::Frontier(order_of(&links, style, pacer)?).run(&links, detail, &mut |_, _| Ok(()), pacer)
}

fn by_frontier(network: &Network, detail: Option<Detail>, _: &mut Piece, pacer: &Pacer) -> Logged {
    in_style(OrderStyle::Flat, network, detail, pacer)
}

fn by_layers(network: &Network, detail: Option<Detail>, _: &mut Piece, pacer: &Pacer) -> Logged {
    in_style(OrderStyle::Layered, network, detail, pacer)
}

fn by_twins(network: &Network, detail: Option<Detail>, _: &mut Piece, pacer: &Pacer) -> Logged {
    in_style(OrderStyle::Tangled, network, detail, pacer)
}

fn by_joins(network: &Network, detail: Option<Detail>, _: &mut Piece, pacer: &Pacer) -> Logged {
    let links = Links::of(network, pacer)?;
    Method::Joins(Decomposition::find(&links, pacer)?.unwrap()).run(
        &links,
        detail,
        &mut |_, _| Ok(()),
        pacer,
    )
}

/// Up to eight parts, each of which is counted from the text of its task.
fn by_parts(network: &Network, _: Option<Detail>, _: &mut Piece, pacer: &Pacer) -> Logged {
    let links = &Links::of(network, pacer)?;
    let style = [OrderStyle::Flat, OrderStyle::Tangled][network.vertex_count() % 2];
    let order = order_of(links, style, pacer)?;
    in_parts(links, &[order], pacer)
}

fn in_parts(links: &Links, orders: &[Order], pacer: &Pacer) -> Logged {
    let probed = |order| {
        let probe = Expedition { links, order, detail: None }.probe(
            0.0,
            false,
            &mut Rng::with_seed(0),
            pacer,
        );
        let mut order = Order::clone(order);
        order.profile = probe.unwrap().0;
        order
    };
    let split = split::Split::new(links, &Vec::from_iter(orders.iter().map(probed)), pacer)?;
    let limits = Limits::default()
        .share_parts(|task, reply_to| reply_to.send(part(&task, &Limits::default())).unwrap());
    let depths = &split.depths_up_to(3);
    let (solutions, parts) = split::count(links, (&split, depths), None, &Pacer::new(&limits))?;
    assert_eq!(parts, depths.iter().map(|depth| 1 << depth).sum::<usize>());
    Ok((solutions, Logbook::Nothing))
}

/// In small allowances, so that it has to go on from where it stopped.
fn by_signs(network: &Network, _: Option<Detail>, _: &mut Piece, pacer: &Pacer) -> Logged {
    let mut search = None;
    loop {
        if let Some(solutions) = by_promises(&mut search, network, 100, pacer)? {
            return Ok((solutions, Logbook::Nothing));
        }
    }
}

fn by_sets(network: &Network, detail: Option<Detail>, _: &mut Piece, pacer: &Pacer) -> Logged {
    by_open_sets(network, detail, pacer)
}

fn by_trails(network: &Network, detail: Option<Detail>, _: &mut Piece, pacer: &Pacer) -> Logged {
    let (links, mut search) = (Links::of(network, pacer)?, None);
    // In small allowances, so that it has to go on from where it stopped.
    loop {
        let steps = if search.is_some() { 500 } else { 500 + 240 * network.arc_count() as u64 };
        if let Some(counted) =
            if_affordable(go_on(&mut search, &links, detail, &pacer.allowing(steps)))?
        {
            return Ok(counted);
        }
    }
}

#[test]
fn the_frontier_agrees_with_brute_force() {
    agrees_with_brute_force(by_frontier, false);
}

#[test]
fn the_frontier_agrees_with_brute_force_where_there_are_twins() {
    agrees_on(twinned_graph, 2500, by_twins, false);
    agrees_on(small_graph, 3000, by_twins, false);
}

/// Checks an engine that cannot be traced, on whole networks.
fn agrees_with_open_sets(engine: Counter, cases: usize, lengths: fn(&mut Rng) -> Lengths) {
    let (mut random, mut with_many_solutions) = (Rng::with_seed(29), 0);
    for case in 0..cases {
        let graph = if case % 2 == 0 {
            small_graph(case / 2, &mut random)
        } else {
            twinned_graph(case, &mut random)
        };
        let lengths = lengths(&mut random);
        let whole = network(&graph, lengths);
        // A bound that no path could reach is dropped.
        if matches!(lengths, Lengths::UpTo(_)) && whole.grading.slack.length() == grade::ANY_LENGTH
        {
            continue;
        }
        let expected = unreduced(by_sets, &whole);
        assert_eq!(unreduced(engine, &whole), expected, "case {case}");
        with_many_solutions += usize::from(expected.total() > 10_u8.into());
    }
    assert!(with_many_solutions > 100, "{with_many_solutions}");
}

#[test]
fn promises_agree_with_open_sets() {
    agrees_with_open_sets(by_signs, 3000, |random| Lengths::UpTo(random.u32(1..8)));
}

#[test]
fn the_parts_of_a_count_add_up_to_it() {
    agrees_with_open_sets(by_parts, 1500, |random| {
        [Lengths::Ignored, Lengths::All, Lengths::UpTo(5)][random.usize(..3)]
    });
}

/// Two random graphs, which every other time can be rotated, that are linked only by way of a few states.
fn waisted_graph(case: usize, random: &mut Rng) -> StateGraph {
    let (side, waist, two_way_share) = (random.u32(1..3) * 3, 3, [1.0, 1.0, 0.6][case % 3]);
    let turn =
        |state: u32| if state < 2 { state } else { state - (state - 2) % 3 + (state - 1) % 3 };
    let mut edges = Vec::new();
    for end in 0..2 {
        let inner = 2 + waist + end * side..2 + waist + (end + 1) * side;
        for link in 0..random.u32(4..=2 * side + 1) * [3, 1][case % 2] {
            let other = [end, random.u32(2..2 + waist), random.u32(inner.clone())]
                [if link < 2 { link as usize } else { random.usize(..3) }];
            let (mut edge, is_two_way) =
                ((other, random.u32(inner.clone())), random.f64() < two_way_share);
            edge = if random.bool() { edge } else { (edge.1, edge.0) };
            for _ in 0..[1, 3][case % 2] {
                edges.extend([edge].into_iter().chain(is_two_way.then_some((edge.1, edge.0))));
                edge = (turn(edge.0), turn(edge.1));
            }
        }
    }
    test_graph(&edges, 0, &[1])
}

#[test]
fn sides_that_are_counted_apart_and_meet_agree_with_open_sets() {
    let (pacer, mut random, mut met) = (&Pacer::default(), Rng::with_seed(47), [0; 2]);
    for case in 0..900 {
        let lengths = [Lengths::Ignored, Lengths::All, Lengths::UpTo(8)][random.usize(..3)];
        let whole = network(&waisted_graph(case, &mut random), lengths);
        let links = &Links::of(&whole, pacer).unwrap();
        let order = order_of(links, OrderStyle::Flat, pacer).unwrap();
        let Some(sides) = halves::sides(links, &order, pacer).unwrap() else { continue };
        let shortlists = halves::shortlists(links, &sides, &order.automorphisms, pacer).unwrap();
        let orders = shortlists.map(|mut shortlist| {
            shortlist.improve(0, 2, f64::MAX, pacer).unwrap();
            shortlist.orders.pop()
        });
        let [Some(first), Some(second)] = orders else { continue };
        let expected = unreduced(by_sets, &whole);
        met[usize::from(first.automorphisms.len() > 2)] +=
            usize::from(expected.total() > 10_u8.into());
        assert_eq!(in_parts(links, &[first, second], pacer).unwrap().0, expected, "case {case}");
    }
    assert!(met.iter().all(|&graphs| graphs > 30), "{met:?}");
}

/// A square grid that lacks a few links, of which some are one-way if it `is_mixed`.
fn holed_grid(side: u32, is_mixed: bool, random: &mut Rng) -> StateGraph {
    let mut edges = Vec::new();
    for at in 0..side * side {
        for next in [
            (at % side + 1 < side).then_some(at + 1),
            (at + side < side * side).then_some(at + side),
        ] {
            let Some(next) = next.filter(|_| at < side || random.u32(..20) > 0) else { continue };
            edges.push((at, next));
            edges.extend((!is_mixed || random.u32(..5) > 0).then_some((next, at)));
        }
    }
    test_graph(&edges, 0, &[random.u32(side * side / 2..side * side)])
}

/// These have records of many pieces, whose tours are longer than their nearest joins.
#[test]
fn pruning_by_tours_loses_no_path() {
    let mut random = Rng::with_seed(31);
    for case in 0..24 {
        let graph = holed_grid(7, case % 3 == 0, &mut random);
        let (mut expected, most) =
            (count_with(by_frontier, &graph, Lengths::All), random.u32(12..34));
        expected.retain(|grade| grade.length() <= most);
        for engine in [by_frontier, by_layers, by_twins] {
            assert_eq!(count_with(engine, &graph, Lengths::UpTo(most)), expected, "case {case}");
        }
    }
}

#[test]
fn promises_twins_and_parts_agree_with_trails_on_cliques_that_are_rewired() {
    let mut random = Rng::with_seed(37);
    for case in 0..12 {
        let pairs = (0..24)
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .filter(|&(a, b)| a / 6 == b / 6 || a == b + 1);
        let mut edges: Vec<_> = pairs
            .map(|(a, b)| {
                (a, if a != b + 1 && random.u32(..12) == 0 { random.u32(..24) } else { b })
            })
            .collect();
        edges.extend(
            edges
                .clone()
                .into_iter()
                .filter(|it| case % 3 > 0 || it.0 % 5 > 0 || it.0 == it.1 + 1)
                .map(|(a, b)| (b, a)),
        );
        let graph = test_graph(&edges, 0, &[23]);
        let lengths = Lengths::UpTo(graph.shortest_length().unwrap() as u32 + 6);
        let expected = count_with(by_trails, &graph, lengths);
        for engine in [by_signs, by_twins, by_parts] {
            assert_eq!(count_with(engine, &graph, lengths), expected, "case {case}");
        }
    }
}

/// Counts of several words overflow their rows.
#[test]
fn long_rows_of_lengths_add_up_to_the_plain_count() {
    let mut random = Rng::with_seed(41);
    for share in [1.0, 0.6] {
        let graph = test_graph(&band(330, 4, share, &mut random), 0, &[329]);
        let expected = unreduced(by_joins, &plain_network(&graph)).total();
        assert!(expected.bits() > 128);
        assert_eq!(unreduced(by_frontier, &network(&graph, Lengths::All)).total(), expected);
    }
}

#[test]
fn a_probe_of_a_tenth_of_a_count_forecasts_it_within_a_factor_of_five() {
    let (pacer, mut random) = (&Pacer::default(), Rng::with_seed(43));
    for case in 0..4 {
        let edges = band(40, 14, 1.0, &mut random);
        let whole = plain_network(&if case % 2 == 0 {
            holed_grid(11, false, &mut random)
        } else {
            test_graph(&edges, 0, &[39])
        });
        let links = &Links::of(&whole, pacer).unwrap();
        let expedition = Expedition {
            links,
            order: &order_of(links, OrderStyle::Flat, pacer).unwrap(),
            detail: None,
        };
        let (all, Some(_)) = expedition.probe(1e15, false, &mut random, pacer).unwrap() else {
            panic!("it was thinned")
        };
        let (sample, solutions) =
            expedition.probe(all.steps() / 10.0, false, &mut random, pacer).unwrap();
        let ratio = sample.steps() / all.steps();
        assert!(solutions.is_none() && (0.2..5.0).contains(&ratio), "case {case}: {ratio}");
    }
}

#[test]
fn joins_agree_with_brute_force() {
    agrees_with_brute_force(by_joins, false);
}

#[test]
fn the_search_by_open_sets_agrees_with_brute_force() {
    agrees_with_brute_force(by_sets, false);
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
    let mut random = Rng::with_seed(11);
    for case in 0..12 {
        let lengths = if case % 4 == 0 { Lengths::All } else { Lengths::Ignored };
        let states = if lengths == Lengths::All { 120 } else { 900 };
        let edges = band(states, 4, [1.0, 0.7, 0.2][case % 3], &mut random);
        let graph = test_graph(&edges, 0, &[states - 1]);
        let whole = network(&graph, lengths);
        let expected = unreduced(by_joins, &whole);
        assert!(expected.total().bits() > u64::from(states) / 4);
        assert_eq!(unreduced(by_frontier, &whole), expected, "case {case}, unreduced");
        assert_eq!(count_with(by_frontier, &graph, lengths), expected, "case {case}");
        trace_alike([by_frontier, by_joins], &graph, Lengths::Ignored);
    }
}

/// Checks that two engines agree on the counts through each state and move.
fn trace_alike(engines: [Counter; 2], graph: &StateGraph, lengths: Lengths) {
    let pacer = &Pacer::default();
    let region = &Region::narrowed(graph, &lengths.filter(), pacer).unwrap();
    let [first, second] = engines.map(|engine| {
        let traced = |detail| Traced::new(engine, region, None, detail, pacer).unwrap();
        let per_state = traced(traced::detail_for_states(region, pacer).unwrap()).per_state(pacer);
        [per_state.unwrap(), traced(Detail::Arcs).per_move(pacer).unwrap()]
    });
    assert!(first == second && first[0][0] > BigUint::ONE);
}

/// These are wide enough for records of several words, and for tables in many parts.
#[test]
fn the_frontier_and_search_agree_on_wide_graphs_however_they_are_numbered() {
    let mut random = Rng::with_seed(13);
    for case in 0..12 {
        let mut edges = band(26, 16, [1.0, 0.5, 0.0][case % 3], &mut random);
        let lengths = [Lengths::Ignored, Lengths::UpTo(12)][case % 2];
        let graph = test_graph(&edges, 0, &[25]);
        let expected = count_with(by_sets, &graph, lengths);
        random.shuffle(&mut edges);
        let graph = test_graph(&edges, 0, &[25]);
        assert_eq!(count_with(by_frontier, &graph, lengths), expected, "case {case}");
        trace_alike(
            [by_frontier, by_sets],
            &test_graph(&band(17, 12, [1.0, 0.5][case % 2], &mut random), 0, &[16]),
            lengths,
        );
    }
}

#[test]
fn every_symmetry_of_a_complete_graph_is_found() {
    let pacer = &Pacer::default();
    let edges: Vec<_> = (0..7).flat_map(|a| (0..7).map(move |b| (a, b))).collect();
    let whole = network(&test_graph(&edges, 0, &[1]), Lengths::Ignored);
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
        let whole = network(&graph, lengths);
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
    let whole = network(&graph, Lengths::Ignored);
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
        let exact =
            Magnitude::from(&BigUint::from(brute_force(&graph, &lengths.filter()).len())).log10();
        let contracted =
            reduce::contract(network(&graph, lengths), Recorder::default(), pacer).unwrap();
        let bounds = estimate::sample(&contracted, 0, &mut random, pacer).unwrap().estimate();
        let (least, most) = (bounds.at_least.log10(), bounds.at_most.log10());
        assert!(least <= exact + 1e-9 && exact <= most + 1e-9, "case {case}");
        above_one += usize::from(least > 0.0);
    }
    assert!(above_one > 500);
}
