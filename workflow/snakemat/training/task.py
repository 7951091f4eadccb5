from typing import NamedTuple

import numpy as np


class Task(NamedTuple):
    """Minimise Σ weight · |prediction − y| + Σ penalty · max(0, −prediction), in full batches.

    A row that upsampling drew several times appears once, with that many times the weight.
    """

    x: np.ndarray
    y: np.ndarray
    weight: np.ndarray
    penalty: np.ndarray
