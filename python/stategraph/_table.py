"""A typed table, and handing it to the libraries that work with tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._job import Job, Limits
from ._markup import GAP, counted, html_table, text_table
from ._optional import require

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow as _pyarrow
    from typing_extensions import Unpack

MOST_ROWS_SHOWN = 20
ROWS_AT_EACH_END = 5


class Table:
    """The states or the moves of a graph, or the rows of a sweep, with the columns of the CSV.

    Any library that reads the Arrow PyCapsule interface takes it as it is, such as DuckDB.
    Each conversion makes a copy of its own, which you may change.
    """

    # Without this, a loop would ask for the columns 0, 1 and so on.
    __iter__ = None

    def __init__(self, native: _core.Table) -> None:
        self._native = native

    @property
    def columns(self) -> list[str]:
        """The headings, in order."""
        return list(self._lists(0, 0))

    def __len__(self) -> int:
        return self._native.rows

    def __getitem__(self, name: str) -> list[Any]:
        """One column, as a list."""
        columns = self.columns
        if name not in columns:
            raise KeyError(name)
        position = columns.index(name)
        with Job({}) as job:
            return self._native.lists(job, 0, len(self), (position, position + 1))[name]

    def to_dict(self, **limits: Unpack[Limits]) -> dict[str, list[Any]]:
        """A list for each column, with None where a value is missing."""
        with Job(limits) as job:
            return self._native.lists(job, 0, len(self))

    def to_pandas(self, **limits: Unpack[Limits]) -> pandas.DataFrame:
        """A pandas frame. Counts that outgrow 64 bits are Python's own ints."""
        pd = require("pandas")
        text = pd.Series([], dtype="str").dtype
        with Job(limits) as job:
            arrays = self._native.arrays(job, getattr(text, "storage", None) == "pyarrow")
        columns = {}
        for name, kind, values, extra in arrays:
            if kind == "category":
                values = pd.Categorical.from_codes(values, extra, validate=False)
            elif kind == "arrow":
                values = pd.array(require("pyarrow").table(_Capsule(values)).column(0), text)
            elif kind in ("text", "exact"):
                values = pd.Series(values, dtype=text if kind == "text" else object)
            elif extra is not None:
                nullable = pd.arrays.BooleanArray if kind == "truth" else pd.arrays.IntegerArray
                values = nullable(values, extra)
            columns[name] = values
        frame: pandas.DataFrame = pd.DataFrame(columns, copy=False)
        return frame

    def to_polars(self, **limits: Unpack[Limits]) -> polars.DataFrame:
        """A polars frame, with the types of `to_arrow`."""
        frame: polars.DataFrame = require("polars").DataFrame(self._capsule(limits))
        return frame

    def to_arrow(self, **limits: Unpack[Limits]) -> _pyarrow.Table:
        """A pyarrow table. Counts that outgrow 64 bits are decimals, or past 38 digits text."""
        return require("pyarrow").table(self._capsule(limits))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._capsule({}).stream

    def __repr__(self) -> str:
        return text_table(*self._excerpt())

    def _repr_html_(self) -> str:
        return html_table(*self._excerpt())

    def _capsule(self, limits: Limits) -> _Capsule:
        with Job(limits) as job:
            return _Capsule(self._native.arrow(job))

    def _lists(self, start: int, stop: int) -> dict[str, list[Any]]:
        with Job({}) as job:
            return self._native.lists(job, start, stop)

    def _excerpt(self) -> tuple[str, list[str], list[Sequence[object]]]:
        def rows(start: int, stop: int) -> list[Sequence[object]]:
            return list(zip(*self._lists(start, stop).values(), strict=True))

        count, headings = len(self), self.columns
        if count <= MOST_ROWS_SHOWN:
            shown = rows(0, count)
        else:
            first, last = rows(0, ROWS_AT_EACH_END), rows(count - ROWS_AT_EACH_END, count)
            shown = [*first, [GAP] * len(headings), *last]
        return counted(count, "row"), headings, shown


@dataclass
class _Capsule:
    """A stream that has been made already, and can be read once."""

    stream: object

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.stream
