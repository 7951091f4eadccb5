"""The description of a small plain network whose copies train together, and of their task.

Every weight has the members along its first axis.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from snakemat.training.arrays import Arrays

ACTIVATIONS = ("linear", "relu", "snake", "sine")
PERIODIC = ("snake", "sine")
# Snake divides by its frequency. Nearer to zero than this, it is the identity to rounding.
LOWEST_FREQUENCY = 1e-9

# PyTorch's defaults for AdamW, on which the nanotube paper relies.
LEARNING_RATE = 1e-3
WEIGHT_DECAY = 0.01
EPSILON = 1e-8


class Task(NamedTuple):
    """Minimise Σ weight · |prediction − y| + Σ penalty · max(0, −prediction), in full batches.

    A row that upsampling drew several times appears once, with that many times the weight.
    """

    x: np.ndarray
    y: np.ndarray
    weight: np.ndarray
    penalty: np.ndarray


@dataclass(frozen=True)
class Stack:
    inputs: int
    layers: tuple[tuple[int, str], ...]  # width and activation

    def shapes(self) -> dict[str, tuple[int, int]]:
        """One member's weights. Kernels are inputs × outputs, and vectors are single rows."""
        shapes: dict[str, tuple[int, int]] = {}
        fan_in = self.inputs
        for number, (width, activation) in enumerate(self.layers, start=1):
            shapes |= {f"{number}.kernel": (fan_in, width), f"{number}.bias": (1, width)}
            if activation in PERIODIC:
                shapes[f"{number}.frequency"] = (1, width)
            fan_in = width
        return shapes

    def initial_weights(self, seeds: Sequence[Sequence[int]]) -> Arrays:
        """He-normal kernels, PyTorch's default biases, and frequencies uniform on [0, 3]."""
        streams, shapes, weights = [*map(np.random.default_rng, seeds)], self.shapes(), {}
        for name, shape in shapes.items():
            number, kind = name.split(".")
            scale = shapes[f"{number}.kernel"][0] ** -0.5
            low, high = (0.0, 3.0) if kind == "frequency" else (-scale, scale)
            members = [
                random.normal(0, scale * 2**0.5, shape)
                if kind == "kernel"
                else random.uniform(low, high, shape)
                for random in streams
            ]
            weights[name] = np.array(members, np.float32)
        return weights

    def divide(self, frozen: int) -> tuple["Stack", "Stack"]:
        """The first layers and the rest, as two networks."""
        rest = Stack(self.layers[frozen - 1][0], self.layers[frozen:])
        return Stack(self.inputs, self.layers[:frozen]), rest


def renumber(weights: Arrays, shift: int) -> Arrays:
    split = (name.split(".") for name in weights)
    return {f"{int(number) + shift}.{kind}": weights[f"{number}.{kind}"] for number, kind in split}
