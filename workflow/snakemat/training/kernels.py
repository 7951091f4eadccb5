"""Numba kernels for a batch-32 training step on the CPU.

At this batch size a step is mostly traffic over the weights and their two Adam moments, so no
weight gradient is ever stored: each tile of it is formed in cache and applied at once.

A weight tile is inputs × outputs. An activation tile is features × batch, so the batch fills the
vector lanes. Every sum is made by one thread in one order, so the results depend neither on the
number of threads nor on a row's batch mates.
"""

from typing import Any

import numpy as np
from numba import prange

from snakemat.training.adam import EPSILON
from snakemat.training.network import NORM_EPSILON, NORM_MOMENTUM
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
    set_product,
    transpose,
)

NONE = -1
BIAS, SKIP_BIAS, GAMMA, BETA = range(4)
MEAN, VARIANCE, INVERSE_STD = range(3)

# `kernel` and `skip_kernel` are first weight tiles; the other positions are activation tiles.
LAYER = np.dtype(
    [(name, np.int64) for name in ("source", "inputs", "target", "outputs", "merge")]
    + [(name, np.int64) for name in ("kernel", "skip_kernel", "identity_skip", "batch_norm")]
    + [("slope", np.float32), ("dropout", np.float32)]
)
_EPSILON = np.float32(EPSILON)
_NORM_EPSILON, _NORM_DECAY = np.float32(NORM_EPSILON), np.float32(1 - NORM_MOMENTUM)


@inlined
def _drop(tile: np.ndarray, rate: np.float32, noise: int) -> None:
    """Apply the dropout mask that `noise` determines; the backward pass applies it again."""
    kept, threshold = ONE / (ONE - rate), np.uint64(rate * 2.0**32)
    for i in range(TILE * TILE):
        bits = np.uint64(noise * TILE * TILE + i) * np.uint64(0x9E3779B97F4A7C15)  # SplitMix64
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        tile[i] *= kept if bits >> np.uint64(32) >= threshold else ZERO


@inlined
def _dense(
    out: np.ndarray, weights: np.ndarray, kernel: int, values: np.ndarray, layer: Any, column: int
) -> None:
    for row in range(layer.inputs):
        tile = kernel + row * layer.outputs + column
        upcoming = tile + layer.outputs if row + 1 < layer.inputs else kernel + column + 1
        target, source = layer.target + column, layer.source + row
        add_transposed_product(out, target, weights, tile, values, source, weights, (upcoming,))


@compiled
def _normalise(tile: np.ndarray, statistics: np.ndarray, rows: int) -> None:
    """Standardise each feature over the first `rows` rows, or by the running values if 0."""
    for feature in range(TILE):
        lane = tile[feature * TILE : (feature + 1) * TILE]
        mean, variance = statistics[MEAN, feature], statistics[VARIANCE, feature]
        if rows:
            total = squares = ZERO
            for b in range(rows):
                total += lane[b]
            batch_mean = total / np.float32(rows)
            for b in range(rows):
                squares += (lane[b] - batch_mean) * (lane[b] - batch_mean)
            batch_variance = squares / np.float32(rows)
            statistics[MEAN, feature] += (batch_mean - mean) * _NORM_DECAY
            statistics[VARIANCE, feature] += (batch_variance - variance) * _NORM_DECAY
            mean, variance = batch_mean, batch_variance
        scale = statistics[INVERSE_STD, feature] = ONE / np.sqrt(variance + _NORM_EPSILON)
        for b in range(TILE):
            lane[b] = (lane[b] - mean) * scale


@compiled
def _forward_tile(layer: Any, column: int, net: Any, rows: int, noise: int) -> None:
    weights, vectors, statistics, values, linear, gradients, _ = net
    target = layer.target + column
    if rows:
        gradients[target] = 0
    out, z, vector = values[target], linear[target], vectors[target]
    for feature in range(TILE):
        for b in range(TILE):
            z[feature * TILE + b] = vector[BIAS * TILE + feature]
    _dense(linear, weights, layer.kernel, values, layer, column)
    if layer.batch_norm:
        _normalise(z, statistics[target], rows)
    slope = layer.slope
    for feature in range(TILE):
        gamma, beta = vector[GAMMA * TILE + feature], vector[BETA * TILE + feature]
        skip_bias = vector[SKIP_BIAS * TILE + feature]
        for b in range(TILE):
            y = z[feature * TILE + b] * gamma + beta
            out[feature * TILE + b] = (y if y > 0 else y * slope) + skip_bias
    if layer.skip_kernel != NONE:
        _dense(values, weights, layer.skip_kernel, values, layer, column)
    for other in (layer.identity_skip, layer.merge):
        if other != NONE:
            added = values[other + column]
            for i in range(TILE * TILE):
                out[i] += added[i]
    if rows and layer.dropout:
        _drop(out, layer.dropout, noise + target)


@inlined
def _turn(out: np.ndarray, tile: np.ndarray, sums: np.ndarray) -> None:
    """Turn a tile to batch × features, and add its sums over the batch to `sums`."""
    transpose(out, tile)
    for b in range(TILE):
        for feature in range(TILE):
            sums[feature] += out[b * TILE + feature]


@compiled
def _backward_activation(
    layer: Any, column: int, net: Any, rows: int, noise: int, size: np.float32
) -> None:
    """Carry one tile's gradient back to the dense layers, and update its biases and scales.

    Afterwards `linear` holds the gradient at the main dense layer, and `gradients` at the skip.
    """
    _, vectors, statistics, _, linear, gradients, turned = net
    target = layer.target + column
    outer, z, vector = gradients[target], linear[target], vectors[target]
    slopes = np.zeros(4 * TILE, np.float32)
    if layer.dropout:
        _drop(outer, layer.dropout, noise + target)
    for other in (layer.identity_skip, layer.merge):
        if other != NONE:
            earlier = gradients[other + column]
            for i in range(TILE * TILE):
                earlier[i] += outer[i]
    slope = layer.slope
    if layer.batch_norm:
        for feature in range(TILE):
            gamma, beta = vector[GAMMA * TILE + feature], vector[BETA * TILE + feature]
            span = range(feature * TILE, feature * TILE + rows)
            total = weighted = ZERO
            for i in span:
                inner = outer[i] if z[i] * gamma + beta > 0 else outer[i] * slope
                total += inner
                weighted += inner * z[i]
            slopes[BETA * TILE + feature], slopes[GAMMA * TILE + feature] = total, weighted
            scale, share = gamma * statistics[target, INVERSE_STD, feature], ONE / np.float32(rows)
            for b in range(TILE):
                i = feature * TILE + b
                inner = outer[i] if z[i] * gamma + beta > 0 else outer[i] * slope
                z[i] = scale * (inner - (total + z[i] * weighted) * share) if b < rows else ZERO
    else:
        for i in range(TILE * TILE):
            z[i] = outer[i] if z[i] > 0 else outer[i] * slope
    _turn(turned[2 * column], z, slopes[BIAS * TILE :])
    if layer.skip_kernel != NONE:
        _turn(turned[2 * column + 1], outer, slopes[SKIP_BIAS * TILE :])
    adam_update(vectors, target, slopes, size, _EPSILON, ONE)


@compiled
def _backward_dense(layer: Any, row: int, net: Any, size: np.float32) -> None:
    """Pass the gradient on through one row of weight tiles, and update them."""
    weights, _, _, values, linear, gradients, turned = net
    source, third = layer.source + row, len(weights) // 3
    scratch = len(turned) - 1 - row  # a spare tile for each row, so threads never share one
    slopes = turned[scratch]
    for path in range(1 if layer.skip_kernel == NONE else 2):
        kernel, incoming = (layer.skip_kernel, gradients) if path else (layer.kernel, linear)
        for column in range(layer.outputs):
            tile = kernel + row * layer.outputs + column
            if layer.source:  # nothing needs the gradient at the network's input
                target = layer.target + column
                add_product(
                    gradients, source, weights, tile, incoming, target, weights, (third + tile,)
                )
            upcoming = (2 * third + tile, tile + 1)
            set_product(
                turned, scratch, values, source, turned, 2 * column + path, weights, upcoming
            )
            adam_update(weights, tile, slopes, size, _EPSILON, ONE)


@parallel
def step(
    layers: np.ndarray,
    weights: np.ndarray,
    vectors: np.ndarray,
    statistics: np.ndarray,
    values: np.ndarray,
    linear: np.ndarray,
    gradients: np.ndarray,
    turned: np.ndarray,
    x: np.ndarray,
    y: np.ndarray,
    noise: int,
    size: np.float32,
) -> np.ndarray:
    """Predict a batch of at most 32 rows and, if there are targets, take a step on their MAE."""
    rows = len(y)
    for feature in range(x.shape[1]):
        for b in range(TILE):
            value = x[b, feature] if b < len(x) else ZERO
            values[feature // TILE, feature % TILE * TILE + b] = value
    for number in range(len(layers)):
        for column in prange(layers[number].outputs):
            net = (weights, vectors, statistics, values, linear, gradients, turned)
            _forward_tile(layers[number], np.int64(column), net, rows, noise)
    predictions = values[-1, : len(x)].copy()
    if rows:
        for b in range(rows):
            gradients[-1, b] = np.sign(predictions[b] - y[b]) / np.float32(rows)
        for number in range(len(layers) - 1, -1, -1):
            for column in prange(layers[number].outputs):
                net = (weights, vectors, statistics, values, linear, gradients, turned)
                _backward_activation(layers[number], np.int64(column), net, rows, noise, size)
            for row in prange(layers[number].inputs):
                net = (weights, vectors, statistics, values, linear, gradients, turned)
                _backward_dense(layers[number], np.int64(row), net, size)
    return predictions
