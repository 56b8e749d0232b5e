"""Graphs from a Python function, from networkx, from a table of edges, and from a file."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from ._graph import Graph
from ._job import Job, Limits, note
from ._naming import FileNaming, OwnNaming, is_among, several
from ._optional import require

if TYPE_CHECKING:
    import networkx
    from typing_extensions import Unpack

State = TypeVar("State", bound=Hashable)


def explore(
    start: State,
    moves: Callable[[State], Iterable[tuple[object, State] | tuple[object, State, float]]],
    goal: Callable[[State], object] | State | Collection[State] | None = None,
    *,
    name: str = "Puzzle",
    label: Callable[[State], object] | None = None,
    max_depth: int | None = None,
    stop_at_goal: bool = False,
    max_states: int | None = None,
    **limits: Unpack[Limits],
) -> Graph:
    """Builds the graph of every state that `moves` reaches from `start`, which is any hashable.

    >>> explore(1, lambda n: [("double", 2 * n % 11), ("add", (n + 3) % 11)], goal=0).solve().moves
    ['add', 'double', 'add']

    moves: yields (name, state) or (name, state, cost) for each move. It is called once a state.
    goal: a function of a state, or one state, or a collection of them.
    label: a state as a line of text, for tables and pictures. The default is `str`.
    max_depth, stop_at_goal, max_states: as in `Puzzle.explore`.
    """
    is_goal = None if goal is None else _goal_test(goal, start)
    with Job(limits, max_depth=max_depth, max_states=max_states, stop_at_goal=stop_at_goal) as job:
        native, states = _core.explore(job, name, start, moves, is_goal, label)
    return Graph(native, OwnNaming(native, states, None))


def from_networkx(
    graph: networkx.Graph[Any],
    start: Hashable,
    goals: object = None,
    *,
    cost: Hashable | None = "weight",
    max_depth: int | None = None,
    **limits: Unpack[Limits],
) -> Graph:
    """The part of any networkx graph that `start` reaches. Of parallel edges the cheapest is kept.

    goals: a node, or a collection of them.
    cost: the attribute that holds the costs, or None for 1 a move. If no edge has a `weight`,
        the default is `cost`. A move's name is its attribute `move`, or else `label`.
    """
    edges = list(graph.edges(data=True))
    names: set[Any] = set().union(*(fields for _, _, fields in edges))
    if cost is None:
        names &= {"move", "label"}
    elif cost == "weight" and cost not in names:
        cost = None
    elif cost in names:
        names &= {"move", "label", cost}
    attributes = [
        (str(it), [fields.get(it) for _, _, fields in edges]) for it in sorted(names, key=str)
    ]
    ends = [edge[0] for edge in edges], [edge[1] for edge in edges]
    numbers = {node: number for number, node in enumerate(graph)}
    with Job(limits, max_depth=max_depth) as job:
        direction, column = (not graph.is_directed(), True), None if cost is None else str(cost)
        native = _core.Edges(job, numbers, ends, attributes, column, direction)
        return _reached(native, numbers, str(graph.name or "Graph"), start, goals, job)


def from_edges(
    edges: Any,
    start: Hashable,
    goals: object = None,
    *,
    source: str | None = None,
    target: str | None = None,
    cost: str | None = None,
    undirected: bool = False,
    name: str = "Graph",
    max_depth: int | None = None,
    **limits: Unpack[Limits],
) -> Graph:
    """The part of a table of edges that `start` reaches. Its columns are read as a CSV file's are.

    edges: a pandas or polars frame, an Arrow table, a dict of columns, or rows of
        (source, target) or (source, target, cost).
    goals: a node, or a collection of them.
    source, target, cost: the columns that hold these, if they are not called so.
    """
    headings, columns = _columns(edges)
    if len(set(map(len, columns))) > 1:
        raise _core.InputError("the columns of the edges differ in length")
    first, second = _core.ends_among(headings, source, target)
    attributes = [
        it for at, it in enumerate(zip(headings, columns, strict=True)) if at not in (first, second)
    ]
    numbers: dict[Hashable, int] = {}
    with Job(limits, max_depth=max_depth) as job:
        ends, direction = (columns[first], columns[second]), (bool(undirected), False)
        native = _core.Edges(job, numbers, ends, attributes, cost, direction)
        return _reached(native, numbers, name, start, goals, job)


def read(
    path: str | os.PathLike[str],
    start: object = None,
    goals: object = None,
    *,
    source: str | None = None,
    target: str | None = None,
    cost: str | None = None,
    undirected: bool = False,
    no_header: bool = False,
    max_depth: int | None = None,
    **limits: Unpack[Limits],
) -> Graph:
    """Reads an edge list, node-link JSON such as `graph.json`, or GraphML, as the command does.

    start, goals: a node's name, and one or several more. Our own JSON and GraphML have theirs.
    source, target, cost: the columns that hold these, if they are not called so.
    undirected: takes edges as two-way, unless the file gives its direction.
    no_header: takes the first row as an edge. The columns are then called 1, 2 and so on.
    """
    if os.fspath(path).lower().endswith(".toml"):
        raise _core.InputError("`read` takes a graph; to open a puzzle, use `Puzzle`")
    first = None if start is None else str(start)
    lasts = [] if goals is None else [str(goal) for goal in several(goals)]
    with Job(limits, max_depth=max_depth) as job:
        native = _core.read(job, path, first, lasts, undirected, (source, target, cost), no_header)
    return Graph(native, FileNaming(native))


def _goal_test(goal: Any, start: Hashable) -> Callable[[Any], object]:
    """A goal of the start's own type is one state, even if it can be called or looped over."""
    if isinstance(start, type(goal)):
        return frozenset([goal]).__contains__
    if callable(goal):
        test: Callable[[Any], object] = goal
        return test
    goals = [goal] if isinstance(goal, type(start)) else several(goal)
    if isinstance(start, tuple) and goals and not any(isinstance(it, tuple) for it in goals):
        note("no goal is a tuple, as the start is; a list or a set holds several goals")
    # States may be of several types, so a tuple may still be one of them.
    return frozenset([*goals, goal] if isinstance(goal, Hashable) else goals).__contains__


def _reached(
    edges: _core.Edges,
    numbers: dict[Hashable, int],
    name: str,
    start: Hashable,
    goals: Any,
    job: _core.Job,
) -> Graph:
    def number(node: Hashable) -> int:
        if not is_among(node, numbers):
            raise _core.InputError(f"the graph has no node {node!r}")
        return numbers[node]

    if goals is not None:
        goals = [number(goal) for goal in ([goals] if is_among(goals, numbers) else several(goals))]
    native, nodes = edges.build(job, name, number(start), goals, list(numbers))
    return Graph(native, OwnNaming(native, nodes, numbers))


def _columns(edges: Any) -> tuple[list[str], list[list[Any]]]:
    """The headings of a table, and a list for each of its columns."""
    pairs: Iterable[tuple[object, Any]]
    if isinstance(edges, (str, os.PathLike)):
        raise _core.InputError("from_edges takes a table; to open a file, use `read`")
    if isinstance(edges, Mapping) or hasattr(edges, "iloc"):
        pairs = edges.items()
    elif hasattr(edges, "get_columns"):
        pairs = ((column.name, column) for column in edges.get_columns())
    elif hasattr(edges, "to_dict"):
        pairs = edges.to_dict().items()
    elif hasattr(edges, "__arrow_c_stream__"):
        pairs = require("pyarrow").table(edges).to_pydict().items()
    else:
        rows: list[Sequence[Any]] = _list(edges)
        if any(isinstance(row, (str, Mapping)) for row in rows) or set(map(len, rows)) not in (
            {2},
            {3},
        ):
            raise _core.InputError("edges are all (source, target), or all (source, target, cost)")
        pairs = zip(("source", "target", "cost"), zip(*rows, strict=True), strict=False)
    named = [(str(heading), _list(column)) for heading, column in pairs]
    return [heading for heading, _ in named], [column for _, column in named]


def _list(column: Any) -> list[Any]:
    """The values as Python's own, with None for pandas's markers of a missing one."""
    if getattr(column, "hasnans", False):
        column = column.astype(object).where(column.notna(), None)
    convert = getattr(column, "to_list", None) or getattr(column, "tolist", None)
    return list(column) if convert is None else convert()
