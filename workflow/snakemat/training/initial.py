"""Initial weights. They lie apart from the descriptions, which Snakemake reads without NumPy."""

from collections.abc import Sequence

import numpy as np

from snakemat.training.arrays import Arrays
from snakemat.training.network import Network
from snakemat.training.stack import Stack


def network_weights(network: Network, seed: int) -> Arrays:
    """Keras' defaults: Glorot-uniform kernels, zero biases, and batch norm as the identity."""
    random = np.random.default_rng(seed)
    weights = {}
    for name, shape in network.shapes().items():
        if name.endswith("kernel"):
            limit = np.sqrt(6 / sum(shape))
            weights[name] = random.uniform(-limit, limit, shape).astype(np.float32)
        else:
            weights[name] = np.full(shape, name.endswith(("gamma", "variance")), np.float32)
    return weights


def stack_weights(stack: Stack, seeds: Sequence[Sequence[int]]) -> Arrays:
    """He-normal kernels, PyTorch's default biases, and frequencies uniform on [0, 3]."""
    streams, shapes, weights = [*map(np.random.default_rng, seeds)], stack.shapes(), {}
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
