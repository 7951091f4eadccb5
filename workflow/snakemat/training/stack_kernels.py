"""Numba kernels that train stacked members on the CPU, each member on one thread.

Rows pass through the network and back 32 at a time, as tiles of rows × features that stay in
cache. Weight gradients add up over the epoch.
"""

import math
from typing import Any

import numpy as np
from numba import prange

from snakemat.training.stack import ACTIVATIONS, LEARNING_RATE, LOWEST_FREQUENCY, WEIGHT_DECAY
from snakemat.training.tiles import (
    ONE,
    TILE,
    ZERO,
    adam_update,
    add_product,
    add_transposed_product,
    compiled,
    inlined,
    parallel,
    transpose,
)

LINEAR, RELU, SNAKE, SINE = map(ACTIVATIONS.index, ("linear", "relu", "snake", "sine"))
BIAS, FREQUENCY = range(2)
# Each activation tile has several roles in a member's workspace.
VALUE, SLOPE, LEAN, GRADIENT, BIASES, FREQUENCIES, BIAS_SUMS, FREQUENCY_SUMS = range(ROLES := 8)
LAYER = np.dtype(
    [(name, np.int64) for name in ("source", "inputs", "target", "outputs", "kernel", "activation")]
)

_AREA = TILE * TILE
_SHRINK, _LOWEST = np.float32(1 - LEARNING_RATE * WEIGHT_DECAY), np.float32(LOWEST_FREQUENCY)
_PI, _PI_REST = np.float32(math.pi), np.float32(math.pi - float(np.float32(math.pi)))
_HALF, _TWO = np.float32(0.5), np.float32(2)
_S1, _S2, _S3, _S4, _S5 = (np.float32((-1) ** k / math.factorial(2 * k + 1)) for k in range(1, 6))
_C1, _C2, _C3, _C4, _C5, _C6 = (np.float32((-1) ** k / math.factorial(2 * k)) for k in range(1, 7))


@inlined
def _sin_cos(angle: np.float32) -> tuple[np.float32, np.float32]:
    """Taylor series within a half turn. Unlike the C library's, they vectorise."""
    turns = np.rint(angle * (ONE / _PI))
    r = angle - turns * _PI - turns * _PI_REST
    sign, q = ONE - _TWO * (turns - _TWO * np.floor(turns * _HALF)), r * r
    sin = r + r * q * (_S1 + q * (_S2 + q * (_S3 + q * (_S4 + q * _S5))))
    cos = ONE + q * (_C1 + q * (_C2 + q * (_C3 + q * (_C4 + q * (_C5 + q * _C6)))))
    return sign * sin, sign * cos


@inlined
def _activate(activation: int, work: np.ndarray, at: int) -> None:
    """In place. SLOPE gets the derivative by the input, and LEAN that by the frequency."""
    z, slope, lean = work[at + VALUE], work[at + SLOPE], work[at + LEAN]
    frequencies = work[at + FREQUENCIES]
    if activation == SNAKE:
        for i in range(_AREA):
            x, a = z[i], frequencies[i] if abs(frequencies[i]) > _LOWEST else _LOWEST
            sin, cos = _sin_cos(a * x)
            ratio = sin / a
            z[i], slope[i] = x + sin * ratio, ONE + _TWO * sin * cos
            lean[i] = ratio * (_TWO * x * cos - ratio)
    elif activation == SINE:
        for i in range(_AREA):
            x, a = z[i], frequencies[i]
            sin, cos = _sin_cos(a * x)
            z[i], slope[i], lean[i] = sin, a * cos, x * cos
    else:
        floor = ZERO if activation == RELU else ONE
        for i in range(_AREA):
            slope[i] = ONE if z[i] > 0 else floor
            z[i] *= slope[i]


@inlined
def _copy(out: np.ndarray, values: np.ndarray) -> None:
    for i in range(len(values)):
        out[i] = values[i]


@compiled
def _spread_vectors(vectors: np.ndarray, work: np.ndarray) -> None:
    """Repeat each bias and frequency down a tile, so that every later loop is a flat one."""
    for tile in range(len(work) // ROLES):
        for row in range(TILE):
            _copy(work[tile * ROLES + BIASES, row * TILE :], vectors[tile, :TILE])
            _copy(work[tile * ROLES + FREQUENCIES, row * TILE :], vectors[tile, TILE:])


@compiled
def _forward(layers: np.ndarray, weights: np.ndarray, work: np.ndarray, x: np.ndarray) -> None:
    for tile in range(len(x)):
        _copy(work[tile * ROLES + VALUE], x[tile])
    for layer in layers:
        for column in range(layer.outputs):
            at = (layer.target + column) * ROLES
            _copy(work[at + VALUE], work[at + BIASES])
            for row in range(layer.inputs):
                source = (layer.source + row) * ROLES + VALUE
                tile = layer.kernel + row * layer.outputs + column
                upcoming = (tile + layer.outputs,)
                add_product(work, at + VALUE, work, source, weights, tile, weights, upcoming)
            _activate(layer.activation, work, at)


@compiled
def _backward(layers: np.ndarray, turned: np.ndarray, sums: np.ndarray, work: np.ndarray) -> None:
    for number in range(len(layers) - 1, -1, -1):
        layer = layers[number]
        for column in range(layer.outputs):
            at = (layer.target + column) * ROLES
            gradient, slope, biases = work[at + GRADIENT], work[at + SLOPE], work[at + BIAS_SUMS]
            if layer.activation in (SNAKE, SINE):
                lean, frequencies = work[at + LEAN], work[at + FREQUENCY_SUMS]
                for i in range(_AREA):
                    frequencies[i] += gradient[i] * lean[i]
            for i in range(_AREA):
                gradient[i] *= slope[i]
                biases[i] += gradient[i]
        for row in range(layer.inputs):
            source = (layer.source + row) * ROLES
            work[source + GRADIENT] = 0
            for column in range(layer.outputs):
                at = (layer.target + column) * ROLES + GRADIENT
                tile = layer.kernel + row * layer.outputs + column
                add_transposed_product(
                    sums, tile, work, source + VALUE, work, at, sums, (tile + 1,)
                )
                if number:
                    add_product(
                        work, source + GRADIENT, work, at, turned, tile, turned, (tile + 1,)
                    )


@compiled
def _epoch(
    layers: np.ndarray,
    weights: np.ndarray,
    vectors: np.ndarray,
    scratch: Any,
    x: np.ndarray,
    terms: np.ndarray,
    size: np.float32,
    epsilon: np.float32,
) -> None:
    work, turned, sums = scratch
    _spread_vectors(vectors, work)
    for tile in range(layers[0].inputs * layers[0].outputs, len(turned)):
        transpose(turned[tile], weights[tile])
    predictions, gradient = work[VALUE - ROLES], work[GRADIENT - ROLES]
    for block in range(len(x)):
        _forward(layers, weights, work, x[block])
        idle = True
        for row in range(TILE):
            y, weight, penalty = terms[block * TILE + row]
            prediction = predictions[row * TILE]
            gradient[row * TILE] = weight * np.sign(prediction - y) - penalty * (prediction < 0)
            idle &= gradient[row * TILE] == 0
        if not idle:  # rows that only guard against negative gaps mostly are
            _backward(layers, turned, sums, work)

    for tile in range(len(sums)):
        adam_update(weights, tile, sums[tile], size, epsilon, _SHRINK)
        sums[tile] = 0
    for tile in range(layers[0].target, len(work) // ROLES):
        total = np.zeros(2 * TILE, np.float32)
        for kind, role in ((BIAS, BIAS_SUMS), (FREQUENCY, FREQUENCY_SUMS)):
            part = work[tile * ROLES + role]
            for row in range(TILE):
                for column in range(TILE):
                    total[kind * TILE + column] += part[row * TILE + column]
            part[:] = 0
        adam_update(vectors, tile, total, size, epsilon, _SHRINK)


@parallel
def train(
    layers: np.ndarray,
    weights: np.ndarray,
    vectors: np.ndarray,
    work: np.ndarray,
    turned: np.ndarray,
    sums: np.ndarray,
    x: np.ndarray,
    terms: np.ndarray,
    sizes: np.ndarray,
    epsilons: np.ndarray,
) -> None:
    """An epoch for each step size. `terms` is rows × (y, weight, penalty)."""
    for member in prange(len(weights)):
        for epoch in range(len(sizes)):
            scratch = (work[member], turned[member], sums[member])
            size, epsilon = sizes[epoch], epsilons[epoch]
            _epoch(layers, weights[member], vectors[member], scratch, x, terms, size, epsilon)


@parallel
def predict(
    layers: np.ndarray,
    weights: np.ndarray,
    vectors: np.ndarray,
    work: np.ndarray,
    x: np.ndarray,
    out: np.ndarray,
) -> None:
    """Fill `out`, which is members × blocks of rows × tiles of outputs."""
    last = layers[-1].target
    for member in prange(len(weights)):
        _spread_vectors(vectors[member], work[member])
        for block in range(len(x)):
            _forward(layers, weights[member], work[member], x[block])
            for tile in range(out.shape[2]):
                _copy(out[member, block, tile], work[member, (last + tile) * ROLES + VALUE])
