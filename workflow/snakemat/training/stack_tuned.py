"""Stacked members on the CPU: their weights laid out in tiles for `stack_kernels`."""

import numpy as np

from snakemat.training import stack_kernels as kernels
from snakemat.training import tiles
from snakemat.training.arrays import Arrays
from snakemat.training.stack import ACTIVATIONS, Stack
from snakemat.training.task import Task
from snakemat.training.tiles import TILE, tile_count

_VECTORS = {"bias": kernels.BIAS, "frequency": kernels.FREQUENCY}
_TILES_AT_ONCE = 4096


def _row_tiles(x: np.ndarray) -> np.ndarray:
    rows, columns = map(tile_count, x.shape)
    packed = tiles.zero_tiles(rows * columns)
    tiles.fill(tiles.matrix_view(packed, rows, columns), x)
    return packed.reshape(rows, columns, TILE * TILE)


class TunedStack:
    def __init__(self, stack: Stack, weights: Arrays, threads: int) -> None:
        tiles.use_threads(threads)
        self.shapes, self.width = stack.shapes(), stack.layers[-1][0]
        self.members = len(weights["1.kernel"])
        counts = np.array([tile_count(w) for w in (stack.inputs, *(w for w, _ in stack.layers))])
        starts, sizes = np.cumsum([0, *counts]), np.cumsum([0, *(counts[:-1] * counts[1:])])
        self.layers = np.zeros(len(stack.layers), kernels.LAYER)
        self.layers["source"], self.layers["inputs"] = starts[:-2], counts[:-1]
        self.layers["target"], self.layers["outputs"] = starts[1:-1], counts[1:]
        self.layers["kernel"] = sizes[:-1]
        self.layers["activation"] = [ACTIVATIONS.index(name) for _, name in stack.layers]

        self.kernels = self._per_member(3 * sizes[-1])
        self.vectors = np.zeros((self.members, 3 * starts[-1], 2 * TILE), np.float32)
        self.work = self._per_member(kernels.ROLES * starts[-1])
        for name in self.shapes:
            for member, array in enumerate(weights[name]):
                tiles.fill(self._view(name, member), array if "kernel" in name else array[0])

    def _per_member(self, count: int) -> np.ndarray:
        return tiles.zero_tiles(self.members * count).reshape(self.members, count, -1)

    def _view(self, name: str, member: int) -> np.ndarray:
        number, kind = name.split(".")
        _, inputs, target, outputs, kernel, _ = self.layers[int(number) - 1].item()
        if kind == "kernel":
            return tiles.matrix_view(self.kernels[member, kernel:], inputs, outputs)
        return self.vectors[member, target : target + outputs].reshape(-1, 2, TILE)[
            :, _VECTORS[kind]
        ]

    def weights(self, members: np.ndarray) -> Arrays:
        def one(name: str, member: int) -> np.ndarray:
            shape = self.shapes[name]
            own_shape = shape if "kernel" in name else shape[1:]
            return tiles.extract(self._view(name, member), own_shape).reshape(shape)

        return {name: np.array([one(name, member) for member in members]) for name in self.shapes}

    def state(self) -> Arrays:
        return {"kernels": self.kernels, "vectors": self.vectors}

    def restore(self, state: Arrays) -> None:
        for name, array in self.state().items():
            array[...] = state[name]

    def attach(self, task: Task) -> None:
        terms = np.column_stack([task.y, task.weight, task.penalty]).astype(np.float32)
        self.task = _row_tiles(task.x), np.pad(terms, [(0, -len(terms) % TILE), (0, 0)])
        self.spare = [self._per_member(self.kernels.shape[1] // 3) for _ in range(2)]
        self.train(*np.empty((2, 0), np.float32))  # compile before any clock starts

    def train(self, sizes: np.ndarray, epsilons: np.ndarray) -> None:
        state = self.layers, self.kernels, self.vectors, self.work
        kernels.train(*state, *self.spare, *self.task, sizes, epsilons)

    def predict(self, x: np.ndarray) -> np.ndarray:
        """Members × rows × outputs."""
        columns, parts = tile_count(self.width), []
        at_once = TILE * max(1, _TILES_AT_ONCE // (self.members * columns))
        for rows in np.split(x, range(at_once, len(x), at_once)):
            packed = _row_tiles(rows)
            out = np.empty((self.members, len(packed), columns, TILE * TILE), np.float32)
            kernels.predict(self.layers, self.kernels, self.vectors, self.work, packed, out)
            flat = out.reshape(self.members, len(packed), columns, TILE, TILE).swapaxes(2, 3)
            flat = flat.reshape(self.members, len(packed) * TILE, columns * TILE)
            parts.append(flat[:, : len(rows), : self.width].copy())
        return np.concatenate(parts, axis=1)
