"""A still picture and the page, which show themselves in a notebook."""

from __future__ import annotations

import html
import json
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _core
from ._job import Job, Limits, natural

if TYPE_CHECKING:
    from typing_extensions import Unpack

NO_GRAPHVIZ = (
    "pictures need Graphviz; try `pip install pygraphviz`, whose wheel holds it, or put "
    "Graphviz's `dot` on the PATH. `page()` needs neither."
)


class Look(TypedDict, total=False):
    """The options of `stategraph draw`. Whatever they leave open is chosen to suit the graph."""

    view: Literal["all", "live", "shortest", "solution", "overview"] | None
    first: int | None
    forbidden: bool
    cheapest: bool
    color: Literal["status", "depth", "to-goal", "solutions"] | None
    direction: Literal["down", "across"] | None
    layout: Literal["structure", "ranks", "grid", "dot", "neato", "sfdp"] | None
    labels: Literal["all", "states", "solution", "none"] | None
    font: str | None
    plain: bool
    hide_answers: bool


def as_json(look: Look) -> str:
    given = {name: value for name, value in look.items() if value is not None and name != "first"}
    if (first := look.get("first")) is not None:
        given["first_moves"] = natural("first", first)
    return json.dumps(given)


def has_graphviz() -> bool:
    return shutil.which("dot") is not None or find_spec("pygraphviz") is not None


class _Drawing:
    def __init__(self, graph: _core.Graph, look: Look) -> None:
        stand_in = [sys.executable, str(Path(__file__).with_name("_dot.py"))]
        self._native = _core.Picture(graph, as_json(look), stand_in)
        self._name = graph.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._name}>"


class Picture(_Drawing):
    """A diagram, which Graphviz draws when it is shown or saved."""

    def render(
        self, format: Literal["svg", "png", "pdf"] = "svg", **limits: Unpack[Limits]
    ) -> bytes:
        """The bytes of the picture's file."""
        _require_graphviz()
        with Job(limits) as job:
            return self._native.render(job, format)

    def save(self, path: str | os.PathLike[str], **limits: Unpack[Limits]) -> None:
        """Writes it to a name that ends in .svg, .png or .pdf, or as the page to one in .html."""
        if not _is_html(path):
            _require_graphviz()
        with Job(limits) as job:
            self._native.save(job, path)

    def _repr_svg_(self) -> str:
        return self.render().decode()


class Page(_Drawing):
    """The whole graph to pan, zoom and play: one HTML file that needs no network or Graphviz."""

    def __init__(self, graph: _core.Graph, look: Look, height: int) -> None:
        super().__init__(graph, look)
        self._height = height

    def render(self, **limits: Unpack[Limits]) -> str:
        """The page's HTML."""
        with Job(limits) as job:
            return self._native.render(job, "html").decode()

    def save(self, path: str | os.PathLike[str], **limits: Unpack[Limits]) -> None:
        """Writes it to a name that ends in .html."""
        if not _is_html(path):
            raise _core.InputError(f"a page's name ends in .html, unlike {os.fspath(path)}")
        with Job(limits) as job:
            self._native.save(job, path)

    def _repr_html_(self) -> str:
        # A frame of its own keeps the page's styles and script apart from the notebook's.
        return (
            f'<iframe title="{html.escape(self._name)}" sandbox="allow-scripts" allow="fullscreen" '
            f'style="width:100%;height:{self._height}px;border:0" '
            f'srcdoc="{html.escape(self.render())}"></iframe>'
        )


def _is_html(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() in (".html", ".htm")


def _require_graphviz() -> None:
    if not has_graphviz():
        raise ModuleNotFoundError(NO_GRAPHVIZ, name="pygraphviz")
