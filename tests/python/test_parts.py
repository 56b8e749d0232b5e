"""Counts that are cut into parts, which are kept in a file or given to an executor."""

from concurrent.futures import Executor, Future

import pytest
import stategraph as sg

HANOI = sg.Puzzle("hanoi", discs=3, pegs=4).explore().solutions()
SOLUTIONS = 2191874169540158467410
TILES = sg.Puzzle("sliding-tiles").explore().solutions()

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def test_a_stopped_count_goes_on_with_an_executor(executor, tmp_path):
    file = tmp_path / "hanoi.parts"

    def stop_after_a_part(_):
        if file.exists() and len(file.read_text().splitlines()) > 1:
            raise KeyboardInterrupt

    with pytest.warns(sg.Note, match="counting in"), pytest.raises(KeyboardInterrupt):
        HANOI.count(resume=file, max_memory="40MB", progress=stop_after_a_part)
    with pytest.warns(sg.Note, match="going on with [1-9]"):
        assert HANOI.count(resume=file, executor=executor) == SOLUTIONS


def test_a_count_that_needs_no_parts_is_as_ever(executor, tmp_path):
    solutions = sg.Puzzle("grid-walk").explore().solutions()
    assert solutions.by_length(resume=tmp_path / "x", executor=executor) == solutions.by_length()


def test_a_part_that_fails_stops_the_count_and_the_others_are_cancelled():
    class Failing(Executor):
        def __init__(self):
            self.futures = []

        def submit(self, *_):
            self.futures.append(Future())
            if len(self.futures) == 3:
                self.futures[2].set_exception(OSError("the worker is gone"))
            return self.futures[-1]

    executor = Failing()
    with pytest.warns(sg.Note, match="counting in"), pytest.raises(OSError, match="worker"):
        TILES.count(executor=executor)
    assert executor.futures[0].cancelled()
