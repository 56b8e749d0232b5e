#!/usr/bin/env python3
"""Times the Python package beside other libraries and beside the command.

pip install . --requirement tests/requirements.txt
cargo build --release
scripts/bench_python.py [--table tables|function|command|interrupt]
"""

import argparse
import gc
import os
import random
import signal
import statistics
import subprocess
import tempfile
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import scipy.sparse
import stategraph as sg

Call = Callable[[], object]
Stack = tuple[int, ...]


def seconds(*calls: Call, enough: float = 4) -> list[float]:
    """The median time of each, taking turns. Freeing a result is not timed."""
    times: list[list[float]] = [[] for _ in calls]
    while len(times[0]) < 3 or (len(times[0]) < 51 and sum(map(sum, times)) < enough):
        for call, own in zip(calls, times, strict=True):
            began = time.perf_counter()
            result = call()
            own.append(time.perf_counter() - began)
            del result
            if own[-1] > 0.1:
                gc.collect()
    return [statistics.median(own) for own in times]


def row(*cells: object) -> None:
    texts = (f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(texts) + " |", flush=True)


def compare(work: str, ours: Call, theirs: Call) -> None:
    mine, other = seconds(ours, theirs)
    row(work, mine, other, other / mine)


def tables() -> None:
    puzzle = sg.Puzzle("hanoi", discs=13)
    fresh = [puzzle.explore() for _ in range(3)]

    def both() -> object:
        graph = fresh.pop()
        return graph, graph.states.to_pandas(), graph.moves.to_pandas()

    row("Hanoi 13, both tables into pandas, analysis included", *seconds(both, enough=0))
    row("Work", "Ours", "Its constructor", "Times as fast")
    graph = puzzle.explore()
    arrays = {name: column.array for name, column in graph.moves.to_pandas().items()}
    compare(
        "moves.to_pandas, from typed arrays", graph.moves.to_pandas, lambda: pd.DataFrame(arrays)
    )
    arrow = graph.moves.to_arrow()
    compare("moves.to_pandas, from Arrow", graph.moves.to_pandas, arrow.to_pandas)
    compare("moves.to_polars, from Arrow", graph.moves.to_polars, lambda: pl.DataFrame(arrow))
    plain = {name: np.asarray(it) for name, it in arrays.items() if name != "move"}
    names = graph.moves["move"]
    compare(
        "moves.to_polars, from arrays and a list",
        graph.moves.to_polars,
        lambda: pl.DataFrame({**plain, "move": pl.Series(names, dtype=pl.Categorical)}),
    )
    entries = plain["cost"].astype(float), (plain["source"], plain["target"])
    compare("to_scipy, from arrays", graph.to_scipy, lambda: scipy.sparse.csr_array(entries))
    libraries(sg.Puzzle("hanoi", discs=11).explore())


def libraries(graph: sg.Graph) -> None:
    states, moves = graph.states.to_pandas(), graph.moves.to_pandas()
    pairs = list(zip(graph.moves["source"], graph.moves["target"], strict=True))

    def bare() -> object:
        return graph.to_igraph(attributes=False)

    def from_frames(has_attributes: bool) -> object:
        def lists(frame: pd.DataFrame) -> dict[Any, list[Any]]:
            return {name: it.tolist() for name, it in frame.items()} if has_attributes else {}

        ends = zip(moves["source"].tolist(), moves["target"].tolist(), strict=True)
        return igraph.Graph(len(states), ends, True, {}, lists(states), lists(moves.iloc[:, 2:]))

    compare(
        "Hanoi 11: bare to_igraph, from a list of pairs",
        bare,
        lambda: igraph.Graph(len(states), pairs, True),
    )
    compare("bare to_igraph, from frames", bare, lambda: from_frames(False))
    compare("to_igraph, from frames", graph.to_igraph, lambda: from_frames(True))
    made = graph.to_networkx()
    nodes, edges = list(made.nodes(data=True)), list(made.edges(data=True))
    del made

    def from_lists() -> object:
        result: nx.DiGraph[int] = nx.DiGraph()
        result.add_nodes_from(nodes)
        result.add_edges_from(edges)
        return result

    compare("to_networkx, from lists", graph.to_networkx, from_lists)


def flips(stack: Stack) -> Iterator[tuple[str, Stack]]:
    for size in range(2, len(stack) + 1):
        yield f"flip {size}", stack[:size][::-1] + stack[size:]


def networkx_script(start: Stack) -> Any:
    graph: nx.DiGraph[Stack] = nx.DiGraph()
    graph.add_node(start)
    queue = deque([start])
    while queue:
        stack = queue.popleft()
        for name, after in flips(stack):
            if after not in graph:
                queue.append(after)
            graph.add_edge(stack, after, move=name)
    return graph


def function() -> None:
    start = tuple(range(9))
    graph = sg.explore(start, flips)
    stacks = [graph.state(it) for it in range(len(graph.states))]
    alone = seconds(lambda: deque((deque(flips(it), 0) for it in stacks), 0))
    row("Nine pancakes: the function alone", *alone)
    del graph
    stacks.clear()
    row("Work", "Ours", "networkx", "Times as fast")
    compare("Nine pancakes", lambda: sg.explore(start, flips), lambda: networkx_script(start))


def command(binary: Path, folder: Path) -> None:
    def beside(words: str, call: Call, remark: str = "") -> None:
        arguments = [str(binary), *words.split()]
        quiet = subprocess.DEVNULL
        compare(
            f"`{words}` {remark}".rstrip(),
            call,
            lambda: subprocess.run(arguments, stdout=quiet, stderr=quiet, check=True),
        )

    def explore(name: str, **params: object) -> sg.Graph:
        return sg.Puzzle(name, **params).explore()

    os.chdir(folder)
    rng = random.Random(1)
    ends = [(rng.randrange(200_000), rng.randrange(200_000)) for _ in range(1_000_000)]
    edges = pd.DataFrame(ends, columns=["source", "target"]).assign(cost=lambda it: it.source % 9)
    edges.to_csv("edges.csv", index=False)
    Path("claim.txt").write_text(str(sg.Puzzle("hanoi", discs=10).solve()), encoding="utf-8")
    river = "monks-and-monsters"
    row("Job", "Python", "The command", "Times as fast")
    for name, params in [(river, {}), ("klotski", {}), ("hanoi", {"discs": 13})]:
        source = " ".join([name, *(f"--set {key}={it}" for key, it in params.items())])

        def graph(name: str = name, params: dict[str, Any] = params) -> sg.Graph:
            return explore(name, **params)

        beside(f"explore {source}", graph)
        beside(f"analyze {source} --json --no-count", lambda: graph().summary)
        beside(f"export {source} -o graph.json", lambda: graph().export("graph.json"))
    beside(f"count {river}", lambda: explore(river).solutions().count())
    beside("count hanoi --set discs=8", lambda: explore("hanoi", discs=8).solutions().count())
    beside(
        "count grid-walk --set side=14", lambda: explore("grid-walk", side=14).solutions().count()
    )
    beside(
        "count grid-walk --set side=12 --per-state",
        lambda: explore("grid-walk", side=12).solutions().per_state(),
    )
    beside(
        "count sliding-tiles --estimate --effort 0.1",
        lambda: explore("sliding-tiles").solutions().estimate(effort=0.1),
    )
    beside("solve rush-hour", lambda: sg.Puzzle("rush-hour").solve().__str__())
    beside(
        "solve klotski --best 100 --json",
        lambda: [it.ids for it in explore("klotski").solutions().best(100)],
    )
    beside(
        "solve grid-walk --set side=10 --random 1000 --json",
        lambda: [it.ids for it in explore("grid-walk", side=10).solutions().sample(1000)],
    )
    beside(
        "solve hanoi --set discs=4 --limit 500000 --json",
        lambda: deque(islice(explore("hanoi", discs=4).solutions(), 500_000), 0),
    )
    beside(
        "verify hanoi claim.txt --set discs=10",
        lambda: sg.Puzzle("hanoi", discs=10).verify(Path("claim.txt")),
    )
    beside(
        f"sweep {river} --set monks=1..30 --set monsters=1..monks --no-count",
        lambda: sg.sweep(river, monks=range(1, 31), monsters="1..monks", count="skip"),
    )
    beside(f"draw {river} -o graph.svg", lambda: explore(river).draw().save("graph.svg"))
    beside("draw klotski -o graph.html", lambda: explore("klotski").page().save("graph.html"))
    beside("explore edges.csv --from 0", lambda: sg.read("edges.csv", 0))
    beside("explore edges.csv --from 0", lambda: sg.from_edges(edges, 0), "from_edges")
    towns = edges.astype({"source": str, "target": str})
    beside("explore edges.csv --from 0", lambda: sg.from_edges(towns, "0"), "from_edges, of texts")
    puzzle = sg.Puzzle(river)
    row(
        f"{river}: reading it, and exploring it", *seconds(lambda: sg.Puzzle(river), puzzle.explore)
    )


def interrupt() -> None:
    large, grid = sg.Puzzle("hanoi", discs=14).explore(), sg.Puzzle("grid-walk", side=19).explore()
    jobs: dict[str, Call] = {
        "explore": sg.Puzzle("sliding-tiles", rows=4, cols=4).explore,
        "explore a function": lambda: sg.explore(tuple(range(12)), flips),
        "count": grid.solutions().count,
        "per_state": grid.solutions().per_state,
        "a loop over solutions": lambda: deque(grid.solutions(), 0),
        "sweep": lambda: sg.sweep("grid-walk", side=range(17, 21), count="full"),
        "to_networkx": large.to_networkx,
        "to_igraph": large.to_igraph,
    }
    row("Job", "Most seconds from Ctrl-C to KeyboardInterrupt")
    for name, job in jobs.items():
        delays = []
        for after in 0.1, 0.7, 2.0:
            ctrl_c = threading.Timer(after, os.kill, [os.getpid(), signal.SIGINT])
            due = time.perf_counter() + after
            ctrl_c.start()
            try:
                job()
                ctrl_c.cancel()
            except KeyboardInterrupt:
                delays.append(time.perf_counter() - due)
        row(name, max(delays))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--binary", type=Path, default=Path("target/release/stategraph"))
    parser.add_argument("--table", choices=["tables", "function", "command", "interrupt"])
    options = parser.parse_args()
    warnings.simplefilter("ignore", sg.Note)
    with tempfile.TemporaryDirectory() as folder:
        each: dict[str, Call] = {
            "tables": tables,
            "function": function,
            "command": lambda: command(options.binary.resolve(), Path(folder)),
            "interrupt": interrupt,
        }
        for name in [options.table] if options.table else each:
            each[name]()
            print()


if __name__ == "__main__":
    main()
