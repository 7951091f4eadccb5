"""Every score, derived from per-row predictions, whoever made them."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def errors(target: ArrayLike, prediction: ArrayLike) -> np.ndarray:
    return np.abs(np.asarray(prediction, float) - np.asarray(target, float))


def scores(target: ArrayLike, prediction: ArrayLike) -> dict[str, float]:
    error = errors(target, prediction)
    median, high = np.percentile(error, [50, 90])
    return {
        "mae": float(error.mean()),
        "rmse": float(np.sqrt(np.mean(error**2))),
        "p50": float(median),
        "p90": float(high),
        "max": float(error.max()),
    }


def grouped_scores(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """The mean and the largest error in each group of rows."""
    error = rows.assign(error=errors(rows["target"], rows["prediction"])).groupby(keys)["error"]
    return error.agg(mae="mean", max="max")
