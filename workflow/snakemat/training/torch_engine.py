"""The paper recipe's loop, over the tuned step on a CPU or PyTorch's operations on a GPU."""

import math
from typing import Protocol

import numpy as np

from snakemat.progress import Stopwatch
from snakemat.training import adam, forks
from snakemat.training.arrays import Arrays, nest, unnest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.hardware import Runtime
from snakemat.training.initial import network_weights
from snakemat.training.network import Network
from snakemat.training.recipe import BATCH, History, PaperRecipe, Rows, Trained, shuffle
from snakemat.training.schedule import Schedule


class Learner(Protocol):
    """A network with its optimiser."""

    def attach(self, rows: Rows) -> None: ...

    def train(self, order: np.ndarray, sizes: np.ndarray, noise: int) -> float:
        """Pass over the attached rows in `order`, with Adam's step `sizes`. Return the MAE."""

    def predict(self, x: np.ndarray) -> np.ndarray: ...

    def weights(self) -> Arrays: ...

    def state(self) -> Arrays: ...

    def restore(self, state: Arrays) -> None: ...


def build(network: Network, weights: Arrays, runtime: Runtime) -> Learner:
    if runtime.device == "cpu":
        from snakemat.training.tuned import TunedLearner

        return TunedLearner(network, weights, runtime.threads)
    from snakemat.training.plain import PlainLearner

    return PlainLearner(network, weights, runtime.device)


def train(
    network: Network,
    rows: Rows,
    validation: Rows,
    recipe: PaperRecipe,
    seed: int,
    runtime: Runtime,
    checkpoint: Checkpoint | None = None,
    branching: forks.Branching = forks.ALONE,
) -> Trained:
    best = network_weights(network, seed)
    learner = build(network, best, runtime)
    learner.attach(rows)
    earlier: list[list] = []
    if saved := (checkpoint and checkpoint.load()) or (branching.start and branching.start.load()):
        arrays, earlier = saved
        learner.restore(unnest("learner", arrays))
        best = unnest("best", arrays)
    history, schedule = History(math.ceil(len(rows.y) / BATCH), earlier), Schedule(recipe)
    schedule.replay(history.epochs)

    def state() -> Arrays:
        return nest("learner", learner.state()) | nest("best", best)

    while not schedule.finished:
        stopwatch = Stopwatch(runtime.is_one_core)
        rate, steps = schedule.learning_rate, history.steps_per_epoch
        order, noise = shuffle(len(rows.y), seed, schedule.epochs)
        loss = learner.train(order, adam.step_sizes(rate, schedule.epochs * steps, steps), noise)
        validation_loss = float(np.abs(learner.predict(validation.x) - validation.y).mean())
        schedule.observe(validation_loss)
        if schedule.at_best:
            best = learner.weights()
        history.record(rate, loss, validation_loss, stopwatch.seconds())
        if branching.leave_in:
            forks.leave(branching.leave_in, schedule, state, history.epochs)
        if checkpoint and checkpoint.due():
            checkpoint.save(state(), history.epochs)
    return Trained(best, history.epochs)
