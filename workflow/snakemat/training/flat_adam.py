"""Adam on a device, over one flat vector: a handful of kernels instead of a handful per layer."""

import math
from collections.abc import Callable, Iterable

import numpy as np
import torch
from torch import Tensor

from snakemat.training.adam import BETA_1, BETA_2
from snakemat.training.arrays import Arrays

Tensors = dict[str, Tensor]


def to_host(tensors: Tensors) -> Arrays:
    return {name: tensor.detach().cpu().numpy().copy() for name, tensor in tensors.items()}


@torch.no_grad()
def copy_into(tensors: Tensors, arrays: Arrays) -> None:
    """In place, because a captured graph holds the tensors' addresses."""
    for name, tensor in tensors.items():
        tensor.copy_(torch.tensor(arrays[name]))


class FlatAdam:
    def __init__(self, weights: Arrays, names: Iterable[str], device: str) -> None:
        self.device = device
        self.shapes = {name: weights[name].shape for name in names}
        self.flat = self.resident(np.concatenate([weights[name].ravel() for name in self.shapes]))
        self.first, self.second = torch.zeros_like(self.flat), torch.zeros_like(self.flat)

    def resident(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, device=self.device)

    def named(self, flat: Tensor | None = None) -> Tensors:
        sizes = [math.prod(shape) for shape in self.shapes.values()]
        pieces = zip(self.shapes, (self.flat if flat is None else flat).split(sizes), strict=True)
        return {name: piece.view(self.shapes[name]) for name, piece in pieces}

    def state(self) -> Tensors:
        return {"flat": self.flat, "first": self.first, "second": self.second}

    def step(
        self,
        loss: Callable[[Tensors], Tensor],
        size: Tensor,
        epsilon: Tensor | float,
        shrink: float = 1.0,
    ) -> Tensor:
        """Return the loss before the step. `size` is a tensor, so it can change under a graph."""
        flat = self.flat.detach().requires_grad_()
        value = loss(self.named(flat))
        (gradient,) = torch.autograd.grad(value, flat)
        self.first.lerp_(gradient, 1 - BETA_1)
        self.second.lerp_(gradient.square_(), 1 - BETA_2)
        if shrink != 1:
            self.flat.mul_(shrink)
        self.flat.addcdiv_(self.first * size, self.second.sqrt().add_(epsilon), value=-1)
        return value.detach()
