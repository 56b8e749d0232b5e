"""Work that is given to an executor, in this process or in another."""

from __future__ import annotations

import os
from collections.abc import Iterator
from concurrent import futures
from contextlib import contextmanager
from typing import Any

from . import _core
from ._job import Job, Limits


class Task:
    """Gives each piece of work a job with the caller's limits, and no progress."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits.copy()
        self.limits["progress"] = False
        # Only work in this process sees this change.
        self.is_abandoned = False

    def job(self, **extent: Any) -> Job:
        limits = self.limits.copy()
        limits["progress"] = self._stop_if_abandoned
        return Job(limits, **extent)

    def _stop_if_abandoned(self, _: str) -> None:
        if self.is_abandoned:
            raise futures.CancelledError


class _CountPart(Task):
    def __call__(self, task: str) -> str:
        with self.job() as job:
            return job.count_part(task)


@contextmanager
def counting(
    limits: Limits, resume: str | os.PathLike[str] | None, executor: futures.Executor | None
) -> Iterator[_core.Job]:
    """The job of a count, whose parts go to `executor` if there is one."""
    count_part = _CountPart(limits)
    waiting: dict[futures.Future[str], _core.Part] = {}

    def tend_parts() -> None:
        assert executor is not None
        for part in job.take_parts():
            waiting[executor.submit(count_part, part.task)] = part
        for future in [future for future in waiting if future.done()]:
            waiting.pop(future).reply(future.result())

    try:
        with Job(limits, resume=resume, tend_parts=None if executor is None else tend_parts) as job:
            yield job
    finally:
        count_part.is_abandoned = True
        for future in waiting:
            future.cancel()
