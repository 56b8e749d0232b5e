"""A state graph, and all that can be asked of it."""

from __future__ import annotations

import base64
import copy
import json
import os
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from . import _core, _libraries
from ._job import Job, Limits, natural
from ._markup import counted, html_table
from ._naming import Naming
from ._picture import Look, Page, Picture, as_json, has_graphviz
from ._solution import Solution
from ._solutions import Solutions
from ._table import Table
from ._verdict import Claim, Verdict, verify

if TYPE_CHECKING:
    import igraph as _igraph
    import networkx
    import scipy.sparse
    from typing_extensions import Unpack

# A graph that shows itself includes its picture if that is small and quick.
MOST_STATES_PICTURED = 100
SECONDS_FOR_A_PICTURE = 2


class Graph:
    """Every state that the start reaches, and the moves between them. It never changes.

    States are numbered breadth-first, so the start has the id 0.
    """

    def __init__(self, native: _core.Graph, naming: Naming) -> None:
        self._native, self._naming = native, naming

    @property
    def name(self) -> str:
        """The title in reports and pictures."""
        return self._native.name

    @property
    def states(self) -> Table:
        """A row for each state, in order of id, with the columns of `states.csv`."""
        return Table(self._native.states)

    @property
    def moves(self) -> Table:
        """A row for each move, in order of source, with the columns of `moves.csv`."""
        return Table(self._native.moves)

    @property
    def goals(self) -> list[int] | None:
        """The ids of the goals that the start reaches, or None if no goal is set."""
        return self._native.goals

    @property
    def summary(self) -> dict[str, Any]:
        """The figures of `analyze --json --no-count`, with counts as ints."""
        return {key: copy.copy(value) for key, value in self._summary.items()}

    def state(self, id: int) -> Any:
        """The state with this id: your own object, or else a dict of its columns."""
        return self._naming.state(natural("id", id))

    def report(
        self, *, count: Literal["skip", "quick", "full"] = "quick", **limits: Unpack[Limits]
    ) -> str:
        """What `analyze` prints. A quick count of all solutions gives up after about a second."""
        with Job(limits) as job:
            return self._native.report(job, count)

    def solutions(
        self,
        *,
        via: object = None,
        avoid: object = None,
        min_length: int | None = None,
        max_length: int | None = None,
        max_cost: float | Decimal | None = None,
        shortest: bool = False,
        cheapest: bool = False,
        past_goals: bool = False,
    ) -> Solutions:
        """The ways from the start to a goal that repeat no state, and meet every condition given.

        via, avoid: states to pass, in any order, or to keep off. Name them by an expression over a
            puzzle's state or by an id, by a node or state of your own, or by a function of a
            state. A set means any of its members, and a list holds several conditions.
        min_length, max_length, max_cost: bounds, which a solution may equal.
        shortest, cheapest: only the best of those that are left.
        past_goals: also those that go on through one goal to another, as in networkx.
        """
        return Solutions(
            self._native,
            self._naming,
            via=via,
            avoid=avoid,
            min_length=min_length,
            max_length=max_length,
            max_cost=max_cost,
            shortest=shortest,
            cheapest=cheapest,
            past_goals=past_goals,
        )

    def solve(self, *, cheapest: bool = False, **limits: Unpack[Limits]) -> Solution | None:
        """A solution with the fewest moves, or with the least cost, if there is any."""
        return self.solutions(cheapest=cheapest).shortest(**limits)

    def verify(self, claim: Claim, **limits: Unpack[Limits]) -> Verdict:
        """Checks a solution, as `Puzzle.verify` does. It may be a list of your own states."""
        return verify(self._native, self._naming, claim, True, limits)

    def draw(self, **look: Unpack[Look]) -> Picture:
        """A diagram, to show or save. It takes the options of `stategraph draw`.

        view: "all", "live", "shortest", "solution" (a storyboard) or "overview".
        first: only the states within so many moves.
        color: "status", "depth", "to-goal" or "solutions".
        The others are forbidden, cheapest, direction, layout, labels, font and plain.
        """
        return Picture(self._native, look)

    def page(self, *, height: int = 600, **look: Unpack[Look]) -> Page:
        """A page on which to pan, zoom and play the graph, shown so many pixels high.

        It takes the options of `draw`, and `hide_answers=True` opens it for a student.
        """
        return Page(self._native, look, natural("height", height))

    def export(
        self,
        path: str | os.PathLike[str],
        format: Literal["dot", "json", "states-csv", "moves-csv", "graphml"] | None = None,
        *,
        look: Look | None = None,
        byte_order_mark: bool = False,
        unguarded: bool = False,
        **limits: Unpack[Limits],
    ) -> None:
        """Writes a file whole or not at all, in the format that its extension names by default.

        look: for DOT, the options of `draw`.
        byte_order_mark: starts CSV with one, which Excel needs for any text but ASCII.
        unguarded: leaves text in CSV that a spreadsheet would run as a formula just as it is.
        """
        with Job(limits) as job:
            self._native.export(job, path, format, as_json(look or {}), byte_order_mark, unguarded)

    def to_networkx(self, **limits: Unpack[Limits]) -> networkx.DiGraph[Any]:
        """A DiGraph with the attributes of `graph.json`. Its nodes are your own states, or else ids."""
        with Job(limits) as job:
            return _libraries.to_networkx(self._native, self._naming.objects, job)

    def to_igraph(self, *, attributes: bool = True, **limits: Unpack[Limits]) -> _igraph.Graph:
        """A directed graph in the order of the tables, whose columns are its `attributes`.

        Your own states are in the attribute `state`.
        """
        with Job(limits) as job:
            return _libraries.to_igraph(self._native, self._naming.objects, attributes, job)

    def to_scipy(self, **limits: Unpack[Limits]) -> scipy.sparse.csr_array:
        """The cost of each move as a float, in the row of its source and the column of its target.

        A cost of 0 is stored too, so `scipy.sparse.csgraph` takes it as a move.
        """
        with Job(limits) as job:
            return _libraries.to_scipy(self._native, job)

    def __repr__(self) -> str:
        return f"<Graph of {self.name}: {self._size()}>"

    def _repr_html_(self) -> str:
        summary = self._summary
        statuses = (f"{count:,} {name}" for name, count in summary["status"].items() if count)
        figures = {
            "depth": summary["depth"],
            "status": ", ".join(statuses),
            **{
                key: summary[key]
                for key in ("shortest_length", "shortest_solutions", "cheapest_cost")
            },
        }
        rows = [(key, value) for key, value in figures.items() if value is not None]
        return html_table(f"{self.name}: {self._size()}", [], rows) + self._small_picture()

    @cached_property
    def _summary(self) -> dict[str, Any]:
        with Job({}) as job:
            text, shortest_solutions = self._native.summary(job)
        return {**json.loads(text), "shortest_solutions": shortest_solutions}

    def _size(self) -> str:
        kinds = ["folded"] * self._native.is_folded + ["partial"] * (not self._native.is_complete)
        return ", ".join(
            [counted(len(self.states), "state"), counted(len(self.moves), "move"), *kinds]
        )

    def _small_picture(self) -> str:
        if len(self.states) > MOST_STATES_PICTURED or not has_graphviz():
            return ""
        try:
            svg = self.draw().render(timeout=SECONDS_FOR_A_PICTURE)
        except (_core.InputError, _core.LimitError):
            return ""
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
        return f'<img alt="The state graph" style="max-width:100%;max-height:640px" src="{source}">'
