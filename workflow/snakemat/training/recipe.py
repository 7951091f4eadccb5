"""The composition paper's recipe, and what every engine takes and gives."""

import logging
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from snakemat.errors import SnakematError
from snakemat.progress import progress_timer
from snakemat.training.arrays import Arrays

log = logging.getLogger(__name__)

BATCH = 32
DROP_FACTOR = 0.1
LOWEST_RATE = 1e-8


@dataclass(frozen=True)
class PaperRecipe:
    """Adam on the MAE in batches of 32, with the best weights restored."""

    stop_after: int  # stalled epochs (Keras' EarlyStopping)
    drop_after: int | None = None  # stalled epochs (Keras' ReduceLROnPlateau)
    learning_rate: float = 1e-4
    max_epochs: int = 3000


class Rows(NamedTuple):
    x: np.ndarray
    y: np.ndarray


class Epoch(NamedTuple):
    epoch: int
    learning_rate: float
    loss: float
    validation_loss: float | None
    steps: int  # in all, so far
    seconds: float  # in all, so far


class Trained(NamedTuple):
    weights: Arrays
    history: list[Epoch]


class History:
    """Collects epochs, shows progress, and stops a run that has diverged."""

    def __init__(self, steps_per_epoch: int, earlier: list[list]) -> None:
        self.steps_per_epoch = steps_per_epoch
        self.epochs = [Epoch(*epoch) for epoch in earlier]
        self.timer = progress_timer()

    def record(
        self, rate: float, loss: float, validation_loss: float | None, seconds: float
    ) -> None:
        number = len(self.epochs) + 1
        if not math.isfinite(loss + (validation_loss or 0)):
            raise SnakematError(
                f"The loss turned NaN or infinite in epoch {number}, at learning rate {rate:g}. "
                "Lower the learning rate, or look for extreme targets."
            )
        seconds += self.epochs[-1].seconds if self.epochs else 0.0
        steps = number * self.steps_per_epoch
        self.epochs.append(Epoch(number, rate, loss, validation_loss, steps, seconds))
        if self.timer.due():
            checked = "" if validation_loss is None else f", validation {validation_loss:.4g}"
            log.info("epoch %d: loss %.4g%s", number, loss, checked)


def shuffle(rows: int, seed: int, epoch: int) -> tuple[np.ndarray, int]:
    """An epoch's row order and dropout seed. Neither depends on earlier epochs, so runs resume."""
    random = np.random.default_rng([seed, 1, epoch])
    return random.permutation(rows), int(random.integers(2**48))
