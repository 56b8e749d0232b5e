import os
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from typing import Any, TypeAlias, final

from typing_extensions import Self

_Path: TypeAlias = str | os.PathLike[str]
_States: TypeAlias = tuple[str, list[int] | None]
_Settings: TypeAlias = Sequence[tuple[str, str]]
_Row: TypeAlias = tuple[list[str], bool, bool]

__all__ = [
    "VERSION",
    "Edges",
    "Graph",
    "InputError",
    "Job",
    "LimitError",
    "Part",
    "Path",
    "Picture",
    "Puzzle",
    "PuzzleFile",
    "Solutions",
    "Stream",
    "Sweep",
    "Table",
    "ends_among",
    "explore",
    "fill_networkx",
    "read",
    "sweep_row",
    "synopses",
    "verify",
]

VERSION: str

class InputError(ValueError):
    origin: str | None
    line: int | None

class LimitError(RuntimeError):
    limit: str
    finished: Any

@final
class Job:
    def __new__(
        cls,
        on_progress: Callable[[str, float], object],
        *,
        max_memory: str | None,
        timeout: float | None,
        threads: int,
        max_depth: int | None = None,
        max_states: int | None = None,
        fold: bool = False,
        stop_at_goal: bool = False,
        resume: str | None = None,
        shares_parts: bool = False,
    ) -> Self: ...
    def take_notes(self) -> list[str]: ...
    def take_parts(self) -> list[Part]: ...
    def count_part(self, task: str) -> str: ...
    def swept(self, done: int, total: int) -> None: ...

@final
class Part:
    @property
    def task(self) -> str: ...
    def reply(self, reply: str) -> None: ...

@final
class Table:
    @property
    def rows(self) -> int: ...
    def arrow(self, job: Job) -> object: ...
    def lists(
        self, job: Job, start: int, stop: int, wanted: tuple[int, int] = ...
    ) -> dict[str, list[Any]]: ...
    def arrays(self, job: Job, has_arrow: bool) -> list[tuple[str, str, Any, Any]]: ...

@final
class Graph:
    @property
    def name(self) -> str: ...
    @property
    def is_complete(self) -> bool: ...
    @property
    def is_folded(self) -> bool: ...
    @property
    def goals(self) -> list[int] | None: ...
    @property
    def states(self) -> Table: ...
    @property
    def moves(self) -> Table: ...
    def state(self, id: int) -> dict[str, int | str]: ...
    def label(self, id: int) -> str: ...
    def matching(self, job: Job, text: str) -> list[int]: ...
    def summary(self, job: Job) -> tuple[str, int | None]: ...
    def report(self, job: Job, counting: str) -> str: ...
    def export(
        self,
        job: Job,
        path: _Path,
        format: str | None,
        picture: str,
        byte_order_mark: bool,
        unguarded: bool,
    ) -> None: ...
    def matrix(self, job: Job) -> tuple[Any, Any, Any]: ...
    def ends(self, job: Job, start: int, count: int) -> tuple[list[int], list[int]]: ...

@final
class PuzzleFile:
    def __new__(cls, origin: str, text: str, settings: _Settings, goals: Sequence[str]) -> Self: ...
    @staticmethod
    def find(job: Job, path: _Path) -> tuple[str, str]: ...
    def text(self) -> str: ...
    def build(self, job: Job) -> Puzzle: ...

@final
class Puzzle:
    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...
    @property
    def params(self) -> str: ...
    def explore(self, job: Job) -> Graph: ...

@final
class Edges:
    def __new__(
        cls,
        job: Job,
        numbers: dict[Hashable, int],
        ends: tuple[list[Any], list[Any]],
        attributes: Sequence[tuple[str, list[Any]]],
        cost: str | None,
        direction: tuple[bool, bool],
    ) -> Self: ...
    def build(
        self, job: Job, title: str, start: int, goals: Sequence[int] | None, nodes: list[Hashable]
    ) -> tuple[Graph, list[Hashable]]: ...

@final
class Path:
    def length(self) -> int: ...
    def ids(self) -> list[int]: ...
    def labels(self) -> list[str]: ...
    def states(self) -> list[dict[str, int | str]]: ...
    def moves(self) -> list[str]: ...
    def cost(self) -> int | float: ...
    def text(self, as_json: bool) -> str: ...

@final
class Stream:
    def take(self) -> list[Path]: ...

@final
class Solutions:
    def __new__(
        cls,
        subject: Graph | Puzzle,
        *,
        via: Sequence[_States],
        avoid: Sequence[_States],
        min_length: int,
        max_length: int | None,
        max_cost: float | Decimal | None,
        shortest: bool,
        cheapest: bool,
        past_goals: bool,
    ) -> Self: ...
    def count(self, job: Job) -> int: ...
    def by_length(self, job: Job) -> dict[int, int]: ...
    def explain(self, job: Job) -> str: ...
    def estimate(
        self, job: Job, seed: int, effort: float
    ) -> tuple[list[str] | None, list[str]]: ...
    def through(self, job: Job, moves: bool) -> list[int]: ...
    def pick(self, job: Job, how: str, most: int, seed: int) -> list[Path]: ...
    def stream(self, job: Job) -> Stream: ...

@final
class Picture:
    def __new__(cls, graph: Graph, options: str, stand_in: Sequence[str]) -> Self: ...
    def render(self, job: Job, format: str) -> bytes: ...
    def save(self, job: Job, path: _Path) -> None: ...

@final
class Sweep:
    def __new__(
        cls, job: Job, file: PuzzleFile, params: Sequence[tuple[str, list[str]]], counting: str
    ) -> Self: ...
    @property
    def count(self) -> int: ...
    def settings(self, index: int) -> list[tuple[str, str]] | None: ...
    def run(self, job: Job, finished: list[_Row]) -> None: ...
    def table(self, rows: Sequence[list[str]]) -> Table: ...

def synopses() -> list[tuple[str, str]]: ...
def read(
    job: Job,
    path: _Path,
    start: str | None,
    goals: Sequence[str],
    undirected: bool,
    columns: tuple[str | None, str | None, str | None],
    no_header: bool,
) -> Graph: ...
def explore(
    job: Job,
    name: str,
    start: Hashable,
    moves: Callable[[Any], object],
    is_goal: Callable[[Any], object] | None,
    label: Callable[[Any], object] | None,
) -> tuple[Graph, list[Hashable]]: ...
def ends_among(headings: Sequence[str], source: str | None, target: str | None) -> list[int]: ...
def fill_networkx(
    job: Job, graph: Graph, nodes: Sequence[Hashable], dicts: Sequence[dict[Any, Any]]
) -> None: ...
def verify(
    job: Job, subject: Graph | Puzzle, path: _Path, text: str | None, explores: bool
) -> tuple[str, str]: ...
def sweep_row(job: Job, file: PuzzleFile, settings: _Settings, counting: str) -> _Row: ...
