"""A row of figures for each combination of a puzzle's parameters."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Mapping
from concurrent import futures
from typing import Any, Literal

from . import _core
from ._executors import Task
from ._job import Job, Limits, note
from ._naming import several
from ._puzzle import Puzzle, Recipe, setting
from ._table import Table

# A row's cells, whether it reached a limit, and whether it lacks only its count.
Row = tuple[list[str], bool, bool]

MOST_ROWS_IN_FLIGHT = 10_000
SECONDS_BETWEEN_LOOKS = 0.05


def sweep(
    puzzle: str | os.PathLike[str] | Puzzle,
    params: Mapping[str, object] | None = None,
    /,
    *,
    count: Literal["skip", "quick", "full"] = "quick",
    executor: futures.Executor | None = None,
    max_depth: int | None = None,
    fold: bool = False,
    max_states: int | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    progress: bool | Callable[[str], object] = True,
    **more_params: object,
) -> Table:
    """Analyses a puzzle with each combination of values. The first parameter changes slowest.

    >>> sweep("hanoi", discs=range(1, 4))["solutions"]
    [2, 12, 1872]

    params: each parameter's values, as keywords or, if a name is taken, in a dict. A text is an
        expression over earlier parameters, such as "monks", or a range of them, as in "1..monks".
    count: how hard to try to count all solutions. "quick" gives each row about a second.
    executor: any `concurrent.futures` executor, such as Dask's, to give each row to as a task.
    timeout: for the whole sweep. The `LimitError` has the rows so far as `finished`. A row that
        reaches any other limit says so in its `error`.
    """
    recipe = puzzle._recipe if isinstance(puzzle, Puzzle) else Recipe.find(puzzle)
    given = {**(params or {}), **more_params}
    values = [(name, _values(values)) for name, values in given.items()]
    limits = Limits(timeout=timeout, max_memory=max_memory, threads=threads, progress=progress)
    extent: dict[str, Any] = {"max_depth": max_depth, "max_states": max_states, "fold": fold}
    rows: list[Row] = []
    with Job(limits, **extent) as job:
        plan = _core.Sweep(job, recipe.file(), values, count)
        try:
            if executor is None:
                plan.run(job, rows)
            else:
                _run_on(executor, plan, _Row(recipe, count, limits, extent), job, rows)
        except _core.LimitError as error:
            error.finished = _table(plan, rows)
            raise
    at_limit, uncounted = (sum(row[flag] is True for row in rows) for flag in (1, 2))
    if uncounted:
        note(
            f"`solutions` is missing in {uncounted} of {len(rows)} rows, as counting is slow or "
            'reaches a limit there; try count="full"'
        )
    if at_limit:
        note(f"{at_limit} of {len(rows)} rows reached a limit; see `error`")
    return _table(plan, rows)


def _table(plan: _core.Sweep, rows: list[Row]) -> Table:
    return Table(plan.table([cells for cells, _, _ in rows]))


def _values(values: object) -> list[str]:
    if isinstance(values, range) and values.step == 1 and values:
        return [f"{values[0]}..{values[-1]}"]
    # To the library, a value that begins with one @ names a file.
    texts = map(setting, [values] if isinstance(values, Mapping) else several(values))
    return ["@" + text if text.startswith("@") else text for text in texts]


class _Row(Task):
    def __init__(self, recipe: Recipe, count: str, limits: Limits, extent: dict[str, Any]) -> None:
        super().__init__(limits)
        self.recipe, self.count, self.extent = recipe, count, extent

    def __call__(self, settings: list[tuple[str, str]]) -> Row:
        with self.job(**self.extent) as job:
            return _core.sweep_row(job, self.recipe.file(), settings, self.count)


def _run_on(
    executor: futures.Executor, plan: _core.Sweep, task: _Row, job: _core.Job, rows: list[Row]
) -> None:
    waiting: deque[futures.Future[Row]] = deque()
    try:
        while len(rows) < plan.count:
            job.swept(len(rows), plan.count)
            settings = plan.settings(len(rows) + len(waiting))
            if settings is not None and len(waiting) < MOST_ROWS_IN_FLIGHT:
                waiting.append(executor.submit(task, settings))
            elif futures.wait([waiting[0]], SECONDS_BETWEEN_LOOKS).done:
                rows.append(waiting.popleft().result())
    finally:
        task.is_abandoned = True
        for future in waiting:
            future.cancel()
