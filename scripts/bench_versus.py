"""Times two builds of stategraph side by side, on our own jobs from the three benchmarks.

    python3 scripts/bench_versus.py BEFORE AFTER [WORD ...]

With words, only the jobs whose names hold one of them are run. The builds take turns, and each is
credited with its fastest run, since other load on a machine only ever adds time. Needs GNU time.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import bench_count
import bench_explore
import bench_import
import timing

# A job's name, and its arguments.
Job = tuple[str, str]


def explore_jobs(binary: str, scratch: Path) -> Iterator[Job]:
    for classic in bench_explore.CLASSICS:
        yield f"explore {classic.name}", f"explore {classic.puzzle}"
        yield f"explore {classic.name}, one thread", f"explore {classic.puzzle} --threads 1"
    for name in bench_explore.FORMATS:
        yield f"export {name}", f"export {bench_explore.CLASSICS[1].puzzle} --format {name}"
    yield "explore a small board", "explore hanoi"
    yield "analyze a small puzzle", "analyze monks-and-monsters"
    for name, (n, _) in bench_explore.WIDE.items():
        puzzle = bench_explore.workload(name, n)
        solution = subprocess.check_output([binary, "solve", *puzzle], text=True)
        folder = scratch / name
        folder.mkdir()
        (folder / "solution.txt").write_text(solution)
        blanks = {
            "puzzle": shlex.join(map(str, puzzle)),
            "scratch": shlex.quote(str(folder)),
            "shortest": sum(not line.startswith("#") for line in solution.splitlines()),
        }
        for job, line in bench_explore.WIDE_JOBS.items():
            yield f"{name}: {job}", line.format(**blanks)


def count_jobs(_binary: str, _scratch: Path) -> Iterator[Job]:
    for name, row in bench_count.ROWS.items():
        puzzle, *settings = row.split()
        path = bench_count.WORKLOADS / puzzle if puzzle.endswith(".toml") else puzzle
        words = ["count", str(path), *(f"--set={setting}" for setting in settings)]
        yield f"count {name}", shlex.join(words)


def import_jobs(_binary: str, scratch: Path) -> Iterator[Job]:
    for name in "plain", "weighted":
        path = scratch / f"{name}.csv"
        bench_import.write_edges(path, 2_000_000, name == "weighted")
        yield f"import {name}", shlex.join(["explore", str(path), "--from", "n0"])


def fastest(binaries: list[str], line: str, enough: float) -> list[timing.Run]:
    runs: list[list[timing.Run]] = [[] for _ in binaries]
    while len(runs[0]) < 3 or (len(runs[0]) < 40 and sum(r.seconds for r in runs[0]) < enough):
        for binary, done in zip(binaries, runs, strict=True):
            quietly = ["sh", "-c", 'exec "$@" >/dev/null', "sh", binary, *shlex.split(line)]
            done.append(bench_explore.measure(quietly, enough=1e-9))
    return [min(done, key=lambda run: run.seconds) for done in runs]


def main() -> None:
    tables = {"explore": explore_jobs, "count": count_jobs, "import": import_jobs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", type=os.path.abspath, nargs=2, metavar="BUILD")
    parser.add_argument("words", nargs="*")
    parser.add_argument("--table", choices=tables, action="append", help="default: all of them")
    parser.add_argument("--seconds", type=float, default=1, help="for each build on each job")
    args = parser.parse_args()

    bench_explore.heading("Job", "Before", "After", "Time after over before")
    for table in args.table or tables:
        ratios = []
        with tempfile.TemporaryDirectory() as scratch:
            for name, line in tables[table](args.builds[0], Path(scratch)):
                if not args.words or any(word in name for word in args.words):
                    before, after = fastest(args.builds, line, args.seconds)
                    ratios.append(after.seconds / before.seconds)
                    shown = map(bench_explore.shown, (before, after))
                    bench_explore.row(name, *shown, f"{ratios[-1]:.2f}")
        if ratios:
            mean = statistics.geometric_mean(ratios)
            bench_explore.row(f"{table}, geometric mean", "", "", f"{mean:.2f}")


if __name__ == "__main__":
    main()
