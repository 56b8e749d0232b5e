"""Limits, Ctrl-C, progress, threads and forks. The waits are far longer than anything should take."""

import contextlib
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import stategraph as sg

ENDLESS = sg.Puzzle("sliding-tiles", rows=4, cols=4)
HARD = sg.Puzzle("grid-walk", side=19).explore()

LONG_JOBS = {
    "explore": lambda **limits: ENDLESS.explore(**limits),
    "function": lambda **limits: sg.explore(0, lambda n: [("", n + 1)], **limits),
    "one state": lambda **limits: sg.explore(0, lambda _: itertools.repeat(("", 0)), **limits),
    "count": lambda **limits: HARD.solutions().count(**limits),
    "estimate": lambda **limits: HARD.solutions().estimate(effort=1000, **limits),
    "best": lambda **limits: HARD.solutions().best(10**12, **limits),
    "draw": lambda **limits: (
        sg.Puzzle("hanoi", discs=9).explore().draw(view="all", layout="neato").render(**limits)
    ),
    "sweep": lambda **limits: sg.sweep("hanoi", discs=[13] * 999, count="skip", **limits),
}


@pytest.mark.parametrize("job", LONG_JOBS)
def test_ctrl_c_stops_a_job_and_leaves_everything_usable(job):
    ctrl_c = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        ctrl_c.start()
        LONG_JOBS[job](timeout=30)
    assert HARD.solutions(shortest=True).count() == 9075135300


@pytest.mark.parametrize("job", LONG_JOBS)
def test_a_timeout_stops_a_job_that_has_shown_its_progress(job):
    lines = []
    with pytest.raises(sg.LimitError, match="time limit of 0.5 s") as raised:
        LONG_JOBS[job](timeout=0.5, progress=lines.append)
    assert raised.value.limit == "time" and lines


@pytest.mark.parametrize("job", ["explore", "function", "one state", "best"])
def test_a_limit_on_memory_stops_a_job(job):
    with pytest.raises(sg.LimitError) as raised:
        LONG_JOBS[job](max_memory="50MB", timeout=60)
    assert raised.value.limit == "memory"


@pytest.mark.parametrize("library", ["igraph", "networkx"])
def test_a_limit_stops_a_conversion(library):
    convert = getattr(sg.Puzzle("hanoi", discs=13).explore(), f"to_{library}")
    with pytest.raises(sg.LimitError, match="time limit"):
        convert(timeout=0)


def test_memory_that_was_held_before_does_not_count():
    held = bytearray(b"x") * 300_000_000
    assert len(sg.Puzzle("hanoi", discs=10).explore(max_memory=50_000_000).states) < len(held)


def test_a_limit_of_the_system_is_an_error_too():
    script = """
import resource
import stategraph as sg
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
try:
    sg.Puzzle("sliding-tiles", rows=4, cols=4).explore(threads=2)
except sg.LimitError as error:
    print(error.limit, len(sg.Puzzle("hanoi").explore(threads=2).states))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "memory 27\n"


def test_a_loop_over_solutions_keeps_to_its_timeout():
    with pytest.raises(sg.LimitError, match="time limit"):
        for _ in HARD.solutions().stream(timeout=0.2):
            pass


def test_a_short_job_runs_beside_long_ones():
    is_over, have_begun = threading.Event(), threading.Barrier(5)

    def long_job():
        begin = iter([have_begun.wait])

        def progress(_):
            next(begin, int)()
            if is_over.is_set():
                raise InterruptedError

        with contextlib.suppress(InterruptedError):
            HARD.solutions().estimate(effort=1000, progress=progress, timeout=60)

    with ThreadPoolExecutor(4) as threads:
        long_jobs = [threads.submit(long_job) for _ in range(4)]
        have_begun.wait(60)
        assert sg.Puzzle("hanoi").explore().solutions().count() == 1872
        assert not any(job.done() for job in long_jobs)
        is_over.set()


def use_threads():
    graph = sg.Puzzle("hanoi", discs=11).explore()
    return graph.summary["depth"], sg.sweep("hanoi", discs=[11], count="skip")["depth"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_has_threads_of_its_own():
    expected = use_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(use_threads).get(60) == expected


def test_the_interpreter_exits_cleanly_with_jobs_under_way():
    script = """
import threading
import stategraph as sg
solutions = sg.Puzzle("grid-walk", side=19).explore().solutions()
unfinished, has_begun = iter(solutions), threading.Event()
next(unfinished)
threading.Thread(target=solutions.count, kwargs={"progress": lambda _: has_begun.set()}, daemon=True).start()
has_begun.wait()
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=60, check=False
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_result_does_not_depend_on_the_threads():
    tables = [sg.Puzzle("klotski").explore(threads=n).moves.to_dict(threads=n) for n in (1, 5)]
    assert tables[0] == tables[1]
