"""Our transfer scheme: carry a `fast` model over to a few accurate rows.

A few rows cannot steer a whole network far outside their own range. So the candidates are small
least-squares corrections to the model's output, beside the paper's way of retraining its ReLU
layers. Cross-validation picks one, with the small rows predicting the large ones.
"""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from snakemat.nanotube import fast
from snakemat.nanotube.periods import waves
from snakemat.training.arrays import Arrays, fit_scaler, nest, scale, unnest
from snakemat.training.hardware import Runtime

# What is fitted of the new value y and the model's output g: their difference, or a function of
# their ratio, given here with its inverse.
DIFFERENCE = "y - g"
RATIO_LINKS: dict[str, tuple[np.ufunc, np.ufunc]] = {
    "y / g": (np.positive, np.positive),
    "log(y / g)": (np.log, np.exp),
    "g / y": (np.reciprocal, np.reciprocal),
}
LINKS = (DIFFERENCE, *RATIO_LINKS)
TERMS = ("g", "1 / size", "g · direction", "g · waves", "g · waves · direction")
RETRAIN = "retrain"
RETRAINING_STEPS = 200
TRAINING_SHARES = (0.5, 0.6, 0.7, 0.8)
_RIDGE = 1e-4
_NEGLIGIBLE = 0.02  # of the largest output; a ratio to less than this says nothing


class Scheme(NamedTuple):
    link: str
    terms: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.link == RETRAIN:
            return "retrain the ReLU layers"
        return f"{self.link} linear in {', '.join(('1', *self.terms))}"


def _design(terms: tuple[str, ...], points: np.ndarray, g: np.ndarray, base: Arrays) -> np.ndarray:
    g, size = g[:, None], fast.size(points)[:, None]
    direction, periodic = points / size, g * waves(points, base["frequencies"])[:, base["varying"]]
    both = (periodic[:, :, None] * direction[:, None]).reshape(len(points), -1)
    columns = dict(zip(TERMS, (g, 1 / size, g * direction, periodic, both), strict=True))
    return np.hstack([np.empty((len(points), 0)), *(columns[term] for term in terms)])


def _fit_correction(
    scheme: Scheme, design: np.ndarray, g: np.ndarray, y: np.ndarray
) -> Arrays | None:
    """None where the link is undefined for these rows."""
    if scheme.link == DIFFERENCE:
        used, z, weight = np.ones(len(y), bool), y - g, np.ones(len(y))
    else:
        used = np.abs(g) > _NEGLIGIBLE * np.abs(g).max()
        ratio, weight = y[used] / g[used], np.abs(g[used])
        if not used.any() or (scheme.link != "y / g" and (ratio <= 0).any()):
            return None
        z = RATIO_LINKS[scheme.link][0](ratio)
    scaler = fit_scaler(design[used])
    x = np.column_stack([np.ones(len(z)), scale(design[used], scaler)]) * weight[:, None]
    ridge = _RIDGE * (weight @ weight) * np.diag(np.arange(x.shape[1]) > 0)
    return scaler | {"slopes": np.linalg.solve(x.T @ x + ridge, x.T @ (z * weight))}


def _correct(scheme: Scheme, correction: Arrays, design: np.ndarray, g: np.ndarray) -> np.ndarray:
    z = correction["slopes"][0] + scale(design, correction) @ correction["slopes"][1:]
    if scheme.link == DIFFERENCE:
        return g + z
    return g * RATIO_LINKS[scheme.link][1](z)


def outward_errors(
    size: np.ndarray, y: np.ndarray, predict: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """The errors on the larger rows of each fold. `predict` learns from the rows it is given."""
    rank = np.argsort(np.argsort(size, kind="stable"))
    folds = [rank < share * len(y) for share in TRAINING_SHARES]
    return np.concatenate([np.abs(predict(small) - y)[~small] for small in folds])


def choose_and_fit(
    base: Arrays,
    points: np.ndarray,
    y: np.ndarray,
    size: np.ndarray,
    seed: int,
    runtime: Runtime,
    steps: int = RETRAINING_STEPS,
) -> tuple[Arrays, Scheme, dict[Scheme, float]]:
    """The transferred model, its scheme, and every candidate's cross-validated MAE."""
    g = fast.predict(base, points, runtime)
    # A wave that is constant over the telling rows would put its weight on rows of unseen kinds.
    telling = waves(points[np.abs(g) >= _NEGLIGIBLE * np.abs(g).max()], base["frequencies"])
    base = base | {"varying": np.ptp(telling, axis=0) > 1e-6}

    def fit(scheme: Scheme, rows: np.ndarray) -> Arrays | None:
        if scheme.link == RETRAIN:
            return fast.retrain(base, points[rows], y[rows], steps, seed, runtime)
        design = _design(scheme.terms, points[rows], g[rows], base)
        correction = _fit_correction(scheme, design, g[rows], y[rows])
        return correction and base | nest("correction", correction)

    def errors(scheme: Scheme) -> np.ndarray:
        def learn(rows: np.ndarray) -> np.ndarray:
            if (weights := fit(scheme, rows)) is None:
                return np.full(len(y), np.inf)
            output = fast.predict(weights, points, runtime) if scheme.link == RETRAIN else g
            return _finish(weights, scheme, points, output)

        return outward_errors(size, y, learn)

    subsets = [s for k in range(len(TERMS) + 1) for s in itertools.combinations(TERMS, k)]
    simplest_first = [*(Scheme(link, s) for s in subsets for link in LINKS), Scheme(RETRAIN)]
    everything = np.ones(len(y), bool)
    possible = [s for s in simplest_first if s.link == RETRAIN or fit(s, everything)]
    scores = {scheme: float(errors(scheme).mean()) for scheme in possible}
    best = min(scores, key=scores.__getitem__)
    weights = fit(best, everything)
    assert weights is not None
    return weights | {"floor": np.where(y.min() < 0, -np.inf, base["floor"])}, best, scores


def _finish(weights: Arrays, scheme: Scheme, points: np.ndarray, g: np.ndarray) -> np.ndarray:
    if scheme.link == RETRAIN:
        return g
    design = _design(scheme.terms, points, g, weights)
    return _correct(scheme, unnest("correction", weights), design, g)


def predict(weights: Arrays, scheme: Scheme, points: np.ndarray, runtime: Runtime) -> np.ndarray:
    values = _finish(weights, scheme, points, fast.predict(weights, points, runtime))
    return np.maximum(values, weights["floor"])
