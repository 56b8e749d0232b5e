"""The libraries that are imported only when they are asked for."""

import importlib
from typing import Any


def require(module: str) -> Any:
    """The module, or an error that says what to install."""
    package = module.partition(".")[0]
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != package:
            raise
        advice = f"this needs {package}, which is not installed; try `pip install {package}`"
        raise ModuleNotFoundError(advice, name=package) from None
