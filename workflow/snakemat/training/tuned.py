"""The torch engine's CPU path: a network laid out in tiles for `kernels`."""

import numpy as np

from snakemat.training import kernels, tiles
from snakemat.training.arrays import Arrays
from snakemat.training.kernels import NONE
from snakemat.training.network import Network
from snakemat.training.recipe import Rows
from snakemat.training.tiles import TILE, tile_count, zero_tiles

_VECTORS = {
    "bias": kernels.BIAS,
    "skip_bias": kernels.SKIP_BIAS,
    "gamma": kernels.GAMMA,
    "beta": kernels.BETA,
}
_STATISTICS = {"running_mean": kernels.MEAN, "running_variance": kernels.VARIANCE}
_NO_TARGETS = np.empty(0, np.float32)


def _lay_out(network: Network) -> tuple[np.ndarray, int]:
    """Place each layer among the activation and weight tiles; also count the weight tiles."""
    widths = [network.inputs, *(layer.width for layer in network.layers)]
    counts = [tile_count(width) for width in widths]
    starts = np.cumsum([0, *counts])
    layers = np.zeros(len(network.layers), kernels.LAYER)
    used = 0
    for number, layer in network.numbered():
        size = counts[layer.source] * counts[number]
        projects = network.projects(layer)
        fields = {
            "source": starts[layer.source],
            "inputs": counts[layer.source],
            "target": starts[number],
            "outputs": counts[number],
            "merge": NONE if layer.merge is None else starts[layer.merge],
            "kernel": used,
            "skip_kernel": used + size if projects else NONE,
            "identity_skip": starts[layer.source] if layer.skip and not projects else NONE,
            "batch_norm": layer.batch_norm,
            "slope": layer.slope,
            "dropout": layer.dropout,
        }
        for name, value in fields.items():
            layers[name][number - 1] = value
        used += size * (1 + projects)
    return layers, used


class TunedLearner:
    def __init__(self, network: Network, weights: Arrays, threads: int) -> None:
        tiles.use_threads(threads)
        self.shapes = network.shapes()
        self.layers, weight_tiles = _lay_out(network)
        activations = int(self.layers["target"][-1] + self.layers["outputs"][-1])
        self.kernels = zero_tiles(3 * weight_tiles)
        self.vectors = np.zeros((3 * activations, len(_VECTORS), TILE), np.float32)
        self.vectors[:activations, kernels.GAMMA] = 1  # where there is no batch norm
        self.statistics = np.zeros((activations, 3, TILE), np.float32)
        self.buffers = (
            self.kernels,
            self.vectors.reshape(3 * activations, -1),
            self.statistics,
            *(zero_tiles(activations) for _ in range(3)),
            zero_tiles(2 * self.layers["outputs"].max() + self.layers["inputs"].max()),
        )
        for name in self.shapes:
            tiles.fill(self._view(name), weights[name])
        self.predict(np.zeros((1, network.inputs), np.float32))  # compile before any clock starts

    def _view(self, name: str) -> np.ndarray:
        """The named weight where it lies, with each axis split into tiles × 32."""
        number, kind = name.split(".")
        layer = self.layers[int(number) - 1]
        if kind.endswith("kernel"):
            return tiles.matrix_view(self.kernels[layer[kind] :], layer["inputs"], layer["outputs"])
        span = slice(layer["target"], layer["target"] + layer["outputs"])
        if kind in _VECTORS:
            return self.vectors[span, _VECTORS[kind]]
        return self.statistics[span, _STATISTICS[kind]]

    def weights(self) -> Arrays:
        return {name: tiles.extract(self._view(name), shape) for name, shape in self.shapes.items()}

    def state(self) -> Arrays:
        return {"kernels": self.kernels, "vectors": self.vectors, "statistics": self.statistics}

    def restore(self, state: Arrays) -> None:
        for name, array in self.state().items():
            array[...] = state[name]

    def _step(self, x: np.ndarray, y: np.ndarray, noise: int, size: np.float32) -> np.ndarray:
        return kernels.step(self.layers, *self.buffers, x, y, noise, size)

    def attach(self, rows: Rows) -> None:
        self.rows = rows

    def train(self, order: np.ndarray, sizes: np.ndarray, noise: int) -> float:
        error = 0.0
        for number, size in enumerate(sizes):
            batch = order[number * TILE : (number + 1) * TILE]
            x, y = self.rows.x[batch], self.rows.y[batch]
            predictions = self._step(x, y, noise + number * len(self.statistics), size)
            error += float(np.abs(predictions - y).sum())
        return error / len(order)

    def predict(self, x: np.ndarray) -> np.ndarray:
        predictions = np.empty(len(x), np.float32)
        for start in range(0, len(x), TILE):
            batch = x[start : start + TILE].copy()
            predictions[start : start + TILE] = self._step(batch, _NO_TARGETS, 0, np.float32(0))
        return predictions
