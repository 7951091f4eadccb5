"""The `paper` recipe on whole-number inputs, from scratch or on frozen Snake layers."""

import numpy as np

from snakemat.nanotube import networks
from snakemat.store import Model
from snakemat.training import ensemble
from snakemat.training.arrays import Arrays
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.ensemble import Ensemble, Monitor
from snakemat.training.hardware import Runtime
from snakemat.training.initial import stack_weights
from snakemat.training.task import Task

PENALTY = 10  # times the mean size of negative predictions


def _renumber(weights: Arrays, shift: int) -> Arrays:
    split = (name.split(".") for name in weights)
    return {f"{int(number) + shift}.{kind}": weights[f"{number}.{kind}"] for number, kind in split}


def train(
    architecture: str,
    task: Task,
    monitors: dict[str, Monitor],
    members: int,
    seed: int,
    epochs: int,
    check_every: int,
    runtime: Runtime,
    pretrained: Arrays | None = None,
    checkpoint: Checkpoint | None = None,
) -> Ensemble:
    """`pretrained` is one network, whose Snake layers all members share; the rest start afresh."""
    stack = networks.describe(architecture, task.x.shape[1])
    frozen: Arrays = {}
    if pretrained:
        snake_layers, stack = stack.divide(networks.FROZEN_LAYERS)
        frozen = {name: pretrained[name] for name in snake_layers.shapes()}
        # What frozen layers make of a row never changes, so it is computed once.
        features = ensemble.build(snake_layers, frozen, runtime).predict
        task = task._replace(x=features(task.x)[0])
        monitors = {name: Monitor(features(x)[0], y) for name, (x, y) in monitors.items()}
    start = stack_weights(stack, [(seed, member) for member in range(members)])
    trained = ensemble.train(stack, start, task, monitors, epochs, check_every, runtime, checkpoint)
    if not frozen:
        return trained
    shared = {name: array.repeat(members, axis=0) for name, array in frozen.items()}
    whole = {
        k: shared | _renumber(best, networks.FROZEN_LAYERS) for k, best in trained.best.items()
    }
    return trained._replace(best=whole)


def predict(architecture: str, weights: Arrays, points: np.ndarray, runtime: Runtime) -> np.ndarray:
    """Members × rows."""
    stack = networks.describe(architecture, points.shape[1])
    return ensemble.build(stack, weights, runtime).predict(points)[..., 0]


def best_member(architecture: str, weights: Arrays, rows: Monitor, runtime: Runtime) -> int:
    return int(
        np.abs(predict(architecture, weights, rows.x, runtime) - rows.y).mean(axis=1).argmin()
    )


def best_network(model: Model) -> Arrays:
    """The member of a stored ensemble that did best on its validation rows."""
    return {name: array[[model.card["best_member"]]] for name, array in model.arrays.items()}
