"""The `fast` recipe for whole-number inputs: the paper's network, given the periods."""

import numpy as np

from snakemat.nanotube import networks
from snakemat.nanotube.periods import find_frequencies, waves
from snakemat.training import ensemble
from snakemat.training.arrays import Arrays, fit_scaler, nest, scale, unnest
from snakemat.training.hardware import Runtime
from snakemat.training.initial import stack_weights

STEPS = 2000
MEMBERS = 5


def size(points: np.ndarray) -> np.ndarray:
    return np.maximum(np.linalg.norm(points, axis=1), 0.5)


def _smooth_inputs(points: np.ndarray) -> np.ndarray:
    """The indices, and their logarithmic size and direction, in which power laws are simple."""
    return np.column_stack([points, np.log(size(points)), points / size(points)[:, None]])


def _inputs(points: np.ndarray, weights: Arrays) -> np.ndarray:
    smooth = scale(_smooth_inputs(points), unnest("inputs", weights))
    return np.hstack([smooth, waves(points, weights["frequencies"])])


def step_count(rows: int, epochs: int | None) -> int:
    from snakemat.training.stack_fast import BATCH

    return epochs * -(-rows // BATCH) if epochs else STEPS


def train(
    points: np.ndarray, y: np.ndarray, members: int, steps: int, seed: int, runtime: Runtime
) -> Arrays:
    from snakemat.training import stack_fast

    target = fit_scaler(y[:, None])
    # Several rows at exactly zero and none below mark a quantity that cannot be negative.
    floor = 0.0 if y.min() == 0 and np.count_nonzero(y == 0) > 2 else -np.inf
    shared = {"frequencies": find_frequencies(points, y), "floor": np.array([floor])}
    shared |= nest("inputs", fit_scaler(_smooth_inputs(points))) | nest("target", target)
    x = _inputs(points, shared)
    stack = networks.describe(networks.DEFAULT, x.shape[1])
    start = stack_weights(stack, [(seed, member) for member in range(members)])
    start["1.kernel"] *= 0.3  # begin smooth: the waves, not the Snake layers, carry the period
    return shared | stack_fast.train(stack, start, x, scale(y, target), steps, seed, runtime.device)


def retrain(
    weights: Arrays, points: np.ndarray, y: np.ndarray, steps: int, seed: int, runtime: Runtime
) -> Arrays:
    """Carry on training on other rows, with the Snake layers frozen."""
    from snakemat.training import stack_fast

    x, y = _inputs(points, weights), scale(y, unnest("target", weights))
    stack, frozen = networks.describe(networks.DEFAULT, x.shape[1]), networks.FROZEN_LAYERS
    return weights | stack_fast.train(stack, weights, x, y, steps, seed, runtime.device, frozen)


def predict(weights: Arrays, points: np.ndarray, runtime: Runtime) -> np.ndarray:
    """The members' median."""
    x, target = _inputs(points, weights), unnest("target", weights)
    members = ensemble.build(networks.describe(networks.DEFAULT, x.shape[1]), weights, runtime)
    median = np.median(members.predict(x)[..., 0], axis=0)
    return np.maximum(median * target["spread"] + target["centre"], weights["floor"])
