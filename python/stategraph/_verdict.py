"""Checking a claimed solution."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from . import _core
from ._job import Job, Limits
from ._naming import Naming, OwnNaming, is_among
from ._solution import Solution

Claim: TypeAlias = Solution | str | os.PathLike[str] | Iterable[Any]


class Verdict(dict[str, Any]):
    """A dict with the keys of `verify --json`, which is true only if the solution is right.

    Printed, it says what is right or wrong in words.
    """

    _words: str

    @property
    def valid(self) -> bool:
        """Whether every move is legal, and the last reaches a goal."""
        return bool(self["valid"])

    @property
    def step(self) -> int | None:
        """The move that is wrong, from 1, if any. It is 0 for a wrong start."""
        return self.get("step")

    @property
    def reason(self) -> str | None:
        """Why the solution is wrong, if it is."""
        return self.get("reason")

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        return self._words


def verify(
    subject: _core.Graph | _core.Puzzle,
    naming: Naming,
    claim: Claim,
    explores: bool,
    limits: Limits,
) -> Verdict:
    with Job(limits) as job:
        if isinstance(claim, os.PathLike):
            fields, words = _core.verify(job, subject, claim, None, explores)
        else:
            fields, words = _core.verify(job, subject, "the claim", _text(claim, naming), explores)
    verdict = Verdict(json.loads(fields))
    verdict._words = words
    return verdict


def _text(claim: Solution | str | Iterable[Any], naming: Naming) -> str:
    """The claim in a form that the command reads."""
    if isinstance(claim, str):
        return claim
    if isinstance(claim, Solution):
        return claim._native.text(True)
    steps: list[Any] = list(claim)
    if isinstance(naming, OwnNaming) and steps and is_among(steps[0], {naming.objects[0]}):
        return json.dumps({"states": [{"label": naming.label(step)} for step in steps]})
    if steps and all(isinstance(step, Mapping) for step in steps):
        return json.dumps({"states": [dict(step) for step in steps]}, default=int)
    return json.dumps({"moves": [str(step) for step in steps]})
