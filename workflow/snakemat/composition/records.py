"""The files that every composition run leaves, whatever its recipe."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from snakemat.files import read_json
from snakemat.store import Model
from snakemat.training.arrays import nest
from snakemat.training.recipe import Epoch, Rows, Trained


def rows_of(table: pd.DataFrame, x: np.ndarray, part: str) -> Rows:
    chosen = (table["split"] == part).to_numpy()
    return Rows(x[chosen], table["target"].to_numpy()[chosen])


def cost(histories: list[list[Epoch]]) -> dict[str, float]:
    """Of all the runs together."""
    last = [history[-1] for history in histories]
    return {
        "epochs": sum(epoch.epoch for epoch in last),
        "steps": sum(epoch.steps for epoch in last),
        "seconds": sum(epoch.seconds for epoch in last),
    }


def write_run(
    facts: dict[str, Any],
    trained: Trained,
    predicted: pd.DataFrame,
    summary: Path,
    *,
    card: Path,
    weights: Path,
    history: Path,
    predictions: Path,
) -> None:
    predicted.to_parquet(predictions)
    pd.DataFrame(trained.history).to_csv(history, index=False)
    facts = {"kind": "composition", "members": 1, **facts, **cost([trained.history])}
    Model(facts | {"data": read_json(summary)}, nest("member0", trained.weights)).write(
        card, weights
    )
