"""Where a model of whole-number inputs has a meaning, as far as its training rows show."""

import itertools
from typing import Any

import numpy as np

_FEWEST_ROWS_TO_TELL = 30

# A convention is that column i is at least column j, as a nanotube's n ≥ m, or 0 if j is None.
Convention = tuple[int, int | None]


def _broken(convention: Convention, points: np.ndarray) -> np.ndarray:
    i, j = convention
    return points[:, i] < (0 if j is None else points[:, j])


def domain_of(points: np.ndarray) -> dict[str, Any]:
    """Each column's range, and the conventions that nearly all rows keep, with how many do not."""
    low, high = points.min(axis=0), points.max(axis=0)
    candidates: list[Convention] = [(i, None) for i in range(len(low))]
    if len(points) >= _FEWEST_ROWS_TO_TELL:
        pairs = itertools.permutations(range(len(low)), 2)
        candidates += [(i, j) for i, j in pairs if low[i] < high[j]]
    counted = [(*pair, int(_broken(pair, points).sum())) for pair in candidates]
    conventions = [entry for entry in counted if entry[2] <= min(10, len(points) / 20)]
    return {"lowest": low.tolist(), "highest": high.tolist(), "conventions": conventions}


def widened(domain: dict[str, Any], points: np.ndarray) -> dict[str, Any]:
    return domain | {
        "lowest": np.minimum(domain["lowest"], points.min(axis=0)).tolist(),
        "highest": np.maximum(domain["highest"], points.max(axis=0)).tolist(),
    }


def check(
    domain: dict[str, Any], points: np.ndarray, names: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Which rows can be predicted, and a note for those that cannot or that are doubtful."""
    notes, meaningful = np.full(len(points), "", object), np.ones(len(points), bool)
    for column, name, low, high in zip(
        points.T, names, domain["lowest"], domain["highest"], strict=True
    ):
        notes[(column < low) | (column > high)] = (
            f"{name} is outside {low} to {high}, its range in training"
        )
    for i, j, exceptions in sorted(domain["conventions"], key=lambda entry: -entry[2]):
        broken = _broken((i, j), points)
        condition = f"{names[i]} < 0" if j is None else f"{names[j]} > {names[i]}"
        notes[broken] = f"{'hardly any' if exceptions else 'no'} training row had {condition}"
        meaningful[broken] &= exceptions > 0
    return meaningful, notes
