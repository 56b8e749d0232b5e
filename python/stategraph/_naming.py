"""What a user may write to mean some of a graph's states."""

from __future__ import annotations

import operator
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from . import _core
from ._job import Job

# A text for the library to look up, or a description and the ids.
States = tuple[str, list[int] | None]


def is_among(value: object, nodes: Container[Any]) -> bool:
    """Whether `value` is one of the nodes. A list of them is not, and cannot be hashed."""
    try:
        return value in nodes
    except TypeError:
        return False


def several(value: object) -> list[Any]:
    """The items of a collection, or else the value alone."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


class Naming:
    """A puzzle's states are named by expressions or ids."""

    def __init__(self, graph: _core.Graph | None) -> None:
        self._graph = graph
        self.objects: Sequence[Hashable] | None = None

    def state(self, state_id: int) -> Any:
        return self._graph.state(state_id) if self._graph else None

    def sets(self, given: object) -> list[States]:
        """The value of `via` or `avoid`, in which a list holds several conditions."""
        if given is None:
            return []
        return [self._set(one) for one in (several(given) if self._is_list(given) else [given])]

    def _is_list(self, given: object) -> bool:
        return isinstance(given, (list, tuple))

    def _set(self, given: Any) -> States:
        if callable(given):
            return self._where(given)
        if isinstance(given, (set, frozenset)):
            return self._any_of(given)
        return self._one(given)

    def _one(self, given: Any) -> States:
        if isinstance(given, str):
            return given, None
        if not hasattr(given, "__index__") or given < 0:
            raise _core.InputError(f"{given!r} is not an expression, a state's id or a function")
        self._whole_graph()
        return str(given), [operator.index(given)]

    def _any_of(self, given: Iterable[Any]) -> States:
        ids: list[int] = []
        for text, known in map(self._one, given):
            with Job({}) as job:
                ids += self._whole_graph().matching(job, text) if known is None else known
        return "the set", ids

    def _where(self, holds: Callable[[Any], object]) -> States:
        count = self._whole_graph().states.rows
        ids = [state for state in range(count) if holds(self.state(state))]
        return getattr(holds, "__name__", "the function"), ids

    def _whole_graph(self) -> _core.Graph:
        if self._graph is None or self._graph.is_folded:
            raise _core.InputError(
                "only an expression can name states of a folded graph, or of a puzzle that is not explored"
            )
        return self._graph


class FileNaming(Naming):
    """A file's nodes are named by their names, which are text even where they look like numbers."""

    def _one(self, given: Any) -> States:
        return str(given), None


class OwnNaming(Naming):
    """A user's own states, or nodes, are named by themselves."""

    def __init__(
        self, graph: _core.Graph, objects: Sequence[Hashable], nodes: Container[Hashable] | None
    ) -> None:
        """`nodes` includes those that the start does not reach, if they are known."""
        super().__init__(graph)
        self.objects: Sequence[Hashable] = objects
        self._nodes = nodes

    @cached_property
    def ids(self) -> dict[Hashable, int]:
        return {state: state_id for state_id, state in enumerate(self.objects)}

    def state(self, state_id: int) -> Any:
        if state_id >= len(self.objects):
            raise _core.InputError(f"no state has the id {state_id}")
        return self.objects[state_id]

    def label(self, state: object) -> str:
        return (
            self._whole_graph().label(self.ids[state]) if is_among(state, self.ids) else str(state)
        )

    def _is_list(self, given: object) -> bool:
        if isinstance(given, tuple) and not isinstance(self.objects[0], tuple):
            return not is_among(given, self._nodes or self.ids)
        return isinstance(given, list)

    def _set(self, given: Any) -> States:
        is_state = type(given) is type(self.objects[0]) or is_among(given, self.ids)
        return self._one(given) if is_state else super()._set(given)

    def _one(self, given: Any) -> States:
        if given in self.ids:
            return str(given), [self.ids[given]]
        if self._nodes is not None and given not in self._nodes:
            raise _core.InputError(f"the graph has no node {given!r}")
        return str(given), []
