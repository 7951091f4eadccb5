"""The study's runs of our own: the `fast` recipe, its transfer, and the least-squares baseline."""

import itertools
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from snakemat.nanotube import fast, networks, sampling, transfer
from snakemat.nanotube.records import long_predictions, points_of, write_run
from snakemat.store import load_model
from snakemat.training.hardware import Runtime

_COMMON = {"recipe": "fast", "architecture": networks.DEFAULT, "nonperiodic": 0}


def _only(rows: pd.DataFrame, predictions: np.ndarray) -> pd.DataFrame:
    return long_predictions(rows, {"validation": predictions[None]})


def fit_dftb(
    *, dftb: Path, split: int | None, members: int, epochs: int, seed: int, **outputs: Path
) -> None:
    """On the 70% of one split or, for transfer, on every tube."""
    runtime, rows = Runtime(), sampling.split_dftb(pd.read_csv(dftb), split or 0)
    used = (rows["part"] != "test") | (split is None)
    rows["part"] = np.where(used, "train", "test")
    steps, started = fast.step_count(used.sum(), epochs), time.perf_counter()
    weights = fast.train(
        points_of(rows[used]), rows["target"][used].to_numpy(), members, steps, seed, runtime
    )
    facts: dict[str, Any] = {
        "scheme": "fast",
        "split": split,
        "members": members,
        "epochs": epochs,
        "seed": seed,
    }
    facts |= {"steps": members * int(steps), "seconds": time.perf_counter() - started}
    write_run(
        _COMMON | facts | runtime.record(),
        weights,
        _only(rows, fast.predict(weights, points_of(rows), runtime)),
        pd.DataFrame(weights["frequencies"], columns=["cycles_per_n", "cycles_per_m"]),
        **outputs,
    )


def transfer_to_accurate(
    *, rows: Path, pretrained_card: Path, pretrained_weights: Path, seed: int, **outputs: Path
) -> None:
    runtime, table = Runtime(), pd.read_csv(rows)
    base, known = load_model(pretrained_card.parent), table[table["part"] != "test"]
    started = time.perf_counter()
    y, diameter = known["target"].to_numpy(), known["diameter"].to_numpy()
    weights, scheme, scores = transfer.choose_and_fit(
        base.arrays, points_of(known), y, diameter, seed, runtime
    )
    facts = {"scheme": "ours", "transfer": scheme, "outward_mae": scores[scheme]}
    facts |= {"seconds": time.perf_counter() - started}
    candidates = pd.DataFrame({"scheme": map(str, scores), "outward_mae": scores.values()})
    write_run(
        base.card | facts,
        weights,
        _only(table, transfer.predict(weights, scheme, points_of(table), runtime)),
        candidates.sort_values("outward_mae"),
        **outputs,
    )


def least_squares(*, rows: Path, **outputs: Path) -> None:
    """The plain baseline: four terms in the DFTB gap g and the diameter d.

    It gets to choose its terms by the same cross-validation as our transfer scheme.
    """
    table = pd.read_csv(rows).dropna(subset="dftb")
    g, d, known = table["dftb"], table["diameter"], (table["part"] != "test").to_numpy()
    # Every term vanishes for wide tubes, as the gap does, and for metallic ones.
    inverse = (table["family"] == "semiconducting") / d
    terms = {"g": g, "g²": g**2, "g/d": g / d, "g/d²": g / d**2, "1/d": inverse, "1/d²": inverse**2}
    design, y = pd.DataFrame(terms), table["target"].to_numpy()[known]

    def fit(names: list[str], among: np.ndarray) -> np.ndarray:
        return np.linalg.lstsq(design[names][known][among], y[among])[0]

    def error(names: list[str]) -> float:
        def learn(thin: np.ndarray) -> np.ndarray:
            return design[names].to_numpy()[known] @ fit(names, thin)

        return float(transfer.outward_errors(d.to_numpy()[known], y, learn).mean())

    best = min(map(list, itertools.combinations(terms, 4)), key=error)
    slopes = fit(best, np.ones(len(y), bool))
    write_run(
        {"kind": "baseline", "scheme": "baseline", "nonperiodic": 0, "outward_mae": error(best)},
        {"slopes": slopes},
        _only(table, design[best].to_numpy() @ slopes),
        pd.DataFrame({"term": best, "slope": slopes}),
        **outputs,
    )
