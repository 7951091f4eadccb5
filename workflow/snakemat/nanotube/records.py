"""The files that every nanotube run leaves, whatever its recipe."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from snakemat.nanotube.domain import domain_of
from snakemat.store import Model
from snakemat.training.arrays import Arrays

INDEX = ["n", "m"]


def points_of(rows: pd.DataFrame) -> np.ndarray:
    return rows[INDEX].to_numpy(np.int64)


def long_predictions(rows: pd.DataFrame, by_selection: dict[str, np.ndarray]) -> pd.DataFrame:
    """A row per tube, member and the part that selected its checkpoint, from members × tubes."""
    tubes = rows[[*INDEX, "diameter", "family", "origin", "part", "target"]]
    return pd.concat(
        tubes.assign(selection=selection, member=member, prediction=values)
        for selection, members in by_selection.items()
        for member, values in enumerate(members)
    )


def write_run(
    facts: dict[str, Any],
    arrays: Arrays,
    predicted: pd.DataFrame,
    course: pd.DataFrame,
    *,
    card: Path,
    weights: Path,
    history: Path,
    predictions: Path,
) -> None:
    predicted.to_parquet(predictions, index=False)
    course.to_csv(history, index=False)
    described = {"kind": "index", "index": INDEX, "domain": domain_of(points_of(predicted))}
    Model(described | facts | {"data": predicted["origin"].unique().tolist()}, arrays).write(
        card, weights
    )
