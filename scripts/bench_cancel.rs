//! Cancels long jobs from another thread at many moments, and prints the longest that each took to
//! return: `cargo run --release --example bench_cancel [WORD]`.

use std::io::sink;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use stategraph::analysis::{Analysis, Solution};
use stategraph::count::Sampling;
use stategraph::export::{ExportOptions, Format};
use stategraph::import::{GraphFile, Model};
use stategraph::jobs::{
    self, Combinations, CountOptions, Counting, Named, Pick, SolveOptions, Source, Through, Values,
};
use stategraph::report::{SolutionFormat, SolutionWriter};
use stategraph::solutions::{Filter, Measure};
use stategraph::verify::Claim;
use stategraph::{Error, Limits, PuzzleFile, Result};

const MOMENTS: u32 = 12;
/// A job that takes longer than this is cancelled only within it.
const LONGEST: Duration = Duration::from_secs(4);

/// How long the job ran, and how much of that was after it was cancelled.
fn cancelled_after(wait: Duration, job: &(dyn Fn(&Limits) -> Result<()> + Sync)) -> [Duration; 2] {
    let (flag, began) = (Arc::new(AtomicBool::new(false)), Instant::now());
    let limits = Limits::default().cancel_on(Arc::clone(&flag));
    let (sender, is_done) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || sender.send(job(&limits)));
        let early = is_done.recv_timeout(wait);
        flag.store(true, Relaxed);
        let raised = Instant::now();
        let outcome = early.or_else(|_| is_done.recv()).expect("the job ends");
        assert!(matches!(outcome, Ok(()) | Err(Error::Cancelled)), "{outcome:?}");
        [began.elapsed(), raised.elapsed()]
    })
}

fn measure<T>(name: &str, job: impl Fn(&Limits) -> Result<T> + Sync) {
    if std::env::args().nth(1).is_none_or(|word| name.contains(&word)) {
        let job = &|limits: &Limits| job(limits).map(drop);
        let span = cancelled_after(LONGEST, job)[0].min(LONGEST);
        let lags = (0..MOMENTS).map(|n| (cancelled_after(span * n / MOMENTS, job)[1], n));
        let (lag, moment) = lags.max().unwrap_or_default();
        println!("| {name} | {span:.1?} | {} ms | {moment} of {MOMENTS} |", lag.as_millis());
    }
}

fn named(line: &str) -> Source {
    let mut words = line.split(' ');
    let path = words.next().unwrap_or_default().into();
    let set =
        words.filter_map(|it| it.split_once('=')).map(|(a, b)| (a.into(), b.into())).collect();
    Source::Named(Box::new(Named { path, set, ..Default::default() }))
}

fn main() -> Result<()> {
    println!("| Job | Runs for | Longest wait | At moment |\n|---|---|---|---|");
    let loops = "params.n = 'sum(1 for a in range(1500) for b in range(1500) if a < 0)'\n\
                 state.x = { max = 999999, start = 0 }\n\
                 [[move]]\nfor.i = 'range(150000)'\nwhen = 'x * 3 == i + 1'\ndo = 'x = i'";
    measure("reading a puzzle", |limits| {
        PuzzleFile::from_text("", loops).build_within(limits)?.explore(limits)
    });
    measure("exploring", |limits| jobs::explore(&named("sliding-tiles rows=3 cols=4"), limits));
    measure("folding", |limits| jobs::explore(&named("peg-solitaire"), &limits.clone().fold()));
    measure("a closure", |limits| {
        let moves = |&n: &u64, next: &mut stategraph::import::Successors<u64>| {
            next.extend([n + 1, n * 3].map(|it| it % 20_000_003))
        };
        Model::new(0, moves).explore(limits)
    });
    let edges: String = (0..5_000_000_u64)
        .map(|n| format!("n{},n{}\n", n % 1_000_003, n * n / 7 % 1_000_003))
        .collect();
    let file = GraphFile { from: Some("n0".into()), ..Default::default() };
    measure("reading an edge list", |limits| file.read(edges.as_bytes(), "", limits));

    let none = &Limits::default();
    let graph = named("hanoi discs=11 pegs=4").graph(none)?;
    let (large, analysis) = (&Source::Graph(Arc::clone(&graph)), Analysis::new(&graph, none)?);
    measure("analyze", |limits| jobs::analyze(large, &Default::default(), limits));
    let tolls = &Source::Graph(named("scripts/workloads/tolls.toml n=1740").graph(none)?);
    let cheapest = SolveOptions {
        filter: Filter { cheapest: true, ..Filter::default() },
        pick: Pick::List(u64::MAX),
        format: SolutionFormat::Json,
    };
    measure("listing the cheapest", |limits| jobs::solve(tolls, &cheapest, sink(), limits));
    let best = SolveOptions {
        filter: Filter::default(),
        pick: Pick::Best(u64::MAX, Measure::Cost),
        ..cheapest
    };
    measure("ranking by cost", |limits| jobs::solve(tolls, &best, sink(), limits));
    let (grid, all) = (&named("grid-walk side=15"), &Filter::default());
    measure("counting through each move", |limits| {
        jobs::count_through(grid, all, Through::Moves, &Default::default(), &mut sink(), limits)
    });
    let draws = SolveOptions { pick: Pick::Random(u64::MAX, 0), ..best.clone() };
    measure("drawing at random", |limits| {
        jobs::solve(&named("grid-walk side=13"), &draws, sink(), limits)
    });
    for format in [Format::Dot, Format::Json] {
        measure(&format!("writing {format:?}"), |limits| {
            format.write(&analysis, &ExportOptions::default(), &mut sink(), limits)
        });
    }
    let small = named("hanoi discs=12").graph(none)?;
    for format in [Format::Json, Format::Graphml] {
        let mut bytes = Vec::new();
        format.write(&Analysis::new(&small, none)?, &ExportOptions::default(), &mut bytes, none)?;
        measure(&format!("reading {format:?}"), |limits| {
            GraphFile::default().read(&bytes, "", limits)
        });
    }
    let picture = std::env::temp_dir().join("bench_cancel.svg");
    measure("draw", |limits| jobs::draw(large, &picture, &Default::default(), limits));

    let estimate = Some(Sampling { seed: 0, effort: 1.0 });
    for (name, source, max_length, estimate) in [
        ("counting by the frontier", &named("grid-walk side=17"), None, None),
        ("counting by joins", &named("hanoi discs=11"), None, None),
        ("counting by trails", &named("sliding-tiles rows=3 cols=3"), Some(56), None),
        ("counting a large graph", large, Some(67), None),
        ("estimating", &named("sliding-tiles"), None, estimate),
    ] {
        let options = CountOptions {
            filter: Filter { max_length, ..Filter::default() },
            estimate,
            ..Default::default()
        };
        measure(name, |limits| jobs::count(source, &options, limits));
    }

    let ladder = PuzzleFile::open("scripts/workloads/ladder.toml")?.set("n", 2_000_000).build()?;
    let (rungs, mut text) = (ladder.explore(none)?, Vec::new());
    let solution = Solution::shortest(&rungs).expect("the ladder has a top");
    SolutionWriter::new(&rungs, SolutionFormat::Text, &mut text)?.write(&solution, None)?;
    let claim = Claim::read(&text, "")?;
    measure("verify", |limits| claim.check_puzzle(&ladder, limits));
    let (hanoi, mut discs) = (PuzzleFile::builtin("hanoi")?, Combinations::default());
    discs.add("discs", vec![Values::Range(1..=15)]).map_err(Error::input)?;
    measure("sweep", |limits| jobs::sweep(&hanoi, &discs, Counting::Quick, |_| Ok(()), limits));
    let _ = std::fs::remove_file(picture);
    Ok(())
}
