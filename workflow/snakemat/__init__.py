"""Reproduce two materials-property papers, and fit their models to your own table."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from snakemat.api import Model, SnakematError, featurize, fit, load, read_table

__all__ = ["Model", "SnakematError", "featurize", "fit", "load", "read_table"]


def __getattr__(name: str) -> Any:
    """The API is imported on first use, so that the command starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'snakemat' has no attribute {name!r}")
    from snakemat import api

    return getattr(api, name)
