"""What an adapter is given, and what it gives back."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from snakemat.training.hardware import Runtime


class Problem(NamedTuple):
    """Each table has `formula` and any attributes. Only the first two have a `target`."""

    train: pd.DataFrame
    validation: pd.DataFrame
    wanted: pd.DataFrame
    seed: int
    runtime: Runtime
    most_epochs: int | None  # None leaves the makers' default

    def epochs(self, default: int) -> int:
        return min(default, self.most_epochs or default)


class Answer(NamedTuple):
    predictions: np.ndarray  # of the wanted rows
    epochs: int
    parameters: int | None
    quickest_epoch: float | None = None  # seconds
