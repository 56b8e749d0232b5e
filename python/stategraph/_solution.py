"""One way from the start to a goal."""

from collections.abc import Hashable, Sequence
from typing import Any

from . import _core
from ._markup import GAP, counted, html_table

MOST_STEPS_SHOWN = 130
STEPS_AT_EACH_END = 10


class Solution:
    """A way from the start to a goal that repeats no state. Its `len` is its number of moves.

    Printed, it reads as `stategraph solve` writes it.
    """

    __slots__ = ("_native", "_objects")

    def __init__(self, native: _core.Path, objects: Sequence[Hashable] | None) -> None:
        self._native, self._objects = native, objects

    @property
    def ids(self) -> list[int]:
        """The id of the start, and of the state after each move; in a folded graph, of its class."""
        return self._native.ids()

    @property
    def states(self) -> list[Any]:
        """The start, and the state after each move: your own objects, or else dicts of columns."""
        if self._objects is None:
            return self._native.states()
        return [self._objects[state] for state in self.ids]

    @property
    def labels(self) -> list[str]:
        """Each of the states as a line of text."""
        return self._native.labels()

    @property
    def moves(self) -> list[str]:
        """The name of each move."""
        return self._native.moves()

    @property
    def cost(self) -> int | float:
        """The total cost. Decimal costs are added exactly, and only the sum is made a float."""
        return self._native.cost()

    def __len__(self) -> int:
        return self._native.length()

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return self._native.text(False).rstrip("\n")

    def __repr__(self) -> str:
        return f"<Solution of {self._size()}>"

    def _repr_html_(self) -> str:
        steps = zip(range(len(self) + 1), ["start", *self.moves], self.labels, strict=True)
        rows: list[Sequence[object]] = list(steps)
        if len(rows) > MOST_STEPS_SHOWN:
            rows[STEPS_AT_EACH_END:-STEPS_AT_EACH_END] = [[GAP] * 3]
        return html_table(f"A solution of {self._size()}", ["step", "move", "state"], rows)

    def _size(self) -> str:
        return counted(len(self), "move") + (
            "" if self.cost == len(self) else f", cost {self.cost}"
        )

    def _key(self) -> tuple[object, ...]:
        return (*self.ids, *self.moves, *self.labels)
