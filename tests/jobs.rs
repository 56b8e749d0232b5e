//! The library as a front end uses it: whole jobs, errors and progress as data, and stopping early.

use std::io::sink;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;
use stategraph::analysis::Solution;
use stategraph::count::{self, AllSolutions, Engine, Sampling};
use stategraph::export::Format;
use stategraph::import::{GraphFile, Model};
use stategraph::jobs::{
    self, AnalyzeOptions, Answer, Combinations, CountOptions, Counting, Named, Pick, SolveOptions,
    Source, Through, Values,
};
use stategraph::petgraph::graph::DiGraph;
use stategraph::report::SolutionFormat;
use stategraph::solutions::{Filter, Solutions};
use stategraph::{Error, Limit, Limits, Mention, Progress, PuzzleFile, Result, StateGraph};

fn named(path: &str, settings: &[(&str, &str)]) -> Source {
    let set = settings.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Source::Named(Box::new(Named { path: path.into(), set, ..Default::default() }))
}

/// Raises the flag when `is_there` first holds of the progress, and checks that `job` then fails.
#[track_caller]
fn cancel_at<T>(is_there: fn(&Progress) -> bool, job: impl FnOnce(&Limits) -> Result<T>) {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::default().cancel_on(Arc::clone(&flag));
    let limits = limits.on_progress(move |progress| _ = flag.fetch_or(is_there(progress), Relaxed));
    assert!(matches!(job(&limits).err(), Some(Error::Cancelled)));
}

#[test]
fn every_job_can_be_cancelled_in_each_of_its_phases_and_leaves_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let (hanoi, grid) = (named("hanoi", &[("discs", "10")]), named("grid-walk", &[("side", "13")]));
    let options = &AnalyzeOptions { out: Some(folder.path().join("out")), ..Default::default() };
    let analyze = |limits: &Limits| jobs::analyze(&hanoi, options, limits);
    cancel_at(|it| matches!(it, Progress::Opening { .. }), analyze);
    cancel_at(|it| matches!(it, Progress::Exploring { found: 100.., .. }), analyze);
    cancel_at(|it| matches!(it, Progress::Pass { .. }), analyze);
    cancel_at(|it| matches!(it, Progress::Writing { done: 1.., .. }), analyze);
    // The optional count gives way to a limit, but not to this.
    let is_counting = |it: &Progress| matches!(it, Progress::Counting(_));
    cancel_at(is_counting, |limits| jobs::analyze(&grid, options, limits));
    let explained = &CountOptions { explain: true, ..Default::default() };
    cancel_at(is_counting, |limits| jobs::count(&grid, explained, limits));
    let sampled =
        &CountOptions { estimate: Some(Sampling { seed: 0, effort: 1.0 }), ..Default::default() };
    cancel_at(
        |it| matches!(it, Progress::Pass { .. }),
        |limits| jobs::count(&named("sliding-tiles", &[]), sampled, limits),
    );
    let all = &SolveOptions {
        filter: Filter::default(),
        pick: Pick::List(u64::MAX),
        format: SolutionFormat::Text,
    };
    cancel_at(
        |it| matches!(it, Progress::Listing { .. }),
        |limits| jobs::solve(&grid, all, sink(), limits),
    );
    let is_going_back =
        |it: &Progress| matches!(it, Progress::Pass { task: "going back over the count", .. });
    cancel_at(is_going_back, |limits| {
        jobs::count_through(
            &grid,
            &Filter::default(),
            Through::Moves,
            &Default::default(),
            &mut sink(),
            limits,
        )
    });
    for pick in [Pick::Best(u64::MAX, Default::default()), Pick::Random(u64::MAX, 0)] {
        let (options, small) =
            (&SolveOptions { pick, ..all.clone() }, &named("grid-walk", &[("side", "7")]));
        cancel_at(
            |it| matches!(it, Progress::Listing { .. }),
            |limits| jobs::solve(small, options, sink(), limits),
        );
    }
    let mut endless = Combinations::default();
    endless.add("target", vec![Values::Range(1..=1_000_000_000)]).unwrap();
    let jugs = &PuzzleFile::builtin("water-jugs").unwrap();
    cancel_at(
        |it| matches!(it, Progress::Sweeping { .. }),
        |limits| jobs::sweep(jugs, &endless, Counting::Quick, |_| Ok(()), limits),
    );
    let edges: String = (0..20_000).map(|n| format!("{n},{}\n", n + 1)).collect();
    let file = GraphFile { from: Some("0".into()), ..Default::default() };
    cancel_at(
        |it| matches!(it, Progress::Reading { .. }),
        |limits| file.read(edges.as_bytes(), "edges.csv", limits),
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn another_thread_can_cancel_an_endless_search_and_a_puzzle_that_is_slow_to_read() {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::default().cancel_on(Arc::clone(&flag));
    let (sender, has_begun) = std::sync::mpsc::channel();
    std::thread::spawn(move || has_begun.recv().inspect(|()| flag.store(true, Relaxed)));
    let endless = Model::new(0_u64, |&n, next| {
        (n == 1000).then(|| sender.send(()));
        next.add(n + 1);
    });
    assert!(matches!(endless.explore(&limits).err(), Some(Error::Cancelled)));

    // Left alone, this is refused as too large after thirty million steps.
    let slow = "params.n = 'sum(1 for a in range(9000) for b in range(9000) if a < 0)'";
    let file = PuzzleFile::from_text("slow", slow);
    let error =
        file.build_within(&Limits::default().timeout(Duration::from_millis(1))).err().unwrap();
    assert!(matches!(error.limit(), Some(Limit::Time(_))), "{error}");
}

#[test]
fn a_limit_has_its_kind_and_progress_and_bad_input_has_its_place() {
    let limits = Limits::default().max_states(5);
    let Err(Error::Limit(stopped)) = jobs::explore(&named("hanoi", &[]), &limits) else { panic!() };
    assert_eq!(
        json!(stopped),
        json!({"limit": {"States": 5}, "progress": {"Exploring": {"found": 9, "waiting": 4}}, "could_fold": false})
    );

    let Err(Error::Input(input)) = PuzzleFile::from_text("p.toml", "\nparams.n = '1 +'").build()
    else {
        panic!()
    };
    assert_eq!((input.origin.as_deref(), input.line), (Some("p.toml"), Some(2)));
    assert_eq!(input.problem, "expected a value, but found the end");

    let read = GraphFile::default().read(b"a,c\nfrom,to\na,b\n", "e.csv", &limits);
    let Err(Error::Input(input)) = read else { panic!() };
    let spell = |mention: &Mention| format!("<{mention:?}>");
    assert_eq!(input.line, Some(1));
    assert!(input.spelled(spell).ends_with(r#"or give <Setting("no_header", None)>"#), "{input}");
}

#[test]
fn a_timeout_is_for_each_call_unless_the_clock_has_been_started() {
    let (time, source) = (Duration::from_millis(500), named("hanoi", &[]));
    let (waiting, running) =
        (Limits::default().timeout(time), Limits::default().timeout(time).started());
    std::thread::sleep(time);
    assert!(waiting.check().is_ok());
    assert_eq!(jobs::explore(&source, &running).unwrap_err().limit(), Some(&Limit::Time(time)));
}

#[test]
fn memory_that_was_held_before_a_job_need_not_count_against_it() {
    let (held, hanoi) =
        (std::hint::black_box(vec![1_u8; 900 << 20]), named("hanoi", &[("discs", "10")]));
    let whole = jobs::explore(&hanoi, &Limits::default().max_memory(800 << 20));
    assert!(matches!(whole.unwrap_err().limit(), Some(Limit::Memory(..))));
    assert!(jobs::explore(&hanoi, &Limits::default().max_new_memory(800 << 20)).is_ok());
    drop(held);
}

#[test]
fn jobs_take_a_graph_from_anywhere_and_give_results_that_serialize() {
    let limits = &Limits::default();
    let graph = Model::new(0, |&n: &i32, next| next.extend([n + 1, n + 2].map(|it| it.min(5))));
    let source =
        &Source::Graph(graph.goal(|&n| n == 5).explore(limits).unwrap().into_graph().into());
    let analyzed = jobs::analyze(source, &Default::default(), limits).unwrap();
    assert_eq!(json!(analyzed)["solutions"], "8");
    assert!(analyzed.report.unwrap().contains("Solutions in all:   8"));
    let by_length = &CountOptions { by_length: true, ..Default::default() };
    let counted = json!(jobs::count(source, by_length, limits).unwrap());
    assert_eq!(counted, json!({"solutions": "8", "by_length": {"3": "3", "4": "4", "5": "1"}}));

    let folder = tempfile::tempdir().unwrap();
    let (export, claim) = (folder.path().join("moves.csv"), folder.path().join("claim.txt"));
    jobs::export(source, Some(Format::MovesCsv), Some(&export), &Default::default(), limits)
        .unwrap();
    std::fs::write(&claim, "0 -> 2 -> 4 -> 5").unwrap();
    let verdict = json!(jobs::verify(source, &claim, true, |_| Ok(()), limits).unwrap());
    assert_eq!((&verdict["valid"], &verdict["shortest"]), (&json!(true), &json!(true)));

    let notes = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&notes);
    let limits = &Limits::default().on_note(move |note| heard.lock().unwrap().push(note.clone()));
    let ends = GraphFile { from: Some("4".into()), ..Default::default() };
    let file = &Source::Named(Box::new(Named { path: export, ends, ..Default::default() }));
    let quick = count::quick(&file.graph(limits).unwrap(), limits).unwrap();
    assert_eq!(quick, AllSolutions::NoGoal);
    assert!(notes.lock().unwrap()[0].starts_with("left out 4 of 6 nodes"));
    assert!(jobs::puzzle_file(Path::new("hanoi"), limits).is_ok());
}

/// The moves that leave the states within `depth`, and the layers and goals up to one deeper.
fn up_to(graph: &StateGraph, depth: usize) -> impl PartialEq + std::fmt::Debug + use<> {
    let edges = graph.petgraph().raw_edges().iter().filter(|it| graph.depth(it.source()) < depth);
    let goals = graph.goals().unwrap().iter().filter(|&&goal| graph.depth(goal) <= depth);
    let edges: Vec<_> = edges.map(|edge| (edge.source(), edge.target())).collect();
    (edges, graph.layers().take(depth + 1).collect::<Vec<_>>(), goals.copied().collect::<Vec<_>>())
}

#[test]
fn a_search_that_stops_at_a_depth_or_a_goal_finds_the_beginning_of_the_whole_graph() {
    let (mut random, mut cut_short) = (fastrand::Rng::with_seed(5), 0);
    for case in 0..60 {
        // A few are large enough for rounds and threads.
        let size = if case % 15 == 0 { 200_003 } else { random.i64(5..300) };
        let (times, goal) = (random.i64(2..9), random.i64(0..size));
        let onward = move |x: i64| [(x * times + 1) % size, (x + 3) % size];
        let text = format!(
            "goal = 'x == {goal}'\nstate.x = {{ max = {size}, start = 0 }}\n\
             [[move]]\ndo = 'x = (x * {times} + 1) % {size}'\n[[move]]\ndo = 'x = (x + 3) % {size}'"
        );
        let puzzle = PuzzleFile::from_text("random", text).build().unwrap();
        let edges = (0..size).flat_map(|x| onward(x).map(|next| (x as u32, next as u32)));
        let given = DiGraph::<(), ()>::from_edges(edges);
        let each_way = |limits: &Limits| {
            let model = Model::new(0, |&x, next| next.extend(onward(x))).goal(|&x| x == goal);
            let imported =
                StateGraph::from_petgraph(&given, 0.into(), &[(goal as u32).into()], limits);
            [
                puzzle.explore(limits).unwrap(),
                model.explore(limits).unwrap().into_graph(),
                imported.unwrap().into_graph(),
            ]
        };
        let [whole, ..] = each_way(&Limits::default());
        let (deepest, shortest) = (whole.layers().len() - 1, Solution::shortest(&whole));
        let at_goal = shortest.as_ref().map_or(usize::MAX - 1, |it| it.moves.len());
        let depth = random.usize(..deepest + 3);
        for (limits, depth) in [
            (Limits::default().max_depth(depth), depth),
            (Limits::default().stop_at_goal(), at_goal),
        ] {
            for part in each_way(&limits) {
                assert!(part.layers().eq(whole.layers().take(depth + 1)), "case {case}");
                assert_eq!(up_to(&part, depth), up_to(&whole, depth), "case {case}");
                assert!(part.is_complete() == (depth >= deepest) || depth == at_goal);
                assert_eq!(
                    Solution::shortest(&part),
                    shortest.clone().filter(|_| at_goal <= depth)
                );
                cut_short += usize::from(!part.is_complete());
            }
        }
    }
    assert!(cut_short > 200);
}

#[test]
fn an_explanation_names_the_reductions_and_the_engine_even_if_the_count_is_refused() {
    let explain = |puzzle, settings, max_length| {
        let options = CountOptions {
            explain: true,
            filter: Filter { max_length, ..Filter::default() },
            ..Default::default()
        };
        let counted = jobs::count(&named(puzzle, settings), &options, &Limits::default()).unwrap();
        (counted.answer, counted.explanation.unwrap())
    };
    let (_, monks) = explain("monks-and-monsters", &[], None);
    assert_eq!((monks.blocks, monks.states_in_blocks, monks.piece_count), (2, 8, 0));
    for (puzzle, settings, max_length, engine) in [
        ("grid-walk", &[("side", "9")][..], None, Engine::Frontier),
        ("hanoi", &[("discs", "6")], None, Engine::Joins),
        ("sliding-tiles", &[("rows", "3"), ("cols", "3")], Some(34), Engine::Trails),
    ] {
        let (_, explanation) = explain(puzzle, settings, max_length);
        assert_eq!(explanation.pieces[0].engine, Some(engine), "{explanation}");
        assert_eq!(explanation.states_too_far > 0, max_length.is_some());
    }
    let (answer, hopeless) =
        explain("water-jugs", &[("holds", "[2, 3, 5]"), ("target", "4")], None);
    assert!(matches!(answer, Answer::Stopped(_)) && hopeless.pieces[0].engine.is_none());
    assert!(hopeless.pieces[0].forecast.bytes > Some(1e12), "{hopeless}");
}

#[test]
fn an_error_ends_a_stream_of_solutions() {
    let puzzle = PuzzleFile::builtin("grid-walk").unwrap().set("side", 7).build().unwrap();
    let graph = puzzle.explore(&Limits::default()).unwrap();
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::default().cancel_on(Arc::clone(&flag));
    let solutions = Solutions::new(&graph, &Filter::default(), &limits).unwrap();
    let mut stream = solutions.list(&limits).unwrap();
    flag.store(true, Relaxed);
    while let Ok(solution) = stream.next_solution() {
        assert!(solution.is_some(), "it ran out before it was cancelled");
    }
    assert!(matches!(stream.next_solution(), Ok(None)));
}
