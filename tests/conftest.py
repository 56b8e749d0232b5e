"""Gives the tests that are written in Python the binary that $STATEGRAPH names."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def binary() -> Path:
    if "STATEGRAPH" not in os.environ:
        pytest.fail("set STATEGRAPH to the binary's path, such as target/release/stategraph")
    return Path(os.environ["STATEGRAPH"]).resolve(strict=True)


@pytest.fixture(scope="session")
def stategraph(binary: Path) -> Callable[..., str]:
    """Runs the command, which must succeed, and returns its standard output."""

    def run(*arguments: object) -> str:
        command = [str(binary), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
