"""A graph as networkx, igraph and SciPy hold one."""

from __future__ import annotations

import gc
import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Any, cast

from . import _core
from ._optional import require

if TYPE_CHECKING:
    from networkx import DiGraph
    from scipy.sparse import csr_array

# Few enough to stay in the cache until igraph has read them.
MOVES_AT_A_TIME = 2048
# The columns of the moves, past the source and the target.
MOVE_ATTRIBUTES = (2, sys.maxsize)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """None of the millions of new objects is garbage, and looking for some would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def to_networkx(
    graph: _core.Graph, objects: Sequence[Hashable] | None, job: _core.Job
) -> DiGraph[Any]:
    result = require("networkx").DiGraph(name=graph.name)
    nodes = objects or range(graph.states.rows)
    goals = None if graph.goals is None else [nodes[goal] for goal in graph.goals]
    result.graph.update(start=nodes[0], goals=goals)
    with _collector_paused():
        _core.fill_networkx(job, graph, nodes, (result._node, result._succ, result._pred))
    return cast("DiGraph[Any]", result)


def to_igraph(
    graph: _core.Graph, objects: Sequence[Hashable] | None, attributes: bool, job: _core.Job
) -> Any:
    igraph, states, moves = require("igraph"), graph.states, graph.moves
    raised: list[BaseException] = []

    def pairs() -> Iterator[Iterable[object]]:
        try:
            for start in range(0, moves.rows, MOVES_AT_A_TIME):
                yield zip(*graph.ends(job, start, MOVES_AT_A_TIME), strict=True)
        except (Exception, KeyboardInterrupt) as error:  # noqa: BLE001
            # igraph would turn this into a MemoryError, so a bad edge makes it give up instead.
            raised.append(error)
            yield [None]

    with _collector_paused():
        try:
            result = igraph.Graph(states.rows, chain.from_iterable(pairs()), directed=True)
        finally:
            if raised:
                raise raised.pop() from None
        result["name"] = graph.name
        if attributes:
            for name, values in states.lists(job, 0, states.rows).items():
                result.vs[name] = values
            for name, values in moves.lists(job, 0, moves.rows, MOVE_ATTRIBUTES).items():
                result.es[name] = values
        if objects is not None:
            result.vs["state"] = objects
    return result


def to_scipy(graph: _core.Graph, job: _core.Job) -> csr_array:
    matrix = require("scipy.sparse").csr_array(graph.matrix(job), shape=(graph.states.rows,) * 2)
    return cast("csr_array", matrix)
