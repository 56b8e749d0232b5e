"""The set of a graph's solutions: filter it, then count, rank, sample or list it."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterator
from concurrent import futures
from dataclasses import dataclass
from decimal import Decimal
from itertools import repeat
from typing import TYPE_CHECKING, Literal

from . import _core
from ._executors import counting
from ._job import Job, Limits, natural
from ._naming import Naming
from ._solution import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Estimate:
    """About how many solutions there are. The figures are Decimals, as a float may be too small.

    estimate, low, high: the estimate and its 95% interval, or None if the samples cannot be trusted.
    at_least, at_most: bounds that are certain.
    likely_at_least: a bound that is wrong for at most one seed in a thousand.
    """

    estimate: Decimal | None
    low: Decimal | None
    high: Decimal | None
    at_least: Decimal
    likely_at_least: Decimal
    at_most: Decimal


class Solutions:
    """The solutions that meet some conditions. Nothing is worked out until it is asked for.

    A loop over it finds each solution once, beginning with a shortest, in little memory. It is
    true if there is any. It has no `len`, since `count()` may be slow and far larger.
    """

    def __init__(
        self,
        subject: _core.Graph | _core.Puzzle,
        naming: Naming,
        *,
        via: object = None,
        avoid: object = None,
        min_length: int | None = None,
        max_length: int | None = None,
        max_cost: float | Decimal | None = None,
        shortest: bool = False,
        cheapest: bool = False,
        past_goals: bool = False,
    ) -> None:
        self._name, self._objects = subject.name, naming.objects
        self._native = _core.Solutions(
            subject,
            via=naming.sets(via),
            avoid=naming.sets(avoid),
            min_length=natural("min_length", min_length or 0),
            max_length=None if max_length is None else natural("max_length", max_length),
            max_cost=max_cost,
            shortest=bool(shortest),
            cheapest=bool(cheapest),
            past_goals=bool(past_goals),
        )

    def count(
        self,
        *,
        resume: str | os.PathLike[str] | None = None,
        executor: futures.Executor | None = None,
        **limits: Unpack[Limits],
    ) -> int:
        """How many there are, exactly. A count that is far out of reach soon raises `LimitError`.

        One that does not fit in memory is cut into parts, and so is a long one if either of these
        is given.

        resume: a file that keeps the finished parts, from which a stopped count goes on.
        executor: any `concurrent.futures` executor, such as Dask's, to give each part to as a task.
            `max_memory` and `threads` then hold for each part.
        """
        with counting(limits, resume, executor) as job:
            return self._native.count(job)

    def by_length(
        self,
        *,
        resume: str | os.PathLike[str] | None = None,
        executor: futures.Executor | None = None,
        **limits: Unpack[Limits],
    ) -> dict[int, int]:
        """How many there are of each length that has any, shortest first. See `count`."""
        with counting(limits, resume, executor) as job:
            return self._native.by_length(job)

    def explain(self, **limits: Unpack[Limits]) -> str:
        """Counts them, and says how: the reductions, and the engine and forecast for each piece."""
        with Job(limits) as job:
            return self._native.explain(job)

    def estimate(self, *, seed: int = 0, effort: float = 1.0, **limits: Unpack[Limits]) -> Estimate:
        """About how many there are, from `effort` times about five seconds of work."""
        with Job(limits) as job:
            likely, bounds = self._native.estimate(job, _seed(seed), effort)
        estimate, low, high = map(Decimal, likely) if likely else [None] * 3
        return Estimate(estimate, low, high, *map(Decimal, bounds))

    def per_state(self, **limits: Unpack[Limits]) -> list[int]:
        """How many pass through each state, in the order of the rows of `graph.states`."""
        with Job(limits) as job:
            return self._native.through(job, False)

    def per_move(self, **limits: Unpack[Limits]) -> list[int]:
        """How many make each move, in the order of the rows of `graph.moves`."""
        with Job(limits) as job:
            return self._native.through(job, True)

    def shortest(self, **limits: Unpack[Limits]) -> Solution | None:
        """One with the fewest moves, if there is any."""
        return next(iter(self._pick("shortest", limits)), None)

    def longest(self, **limits: Unpack[Limits]) -> Solution | None:
        """One with the most moves, if there is any. Where there are cycles this takes a count."""
        return next(iter(self._pick("longest", limits)), None)

    def best(
        self, k: int, by: Literal["length", "cost"] = "length", **limits: Unpack[Limits]
    ) -> list[Solution]:
        """The `k` with the fewest moves or the least cost, best first, or all if there are fewer."""
        if by not in ("length", "cost"):
            raise _core.InputError(f'by is "length" or "cost", not {by!r}')
        return self._pick(by, limits, natural("k", k))

    def sample(
        self, k: int, *, seed: int | None = None, **limits: Unpack[Limits]
    ) -> list[Solution]:
        """`k` independent draws, each exactly uniform, or none if there is no solution.

        One `seed` gives one result, the same as the command's. With none, each call draws afresh.
        """
        return self._pick("random", limits, natural("k", k), _seed(seed))

    def stream(self, **limits: Unpack[Limits]) -> Iterator[Solution]:
        """What a loop over it gives, within limits. A timeout includes the time of the loop's body."""
        running, objects = Job(limits), self._objects
        with running as job:
            stream = self._native.stream(job)
        while True:
            with running:
                paths = stream.take()
            if not paths:
                return
            yield from map(Solution, paths, repeat(objects))

    def __iter__(self) -> Iterator[Solution]:
        return self.stream()

    def __bool__(self) -> bool:
        return self.shortest() is not None

    def __repr__(self) -> str:
        return f"<Solutions of {self._name}>"

    def _pick(self, how: str, limits: Limits, most: int = 1, seed: int = 0) -> list[Solution]:
        with Job(limits) as job:
            paths = self._native.pick(job, how, most, seed)
        return [Solution(path, self._objects) for path in paths]


def _seed(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "little") if seed is None else operator.index(seed) % 2**64
