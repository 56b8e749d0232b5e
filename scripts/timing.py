"""Runs a command and measures its wall time and peak memory, for the benchmarks. Linux only."""

import os
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    stdout: str
    stderr: str


def run(command: Command, timeout: float, cwd: Path | None = None) -> Run | None:
    """One run, or None if it is unfinished after `timeout` seconds. A failure raises."""
    with tempfile.NamedTemporaryFile("r") as peak:
        # A child's peak includes that of whatever forked it, so the small GNU time does the forking.
        measured = ["time", "--format=%M", f"--output={peak.name}", *map(str, command)]
        began = time.perf_counter()
        process = subprocess.Popen(
            measured,
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        try:
            stdout, stderr = process.communicate(timeout=timeout)
            seconds = time.perf_counter() - began
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.communicate()
        if process.returncode != 0:
            raise RuntimeError(f"{measured[3:]} exited with {process.returncode}:\n{stderr}")
        return Run(seconds, int(peak.read()) * 1024, stdout, stderr)


def median_run(
    command: Command,
    timeout: float,
    runs: int = 5,
    enough: float = 3,
    cwd: Path | None = None,
) -> Run | None:
    """The median time and largest peak of up to `runs` runs, stopping after `enough` seconds."""
    done: list[Run] = []
    while len(done) < runs and sum(each.seconds for each in done) < enough:
        latest = run(command, timeout, cwd)
        if latest is None:
            return None
        done.append(latest)
    return replace(
        done[0],
        seconds=statistics.median(each.seconds for each in done),
        peak_bytes=max(each.peak_bytes for each in done),
    )
