"""Our recipe for stacked members: SOAP on the MAE, with a warm-up and then a decay to zero."""

import logging

import numpy as np
import torch

from snakemat.errors import SnakematError
from snakemat.progress import progress_timer
from snakemat.training.arrays import Arrays
from snakemat.training.flat_adam import to_host
from snakemat.training.soap import Soap
from snakemat.training.stack import Stack
from snakemat.training.stack_plain import forward

log = logging.getLogger(__name__)

PEAK_RATE = 2e-2
WARM_UP = 0.03  # of the steps
WEIGHT_DECAY = 0.1
BATCH = 1024


def train(
    stack: Stack,
    start: Arrays,
    x: np.ndarray,
    y: np.ndarray,
    steps: int,
    seed: int,
    device: str,
    frozen: int = 0,
) -> Arrays:
    # The matrices are too small to share out, and one thread gives the same sums every time.
    torch.set_num_threads(1)
    weights = {name: torch.tensor(start[name], device=device) for name in stack.shapes()}
    free = {n: w.requires_grad_() for n, w in weights.items() if int(n.split(".")[0]) > frozen}
    rows, targets = (torch.tensor(array, dtype=torch.float32, device=device) for array in (x, y))
    # A layer's bias is one more row of its kernel.
    groups = [[f"{n}.kernel", f"{n}.bias"] for n in range(frozen + 1, len(stack.layers) + 1)]
    groups += [[name] for name in free if name.endswith("frequency")]
    optimisers = [
        Soap(torch.cat([weights[name].detach() for name in group], 1)) for group in groups
    ]
    random, timer = np.random.default_rng(seed), progress_timer()

    for step in range(steps):
        batch = random.choice(len(y), BATCH, replace=False) if len(y) > BATCH else slice(None)
        loss = (forward(stack, weights, rows[batch])[..., 0] - targets[batch]).abs().mean(1).sum()
        gradients = dict(zip(free, torch.autograd.grad(loss, [*free.values()]), strict=True))
        rate = PEAK_RATE * min((step + 1) / (WARM_UP * steps), (1 - step / steps) ** 2)
        with torch.no_grad():
            for group, optimiser in zip(groups, optimisers, strict=True):
                direction = optimiser.direction(torch.cat([gradients[name] for name in group], 1))
                parts = direction.split([weights[name].shape[1] for name in group], 1)
                for name, part in zip(group, parts, strict=True):
                    weights[name].mul_(1 - rate * WEIGHT_DECAY).sub_(part, alpha=rate)
        if timer.due():
            log.info("step %d of %d", step + 1, steps)
    trained = to_host(weights)
    if not all(np.isfinite(array).all() for array in trained.values()):
        raise SnakematError("The loss turned NaN or infinite. Look for extreme targets.")
    return trained
