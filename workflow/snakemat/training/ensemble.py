"""The nanotube paper's recipe: full-batch AdamW on many members at once, each keeping its best."""

import logging
import time
from typing import NamedTuple, Protocol

import numpy as np

from snakemat.errors import SnakematError
from snakemat.progress import progress_timer
from snakemat.training import adam
from snakemat.training.arrays import Arrays, nest, unnest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.hardware import Runtime
from snakemat.training.stack import EPSILON, LEARNING_RATE, Stack
from snakemat.training.task import Task

log = logging.getLogger(__name__)

HISTORY_POINTS = 200


class Members(Protocol):
    def attach(self, task: Task) -> None: ...

    def train(self, sizes: np.ndarray, epsilons: np.ndarray) -> None:
        """Take one step on the attached task for each of Adam's step sizes."""

    def predict(self, x: np.ndarray) -> np.ndarray: ...

    def weights(self, members: np.ndarray) -> Arrays: ...

    def state(self) -> Arrays: ...

    def restore(self, state: Arrays) -> None: ...


class Monitor(NamedTuple):
    """Rows whose MAE picks each member's best checkpoint. They never move a weight."""

    x: np.ndarray
    y: np.ndarray


class Ensemble(NamedTuple):
    best: dict[str, Arrays]  # for each monitor
    history: list[list]  # epoch, monitor, then each member's MAE
    seconds: float


def build(stack: Stack, weights: Arrays, runtime: Runtime) -> Members:
    if runtime.device == "cpu":
        from snakemat.training.stack_tuned import TunedStack

        return TunedStack(stack, weights, runtime.threads)
    from snakemat.training.stack_plain import PlainStack

    return PlainStack(stack, weights, runtime.device)


def train(
    stack: Stack,
    weights: Arrays,
    task: Task,
    monitors: dict[str, Monitor],
    epochs: int,
    check_every: int,
    runtime: Runtime,
    checkpoint: Checkpoint | None = None,
) -> Ensemble:
    members = build(stack, weights, runtime)
    members.attach(task)
    members.predict(task.x[:1])  # compile before the clock starts
    best = {name: {key: array.copy() for key, array in weights.items()} for name in monitors}
    lowest = {name: np.full(len(weights["1.kernel"]), np.inf) for name in monitors}
    done, seconds, timer = 0, 0.0, progress_timer()
    history: list[list] = []
    if checkpoint and (saved := checkpoint.load()):
        arrays, (done, seconds, history) = saved
        members.restore(unnest("members", arrays))
        best, lowest = {name: unnest(name, arrays) for name in monitors}, unnest("lowest", arrays)

    while done < epochs:
        started, count = time.perf_counter(), min(check_every, epochs - done)
        members.train(
            adam.step_sizes(LEARNING_RATE, done, count), adam.epsilons(EPSILON, done, count)
        )
        noteworthy = (done + count) * HISTORY_POINTS // epochs > done * HISTORY_POINTS // epochs
        done += count
        for name, (x, y) in monitors.items():
            errors = np.abs(members.predict(x)[..., 0] - y).mean(axis=1)
            if not np.isfinite(errors).all():
                raise SnakematError(f"The loss turned NaN or infinite by epoch {done}.")
            if len(improved := np.flatnonzero(errors < lowest[name])):
                lowest[name][improved] = errors[improved]
                for key, array in members.weights(improved).items():
                    best[name][key][improved] = array
            if noteworthy:
                history.append([done, name, *errors.tolist()])
        seconds += time.perf_counter() - started
        if timer.due():
            log.info(
                "epoch %d of %d: validation MAE %.4g", done, epochs, lowest["validation"].min()
            )
        if checkpoint and checkpoint.due():
            arrays = nest("members", members.state()) | nest("lowest", lowest)
            for name in monitors:
                arrays |= nest(name, best[name])
            checkpoint.save(arrays, [done, seconds, history])
    return Ensemble(best, history, seconds)
