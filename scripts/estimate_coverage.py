"""Measures how often the interval of `stategraph count --estimate` holds the exact count.

    python3 scripts/estimate_coverage.py target/release/stategraph [--effort TIMES] [FAMILY ...]

Each family makes a few graphs, which are counted exactly and then estimated many times. Graphs and
samples come from a fresh seed, which is printed so that a run can be repeated. The script fails if
a certain bound is false, or a family's coverage is too far under 95% to be chance.
"""

import argparse
import json
import math
import secrets
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations, pairwise, product
from pathlib import Path
from random import Random


@dataclass
class Graph:
    """A graph from `s` to `t`, put together from parts."""

    chance: Random
    two_way: bool = True
    edges: list[tuple[str, str]] = field(default_factory=list)
    size: int = 0

    def nodes(self, count: int) -> list[str]:
        self.size += count
        return [f"n{number}" for number in range(self.size - count, self.size)]

    def join(self, sources: Sequence[str], targets: Sequence[str]) -> None:
        self.edges += product(sources, targets)

    def clique(self, count: int) -> list[str]:
        nodes = self.nodes(count)
        for a, b in combinations(nodes, 2):
            self.edges += [(a, b), (b, a)]
        return nodes

    def grid(self, rows: int, columns: int) -> list[str]:
        nodes = self.nodes(rows * columns)
        across = [(n, n + 1) for n in range(len(nodes)) if (n + 1) % columns]
        down = [(n, n + columns) for n in range(len(nodes) - columns)]
        for a, b in across + down:
            self.edges += [(nodes[a], nodes[b]), (nodes[b], nodes[a])]
        return nodes

    def diamonds(self, count: int) -> list[str]:
        """A chain with 3 ** count paths, which the counter shrinks to one heavy arc."""
        joints = self.nodes(count + 1)
        for a, b in pairwise(joints):
            middle = self.nodes(3)
            self.join([a], middle)
            self.join(middle, [b])
        return joints

    def strip(self, count: int) -> list[str]:
        """A thin band with very many paths, which cannot be shrunk."""
        nodes = self.nodes(count)
        for reach in (1, 2, 3):
            self.edges += zip(nodes, nodes[reach:], strict=False)
        return nodes

    def decoy(self) -> list[str]:
        """A clique between the ends, too large to count in an estimate's time."""
        clique = self.clique(self.chance.randint(18, 19))
        self.join(["s"], clique)
        self.join(clique, ["t"])
        return clique

    def maze(self) -> list[str]:
        """A small grid with short cuts to both ends, so that few paths cross it."""
        maze = self.grid(3, self.chance.randint(3, 5))
        self.join(["s"], maze[:1])
        self.join([maze[len(maze) // 2]], ["t"])
        return maze

    def arguments(self, folder: Path) -> list[str]:
        self.chance.shuffle(self.edges)
        path = folder / "graph.csv"
        path.write_text("source,target\n" + "".join(f"{a},{b}\n" for a, b in self.edges))
        return [str(path), "--from=s", "--to=t", *["--undirected"] * self.two_way]


def sparse(graph: Graph) -> None:
    nodes = ["s", *graph.nodes(graph.chance.randint(60, 68)), "t"]
    graph.edges += pairwise(nodes)
    for _ in range(len(nodes)):
        a, b = graph.chance.sample(nodes, 2)
        graph.edges.append((a, b))


def dense_one_way(graph: Graph) -> None:
    graph.two_way = False
    nodes = ["s", *graph.nodes(graph.chance.randint(22, 24)), "t"]
    graph.edges += pairwise(nodes)
    graph.edges += [edge for edge in product(nodes, nodes) if graph.chance.random() < 0.3]


def heavy_route(graph: Graph) -> None:
    """Nearly all the solutions take one thin route, which looks poor beside the decoy."""
    graph.decoy()
    maze, chain = graph.maze(), graph.diamonds(graph.chance.randint(40, 70))
    graph.join(maze[-1:], chain[:1])
    graph.join(chain[-1:], ["t"])


def heavy_route_one_way(graph: Graph) -> None:
    graph.two_way = False
    heavy_route(graph)


def hidden_from_both_ends(graph: Graph) -> None:
    """As `heavy_route`, with a maze before and after, and about as many solutions as the decoy."""
    graph.decoy()
    before, chain, after = graph.maze(), graph.diamonds(graph.chance.randint(28, 34)), graph.maze()
    graph.join(before[-1:], chain[:1])
    graph.join(chain[-1:], after[-1:])


def long_strip(graph: Graph) -> None:
    graph.two_way = graph.chance.random() < 0.5
    graph.decoy()
    before, strip = graph.maze(), graph.strip(graph.chance.randint(60, 90))
    graph.join(before[-1:], strip[:1])
    graph.join(strip[-1:], ["t"])


def strip_hidden_from_both_ends(graph: Graph) -> None:
    graph.two_way = graph.chance.random() < 0.5
    graph.decoy()
    before, strip, after = graph.maze(), graph.strip(graph.chance.randint(42, 60)), graph.maze()
    graph.join(before[-1:], strip[:1])
    graph.join(strip[-1:], after[-1:])


def saved_gates(graph: Graph) -> None:
    """The heavy route begins and ends inside a clique, and must find both its gates unused."""
    graph.two_way = graph.chance.random() < 0.5
    clique, chain = graph.decoy(), graph.diamonds(graph.chance.randint(2, 30))
    maze = graph.grid(3, 3)
    graph.join(clique[:1], maze[:1])
    graph.join(maze[-1:], chain[:1])
    graph.join(chain[-1:], clique[1:2])


def strip_between_gates(graph: Graph) -> None:
    graph.two_way = graph.chance.random() < 0.5
    clique, maze = graph.decoy(), graph.grid(3, 3)
    strip = graph.strip(graph.chance.randint(6, 40))
    graph.join(clique[:1], maze[:1])
    graph.join(maze[-1:], strip[:1])
    graph.join(strip[-1:], clique[1:2])


def shared_corridor(graph: Graph) -> None:
    """Paths at one vertex differ in whether they have used up the way to the heavy route."""
    graph.two_way = False
    clique, corridor = graph.clique(18), graph.grid(2, graph.chance.randint(5, 9))
    (key,), chain = graph.nodes(1), graph.diamonds(graph.chance.randint(32, 50))
    graph.join(["s"], [key, corridor[0]])
    graph.join([key], [*clique, chain[0], corridor[1]])
    graph.join(clique, corridor[:2])
    graph.join(corridor[-1:], [key, "t"])
    graph.join(chain[-1:], ["t"])


def patchwork(graph: Graph) -> None:
    """Parts of every kind beside the decoy, wired together at random."""
    chance = graph.chance
    graph.two_way = chance.random() < 0.5
    graph.decoy()
    kinds: list[Callable[[], list[str]]] = [
        lambda: graph.clique(chance.randint(4, 8)),
        lambda: graph.grid(chance.randint(2, 4), chance.randint(3, 8)),
        lambda: graph.diamonds(chance.randint(5, 25)),
        lambda: graph.strip(chance.randint(10, 40)),
    ]
    parts = [["s"], *(chance.choice(kinds)() for _ in range(chance.randint(4, 6))), ["t"]]
    for before, after in pairwise(parts):
        graph.join(before[-1:], after[:1])
    for _ in range(4):
        a, b = chance.sample(parts, 2)
        graph.join([chance.choice(a)], [chance.choice(b)])


Family = Callable[[Random, Path], list[str]]


def built(build: Callable[[Graph], None]) -> Family:
    def make(chance: Random, folder: Path) -> list[str]:
        graph = Graph(chance)
        build(graph)
        return graph.arguments(folder)

    return make


def one_of(*puzzles: str) -> Family:
    return lambda chance, _: chance.choice(puzzles).split()


FAMILIES: dict[str, Family] = {
    "grids": one_of(*(f"grid-walk --set=side={side}" for side in (12, 13, 14))),
    "rivers": one_of(
        "farmer-and-dog --set=dogs=4",
        "jealous-couples --set=couples=4 --set=seats=3",
        "monks-and-monsters --set=monks=20 --set=monsters=12 --set=seats=3",
    ),
    "hanoi": one_of("hanoi --set=discs=3 --set=pegs=4"),
    "bounded": one_of(
        "grid-walk --set=side=12 --max-length=50",
        "hanoi --set=discs=3 --set=pegs=4 --max-length=19",
        "sliding-tiles --max-length=61",
    ),
    "sparse": built(sparse),
    "dense-one-way": built(dense_one_way),
    "heavy-route": built(heavy_route),
    "heavy-route-one-way": built(heavy_route_one_way),
    "hidden-from-both-ends": built(hidden_from_both_ends),
    "long-strip": built(long_strip),
    "strip-hidden-from-both-ends": built(strip_hidden_from_both_ends),
    "strip-between-gates": built(strip_between_gates),
    "patchwork": built(patchwork),
    "saved-gates": built(saved_gates),
    "shared-corridor": built(shared_corridor),
}


def count(binary: Path, *arguments: str) -> dict[str, Decimal]:
    command = [str(binary), "count", *arguments, "--json"]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {key: Decimal(value) for key, value in answer.items() if value is not None}


def is_too_low(held: int, given: int) -> bool:
    """Whether true coverage of 95% would hold so few less than once in a thousand runs."""
    chances = (math.comb(given, n) * 0.95**n * 0.05 ** (given - n) for n in range(held + 1))
    return sum(chances) < 0.001


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("stategraph", type=Path, help="a release build")
    parser.add_argument("families", nargs="*", help=", ".join(FAMILIES))
    parser.add_argument("--effort", default="0.02", help="as for the command, where 1 is usual")
    parser.add_argument("--graphs", type=int, default=4, help="for each family")
    parser.add_argument("--runs", type=int, default=25, help="for each graph")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    args = parser.parse_intermixed_args()

    print(f"Seed {args.seed}, effort {args.effort}\n")
    print("| Family | Runs | Intervals given | Of which held the count | Median high over low |")
    print("|---|---|---|---|---|")
    failed = []
    for name in args.families or FAMILIES:
        chance, held, widths = Random(f"{args.seed} {name}"), 0, []
        for _ in range(args.graphs):
            with tempfile.TemporaryDirectory() as folder:
                graph = FAMILIES[name](chance, Path(folder))
                exact = count(args.stategraph, *graph)["solutions"]
                for _ in range(args.runs):
                    sampling = [f"--effort={args.effort}", f"--seed={chance.getrandbits(63)}"]
                    found = count(args.stategraph, *graph, "--estimate", *sampling)
                    if "estimate" in found:
                        held += found["low"] <= exact <= found["high"]
                        widths.append(found["high"] / found["low"])
                    elif not found["at_least"] <= exact <= found["at_most"]:
                        sys.exit(f"{name}: the bounds {found} leave out {exact}")
        width = f"{statistics.median(widths):.2f}" if widths else "-"
        runs = args.graphs * args.runs
        print(f"| {name} | {runs} | {len(widths)} | {held} | {width} |", flush=True)
        failed += [name] * is_too_low(held, len(widths))
    if failed:
        sys.exit(f"too few intervals held the count in: {', '.join(failed)}")


if __name__ == "__main__":
    main()
