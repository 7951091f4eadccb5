"""What an ensemble says, from rows × its members' predictions."""

import numpy as np


def combine(members: np.ndarray) -> np.ndarray:
    """The mean without the highest and the lowest fifth, so that one wild member does no harm."""
    count = members.shape[1]
    return np.sort(members, axis=1)[:, count // 5 : count - count // 5].mean(axis=1, dtype=float)


def spread(members: np.ndarray) -> np.ndarray:
    """The mean distance between two members, which expects the same of few members as of many."""
    count = members.shape[1]
    weights = 2 * (2 * np.arange(count) - count + 1) / max(1, count * (count - 1))
    return (np.sort(members, axis=1) * weights).sum(axis=1).clip(min=0)
