"""A nanotube as a graphene sheet with 1.42 Å bonds, rolled up along (n, m) and not relaxed."""

import numpy as np
import pandas as pd

BOND_NM = 0.142
FAMILIES = ("semiconducting", "quasi-metallic", "armchair")


def all_tubes(smallest: int = 4, largest: int = 40) -> pd.DataFrame:
    pairs = [(n, m) for n in range(smallest, largest + 1) for m in range(n + 1)]
    return pd.DataFrame(pairs, columns=["n", "m"])


def diameter(n: np.ndarray, m: np.ndarray, bond: float = BOND_NM) -> np.ndarray:
    """In nanometres."""
    return bond * np.sqrt(3 * (n**2 + n * m + m**2)) / np.pi


def chiral_angle(n: np.ndarray, m: np.ndarray) -> np.ndarray:
    return np.arctan2(np.sqrt(3) * m, 2 * n + m)


def describe_tubes(tubes: pd.DataFrame) -> pd.DataFrame:
    n, m = tubes["n"].to_numpy(), tubes["m"].to_numpy()
    family = np.select([(n - m) % 3 != 0, n != m], FAMILIES[:2], FAMILIES[2])
    return tubes.assign(diameter=diameter(n, m), family=family)
