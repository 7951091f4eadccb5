"""Reproduce two materials-property papers, and fit their models to your own table."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from snakemat.api import Model, SnakematError, featurize, fit, load, read_table

__all__ = ["Model", "SnakematError", "featurize", "fit", "load", "read_table"]

# OpenMP's threads spin for milliseconds before they sleep, and on a busy machine so keep a core
# from the very thread they wait for. It reads this once, when Numba or PyTorch loads it.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")


def __getattr__(name: str) -> Any:
    """The API is imported on first use, so that the command starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'snakemat' has no attribute {name!r}")
    from snakemat import api

    return getattr(api, name)
