//! Partial and folded graphs against the whole, on random puzzles.

mod folded;
mod partial;

use fastrand::Rng;
use stategraph::analysis::Analysis;
use stategraph::export::{ExportOptions, Format};
use stategraph::import::GraphFile;
use stategraph::jobs::{self, Pick, SolveOptions, Source};
use stategraph::report::SolutionFormat;
use stategraph::solutions::Filter;
use stategraph::{Limits, Puzzle, PuzzleFile, Result, StateGraph};

/// Counters in a ring, with moves and a goal that every turn of the ring keeps. It may also be
/// symmetric under reflection and under swapping two values, be acyclic, or have alike counters.
fn random_puzzle(random: &mut Rng) -> Puzzle {
    let (size, most) = [(2, 2), (3, 1), (3, 2), (4, 1), (2, 3)][random.usize(..5)];
    let [reflects, swaps, is_acyclic, has_costs] = [(); 4].map(|()| random.u32(..3) == 0);
    let start: Vec<_> =
        (0..size).map(|_| if random.u32(..4) == 0 { random.u32(..=most) } else { 0 }).collect();
    // With two values swapped, `v[a]` stands for the value `a`.
    let values = if swaps && most > 1 { "[[0, 1, 2, 3], [0, 2, 1, 3]]" } else { "[[0, 1, 2, 3]]" };
    let ways = if reflects { "[1, -1]" } else { "[1]" };
    let cases = format!("for i in range({size}) for d in {ways} for v in {values}");
    let pattern = |random: &mut Rng| {
        let [a, b] = [(); 2].map(|()| random.u32(..=most));
        format!(
            "x[i] == v[{a}] and x[(i + d) % {size}] {} v[{b}]",
            ["==", "!=", "=="][random.usize(..3)]
        )
    };
    let mut text =
        format!("goal = 'sum(1 for n in x if n) > 1 and any({} {cases})'\n", pattern(random));
    text += &format!("state.x = {{ size = {size}, max = {most}, start = {start:?} }}\n");
    if is_acyclic {
        text += "state.t = { max = 4, start = 0 }\n";
    }
    text += "[symmetry]\nturn = 'x = x[1:] + x[:1]'\n";
    text += if reflects { "mirror = 'x = x[::-1]'\n" } else { "" };
    text += if swaps && most > 1 { "swap = 'x = [[0, 2, 1, 3][n] for n in x]'\n" } else { "" };
    for number in 0..random.u32(2..6) {
        let when = if number == 0 { "x[i] == 0".into() } else { pattern(random) };
        let (own, next) = (random.u32(u32::from(number == 0)..=most), random.u32(..=most));
        let more = [String::new(), format!("; x[(i + d) % {size}] = v[{next}]")];
        let (early, tick) = if is_acyclic { (" and t < 4", "; t += 1") } else { ("", "") };
        text += &format!(
            "[[move]]\nname = 'm{number} {{i}} {{d}} {{v[1]}}'\nfor = {{ i = 'range({size})', d = {ways}, v = {values} }}\n\
             when = '{when}{early}'\ndo = 'x[i] = v[{own}]{}{tick}'\ncost = {}\n",
            more[random.usize(..2)],
            if has_costs { random.u32(..4) } else { 1 },
        );
    }
    PuzzleFile::from_text("random", &text).build().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Each solution that `solve` writes, as JSON.
fn solved(
    puzzle: &Puzzle,
    filter: &Filter<String>,
    pick: Pick,
    limits: &Limits,
) -> Result<Vec<serde_json::Value>> {
    let (options, mut out) =
        (SolveOptions { filter: filter.clone(), pick, format: SolutionFormat::Json }, Vec::new());
    jobs::solve(&Source::Puzzle(puzzle.clone()), &options, &mut out, limits)?;
    Ok(serde_json::Deserializer::from_slice(&out).into_iter().map(Result::unwrap).collect())
}

fn random_filter(random: &mut Rng) -> Filter<String> {
    let mut sometimes = |most: usize| (random.u32(..4) == 0).then(|| random.usize(..=most));
    let [min_length, max_length, max_cost, via, avoid] = [4, 6, 7, 1, 1].map(&mut sometimes);
    let [shortest, cheapest, past_goals] = [0, 1, 1].map(|most| sometimes(most) == Some(0));
    let [via, avoid] =
        [via.map(|it| format!("x[{it}] == 1")), avoid.map(|it| format!("x[0] > x[1] == {it}"))]
            .map(Vec::from_iter);
    let max_cost = max_cost.map(|it| stategraph::graph::Cost::Whole(it as u64));
    Filter {
        via,
        avoid,
        min_length: min_length.unwrap_or(0),
        max_length,
        max_cost,
        shortest,
        cheapest,
        past_goals,
    }
}

fn exported(graph: &StateGraph, format: Format) -> Vec<u8> {
    let (limits, mut file) = (&Limits::default(), Vec::new());
    format
        .write(&Analysis::new(graph, limits).unwrap(), &ExportOptions::default(), &mut file, limits)
        .unwrap();
    file
}

fn read_back(file: &[u8], name: &str) -> Result<StateGraph> {
    Ok(GraphFile::default().read(file, name, &Limits::default())?.graph)
}
