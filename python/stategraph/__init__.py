"""Build a puzzle's whole state graph, solve it, count every solution exactly, and draw it.

>>> import stategraph as sg
>>> graph = sg.Puzzle("monks-and-monsters").explore()
>>> len(graph.states), len(graph.solve()), graph.solutions().count()
(16, 11, 4)

A graph comes from a `Puzzle`, or from `explore`, `from_networkx`, `from_edges` or `read`.
"""

from . import _core
from ._core import InputError, LimitError
from ._graph import Graph
from ._job import Limits, Note
from ._picture import Page, Picture
from ._puzzle import Puzzle, puzzles
from ._solution import Solution
from ._solutions import Estimate, Solutions
from ._sources import explore, from_edges, from_networkx, read
from ._sweep import sweep
from ._table import Table
from ._verdict import Verdict

__version__: str = _core.VERSION

__all__ = [
    "Estimate",
    "Graph",
    "InputError",
    "LimitError",
    "Limits",
    "Note",
    "Page",
    "Picture",
    "Puzzle",
    "Solution",
    "Solutions",
    "Table",
    "Verdict",
    "explore",
    "from_edges",
    "from_networkx",
    "puzzles",
    "read",
    "sweep",
]
