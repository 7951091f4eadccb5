"""The torch engine in PyTorch's own operations: the CUDA path, which also runs on a CPU."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from snakemat.training import adam
from snakemat.training.arrays import Arrays
from snakemat.training.flat_adam import FlatAdam, copy_into, to_host
from snakemat.training.graphs import captured
from snakemat.training.network import NORM_EPSILON, NORM_MOMENTUM, Network
from snakemat.training.recipe import BATCH, Rows

PREDICTION_BATCH = 8192


def _batch_norm(z: Tensor, weight: Callable[[str], Tensor], training: bool) -> Tensor:
    # PyTorch's own refuses a batch of one row and, unlike Keras, tracks the unbiased variance.
    mean, variance = weight("running_mean"), weight("running_variance")
    if training:
        batch_variance, batch_mean = torch.var_mean(z, dim=0, correction=0)
        mean.lerp_(batch_mean.detach(), 1 - NORM_MOMENTUM)
        variance.lerp_(batch_variance.detach(), 1 - NORM_MOMENTUM)
        mean, variance = batch_mean, batch_variance
    return (z - mean) * torch.rsqrt(variance + NORM_EPSILON) * weight("gamma") + weight("beta")


def forward(network: Network, weights: dict[str, Tensor], x: Tensor, training: bool) -> Tensor:
    outputs = [x]
    for number, layer in network.numbered():

        def weight(kind: str, number: int = number) -> Tensor:
            return weights[f"{number}.{kind}"]

        source = outputs[layer.source]
        out = torch.addmm(weight("bias"), source, weight("kernel"))
        if layer.batch_norm:
            out = _batch_norm(out.to(x.dtype), weight, training)
        if layer.slope != 1:
            out = functional.leaky_relu(out, layer.slope)
        if network.projects(layer):
            source = torch.addmm(weight("skip_bias"), source, weight("skip_kernel"))
        if layer.skip:
            out = out + source
        if layer.merge is not None:
            out = out + outputs[layer.merge]
        outputs.append(functional.dropout(out, layer.dropout, training))
    return outputs[-1][:, 0]


class PlainLearner:
    """Rows, row order and step sizes stay on the device, and a step finds its own among them."""

    def __init__(self, network: Network, weights: Arrays, device: str) -> None:
        self.network = network
        self.device = device
        self.adam = FlatAdam(weights, network.trainable(), device)
        running = weights.keys() - network.trainable()
        self.statistics = {name: self.adam.resident(weights[name]) for name in running}

    def weights(self) -> Arrays:
        return to_host(self.adam.named() | self.statistics)

    def state(self) -> Arrays:
        return to_host(self.adam.state() | self.statistics)

    def restore(self, state: Arrays) -> None:
        copy_into(self.adam.state() | self.statistics, state)

    def attach(self, rows: Rows) -> None:
        count = len(rows.y)
        self.x, self.y = self.adam.resident(rows.x), self.adam.resident(rows.y)
        self.order = torch.arange(count, device=self.device)
        self.sizes = torch.zeros(-(-count // BATCH), device=self.device)
        self.position = torch.zeros(1, dtype=torch.int64, device=self.device)
        self.error = torch.zeros((), dtype=torch.float64, device=self.device)
        changing = [*(self.adam.state() | self.statistics).values(), self.position, self.error]
        lengths = [min(BATCH, count - start) for start in range(0, count, BATCH)]
        steps = {length: captured(partial(self._step, length), changing) for length in {*lengths}}
        self.steps = [steps[length] for length in lengths]

    def _step(self, length: int) -> None:
        batch = self.order[self.position * BATCH + torch.arange(length, device=self.device)]

        def loss(weights: dict[str, Tensor]) -> Tensor:
            predictions = forward(self.network, weights | self.statistics, self.x[batch], True)
            return functional.l1_loss(predictions, self.y[batch])

        self.error += self.adam.step(loss, self.sizes[self.position], adam.EPSILON) * length
        self.position += 1

    def train(self, order: np.ndarray, sizes: np.ndarray, noise: int) -> float:
        torch.manual_seed(noise)
        self.order.copy_(torch.from_numpy(order))
        self.sizes.copy_(torch.from_numpy(sizes))
        self.position.zero_()
        self.error.zero_()
        for step in self.steps:
            step()
        return float(self.error) / len(order)

    def predict(self, x: np.ndarray) -> np.ndarray:
        weights = self.adam.named() | self.statistics
        batches = torch.tensor(x).split(PREDICTION_BATCH)
        parts = [forward(self.network, weights, part.to(self.device), False) for part in batches]
        return torch.cat(parts).cpu().numpy()
