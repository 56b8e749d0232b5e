"""Times the questions about solutions beside Graphillion and igraph, and beside the plain count.

    python3 scripts/bench_choose.py target/release/stategraph [--table peers|counts]

Needs GNU time, and Graphillion and igraph from PyPI. Our time is the whole command's, from puzzle
to answer. A peer is handed the finished graph, in its best order, and timed without Python's
start-up. Its answers are compared with ours.
"""

import argparse
import csv
import io
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import timing
from bench_count import ROWS, figures, load_graph, puzzle_arguments

# Each peer's program reads `job`, and leaves its result in `answer`.
FRAME = """
import itertools, json, sys, time
{imports}
job = json.load(open(sys.argv[1]))
began = time.perf_counter()
{work}
print(json.dumps([time.perf_counter() - began, answer]))
"""
PATHS = """
GraphSet.set_universe([tuple(edge) for edge in job["edges"]], traversal="as-is")
paths = GraphSet.paths(0, job["goal"])
"""
PER_STATE = PATHS + "answer = [paths.including(state).len() for state in range(job['states'])]"
RANDOM = PATHS + "answer = len(list(itertools.islice(paths.rand_iter(), 1000)))"
BEST = """
graph = igraph.Graph(job["edges"], directed=True)
answer = [len(path) - 1 for path in graph.get_k_shortest_paths(0, job["goal"], k=100)]
"""

TRACED = {
    "`--per-state`": ["count", "--per-state"],
    "`--per-move`": ["count", "--per-move"],
    "`--random 1000`": ["solve", "--random=1000"],
}
LARGER = ["grid-13", "grid-15", "monks-30", "monks-36", "couples-4", "dogs-4", "hanoi-8"]
LARGER += ["hanoi-4-pegs", "hexagons", "cubes"]


def ours(*command: str | Path) -> timing.Run:
    run = timing.median_run(command, timeout=600)
    assert run is not None
    return run


def against(title: str, run: timing.Run, answer: object, peer: str, work: str, job: Any) -> None:
    imports = "import igraph" if peer == "igraph" else "from graphillion import GraphSet"
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(job, file)
        file.flush()
        program = FRAME.format(imports=imports, work=work)
        theirs = timing.run([sys.executable, "-c", program, file.name], timeout=600)
    assert theirs is not None
    seconds, their_answer = json.loads(theirs.stdout)
    if their_answer != answer:
        sys.exit(f"{title}: {peer} gives {their_answer}, and we give {answer}")
    cells = [title, figures(run), f"{peer}: {seconds:.3g} s", f"{seconds / run.seconds:.0f}"]
    print(f"| {' | '.join(cells)} |", flush=True)


def peers(stategraph: Path) -> None:
    print("| Job | stategraph | Peer | Ratio |\n|---|---|---|---|")
    grid = puzzle_arguments("grid-walk side=10")
    graph = load_graph(stategraph, grid)
    job = {"edges": graph.edges(graph.by_columns), "goal": graph.goal, "states": 100}
    run = ours(stategraph, "count", *grid, "--per-state")
    counts = [int(row["solutions"]) for row in csv.DictReader(io.StringIO(run.stdout))]
    against("`--per-state` of `grid-walk side=10`", run, counts, "Graphillion", PER_STATE, job)
    run = ours(stategraph, "solve", *grid, "--random=1000")
    drawn = run.stdout.count("# Solution")
    against("`--random 1000` of it", run, drawn, "Graphillion", RANDOM, job)

    # igraph takes one goal, so both get the nearest.
    data = json.loads(ours(stategraph, "export", "klotski", "--format=json").stdout)
    goal = next(node for node in data["nodes"] if node["status"] == "goal")
    places = list(goal["state"].values())
    only = f"--to=at == {[places[first : first + 2] for first in range(0, len(places), 2)]}"
    run = ours(stategraph, "solve", "klotski", only, "--best=100")
    titles = (line.split() for line in run.stdout.splitlines() if line.startswith("# Solution"))
    lengths = [int(words[3]) for words in titles]
    edges = [(edge["source"], edge["target"]) for edge in data["edges"]]
    job = {"edges": edges, "goal": goal["id"]}
    against("`--best 100` of `klotski`, to one goal", run, lengths, "igraph", BEST, job)


def counts(stategraph: Path) -> None:
    print(f"| Puzzle | `count` | {' | '.join(TRACED)} |\n|---|---|---|---|---|")
    for row in (ROWS[name] for name in LARGER):
        plain = ours(stategraph, "count", *puzzle_arguments(row))
        runs = [ours(stategraph, *job, *puzzle_arguments(row)) for job in TRACED.values()]
        ratios = [
            f"{run.seconds / plain.seconds:.1f}, {run.peak_bytes / plain.peak_bytes:.1f}"
            for run in runs
        ]
        print(f"| `{row}` | {figures(plain)} | {' | '.join(ratios)} |", flush=True)


def main() -> None:
    tables = {"peers": peers, "counts": counts}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("stategraph", type=os.path.abspath, help="a release build")
    parser.add_argument("--table", choices=tables)
    args = parser.parse_args()
    for name in [args.table] if args.table else tables:
        tables[name](args.stategraph)
        print()


if __name__ == "__main__":
    main()
