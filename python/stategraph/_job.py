"""The limits that every slow call takes, and what a call has to say beside its result."""

import operator
import os
import sys
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Any, SupportsIndex, TypedDict

from . import _core
from ._progress import ProgressLine

MOST_THREADS = 1024


class Note(UserWarning):
    """Something to know beside a result, such as which nodes the start does not reach."""


class Limits(TypedDict, total=False):
    """The keywords that every slow call takes. They hold for that call alone.

    timeout: the seconds after which it raises `LimitError`.
    max_memory: the most that it may add to what the process holds, in bytes or as in "4GB".
        By default it stops before the machine's memory runs out.
    threads: how many to use. The default is one for each core.
    progress: False to show none, or a function to give each line of it to.
    """

    timeout: float | None
    max_memory: int | str | None
    threads: int | None
    progress: bool | Callable[[str], object]


class Job:
    """One call. `with` gives its native half, and afterwards clears progress and passes on notes."""

    def __init__(
        self,
        limits: Limits,
        *,
        max_depth: int | None = None,
        max_states: int | None = None,
        fold: bool = False,
        stop_at_goal: bool = False,
        resume: str | os.PathLike[str] | None = None,
        tend_parts: Callable[[], None] | None = None,
    ) -> None:
        for unknown in limits.keys() - Limits.__optional_keys__:
            raise TypeError(f"got an unexpected keyword argument {unknown!r}")
        line = self._line = ProgressLine()
        progress, memory = limits.get("progress", True), limits.get("max_memory")

        def on_progress(text: str, seconds: float) -> None:
            if tend_parts:
                tend_parts()
            if callable(progress):
                progress(text)
            elif progress:
                line.show(text, seconds)

        self._native = _core.Job(
            on_progress,
            max_memory=None if memory is None else str(memory),
            timeout=limits.get("timeout"),
            threads=min(natural("threads", limits.get("threads") or 0), MOST_THREADS),
            max_depth=None if max_depth is None else natural("max_depth", max_depth),
            max_states=None if max_states is None else natural("max_states", max_states),
            fold=bool(fold),
            stop_at_goal=bool(stop_at_goal),
            resume=None if resume is None else os.path.expanduser(resume),
            shares_parts=tend_parts is not None,
        )

    def __enter__(self) -> _core.Job:
        return self._native

    def __exit__(self, *_: object) -> None:
        self._line.clear()
        for text in self._native.take_notes():
            note(text)


def note(text: str) -> None:
    """Warns from the line of the user's own code that led here."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, Note, stacklevel=level)


def natural(name: str, number: SupportsIndex | float) -> int:
    """An argument that is a whole number from 0 up. One too large to matter is capped."""
    whole: Any = int(number) if isinstance(number, float) and number.is_integer() else number
    if not hasattr(whole, "__index__") or operator.index(whole) < 0:
        raise _core.InputError(f"{name} is a whole number from 0 up, not {number!r}")
    return min(operator.index(whole), sys.maxsize)
