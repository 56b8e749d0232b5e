"""A puzzle: built in, or from a TOML file."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._graph import Graph
from ._job import Job, Limits
from ._naming import Naming
from ._solution import Solution
from ._solutions import Solutions
from ._verdict import Claim, Verdict, verify

if TYPE_CHECKING:
    from typing_extensions import Unpack


def puzzles() -> dict[str, str]:
    """The name and the description of each built-in puzzle."""
    return dict(_core.synopses())


class Recipe(NamedTuple):
    """All that a puzzle is made from, in a form that can be sent to another machine."""

    origin: str
    text: str
    settings: tuple[tuple[str, str], ...] = ()
    goals: tuple[str, ...] = ()

    @classmethod
    def find(cls, source: str | os.PathLike[str]) -> Recipe:
        if isinstance(source, str) and "\n" in source:
            raise _core.InputError(
                "this is no name or path; for a puzzle's text, use Puzzle.from_toml"
            )
        with Job({}) as job:
            return cls(*_core.PuzzleFile.find(job, source))

    def with_params(self, params: Mapping[str, object]) -> Recipe:
        settings = [(name, setting(value)) for name, value in params.items()]
        return self._replace(settings=(*self.settings, *settings))

    def file(self) -> _core.PuzzleFile:
        return _core.PuzzleFile(*self)


def setting(value: Any) -> str:
    """A parameter's value as an expression. A text is one already, or else is meant as it is."""
    return value if isinstance(value, str) else _literal(value)


def _literal(value: Any) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, Iterable):
        items = ", ".join(map(_literal, value))
        return f"set([{items}])" if isinstance(value, (set, frozenset)) else f"[{items}]"
    if isinstance(value, bool) or value is None:
        return repr(value)
    if not hasattr(value, "__index__"):
        raise _core.InputError(f"a parameter holds whole numbers or texts, not {value!r}")
    return str(operator.index(value))


class Puzzle:
    """A puzzle whose rules have been checked and compiled. It never changes, and can be pickled.

    >>> Puzzle("hanoi", discs=8).explore()
    <Graph of Tower of Hanoi: 6,561 states, 19,680 moves>

    source: one of `puzzles()`, or the path of a puzzle file.
    params: values for its parameters. A text is an expression over the earlier ones, unless the
        parameter is under `[text]`.
    """

    def __init__(self, source: str | os.PathLike[str], /, **params: object) -> None:
        self._compile(Recipe.find(source).with_params(params))

    @classmethod
    def from_toml(cls, text: str, /, **params: object) -> Puzzle:
        """The puzzle that a file with this text would hold."""
        return cls._of(Recipe("puzzle", text).with_params(params))

    @property
    def name(self) -> str:
        """The title in reports and pictures."""
        return self._native.name

    @property
    def description(self) -> str:
        """The puzzle in a sentence or two."""
        return self._native.description

    @property
    def params(self) -> dict[str, Any]:
        """The value of each parameter, but for those that only hold working values."""
        return dict(json.loads(self._native.params))

    def with_params(self, /, **params: object) -> Puzzle:
        """The same puzzle with these parameters changed."""
        return self._of(self._recipe.with_params(params))

    def with_goal(self, *expressions: str) -> Puzzle:
        """The same puzzle, whose goals are the states in which any of these holds."""
        return self._of(self._recipe._replace(goals=expressions))

    def to_toml(self) -> str:
        """The puzzle's file, with its parameters written in, and with its own goal."""
        return self._recipe.file().text()

    def explore(
        self,
        *,
        max_depth: int | None = None,
        fold: bool = False,
        stop_at_goal: bool = False,
        max_states: int | None = None,
        **limits: Unpack[Limits],
    ) -> Graph:
        """Builds the graph of every state that the start reaches.

        max_depth: keeps to the states within so many moves, which may leave the graph partial.
        fold: keeps one state of each class under the puzzle's symmetries.
        stop_at_goal: goes no deeper than the nearest goal.
        max_states: raises `LimitError` if there are more.
        """
        extent = Job(
            limits, max_depth=max_depth, max_states=max_states, fold=fold, stop_at_goal=stop_at_goal
        )
        with extent as job:
            native = self._native.explore(job)
        return Graph(native, Naming(native))

    def solve(self, *, cheapest: bool = False, **limits: Unpack[Limits]) -> Solution | None:
        """A solution with the fewest moves, or with the least cost, if there is any.

        For the fewest moves it explores only as deep as that, so the puzzle may be huge.
        """
        return Solutions(self._native, Naming(None), cheapest=cheapest).shortest(**limits)

    def verify(self, claim: Claim, *, shortest: bool = True, **limits: Unpack[Limits]) -> Verdict:
        """Checks a solution, and says what is wrong with it first.

        claim: a list of moves or of dicts of state columns, a `Solution`, a text with a move on
            each line, or a `Path` of any file that the command reads.
        shortest: also explores, to learn whether it is shortest or how it could go on.
        """
        return verify(self._native, Naming(None), claim, shortest, limits)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._recipe,)

    def __repr__(self) -> str:
        return f"<Puzzle {self.name}{''.join(f', {k}={v!r}' for k, v in self.params.items())}>"

    @classmethod
    def _of(cls, recipe: Recipe) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._compile(recipe)
        return puzzle

    def _compile(self, recipe: Recipe) -> None:
        with Job({}) as job:
            self._recipe, self._native = recipe, recipe.file().build(job)
