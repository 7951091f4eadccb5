"""Numeric inputs beside the formula, such as temperature or pressure."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from snakemat.errors import SnakematError
from snakemat.user_tables.table import Table

LOGARITHMIC_ABOVE = 1000  # the ratio of a column's largest value to its smallest
LARGEST = 1e30

Extra = dict[str, Any]


def read(table: Table, names: Sequence[str], notes: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The columns' own names, and rows × values. A row that lacks one gets its note."""
    columns = [table.find(name) for name in names]
    if len(set(columns)) < len(columns):
        raise SnakematError(f"--extra names a column twice: {' '.join(names)}.")
    values = np.empty((len(table), len(columns)))
    for own, column in zip(values.T, columns, strict=True):
        own[:] = table.numbers(column)
        if np.isnan(own).all():
            raise SnakematError(f"{table.source}: {table.names[column]!r} holds no numbers.")
        unusable = ~(np.abs(own) <= LARGEST) & (notes == "")
        notes[unusable] = f"{table.names[column]} is not a number within ±{LARGEST:g}"
    return [table.names[column] for column in columns], values


def describe(names: list[str], values: np.ndarray) -> list[Extra]:
    ends = zip(names, values.min(axis=0).tolist(), values.max(axis=0).tolist(), strict=True)
    return [
        {"name": name, "lowest": low, "highest": high, "log": 0 < LOGARITHMIC_ABOVE * low < high}
        for name, low, high in ends
    ]


def encode(extras: list[Extra], values: np.ndarray) -> np.ndarray:
    """Measured from the training range's low end, so that float32 keeps small differences."""
    encoded = np.empty(values.shape, np.float32)
    for extra, own, result in zip(extras, values.T, encoded.T, strict=True):
        result[:] = np.log(own / extra["lowest"]) if extra["log"] else own - extra["lowest"]
    return encoded


def note_impossible(extras: list[Extra], values: np.ndarray, notes: np.ndarray) -> None:
    for extra, own in zip(extras, values.T, strict=True):
        if extra["log"]:
            notes[(own <= 0) & (notes == "")] = f"{extra['name']} must be positive, as in training"


def remarks(extras: list[Extra], values: np.ndarray) -> list[tuple[np.ndarray, str]]:
    return [
        (
            (own < extra["lowest"]) | (own > extra["highest"]),
            f"{extra['name']} is outside its training range, "
            f"{extra['lowest']:g} to {extra['highest']:g}",
        )
        for extra, own in zip(extras, values.T, strict=True)
    ]
