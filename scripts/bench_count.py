"""Times `stategraph count` beside Graphillion and, if its path is given, TdZdd's ddpaths.

    python3 scripts/bench_count.py target/release/stategraph [--ddpaths PATH] [ROW ...]

Needs GNU time, and Graphillion from PyPI. Our time is the whole command's, from puzzle to answer.
The peers are handed the finished graph without its dead ends, in each of several orders, and are
credited with their best. Every count is compared with ours, and ours with tests/data/counts.csv.
"""

import argparse
import csv
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import timing

KNOWN_COUNTS = Path(__file__).parent.parent / "tests/data/counts.csv"
WORKLOADS = Path(__file__).parent / "workloads"

ROWS = {
    "grid-11": "grid-walk side=11",
    "grid-12": "grid-walk side=12",
    "grid-13": "grid-walk side=13",
    "grid-15": "grid-walk side=15",
    "monks-30": "monks-and-monsters monks=30 monsters=15 seats=2",
    "monks-36": "monks-and-monsters monks=36 monsters=18 seats=2",
    "monks-20": "monks-and-monsters monks=20 monsters=12 seats=3",
    "couples-4": "jealous-couples couples=4 seats=3",
    "dogs-4": "farmer-and-dog dogs=4",
    "hanoi-8": "hanoi discs=8",
    "hanoi-4-pegs": "hanoi discs=3 pegs=4",
    # These played no part in fitting the model that ranks orders.
    "hexagons": "hexagons.toml",
    "leaps": "leaps.toml",
    "cubes": "cubes.toml",
}

# Prints the count, then the seconds that it took without Python's start-up.
GRAPHILLION = """
import json, sys, time
from graphillion import GraphSet
edges, goal, traversal = json.load(open(sys.argv[1]))
began = time.perf_counter()
GraphSet.set_universe([tuple(edge) for edge in edges], traversal=traversal, source=0)
print(GraphSet.paths(0, goal).len(), time.perf_counter() - began)
"""


@dataclass(frozen=True)
class Graph:
    """An undirected graph whose start is 0."""

    neighbours: dict[int, set[int]]
    goal: int
    by_columns: list[int]

    def orders(self) -> Iterator[list[int]]:
        """By state columns (row by row, in a grid), greedily by least boundary, breadth-first."""
        yield self.by_columns
        order: list[int] = []
        boundary, reached = {0}, {0}
        while boundary:
            vertex = min(boundary, key=lambda each: (len(self.neighbours[each] - reached), each))
            order.append(vertex)
            boundary = boundary - {vertex} | self.neighbours[vertex] - reached
            reached |= boundary
        yield order
        yield sorted(self.neighbours)

    def edges(self, order: list[int]) -> list[tuple[int, int]]:
        rank = {vertex: position for position, vertex in enumerate(order)}
        pairs = [(a, b) for a in order for b in self.neighbours[a] if rank[a] < rank[b]]
        return sorted(pairs, key=lambda pair: (rank[pair[0]], rank[pair[1]]))


# Runs a peer once within a timeout, and gives a run whose stdout is the count alone.
Attempt = Callable[[float], timing.Run | None]


def puzzle_arguments(row: str) -> list[str]:
    name, *settings = row.split()
    path = str(WORKLOADS / name) if (WORKLOADS / name).is_file() else name
    return [path, *(f"--set={setting}" for setting in settings)]


def load_graph(stategraph: Path, puzzle: list[str]) -> Graph:
    exported = timing.run([stategraph, "export", *puzzle, "--format=json"], timeout=60)
    assert exported is not None
    data = json.loads(exported.stdout)
    status = {node["id"]: node["status"] for node in data["nodes"]}
    (goal,) = (state for state in status if status[state] == "goal")
    neighbours: dict[int, set[int]] = {s: set() for s in status if status[s] in ("live", "goal")}
    for edge in data["edges"]:
        if edge["source"] in neighbours and edge["target"] in neighbours:
            neighbours[edge["source"]].add(edge["target"])
    # A river's first column, the boat, would split the graph in two halves, so numbers go first.
    columns = {
        node["id"]: sorted(node["state"].values(), key=lambda value: isinstance(value, str))
        for node in data["nodes"]
    }
    return Graph(neighbours, goal, sorted(neighbours, key=columns.__getitem__))


def graphillion_attempts(graph: Graph, folder: Path) -> Iterator[Attempt]:
    def attempt(timeout: float) -> timing.Run | None:
        run = timing.run([sys.executable, "-c", GRAPHILLION, folder / "job.json"], timeout)
        if run is None:
            return None
        count, seconds = run.stdout.split()
        return replace(run, stdout=count, seconds=float(seconds))

    lists = [graph.edges(order) for order in graph.orders()]
    for edges, traversal in [*((edges, "as-is") for edges in lists), (lists[0], "greedy")]:
        (folder / "job.json").write_text(json.dumps([edges, graph.goal, traversal]))
        yield attempt


def ddpaths_attempts(ddpaths: Path, graph: Graph, folder: Path) -> Iterator[Attempt]:
    def attempt(timeout: float) -> timing.Run | None:
        command = [ddpaths, "-p", "-nored", "-count", folder / "graph", folder / "ends"]
        run = timing.median_run(list(map(str, command)), timeout, enough=1)
        return run and replace(run, stdout=run.stderr.rpartition("#solution = ")[2].split()[0])

    for order in graph.orders():
        number = {vertex: position for position, vertex in enumerate(order, 1)}
        lines: dict[int, list[str]] = {vertex: [] for vertex in order}
        for source, target in graph.edges(order):
            lines[source].append(str(number[target]))
        (folder / "graph").write_text("".join(" ".join(line) + "\n" for line in lines.values()))
        (folder / "ends").write_text(f"{number[0]} {number[graph.goal]}\n")
        yield attempt


def cell(attempts: Iterator[Attempt], ours: list[timing.Run], count: str, timeout: float) -> str:
    """A peer's best attempt, and how many times as long as each of ours it took."""
    best = None
    for attempt in attempts:
        run = attempt(min(timeout, best.seconds + 0.5) if best else timeout)
        if run and run.stdout != count:
            sys.exit(f"a peer counted {run.stdout}, where we counted {count}")
        if run and (best is None or run.seconds < best.seconds):
            best = run
    ratios = ", ".join(f"{(best.seconds if best else timeout) / run.seconds:.1f}" for run in ours)
    return f"{figures(best)} ({ratios})" if best else f"over {timeout:g} s (over {ratios})"


def figures(run: timing.Run) -> str:
    return f"{run.seconds:.3g} s, {run.peak_bytes / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("stategraph", type=os.path.abspath, help="a release build")
    parser.add_argument("rows", nargs="*", help=f"{', '.join(ROWS)}, or 'PUZZLE NAME=VALUE ...'")
    parser.add_argument("--ddpaths", type=os.path.abspath, help="the ddpaths binary")
    parser.add_argument("--no-graphillion", action="store_true")
    parser.add_argument("--timeout", type=float, default=30, help="seconds for each peer's run")
    args = parser.parse_intermixed_args()
    with KNOWN_COUNTS.open() as file:
        known = {f"{row['puzzle']} {row['set']}": row["solutions"] for row in csv.DictReader(file)}

    print("| Puzzle | stategraph | On one thread | Graphillion | ddpaths |\n|---|---|---|---|---|")
    for row in (ROWS.get(name, name) for name in args.rows or ROWS):
        puzzle = puzzle_arguments(row)
        command = [args.stategraph, "count", *puzzle, "--json"]
        ours = timing.median_run(command, timeout=600)
        alone = timing.median_run([*command, "--threads=1"], timeout=600)
        assert ours is not None and alone is not None
        count = json.loads(ours.stdout)["solutions"]
        if count != known.get(row, count):
            sys.exit(f"{row}: we counted {count}, not {known[row]}")
        graph = load_graph(args.stategraph, puzzle)
        with tempfile.TemporaryDirectory() as folder:
            peers = [
                None if args.no_graphillion else graphillion_attempts(graph, Path(folder)),
                args.ddpaths and ddpaths_attempts(args.ddpaths, graph, Path(folder)),
            ]
            both = [ours, alone]
            cells = [cell(peer, both, count, args.timeout) if peer else "-" for peer in peers]
        cells = [row, figures(ours), f"{alone.seconds:.3g} s", *cells]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
