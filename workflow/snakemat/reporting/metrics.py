"""Every score, derived from per-row predictions, whoever made them."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from snakemat.files import read_json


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


def score_runs(cards: list[Path], predictions: list[Path], names: list[str]) -> pd.DataFrame:
    """A row per composition run: its data, settings, cost and scores."""
    limits = ("drop_after", "stop_after", "max_epochs", "most_epochs")
    settings = ("features", "recipe", *limits, "seed")
    costs = ("parameters", "epochs", "steps", "seconds", "engine", "device", "threads", "hardware")
    records = []
    for card_path, table_path, name in zip(cards, predictions, names, strict=True):
        card = read_json(card_path)
        data = card["data"]
        record = {key: data[key] for key in ("dataset", "database", "property", "unit", "version")}
        record |= {"rows": data["rows"], "subsampled": data["set_aside"]["not sampled"] > 0}
        record |= {"model": name} | {key: card.get(key) for key in (*settings, *costs)}
        record |= {"live": data.get("live", False), "failure": card.get("failure", "")}
        table = pd.read_parquet(table_path, columns=["split", "target", "prediction"])
        for part in ("validation", "test"):
            rows = table[table["split"] == part]
            found = scores(rows["target"], rows["prediction"])
            record |= {f"{part}_{key}": value for key, value in found.items()}
        records.append(record)
    return pd.DataFrame(records).astype(
        dict.fromkeys([*limits, "parameters"], "Int64")
        | dict.fromkeys(["epochs", "steps", "seconds"], float)
    )


def over_seeds(runs: pd.DataFrame, part: str = "test") -> pd.DataFrame:
    """Means over seeds, with one part's MAE and its standard deviation."""
    averaged = ["epochs", "steps", "seconds"]
    scored = runs.columns[runs.columns.str.startswith(("validation_", "test_"))]
    machine = ["device", "threads", "hardware"]
    keys = runs.columns.drop([*averaged, *scored, *machine, "seed"]).tolist()
    return runs.groupby(keys, sort=False, dropna=False, as_index=False).agg(
        seeds=("seed", "size"),
        **{f"{part}_mae": (f"{part}_mae", "mean"), f"{part}_mae_std": (f"{part}_mae", "std")},
        **{key: (key, "mean") for key in averaged},
        **{key: (key, lambda values: " / ".join(map(str, values.unique()))) for key in machine},
    )
