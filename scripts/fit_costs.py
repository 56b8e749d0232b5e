"""Fits the forecasts of the counter's cost model, in src/count/cost.rs, to real counts.

    python3 scripts/fit_costs.py target/release/stategraph [--write]

It runs `count --explain` on a fixed set of graphs, and corrects each constant by what is left
between forecast and outcome. The build must have the constants that the file has. New constants
lead to new plans, so after --write, build and run it again until nothing changes.

Needs GNU time and numpy.
"""

import argparse
import json
import math
import os
import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import timing

MODEL = Path(__file__).parent.parent / "src/count/cost.rs"
BREADTH_UNIT = 0.02
# Smaller corrections are within what one change of plan makes, and would never settle.
LEAST_BREADTH_CHANGE = 3
LEAST_FACTOR = 1.25

# The walks in scripts/workloads are left out, so that the benchmark can test the fit on them.
PUZZLES = [
    *(f"grid-walk side={side}" for side in range(10, 15)),
    *(f"monks-and-monsters monks={2 * n} monsters={n} seats=2" for n in (12, 14, 15, 16, 17)),
    *(f"monks-and-monsters monks={n + 8} monsters={n} seats=3" for n in (8, 10, 12, 13)),
    *(f"hanoi discs={discs}" for discs in (5, 6, 7, 8)),
    "water-jugs holds=[1,2,3] target=2",
    "jealous-couples couples=4 seats=3",
    "jealous-couples-island couples=2",
    "farmer-and-dog dogs=4",
    "hanoi discs=3 pegs=4",
]


@dataclass(frozen=True)
class Count:
    """The largest piece of one count, as `--explain` gives it, and the whole command's run."""

    piece: dict[str, Any]
    run: timing.Run

    @property
    def steps(self) -> float:
        return float(self.piece["steps"] - self.piece["planning_steps"])


def measure(binary: str, puzzle: str) -> Count:
    name, *settings = puzzle.split()
    command = [binary, "count", name, *(f"--set={setting}" for setting in settings)]
    run = timing.run([*command, "--explain", "--json", "--threads=1"], timeout=120)
    if run is None:
        raise RuntimeError(f"{puzzle} took too long")
    return Count(json.loads(run.stdout)["explanation"]["pieces"][0], run)


def constant(text: str, name: str) -> re.Match[str]:
    found = re.search(rf"const {name}: [^=]+= (.*);", text)
    if found is None:
        raise RuntimeError(f"{MODEL} has no {name}")
    return found


def fitted_breadths(breadths: list[int], counts: list[Count]) -> list[int]:
    """Least squares on the logarithm of records over predicted records, with each count weighing
    the same. A slight pull towards no change holds the kinds that few boundaries have."""
    rows, gaps = [], []
    for count in counts:
        for level in count.piece["levels"]:
            weight = 1 / math.sqrt(len(count.piece["levels"]))
            rows.append(np.array(level["boundary"][1:]) * weight)
            gaps.append(math.log(level["records"] / level["predicted"]) / BREADTH_UNIT * weight)
    pull = np.eye(len(breadths) - 1) * 3
    changes = np.linalg.lstsq(np.vstack([*rows, pull]), gaps + [0] * len(pull), rcond=None)[0]
    print("breadths, corrected by", *(f"{change:+.1f}" for change in changes))
    kept = [round(change) if abs(change) >= LEAST_BREADTH_CHANGE else 0 for change in changes]
    return [old + change for old, change in zip(breadths, [0, *kept], strict=True)]


def fitted_scale(name: str, old: float, ratios: Iterable[float]) -> float:
    """`ratios` are of outcome over forecast."""
    ratios = sorted(ratios)
    factor = statistics.geometric_mean(ratios)
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f} in {len(ratios)} counts"
    print(f"{name}: outcome over forecast is {factor:.2f}, and {spread}")
    return old if 1 / LEAST_FACTOR < factor < LEAST_FACTOR else float(f"{old * factor:.2g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stategraph", type=os.path.abspath, help="a release build")
    parser.add_argument("--write", action="store_true", help="put the new constants in the file")
    args = parser.parse_args()

    counts = [measure(args.stategraph, puzzle) for puzzle in PUZZLES]
    frontier, joins = ([c for c in counts if c.piece["engine"] == e] for e in ("frontier", "joins"))
    idle = min(count.run.peak_bytes for count in counts)
    large = [count for count in frontier if count.run.peak_bytes > 3 * idle]
    for name, some in ("frontier", frontier), ("joins", joins):
        paces = [1e9 * c.run.seconds / c.piece["steps"] for c in some if c.run.seconds > 0.02]
        print(f"{name}: a step takes {min(paces):.2f} to {max(paces):.2f} ns")

    text = MODEL.read_text()
    old = json.loads(constant(text, "BREADTHS")[1])
    flat = [count for count in frontier if not count.piece["is_tangled"]]
    fitted: dict[str, object] = {"BREADTHS": fitted_breadths(old, flat)}
    probed = sorted(c.steps / c.piece["forecast"]["steps"] for c in frontier if c.steps)
    print(f"probes: outcome over forecast is {probed[0]:.2f} to {probed[-1]:.2f}")
    # The scales depend on the plans, so they are fitted once the breadths have settled.
    for name, ratios in {
        "BYTES_PER_TABLE_BYTE": [
            (c.run.peak_bytes - idle) / c.piece["forecast"]["bytes"] for c in large
        ],
        "STEPS_PER_PAIR": [c.steps / c.piece["forecast"]["steps"] for c in joins],
    }.items():
        scale = fitted_scale(name, float(constant(text, name)[1]), ratios)
        if fitted["BREADTHS"] == old:
            fitted[name] = scale

    for name, value in fitted.items():
        found = constant(text, name)
        print(f"{name} = {value}" + ("" if str(value) == found[1] else f", and was {found[1]}"))
        text = text[: found.start(1)] + str(value) + text[found.end(1) :]
    if args.write:
        MODEL.write_text(text)


if __name__ == "__main__":
    main()
