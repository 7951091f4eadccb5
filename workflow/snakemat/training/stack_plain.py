"""Stacked members in PyTorch's own operations: the CUDA path, which also runs on a CPU."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from snakemat.training.arrays import Arrays
from snakemat.training.flat_adam import FlatAdam, copy_into, to_host
from snakemat.training.graphs import captured
from snakemat.training.stack import LEARNING_RATE, LOWEST_FREQUENCY, WEIGHT_DECAY, Stack
from snakemat.training.task import Task

MOST_EPOCHS_AT_ONCE = 1024


class _Snake(torch.autograd.Function):
    """x + sin²(ax) / a. Its own backward pass needs half the passes over memory of autograd's."""

    @staticmethod
    def forward(context: Any, x: Tensor, a: Tensor) -> Tensor:
        a = torch.where(a.abs() > LOWEST_FREQUENCY, a, LOWEST_FREQUENCY)
        angle = a * x
        sin = angle.sin()
        ratio = sin / a
        context.save_for_backward(x, sin, angle.cos_().mul_(2), ratio)
        return torch.addcmul(x, sin, ratio)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:
        x, sin, twice_cos, ratio = context.saved_tensors
        by_a = (x * twice_cos).sub_(ratio).mul_(ratio).mul_(gradient).sum(-2, keepdim=True)
        return torch.addcmul(gradient, gradient, sin * twice_cos), by_a


def forward(stack: Stack, weights: dict[str, Tensor], x: Tensor) -> Tensor:
    """Members × rows × outputs."""
    x = x.expand(len(weights["1.kernel"]), -1, -1)
    for number, (_, activation) in enumerate(stack.layers, start=1):
        x = torch.baddbmm(weights[f"{number}.bias"], x, weights[f"{number}.kernel"])
        if activation == "relu":
            x = x.relu()
        elif activation == "snake":
            x = _Snake.apply(x, weights[f"{number}.frequency"])
        elif activation == "sine":
            x = (x * weights[f"{number}.frequency"]).sin()
    return x


class PlainStack:
    def __init__(self, stack: Stack, weights: Arrays, device: str) -> None:
        self.stack = stack
        self.adam = FlatAdam(weights, stack.shapes(), device)

    def weights(self, members: np.ndarray) -> Arrays:
        chosen = self.adam.resident(members)
        return {name: view[chosen].cpu().numpy() for name, view in self.adam.named().items()}

    def state(self) -> Arrays:
        return to_host(self.adam.state())

    def restore(self, state: Arrays) -> None:
        copy_into(self.adam.state(), state)

    def attach(self, task: Task) -> None:
        self.task = [self.adam.resident(array.astype(np.float32)) for array in task]
        # A step finds its size and epsilon on the device, so a graph can replay it.
        self.schedule = self.adam.resident(np.ones((MOST_EPOCHS_AT_ONCE, 2), np.float32))
        self.position = self.adam.resident(np.zeros(1, np.int64))
        self.step = captured(self._step, [*self.adam.state().values(), self.position])

    def _step(self) -> None:
        x, y, weight, penalty = self.task

        def loss(weights: dict[str, Tensor]) -> Tensor:
            predictions = forward(self.stack, weights, x)[..., 0]
            return ((predictions - y).abs() * weight + (-predictions).relu() * penalty).sum()

        size, epsilon = self.schedule[self.position][0]
        self.adam.step(loss, size, epsilon, shrink=1 - LEARNING_RATE * WEIGHT_DECAY)
        self.position += 1

    def train(self, sizes: np.ndarray, epsilons: np.ndarray) -> None:
        for part in torch.tensor(np.column_stack([sizes, epsilons])).split(MOST_EPOCHS_AT_ONCE):
            self.schedule[: len(part)].copy_(part)
            self.position.zero_()
            for _ in range(len(part)):
                self.step()

    def predict(self, x: np.ndarray) -> np.ndarray:
        rows = self.adam.resident(x.astype(np.float32))
        return forward(self.stack, self.adam.named(), rows).cpu().numpy()
