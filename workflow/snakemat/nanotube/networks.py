"""The networks of Bets, O'Driscoll and Yakobson, npj Comput. Mater. (2024)."""

import re

from snakemat.training.stack import Stack

FROZEN_LAYERS = 2
DEFAULT = "snake32-relu64"


def describe(architecture: str, inputs: int = 2) -> Stack:
    """`snake32-relu64` is two Snake layers of 32, two ReLU layers of 64, and a linear output."""
    pairs = re.findall(r"(relu|snake|sine)(\d+)", architecture)
    hidden = [(int(width), activation) for activation, width in pairs for _ in range(2)]
    return Stack(inputs, (*hidden, (1, "linear")))
