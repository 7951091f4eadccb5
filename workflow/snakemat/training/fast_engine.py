"""The `fast` recipe's loop: large batches, bfloat16 where it is native, and a falling rate.

It needs no validation rows, since the run's length is fixed beforehand.
"""

import math
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from snakemat.progress import Stopwatch
from snakemat.training.arrays import Arrays, nest, unnest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.flat_adam import copy_into, to_host
from snakemat.training.muon import Muon
from snakemat.training.objective import loss_and_errors
from snakemat.training.recipe import History, Rows, Trained, shuffle

WARM_UP = 0.05  # of the steps


@dataclass(frozen=True)
class FastRecipe:
    epochs: int
    batch: int
    learning_rate: float
    weight_decay: float
    last_rate: float = 0.0  # as a share of the first
    averaging: float = 0.0  # the saved weights are a mean over about this share of the steps

    def rate(self, step: int, steps: int) -> float:
        rising, falling = (step + 1) / (WARM_UP * steps), 1 - (1 - self.last_rate) * step / steps
        return self.learning_rate * min(rising, falling)


def _precision(device: str) -> torch.dtype:
    if device == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def _optimiser_state(optimisers: list[torch.optim.Optimizer]) -> Arrays:
    return to_host(
        {
            f"{number}/{index}/{name}": tensor
            for number, optimiser in enumerate(optimisers)
            for index, state in optimiser.state_dict()["state"].items()
            for name, tensor in state.items()
        }
    )


def _restore(optimisers: list[torch.optim.Optimizer], arrays: Arrays) -> None:
    for number, optimiser in enumerate(optimisers):
        states: dict[int, dict[str, Tensor]] = {}
        for key, array in unnest(str(number), arrays).items():
            index, name = key.split("/")
            states.setdefault(int(index), {})[name] = torch.tensor(array)
        optimiser.load_state_dict(optimiser.state_dict() | {"state": states})


def train(
    network: nn.Module,
    matrices: list[Tensor],
    rows: Rows,
    recipe: FastRecipe,
    seed: int,
    device: str,
    checkpoint: Checkpoint | None = None,
) -> Trained:
    """Muon trains `matrices`, and AdamW the network's other weights."""
    # A second thread gains little at these sizes, and would change the order of the sums.
    torch.set_num_threads(1)
    network.train()
    precision, orthogonal = _precision(device), {id(matrix) for matrix in matrices}
    weights = {name: w for name, w in network.named_parameters() if w.requires_grad}
    means = {name: weight.detach().clone() for name, weight in weights.items() if recipe.averaging}
    others = [weight for weight in weights.values() if id(weight) not in orthogonal]
    optimisers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=recipe.weight_decay, fused=True)
    ]
    if matrices:
        optimisers.append(Muon(matrices, recipe.weight_decay, precision))
    earlier: list[list] = []
    if checkpoint and (saved := checkpoint.load()):
        arrays, earlier = saved
        copy_into(network.state_dict(), unnest("network", arrays))
        copy_into(means, unnest("means", arrays))
        _restore(optimisers, unnest("optimisers", arrays))
    x, y = (torch.tensor(array, dtype=torch.float32, device=device) for array in rows)
    history = History(math.ceil(len(y) / recipe.batch), earlier)
    total = recipe.epochs * history.steps_per_epoch

    for epoch in range(len(earlier), recipe.epochs):
        stopwatch, error = Stopwatch(one_core=device == "cpu"), torch.zeros((), device=device)
        order, noise = shuffle(len(y), seed, epoch)
        torch.manual_seed(noise)
        batches = torch.tensor(order, device=device).tensor_split(history.steps_per_epoch)
        for step, batch in enumerate(batches, start=epoch * history.steps_per_epoch):
            rate = recipe.rate(step, total)
            with torch.autocast(device, torch.bfloat16, enabled=precision == torch.bfloat16):
                outputs = network(x[batch])
            loss, errors = loss_and_errors(outputs.float(), y[batch])
            network.zero_grad()
            loss.backward()
            for optimiser in optimisers:
                for group in optimiser.param_groups:
                    group["lr"] = rate
                optimiser.step()
            for name, mean in means.items():
                mean.lerp_(weights[name].detach(), min(1, 1 / (recipe.averaging * (step + 1))))
            error += errors.sum()
        history.record(rate, float(error) / len(y), None, stopwatch.seconds())
        if checkpoint and checkpoint.due():
            arrays = nest("network", to_host(network.state_dict())) | nest("means", to_host(means))
            checkpoint.save(
                arrays | nest("optimisers", _optimiser_state(optimisers)), history.epochs
            )
    return Trained(to_host(network.state_dict() | means), history.epochs)


@torch.no_grad()
def predict(network: nn.Module, x: np.ndarray, device: str, batch: int) -> np.ndarray:
    """In float32, whatever the network was trained in."""
    network.eval()
    # Padded, so that a row goes through the same arithmetic whatever its company.
    rows = torch.tensor(x)[np.arange(len(x) + -len(x) % batch) % max(len(x), 1)]
    parts = [network(part.to(device))[:, 0] for part in rows.split(batch) if len(part)]
    return torch.cat(parts)[: len(x)].cpu().numpy() if parts else np.empty(0, np.float32)
