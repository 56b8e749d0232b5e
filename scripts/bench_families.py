"""Times two builds on new graphs of the contest's families, renumbered at random.

    python3 scripts/bench_families.py BEFORE AFTER [--seed N] [--graphs N] [--timeout SECONDS]

The builds must agree wherever both finish. Needs GNU time.
"""

import argparse
import itertools
import os
import random
from collections import defaultdict
from collections.abc import Callable

from bench_contest import Instance

Edges = list[tuple[int, int]]


def distances(edges: Edges, origin: int) -> dict[int, int]:
    neighbours = defaultdict(list)
    for a, b in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    found, queue = {origin: 0}, [origin]
    for vertex in queue:
        for neighbour in neighbours[vertex]:
            if neighbour not in found:
                found[neighbour] = found[vertex] + 1
                queue.append(neighbour)
    return found


def across(edges: Edges, slack: int) -> Instance:
    """From vertex 0 to one of the farthest."""
    edges = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    goal, length = max(distances(edges, 0).items(), key=lambda found: found[1])
    return Instance(edges, (0, goal), length + slack)


def grid(rng: random.Random) -> Instance:
    """A rectangle that lacks a few edges."""
    rows, columns = rng.randint(13, 14), rng.randint(13, 16)
    edges = [(at, at + 1) for at in range(rows * columns) if (at + 1) % columns]
    edges += [(at, at + columns) for at in range((rows - 1) * columns)]
    return across(rng.sample(edges, len(edges) - rng.randint(2, 6)), rng.randint(18, 40))


def cliques(rng: random.Random) -> Instance:
    """A chain of cliques, some of whose edges are rewired."""
    count, size = rng.randint(4, 6), rng.randint(12, 17)
    edges: Edges = []
    for first in range(0, count * size, size):
        edges += itertools.combinations(range(first, first + size), 2)
    for at in rng.sample(range(len(edges)), rng.randint(0, 14)):
        edges[at] = (edges[at][0], rng.randrange(count * size))
    edges += [(first - 1, first) for first in range(size, count * size, size)]
    return across(edges, rng.choice([7, 9, 12, count * size]))


def network(rng: random.Random) -> Instance:
    """A ring of regions, in each of which a new vertex prefers to link to those with many links."""
    regions, size = rng.randint(5, 7), rng.randint(70, 110)
    edges: Edges = []
    for region in range(regions):
        first, ends = region * size, [region * size]
        for vertex in range(first + 1, first + size):
            for other in rng.choices(ends, k=rng.randint(2, 7)):
                edges.append((vertex, other))
                ends += [vertex, other]
        onward = (first + size) % (regions * size)
        edges += [(rng.choice(ends), onward + rng.randrange(size)) for _ in range(12)]
    return across(edges, rng.randint(5, 6))


FAMILIES: list[Callable[[random.Random], Instance]] = [grid, cliques, network]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", type=os.path.abspath)
    parser.add_argument("after", type=os.path.abspath)
    parser.add_argument("--seed", type=int, default=random.randrange(2**32))
    parser.add_argument("--graphs", type=int, default=5, help="of each family")
    parser.add_argument("--timeout", type=float, default=20)
    args = parser.parse_args()

    print(f"Seed {args.seed}")
    rng = random.Random(args.seed)
    for family, _ in itertools.product(FAMILIES, range(args.graphs)):
        instance = family(rng).renumbered(rng)
        before, after = (instance.count(it, args.timeout) for it in (args.before, args.after))
        if before and after and before[0] != after[0]:
            raise SystemExit(f"the builds disagree on {instance}")
        times = [f"{it[1].seconds:6.2f} s" if it else "unfinished" for it in (before, after)]
        ratio = f"{before[1].seconds / after[1].seconds:.1f} times" if before and after else ""
        size = f"{len(instance.edges):5} edges, at most {instance.max_length:3}"
        print(f"{family.__name__:8} {size}: {times[0]}, then {times[1]}  {ratio}", flush=True)


if __name__ == "__main__":
    main()
