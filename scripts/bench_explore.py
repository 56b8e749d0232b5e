#!/usr/bin/env python3
"""Times building the graph beside SPIN and hand-written Rust, and prints Markdown tables.

Needs spin, gcc and GNU time, and a release build of stategraph. Compiling a peer is not timed.
"""

import argparse
import json
import math
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import Command, Run, median_run

SCRIPTS = Path(__file__).resolve().parent
TIMEOUT = 120
PAN_FLAGS = "-O2 -DSAFETY -DNOFAIR -DNOREDUCE -DNOBOUNDCHECK -DNOCOMP -DMEMLIM=7000 -w"


@dataclass(frozen=True)
class Classic:
    name: str
    puzzle: str
    pan_options: str


CLASSICS = [
    Classic("hanoi", "hanoi --set discs=11 --set pegs=4", "-w24 -m4300000"),
    Classic("tiles", "sliding-tiles --set rows=2 --set cols=5", "-w23 -m1900000"),
    Classic(
        "river",
        "monks-and-monsters --set monks=2000 --set monsters=1000 --set seats=4",
        "-w23 -m2100000",
    ),
    Classic("couples", "jealous-couples --set couples=12 --set seats=4", "-w18 -m500000"),
]

FIFTEEN = "sliding-tiles --set rows=4 --set cols=4"
SIX_MOVES_AWAY = [1, 5, 2, 3, 4, 6, 10, 7, 8, 9, 11, 15, 12, 13, 14, 0]

# For each file in workloads/, two values of `n` whose graphs differ about tenfold.
WIDE = {
    "tape": (14, 17),
    "pancakes": (9, 10),
    "corridor": (120, 260),
    "ladder": (500_000, 5_000_000),
    "portals": (500, 1600),
    "residues": (300_007, 3_000_017),
    "tolls": (550, 1740),
    "island": (36, 66),
}
WIDE_JOBS = {
    "explore": "explore {puzzle}",
    "analyze": "analyze {puzzle} --no-count",
    "cheapest": "solve {puzzle} --cheapest",
    "list": "solve {puzzle} --all --limit 10",
    "count": "count {puzzle} --max-length {shortest}",
    "JSON": "export {puzzle} --format json",
    "DOT": "export {puzzle} --format dot",
    "draw": "draw {puzzle} -o {scratch}/picture.svg",
    "verify": "verify {puzzle} {scratch}/solution.txt --no-shortest",
}
RUSH = "rush-hour --set board=BB.C...D.CEE.DAAFGH.IIFGH.JKK.LLJ..."
FORMATS = ["dot", "json", "states-csv", "moves-csv", "graphml"]


def measure(command: Command, enough: float = 3) -> Run:
    run = median_run(command, TIMEOUT, runs=7, enough=enough)
    if run is None:
        raise SystemExit(f"{command} took over {TIMEOUT} s")
    return run


def figure(pattern: str, text: str) -> int:
    found = re.search(pattern, text)
    if found is None:
        raise SystemExit(f"no {pattern!r} in:\n{text}")
    return int(found[1])


def expect(peer: str, what: str, found: int, ours: int) -> None:
    if found != ours:
        raise SystemExit(f"{peer} has {found} {what}, and stategraph has {ours}")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def shown(run: Run) -> str:
    return f"{run.seconds:.3f} s, {run.peak_bytes / 1e6:.0f} MB"


class Bench:
    def __init__(self, binary: Path, scratch: Path) -> None:
        self.binary = binary
        self.scratch = scratch

    def spin(self, model: str, options: str, states: int, defines: Command = ()) -> Run:
        """The faster of SPIN's depth-first and breadth-first searches."""
        source = SCRIPTS / "peers" / f"{model}.pml"
        subprocess.run(["spin", *defines, "-a", source], cwd=self.scratch, check=True)
        runs: list[Run] = []
        for search in [], ["-DBFS"]:
            compile_pan = ["gcc", *PAN_FLAGS.split(), *search, "-o", "pan", "pan.c"]
            subprocess.run(compile_pan, cwd=self.scratch, check=True)
            # The second search matters only if it is the faster, so it is not waited for.
            patience = 1.5 * runs[0].seconds if runs else TIMEOUT
            run = median_run(["./pan", "-n", "-E", *options.split()], patience, cwd=self.scratch)
            if run is None:
                continue
            # The breadth-first search also stores the states inside an atomic step.
            stored = figure(r"(\d+) states, stored", run.stdout)
            nominal = re.search(r"(\S+) nominal states", run.stdout)
            if not (nominal and nominal[1] == f"{states:g}"):
                expect("SPIN", "states", stored, states)
            runs.append(run)
        return min(runs, key=lambda run: run.seconds)

    def handwritten(self, name: str) -> Run:
        manifest, target = SCRIPTS / "peers/handwritten/Cargo.toml", self.scratch / "target"
        build = ["cargo", "build", "--quiet", "--release", "--locked"]
        subprocess.run(
            [*build, f"--manifest-path={manifest}", f"--target-dir={target}"], check=True
        )
        return measure([target / "release/handwritten", name])

    def size(self, puzzle: Command) -> tuple[int, int]:
        command = [self.binary, "explore", *puzzle, "--json"]
        size = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        return size["states"], size["moves"]

    def job(self, job: str, puzzle: Command, enough: float = 3) -> Run:
        """Output is thrown away, so that no disk or pipe is timed."""
        return measure(
            ["sh", "-c", 'exec "$@" >/dev/null', "sh", self.binary, *shlex.split(job), *puzzle],
            enough=enough,
        )

    def classics(self) -> None:
        peer_columns = ["SPIN", "Ratios", "Hand-written", "Ratios"]
        heading("Workload", "States", "Moves", "`explore`", "On one thread", *peer_columns)
        for classic in CLASSICS:
            states, moves = self.size(classic.puzzle.split())
            ours, rust = self.job("explore", classic.puzzle.split()), self.handwritten(classic.name)
            alone = self.job("explore --threads 1", classic.puzzle.split())
            expect("hand-written Rust", "states", figure(r"(\d+) states", rust.stdout), states)
            expect("hand-written Rust", "moves", figure(r"(\d+) moves", rust.stdout), moves)
            spin = self.spin(classic.name, classic.pan_options, states)
            # The couples' model counts its own moves; in the others, one transition is the start.
            own_count = re.search(r"crossings (\d+)", spin.stdout)
            made = int(own_count[1]) if own_count else figure(r"(\d+) transitions", spin.stdout) - 1
            expect("SPIN", "moves", made, moves)
            cells = [f"{states:,}", f"{moves:,}", shown(ours), f"{alone.seconds:.3f} s"]
            for peer in spin, rust:
                ratios = (f"{peer.seconds / run.seconds:.1f}" for run in (ours, alone))
                cells += [shown(peer), ", ".join(ratios)]
            row(classic.name, *cells)

    def boards(self) -> None:
        (states, moves), rust = self.size(RUSH.split()), self.handwritten("rush")
        expect("hand-written Rust", "states", figure(r"(\d+) states", rust.stdout), states)
        expect("hand-written Rust", "moves", figure(r"(\d+) moves", rust.stdout), moves)
        heading("Job", "Time and memory", "Times as fast as the hand-written", "Times its memory")
        row("Hand-written Rust", shown(rust), "", "")
        for job in "explore", "explore --threads 1", "export --format states-csv":
            ours = self.job(job, RUSH.split())
            ratios = rust.seconds / ours.seconds, ours.peak_bytes / rust.peak_bytes
            row(f"`{job}`", shown(ours), *(f"{ratio:.2f}" for ratio in ratios))
        print(
            f"\n`analyze klotski --no-count`: {shown(self.job('analyze --no-count', ['klotski']))}"
        )

    def parts(self) -> None:
        heading("Job", "States or classes", "Time and memory", "Times as fast as the hand-written")
        pegs, rust = ["peg-solitaire", "--fold"], self.handwritten("pegs")
        states, moves = self.size(pegs)
        expect("hand-written Rust", "states", figure(r"(\d+) states", rust.stdout), states)
        expect("hand-written Rust", "moves", figure(r"(\d+) moves", rust.stdout), moves)
        row("Hand-written Rust, which only enumerates", f"{states:,}", shown(rust), "")
        for job in "explore", "explore --threads 1", "analyze":
            ours = self.job(job, pegs)
            ratio = f"{rust.seconds / ours.seconds:.1f}"
            row(f"`{job} peg-solitaire --fold`", f"{states:,}", shown(ours), ratio)
        deep = [*FIFTEEN.split(), "--max-depth=20"]
        timed = shown(self.job("explore", deep))
        row("`explore` the 15-puzzle to depth 20", f"{self.size(deep)[0]:,}", timed, "")
        near = [*FIFTEEN.split(), f"--to=cell == {SIX_MOVES_AWAY}"]
        row("`solve` it, 6 moves from its goal", "", shown(self.job("solve", near)), "")

    def commands(self) -> None:
        tiles, rust = CLASSICS[1].puzzle.split(), self.handwritten("tiles")
        heading("On tiles", "Whole command", "Times the hand-written", "Output", "Writing")
        analysis = self.job("analyze --no-count", tiles)
        row(
            "`analyze --no-count`",
            shown(analysis),
            f"{analysis.seconds / rust.seconds:.2f}",
            "",
            "",
        )
        for name in FORMATS:
            file = self.scratch / "export"
            run = measure([self.binary, "export", *tiles, "--format", name, "-o", file])
            written = file.stat().st_size
            speed = written / (run.seconds - analysis.seconds) / 1e9
            ratio = f"{run.seconds / rust.seconds:.2f}"
            row(
                f"`export` {name}",
                shown(run),
                ratio,
                f"{written / 1e6:.0f} MB",
                f"{speed:.1f} GB/s",
            )
        small = self.job("analyze", ["monks-and-monsters"])
        print(f"\n`analyze monks-and-monsters`: {small.seconds * 1e3:.1f} ms")

    def wide(self) -> None:
        heading("Workload", "States", "Moves", "Peak", *WIDE_JOBS)
        for name, sizes in WIDE.items():
            for n in sizes:
                puzzle = workload(name, n)
                states, moves = self.size(puzzle)
                solution = subprocess.check_output([self.binary, "solve", *puzzle], text=True)
                (self.scratch / "solution.txt").write_text(solution)
                blanks = {
                    "puzzle": shlex.join(map(str, puzzle)),
                    "scratch": shlex.quote(str(self.scratch)),
                    "shortest": sum(not line.startswith("#") for line in solution.splitlines()),
                }
                runs = [self.job(job.format(**blanks), [], 0.7) for job in WIDE_JOBS.values()]
                peak = f"{runs[0].peak_bytes / 1e6:.0f} MB"
                row(name, f"{states:,}", f"{moves:,}", peak, *(f"{r.seconds:.2f}" for r in runs))

    def wide_spin(self) -> None:
        heading("Workload", "States", "`explore`", "SPIN", "Ratio")
        for name, (_, n) in WIDE.items():
            if (SCRIPTS / "peers" / f"{name}.pml").exists():
                states, _ = self.size(workload(name, n))
                options = f"-w{math.ceil(math.log2(states)) + 1} -m{states + 1000}"
                spin = self.spin(name, options, states, [f"-DN={n}"])
                ours = self.job("explore", workload(name, n))
                row(
                    name,
                    f"{states:,}",
                    shown(ours),
                    shown(spin),
                    f"{spin.seconds / ours.seconds:.1f}",
                )


def workload(name: str, n: int) -> Command:
    return [SCRIPTS / "workloads" / f"{name}.toml", "--set", f"n={n}"]


def main() -> None:
    tables = {
        "classics": Bench.classics,
        "boards": Bench.boards,
        "parts": Bench.parts,
        "commands": Bench.commands,
        "wide": Bench.wide,
        "wide-spin": Bench.wide_spin,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=SCRIPTS.parent / "target/release/stategraph")
    parser.add_argument("--table", choices=tables, action="append", help="default: all of them")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.binary.resolve(strict=True), Path(scratch))
        for table in arguments.table or tables:
            tables[table](bench)


if __name__ == "__main__":
    main()
