//! The column evaluator, packing and index against a plain search, on random puzzles.

mod language;

use std::collections::HashMap;
use std::fmt::Write;

use language::{Code, FUNCTIONS, LENGTH, Scope, Writer, code, sorted};
use stategraph::graph::Value;
use stategraph::{Error, Limits, PuzzleFile, StateGraph};

/// Ranges that need each width of integer, on both sides of zero.
const RANGES: [(i64, i64); 9] = [
    (0, 1),
    (0, 4),
    (-3, 3),
    (-128, 127),
    (0, 255),
    (-32_768, 500),
    (100, 70_000),
    (-(1 << 31), (1 << 31) - 1),
    (-5, 1 << 45),
];

struct Move {
    when: Code<i64>,
    block: Code<()>,
    cost: Code<i64>,
}

/// Its state is `x`, `y`, `row` and `fuel`, which keeps the graph small. Each move has a `k`.
struct RandomPuzzle {
    ranges: HashMap<&'static str, (i64, i64)>,
    goal: Code<i64>,
    forbid: Code<i64>,
    moves: Vec<Move>,
    is_row_alike: bool,
}

const VARIABLES: [&str; 4] = ["x", "y", "row", "fuel"];
const FUEL: i64 = 3;
const KS: i64 = 4;

#[derive(Debug, PartialEq)]
struct Graph {
    states: Vec<Vec<i64>>,
    /// Source, target, name and cost.
    edges: Vec<(usize, usize, String, i64)>,
    goals: Vec<usize>,
}

impl RandomPuzzle {
    fn new(seed: u64) -> Self {
        let mut writer = Writer { rng: fastrand::Rng::with_seed(seed), numbers: vec!["x", "y"] };
        let mut ranges: HashMap<_, _> =
            ["x", "y", "row"].map(|name| (name, writer.pick(&RANGES))).into();
        ranges.insert("fuel", (0, FUEL));
        let (goal, Code { text, read }) = (writer.number(2), writer.number(2));
        let forbid = code(format!("fuel < {FUEL} and {text} % 5 == 1"), move |s| {
            Some((s["fuel"][0] < FUEL && read(s)?.rem_euclid(5) == 1).into())
        });
        writer.numbers.extend(["k", "k"]);
        let moves = (0..writer.rng.usize(1..4)).map(|_| {
            let Code { text, read } =
                if writer.rng.bool() { writer.number(1) } else { code("1".into(), |_| Some(1)) };
            let cost = code(format!("{text} & 3"), move |s| Some(read(s)? & 3));
            let when =
                if writer.rng.bool() { writer.number(2) } else { code("1".into(), |_| Some(1)) };
            Move { when, block: block(&mut writer, &ranges, ""), cost }
        });
        Self { moves: moves.collect(), ranges, goal, forbid, is_row_alike: seed.is_multiple_of(3) }
    }

    fn text(&self) -> String {
        let mut text = format!(
            "define = \"\"\"{FUNCTIONS}\"\"\"\ngoal = '{}'\nforbid.rule = '{}'\n[state]\n",
            self.goal.text, self.forbid.text
        );
        for name in VARIABLES {
            let ((low, high), size) = (
                self.ranges[name],
                if name == "row" {
                    format!(", size = {LENGTH}, alike = {}", self.is_row_alike)
                } else {
                    String::new()
                },
            );
            writeln!(
                text,
                "{name} = {{ min = {low}, max = {high}, start = {}{size} }}",
                self.start(name)
            )
            .unwrap();
        }
        for (number, Move { when, block, cost }) in self.moves.iter().enumerate() {
            let y = if number == 1 { " {y}" } else { "" };
            writeln!(text, "[[move]]\nname = '{number} {{k}}{y}'\nfor = {{ k = 'range({KS})' }}")
                .unwrap();
            writeln!(
                text,
                "when = 'fuel and {}'\ncost = '{}'\ndo = '''\n{}fuel -= k != 3'''",
                when.text, cost.text, block.text
            )
            .unwrap();
        }
        text
    }

    fn start(&self, name: &str) -> i64 {
        let (low, high) = self.ranges[name];
        if name == "x" { low } else { high.min(FUEL.max(low)) }
    }

    /// `Ok(None)` if a rule fails somewhere, and `Err` if there are too many states.
    fn search(&self, most_states: usize) -> Result<Option<Graph>, ()> {
        let flat = |scope: &Scope| {
            VARIABLES.iter().flat_map(|name| scope[name].clone()).collect::<Vec<i64>>()
        };
        let start: Scope = VARIABLES
            .map(|name| (name, vec![self.start(name); if name == "row" { LENGTH } else { 1 }]))
            .into();
        let (mut ids, mut queue) = (HashMap::from([(flat(&start), 0)]), vec![start]);
        let mut edges: Vec<(usize, usize, String, i64)> = Vec::new();
        let mut source = 0;
        while source < queue.len() {
            let Some(successors) = self.successors(&queue[source]) else { return Ok(None) };
            let first_edge = edges.len();
            for (next, name, cost) in successors {
                let target = *ids.entry(flat(&next)).or_insert_with(|| {
                    queue.push(next);
                    queue.len() - 1
                });
                match edges[first_edge..].iter_mut().find(|edge| edge.1 == target) {
                    Some(edge) if cost < edge.3 => *edge = (source, target, name, cost),
                    Some(_) => {}
                    None => edges.push((source, target, name, cost)),
                }
            }
            source += 1;
            if queue.len() > most_states {
                return Err(());
            }
        }
        let goals: Option<Vec<i64>> =
            queue.iter_mut().map(|state| (self.goal.read)(state)).collect();
        Ok(goals.map(|goals| Graph {
            states: queue.iter().map(flat).collect(),
            edges,
            goals: (0..goals.len()).filter(|&state| goals[state] != 0).collect(),
        }))
    }

    fn successors(&self, state: &Scope) -> Option<Vec<(Scope, String, i64)>> {
        let mut successors = Vec::new();
        for ((number, Move { when, block, cost }), k) in
            self.moves.iter().enumerate().flat_map(|m| (0..KS).map(move |k| (m, k)))
        {
            let mut before = state.clone();
            before.insert("k", vec![k]);
            if state["fuel"][0] == 0 || (when.read)(&mut before)? == 0 {
                continue;
            }
            let mut after = before.clone();
            (block.read)(&mut after)?;
            after.get_mut("fuel")?[0] -= i64::from(k != 3);
            let in_range = |(name, (low, high)): (&&str, &(i64, i64))| {
                after[name].iter().all(|n| (low..=high).contains(&n))
            };
            self.ranges.iter().all(in_range).then_some(())?;
            if self.is_row_alike {
                after.get_mut("row")?.sort();
            }
            if (self.forbid.read)(&mut after)? == 0
                && VARIABLES.iter().any(|name| after[name] != state[name])
            {
                let y = if number == 1 { format!(" {}", state["y"][0]) } else { String::new() };
                successors.push((after, format!("{number} {k}{y}"), (cost.read)(&mut before)?));
            }
        }
        Some(successors)
    }
}

fn block(writer: &mut Writer, ranges: &HashMap<&str, (i64, i64)>, indent: &str) -> Code<()> {
    let statements: Vec<Code<()>> =
        (0..writer.rng.usize(1..3)).map(|_| statement(writer, ranges, indent)).collect();
    let text = statements.iter().map(|statement| format!("{indent}{}", statement.text)).collect();
    code(text, move |scope| statements.iter().try_for_each(|statement| (statement.read)(scope)))
}

fn statement(writer: &mut Writer, ranges: &HashMap<&str, (i64, i64)>, indent: &str) -> Code<()> {
    let name = writer.pick(&["x", "y", "row"]);
    let (low, high) = ranges[name];
    let fit = move |number: i64| number.rem_euclid(high - low + 1) + low;
    let fitted = |text: &str| format!("{text} % {} + {low}", high - low + 1);
    let index = if name == "row" { writer.index(1) } else { code(String::new(), |_| Some(0)) };
    let place = if name == "row" { format!("row[{}]", index.text) } else { name.into() };
    match writer.rng.u8(..11) {
        10 if indent.is_empty() => {
            let (list, jump) = (writer.list(1), writer.pick(&["break", "continue"]));
            // The deepest name is free, since no expression is that deep.
            let (item, (test, body)) =
                writer.in_loop(4, |it| (it.number(1), block(it, ranges, "  ")));
            let text =
                format!("for {item} in {}:\n  if {}: {jump}\n{}", list.text, test.text, body.text);
            code(text, move |s| {
                for value in (list.read)(s)? {
                    s.insert(item, vec![value]);
                    match ((test.read)(s)? != 0, jump) {
                        (true, "break") => break,
                        (true, _) => {}
                        (false, _) => (body.read)(s)?,
                    }
                }
                Some(())
            })
        }
        0 | 1 if indent.len() < 4 => {
            let tests = [writer.number(2), writer.number(1)];
            let arms = [(); 3].map(|()| block(writer, ranges, &format!("{indent}  ")));
            let [a, b, c] = arms.each_ref().map(|arm| &arm.text);
            let text = format!(
                "if {}:\n{a}{indent}elif {}:\n{b}{indent}else:\n{c}",
                tests[0].text, tests[1].text
            );
            code(text, move |s| {
                let arm = if (tests[0].read)(s)? != 0 {
                    0
                } else {
                    1 + usize::from((tests[1].read)(s)? == 0)
                };
                (arms[arm].read)(s)
            })
        }
        2 => code(format!("{place} += 1\n"), move |s| {
            let at = (index.read)(s)?;
            s.get_mut(name).map(|numbers| numbers[at] += 1)
        }),
        3 | 4 if name == "row" => {
            let list = writer.list(2);
            code(format!("old = {}; row = [{} for n in old]\n", list.text, fitted("n")), move |s| {
                let new = (list.read)(s)?.into_iter().map(fit).collect();
                s.insert("row", new).map(drop)
            })
        }
        _ => {
            let depth = writer.rng.u32(..4);
            let value = writer.number(depth);
            // Mixing in `k` and the old value spreads the states out, so that batches fill.
            code(
                format!("{place} = {}\n", fitted(&format!("({} ^ k ^ x << 2)", value.text))),
                move |s| {
                    let (new, at) = (
                        fit((value.read)(s)? ^ s["k"][0] ^ s["x"][0].checked_mul(4)?),
                        (index.read)(s)?,
                    );
                    s.get_mut(name).map(|numbers| numbers[at] = new)
                },
            )
        }
    }
}

fn plain(graph: &StateGraph) -> Graph {
    let number =
        |value| if let Value::Number(number) = value { number } else { panic!("{value:?}") };
    let petgraph = graph.petgraph();
    let edge = |edge| {
        let (source, target) = petgraph.edge_endpoints(edge).unwrap();
        (
            source.index(),
            target.index(),
            graph.move_name(edge).into(),
            graph.move_cost(edge).whole().unwrap() as i64,
        )
    };
    Graph {
        states: petgraph
            .node_indices()
            .map(|state| graph.values(state).into_iter().map(number).collect())
            .collect(),
        edges: petgraph.edge_indices().map(edge).collect(),
        goals: graph.goals().unwrap().iter().map(|goal| goal.index()).collect(),
    }
}

#[test]
fn random_puzzles_give_the_graph_or_the_failure_that_a_plain_reading_gives() {
    let seeds = std::env::var("SEEDS").map_or(3000, |seeds| seeds.parse().unwrap());
    let (mut failures, mut large_graphs) = (0, 0);
    for seed in 0..seeds {
        let puzzle = RandomPuzzle::new(seed);
        let Ok(expected) = puzzle.search(400) else { continue };
        let text = puzzle.text();
        let built = PuzzleFile::from_text("random", &text)
            .build()
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        match (built.explore(&Limits::default().max_states(100_000)), expected) {
            (Ok(graph), Some(expected)) => {
                assert_eq!(plain(&graph), expected, "seed {seed}:\n{text}");
                large_graphs += usize::from(graph.state_count() > 64);
            }
            (Err(Error::Input(_)), None) => failures += 1,
            (found, _) => panic!(
                "seed {seed}: unexpected {:?}\n{text}",
                found.map(|graph| graph.state_count())
            ),
        }
    }
    assert!(
        failures > 100 && large_graphs > 50,
        "{failures} failures and {large_graphs} large graphs"
    );
}

/// A ring of `cells` digits with a few swaps: wide enough for every kind of index, and for threads.
#[test]
fn large_graphs_match_a_plain_search_at_any_state_width_and_thread_count() {
    for (cells, max) in [(7, 7), (7, 31), (7, 511), (8, 1_i64 << 40)] {
        let text = format!(
            "state.cell = {{ size = {cells}, max = {max}, start = 'range({cells})' }}\n\
             forbid.rule = 'cell[0] == 3 and cell[1] == 2'\ngoal = 'cell[0] == 5'\n\
             [[move]]\nname = '{{i}}'\nfor.i = 'range(1, {cells})'\ncost = 'cell[i]'\ndo = 'cell[0], cell[i] = cell[i], cell[0]'"
        );
        let mut expected = Graph {
            states: vec![(0..cells as i64).collect()],
            edges: Vec::new(),
            goals: Vec::new(),
        };
        let mut ids = HashMap::from([(expected.states[0].clone(), 0)]);
        let mut source = 0;
        while let Some(state) = expected.states.get(source).cloned() {
            for i in 1..cells {
                let mut next = state.clone();
                next.swap(0, i);
                if next[..2] != [3, 2] {
                    let target = *ids.entry(next.clone()).or_insert_with(|| {
                        expected.states.push(next);
                        expected.states.len() - 1
                    });
                    expected.edges.push((source, target, i.to_string(), state[i]));
                }
            }
            expected.goals.extend((state[0] == 5).then_some(source));
            source += 1;
        }
        let puzzle = PuzzleFile::from_text("ring", text).build().unwrap();
        for threads in [1, 2, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let graph = pool.install(|| puzzle.explore(&Limits::default())).unwrap();
            assert!(plain(&graph) == expected, "{cells} cells up to {max}, {threads} threads");
        }
    }
}

/// Pairs of texts in groups of every size, which move by turning one item at a time.
#[test]
fn pieces_that_are_alike_are_kept_sorted_as_a_plain_search_keeps_them() {
    const TEXTS: [&str; 3] = ["rock", "paper", "scissors"];
    let mut rng = fastrand::Rng::with_seed(1);
    for count in 1..=11 {
        let kinds: Vec<usize> = (0..count).map(|_| usize::from(rng.u8(..5) == 0)).collect();
        let tidy = |state: Vec<[&'static str; 2]>| {
            let group =
                |kind| (0..count).filter(|&at| kinds[at] == kind).map(|at| state[at]).collect();
            let mut groups = [0, 1].map(|kind| sorted(group(kind)).into_iter());
            kinds.iter().map(|&kind| groups[kind].next().unwrap()).collect::<Vec<_>>()
        };
        let start: Vec<_> = (0..count).map(|_| [(); 2].map(|()| TEXTS[rng.usize(..3)])).collect();
        let text = format!(
            "params.texts = '{TEXTS:?}'\n\
             state.x = {{ size = [{count}, 2], values = 'texts', start = '{start:?}', alike = {kinds:?} }}\n\
             [[move]]\nfor.i = 'range({count})'\ndo = 'x[i][0] = texts[(texts.index(x[i][0]) + 1) % 3]'"
        );
        let mut states = vec![tidy(start)];
        let (mut seen, mut next) = (std::collections::HashSet::from([states[0].clone()]), 0);
        while let Some(state) = states.get(next).cloned() {
            for at in 0..count {
                let mut turned = state.clone();
                turned[at][0] =
                    TEXTS[(TEXTS.iter().position(|&it| it == state[at][0]).unwrap() + 1) % 3];
                states.extend(Some(tidy(turned)).filter(|new| seen.insert(new.clone())));
            }
            next += 1;
        }
        let graph = PuzzleFile::from_text("alike", text)
            .build()
            .unwrap()
            .explore(&Limits::default())
            .unwrap();
        let found: Vec<_> =
            graph.petgraph().node_indices().map(|state| graph.values(state)).collect();
        let texts = |state: &Vec<[&'static str; 2]>| {
            state.as_flattened().iter().map(|it| Value::Text(it)).collect()
        };
        assert!(found == states.iter().map(texts).collect::<Vec<Vec<_>>>(), "{count} items");
    }
}
