"""Where a model of whole-number inputs has a meaning, as far as its training rows show."""

import itertools
from typing import Any

import numpy as np

_FEWEST_ROWS_TO_TELL = 30


def orderings(points: np.ndarray) -> dict[tuple[int, int], np.ndarray]:
    """For each pair of columns whose ranges overlap, the rows where the first is the smaller."""
    low, high = points.min(axis=0), points.max(axis=0)
    pairs = itertools.permutations(range(points.shape[1]), 2)
    return {(i, j): points[:, i] < points[:, j] for i, j in pairs if low[i] < high[j]}


def domain_of(points: np.ndarray) -> dict[str, Any]:
    """Each column's range, and conventions such as a nanotube's n ≥ m."""
    kept = [pair for pair, broken in orderings(points).items() if not broken.any()]
    return {
        "lowest": points.min(axis=0).tolist(),
        "highest": points.max(axis=0).tolist(),
        "at_least": kept if len(points) >= _FEWEST_ROWS_TO_TELL else [],
    }


def widened(domain: dict[str, Any], points: np.ndarray) -> dict[str, Any]:
    return {
        "lowest": np.minimum(domain["lowest"], points.min(axis=0)).tolist(),
        "highest": np.maximum(domain["highest"], points.max(axis=0)).tolist(),
        "at_least": [(i, j) for i, j in domain["at_least"] if (points[:, i] >= points[:, j]).all()],
    }


def check(
    domain: dict[str, Any], points: np.ndarray, names: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Which rows can be predicted, and a note for those that cannot or that extrapolate."""
    notes, meaningful = np.full(len(points), "", object), np.ones(len(points), bool)
    for column, name, low, high in zip(
        points.T, names, domain["lowest"], domain["highest"], strict=True
    ):
        notes[(column < low) | (column > high)] = (
            f"{name} is outside {low} to {high}, its range in training"
        )
    refusals = [
        (points[:, i] < points[:, j], f"{names[j]} > {names[i]}") for i, j in domain["at_least"]
    ]
    refusals += [
        (points[:, i] < 0, f"{names[i]} < 0") for i, low in enumerate(domain["lowest"]) if low >= 0
    ]
    for broken, condition in refusals:
        notes[broken], meaningful[broken] = f"no training row had {condition}", False
    return meaningful, notes
