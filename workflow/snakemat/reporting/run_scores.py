"""The composition runs behind a table or figure: a row each, with its settings, cost and scores."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import pandas as pd

from snakemat.files import read_json
from snakemat.reporting.metrics import scores

_LIMITS = ["drop_after", "stop_after", "max_epochs", "most_epochs"]
_COSTS = ["epochs", "steps", "seconds", "trunk_seconds"]
_MACHINE = ["device", "threads", "hardware"]
_TYPES = dict.fromkeys([*_LIMITS, "parameters"], "Int64") | dict.fromkeys(_COSTS, float)


def _score(card_path: Path, predictions: Path) -> dict[str, Any]:
    card = read_json(card_path)
    data = card["data"]
    settings = ["model", "features", "recipe", *_LIMITS, "seed", "parameters"]
    record = {key: data[key] for key in ("dataset", "database", "property", "unit", "version")}
    record |= {"rows": data["rows"], "subsampled": data["set_aside"]["not sampled"] > 0}
    record |= {key: card.get(key) for key in (*settings, *_COSTS, "engine", *_MACHINE)}
    record |= {"live": data.get("live", False), "failure": card.get("failure", "")}
    table = pd.read_parquet(predictions, columns=["split", "target", "prediction"])
    for part in ("validation", "test"):
        rows = table[table["split"] == part]
        found = scores(rows["target"], rows["prediction"])
        record |= {f"{part}_{key}": value for key, value in found.items()}
    return record


def score_runs(cards: list[Path], predictions: list[Path]) -> pd.DataFrame:
    return pd.DataFrame(map(_score, cards, predictions)).astype(_TYPES)


def read_scores(path: Path) -> pd.DataFrame:
    return pd.read_csv(
        path, dtype=_TYPES, float_precision="round_trip", converters={"failure": str}
    )


def from_runs(make: Callable[..., None]) -> Callable[..., None]:
    """Turn a function of the runs' scores into a job on their files."""

    @wraps(make)
    def job(
        *,
        runs: list[tuple[str, str]],
        reused: list[str],
        cards: list[Path],
        predictions: list[Path],
        published: Path | None = None,
        **rest: Any,
    ) -> None:
        """`runs` are names and folders. Only those that are not `reused` have files."""
        trained = [folder for _, folder in runs if folder not in reused]
        found = dict(zip(trained, map(_score, cards, predictions), strict=True))
        if published:
            earlier = read_scores(published).set_index("run").drop(columns=["scale", "protocol"])
            found |= {folder: earlier.loc[folder].to_dict() for folder in reused}
        table = pd.DataFrame(
            found[folder] | {"model": name, "run": folder} for name, folder in runs
        )
        make(table.astype(_TYPES), **rest)

    return job


def over_seeds(runs: pd.DataFrame, part: str = "test") -> pd.DataFrame:
    """Means over seeds, with one part's MAE and its standard deviation."""
    scored = runs.columns[runs.columns.str.startswith(("validation_", "test_"))]
    keys = runs.columns.drop([*_COSTS, *scored, *_MACHINE, "seed", "run"], errors="ignore").tolist()
    return runs.groupby(keys, sort=False, dropna=False, as_index=False).agg(
        seeds=("seed", "size"),
        **{f"{part}_mae": (f"{part}_mae", "mean"), f"{part}_mae_std": (f"{part}_mae", "std")},
        **{key: (key, "mean") for key in ("epochs", "steps", "seconds")},
        **{key: (key, lambda values: " / ".join(map(str, values.unique()))) for key in _MACHINE},
    )
