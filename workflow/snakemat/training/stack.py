"""The description of a small plain network whose copies train together, and of their task.

Every weight has the members along its first axis.
"""

from dataclasses import dataclass

ACTIVATIONS = ("linear", "relu", "snake", "sine")
PERIODIC = ("snake", "sine")
# Snake divides by its frequency. Nearer to zero than this, it is the identity to rounding.
LOWEST_FREQUENCY = 1e-9

# PyTorch's defaults for AdamW, on which the nanotube paper relies.
LEARNING_RATE = 1e-3
WEIGHT_DECAY = 0.01
EPSILON = 1e-8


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

    def divide(self, frozen: int) -> tuple["Stack", "Stack"]:
        """The first layers and the rest, as two networks."""
        rest = Stack(self.layers[frozen - 1][0], self.layers[frozen:])
        return Stack(self.inputs, self.layers[:frozen]), rest
