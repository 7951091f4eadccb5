"""The description of a fully connected network, from which every engine builds its own."""

import math
from dataclasses import dataclass

# Keras' defaults, on which the published networks rely.
LEAKY_SLOPE = 0.3
NORM_EPSILON = 1e-3
NORM_MOMENTUM = 0.99

RUNNING_STATISTICS = ("running_mean", "running_variance")


@dataclass(frozen=True)
class Layer:
    """dropout(activation(batch_norm(dense(x))) + skip(x) + merged branch).

    Outputs are numbered: 0 is the network's input, and layer k gives output k.
    """

    width: int
    source: int
    slope: float = 1.0  # of the activation below zero: 0 is ReLU, and 1 is no activation
    batch_norm: bool = False
    skip: bool = False
    merge: int | None = None
    dropout: float = 0.0


@dataclass(frozen=True)
class Network:
    inputs: int
    layers: tuple[Layer, ...]

    def numbered(self) -> list[tuple[int, Layer]]:
        return list(enumerate(self.layers, start=1))

    def fan_in(self, layer: Layer) -> int:
        return self.layers[layer.source - 1].width if layer.source else self.inputs

    def projects(self, layer: Layer) -> bool:
        """Whether the layer's skip needs a dense layer of its own, to change width."""
        return layer.skip and self.fan_in(layer) != layer.width

    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The name and shape of every weight. Kernels are inputs × outputs."""
        shapes: dict[str, tuple[int, ...]] = {}
        for number, layer in self.numbered():
            for prefix in ("", "skip_") if self.projects(layer) else ("",):
                shapes[f"{number}.{prefix}kernel"] = (self.fan_in(layer), layer.width)
                shapes[f"{number}.{prefix}bias"] = (layer.width,)
            if layer.batch_norm:
                for kind in ("gamma", "beta", *RUNNING_STATISTICS):
                    shapes[f"{number}.{kind}"] = (layer.width,)
        return shapes

    def trainable(self) -> list[str]:
        return [name for name in self.shapes() if not name.endswith(RUNNING_STATISTICS)]

    def parameter_count(self) -> int:
        shapes = self.shapes()
        return sum(math.prod(shapes[name]) for name in self.trainable())
