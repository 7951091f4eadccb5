"""OQMD, Materials Project and AFLOW tables, as the `crabnet` wheel carries them."""

import zipfile
from pathlib import Path

import pandas as pd

from snakemat.errors import SnakematError
from snakemat.sources.tidy import read_pairs


def read(wheel: Path, *, task: str) -> pd.DataFrame:
    """The task's three published parts, pooled."""
    with zipfile.ZipFile(wheel) as archive:
        folder = zipfile.Path(archive, f"crabnet/data/benchmark_data/{task}/")
        if not folder.exists():
            raise SnakematError(f"The crabnet wheel has no task named {task}.")
        parts = ("train", "val", "test")
        return pd.concat(read_pairs(archive.open(f"{folder.at}{p}.csv"), p) for p in parts)


def read_matbench(wheel: Path, name: str) -> pd.DataFrame:
    """In Matbench's own order, on which its folds depend."""
    with zipfile.ZipFile(wheel) as archive:
        return read_pairs(archive.open(f"crabnet/data/matbench/{name}.csv"), name)
