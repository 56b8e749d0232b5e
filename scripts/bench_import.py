#!/usr/bin/env python3
"""Times the loading of a large CSV edge list, beside networkx.read_edgelist."""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

from timing import median_run

TIMEOUT = 600
EDGES_A_NODE = 5

# It leaves without freeing the graph, so that only the loading is timed.
NETWORKX = """
import os, sys
import networkx as nx
with open(sys.argv[1], "rb") as file:
    data = [("weight", float)] if b"weight" in file.readline() else False
    graph = nx.read_edgelist(file, delimiter=",", create_using=nx.DiGraph, data=data)
print(len(graph), graph.number_of_edges(), flush=True)
os._exit(0)
"""


def write_edges(path: Path, edges: int, weighted: bool) -> None:
    """A ring, so that any start reaches every node, and random edges, all in random order."""
    generator = random.Random(1)
    nodes = edges // EDGES_A_NODE
    pairs = [(node, (node + 1) % nodes) for node in range(nodes)]
    while len(pairs) < edges:
        source = generator.randrange(nodes)
        pairs.append((source, (source + generator.randrange(1, nodes)) % nodes))
    generator.shuffle(pairs)
    with path.open("w") as file:
        file.write("source,target,weight\n" if weighted else "source,target\n")
        for source, target in pairs:
            weight = f",{generator.uniform(0, 10):.4f}" if weighted else ""
            file.write(f"n{source},n{target}{weight}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/stategraph"))
    parser.add_argument("--edges", type=int, default=5_000_000)
    parser.add_argument("--weighted", action="store_true", help="add a column of fractions")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "edges.csv"
        write_edges(path, args.edges, args.weighted)
        ours = median_run([args.binary, "explore", path, "--from", "n0", "--json"], TIMEOUT)
        theirs = median_run([sys.executable, "-c", NETWORKX, path], TIMEOUT)
    if ours is None or theirs is None:
        sys.exit(f"a run took over {TIMEOUT} s")

    size = json.loads(ours.stdout)
    if theirs.stdout.split() != [str(size["states"]), str(size["moves"])]:
        sys.exit(f"the graphs differ: {size}, but networkx has {theirs.stdout}")
    print(f"{size['states']:,} nodes, {size['moves']:,} distinct edges")
    for name, result in [("stategraph", ours), ("networkx", theirs)]:
        print(f"{name:<10} {result.seconds:6.2f} s {result.peak_bytes / 1e6:6.0f} MB")
    print(f"{theirs.seconds / ours.seconds:.1f} times as fast")


if __name__ == "__main__":
    main()
