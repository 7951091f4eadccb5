"""Seeded, stratified splits."""

import numpy as np


def draw(strata: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Mark `count` random rows, giving each stratum its share to within one row.

    This takes evenly spaced rows from a list that is shuffled within each stratum, so a stratum of
    any size has its fair chance.
    """
    order = np.lexsort((random.random(len(strata)), strata))
    chosen = np.zeros(len(strata), bool)
    if count:
        chosen[order[(np.arange(count) * len(strata) + random.integers(len(strata))) // count]] = 1
    return chosen


def hold_out(strata: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Mark a tenth of the rows, and at least one."""
    return draw(strata, max(1, round(len(strata) / 10)), random)


def hold_out_groups(groups: np.ndarray, strata: np.ndarray, seed: int) -> np.ndarray:
    """Mark the rows of a tenth of the groups, so that no group is on both sides."""
    _, first, membership = np.unique(groups, return_index=True, return_inverse=True)
    return hold_out(strata[first], np.random.default_rng(seed))[membership]


def fold_groups(groups: np.ndarray, strata: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Each row's fold, with a group's rows together and each stratum spread evenly."""
    _, first, membership = np.unique(groups, return_index=True, return_inverse=True)
    order = np.lexsort((np.random.default_rng(seed).random(len(first)), strata[first]))
    return (np.argsort(order) % folds)[membership]


def split(strata: np.ndarray, seed: int, test: np.ndarray | None = None) -> np.ndarray:
    """The paper's 81:9:10: a tenth for testing, unless given, and a tenth of the rest."""
    random = np.random.default_rng(seed)
    test = hold_out(strata, random) if test is None else test
    parts = np.where(test, "test", "train").astype(object)
    rest = np.flatnonzero(~test)
    if len(rest):
        parts[rest[hold_out(strata[rest], random)]] = "validation"
    return parts
