"""The line that shows a long job's progress, in a notebook or on a terminal."""

import shutil
import sys
import threading
from typing import Any

# A job that ends sooner than this shows nothing.
PATIENCE = 0.4
SECONDS_BETWEEN_UPDATES = 0.2


class ProgressLine:
    def __init__(self) -> None:
        self._due = PATIENCE
        self._is_on_terminal = False
        self._cell_output: Any = None

    def show(self, text: str, seconds: float) -> None:
        # Jobs in other threads would fight over the one line.
        if seconds < self._due or threading.current_thread() is not threading.main_thread():
            return
        self._due = seconds + SECONDS_BETWEEN_UPDATES
        line = f"{seconds:.0f} s: {text}"
        if self._cell_output is not None:
            self._cell_output.update({"text/plain": line}, raw=True)
        elif _is_in_notebook():
            display = sys.modules["IPython.display"].display
            self._cell_output = display({"text/plain": line}, raw=True, display_id=True)
        elif sys.stderr is not None and sys.stderr.isatty():
            self._is_on_terminal = True
            _overwrite(line)

    def clear(self) -> None:
        if self._cell_output is not None:
            self._cell_output.update({"text/plain": ""}, raw=True)
        if self._is_on_terminal:
            self._is_on_terminal = False
            _overwrite("")


def _is_in_notebook() -> bool:
    return "IPython.display" in sys.modules and hasattr(
        sys.modules["IPython"].get_ipython(), "kernel"
    )


def _overwrite(line: str) -> None:
    width = shutil.get_terminal_size().columns - 1
    print(f"\r{line:{width}.{width}}", end="\r", file=sys.stderr, flush=True)
