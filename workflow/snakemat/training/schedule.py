"""ReduceLROnPlateau and EarlyStopping, counting as Keras does."""

import math

import numpy as np

from snakemat.training.recipe import DROP_FACTOR, LOWEST_RATE, Epoch, PaperRecipe

# Keras' ReduceLROnPlateau ignores gains smaller than this. Its EarlyStopping counts any gain.
PLATEAU_MIN_DELTA = 1e-4


class _Stall:
    """Counts the epochs since a loss last improved by more than `min_delta`."""

    def __init__(self, min_delta: float) -> None:
        self.min_delta = min_delta
        self.best = np.float32(math.inf)
        self.epochs = 0

    def observe(self, loss: float) -> None:
        # Keras compares in float32.
        if np.float32(loss + self.min_delta) < self.best:
            self.best, self.epochs = np.float32(loss), 0
        else:
            self.epochs += 1


class Schedule:
    def __init__(self, recipe: PaperRecipe) -> None:
        self.recipe = recipe
        self.learning_rate = float(np.float32(recipe.learning_rate))
        self.epochs = 0
        self._stop = _Stall(0.0)
        self._drop = _Stall(PLATEAU_MIN_DELTA)

    def observe(self, validation_loss: float) -> None:
        self.epochs += 1
        self._stop.observe(validation_loss)
        self._drop.observe(validation_loss)
        stalled = self._drop.epochs == self.recipe.drop_after
        if stalled and self.learning_rate > np.float32(LOWEST_RATE):
            lower = max(self.learning_rate * DROP_FACTOR, LOWEST_RATE)
            self.learning_rate = float(np.float32(lower))
            self._drop.epochs = 0

    def replay(self, epochs: list[Epoch]) -> None:
        for epoch in epochs:
            assert epoch.validation_loss is not None
            self.observe(epoch.validation_loss)

    @property
    def stalled(self) -> int:
        """The count on which the learning rate drops."""
        return self._drop.epochs

    @property
    def at_best(self) -> bool:
        return self._stop.epochs == 0

    @property
    def finished(self) -> bool:
        return self._stop.epochs >= self.recipe.stop_after or self.epochs >= self.recipe.max_epochs
