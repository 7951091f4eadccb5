"""Named arrays: the form that weights and optimiser state take between engines and files."""

import numpy as np

Arrays = dict[str, np.ndarray]


def nest(prefix: str, arrays: Arrays) -> Arrays:
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def unnest(prefix: str, arrays: Arrays) -> Arrays:
    start = f"{prefix}/"
    return {name.removeprefix(start): arrays[name] for name in arrays if name.startswith(start)}


def fit_scaler(x: np.ndarray) -> Arrays:
    """What standardises the columns of `x`. A constant column is only centred."""
    centre, spread = x.mean(axis=0, dtype=np.float64), x.std(axis=0, dtype=np.float64)
    constant = spread <= 1e-7 * np.abs(centre)
    return {"centre": centre, "spread": np.where(constant, 1.0, spread)}


def scale(x: np.ndarray, scaler: Arrays) -> np.ndarray:
    return ((x - scaler["centre"]) / scaler["spread"]).astype(np.float32)
