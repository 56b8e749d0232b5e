"""Times `stategraph count` on the one-pair benchmarks of the ICGCA 2023 path-counting contest.

    python3 scripts/bench_contest.py target/release/stategraph FOLDER [--confirm] [NUMBER ...]

FOLDER holds each graph as a CSV of `source,target` under its number, such as 007.csv, and
instances.csv with `graph,from,to,max_length,solutions`. Every count is compared with the one given
there. With --confirm, a count that has none is repeated from the other end on a renumbered graph.
Needs GNU time.
"""

import argparse
import csv
import json
import os
import random
import tempfile
from dataclasses import dataclass
from pathlib import Path

import timing

QUICK_SECONDS = 10
MOST_SECONDS = 600


@dataclass(frozen=True)
class Instance:
    """The paths of at most `max_length` edges between the `ends` of an undirected graph."""

    edges: list[tuple[int, int]]
    ends: tuple[int, int]
    max_length: int

    def renumbered(self, rng: random.Random) -> "Instance":
        old = sorted({vertex for edge in self.edges for vertex in edge})
        new = dict(zip(old, rng.sample(old, len(old)), strict=True))
        edges = [(new[a], new[b]) for a, b in rng.sample(self.edges, len(self.edges))]
        return Instance(edges, (new[self.ends[0]], new[self.ends[1]]), self.max_length)

    def reversed(self) -> "Instance":
        return Instance(self.edges, (self.ends[1], self.ends[0]), self.max_length)

    def count(self, binary: str, timeout: float) -> tuple[str, timing.Run] | None:
        """The count and its run, or None if it was unfinished or refused."""
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
            csv.writer(file).writerows([("source", "target"), *self.edges])
            file.flush()
            ends = [f"--from={self.ends[0]}", f"--to={self.ends[1]}", "--undirected"]
            command = [binary, "count", file.name, *ends, f"--max-length={self.max_length}"]
            try:
                run = timing.run([*command, "--json"], timeout)
            except RuntimeError as failure:
                if "exited with 3" not in str(failure):
                    raise
                return None
        return None if run is None else (json.loads(run.stdout)["solutions"], run)


def read(folder: Path, row: dict[str, str]) -> Instance:
    with open(folder / row["graph"], newline="") as file:
        edges = [(int(edge["source"]), int(edge["target"])) for edge in csv.DictReader(file)]
    return Instance(edges, (int(row["from"]), int(row["to"])), int(row["max_length"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stategraph", type=os.path.abspath, help="a release build")
    parser.add_argument("folder", type=Path)
    parser.add_argument("numbers", type=int, nargs="*", help="the benchmarks to run; all if none")
    parser.add_argument("--confirm", action="store_true")
    args = parser.parse_intermixed_args()

    with open(args.folder / "instances.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    rows = [row for row in rows if not args.numbers or int(row["graph"][:-4]) in args.numbers]
    runs = []
    for row in rows:
        instance = read(args.folder, row)
        counted = instance.count(args.stategraph, MOST_SECONDS)
        if counted is None:
            print(f"{row['graph']}  unfinished", flush=True)
            continue
        solutions, run = counted
        expected, verdict = row["solutions"], "as published"
        if not expected and args.confirm:
            again = instance.reversed().renumbered(random.Random(0))
            second = again.count(args.stategraph, 2 * MOST_SECONDS)
            expected, verdict = second[0] if second else "", "confirmed"
        if expected and expected != solutions:
            raise SystemExit(f"{row['graph']}: {solutions} is not {expected}")
        runs.append(run)
        figures = f"{run.seconds:7.2f} s {run.peak_bytes / 1e6:6.0f} MB"
        print(row["graph"], figures, solutions, verdict if expected else "unconfirmed", flush=True)
    for limit in 1, QUICK_SECONDS, MOST_SECONDS:
        print(f"Within {limit} s: {sum(run.seconds <= limit for run in runs)} of {len(rows)}")
    peak = max((run.peak_bytes for run in runs), default=0)
    print(f"In all: {sum(run.seconds for run in runs):.0f} s, and at most {peak / 1e9:.1f} GB")


if __name__ == "__main__":
    main()
