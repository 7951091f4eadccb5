"""The `fast` recipe's loop: large batches, bfloat16 where it is native, and a decay to zero.

It needs no validation rows, since the run's length is fixed beforehand.
"""

import math
import time
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from snakemat.training.arrays import Arrays, nest, unnest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.flat_adam import copy_into, to_host
from snakemat.training.muon import Muon
from snakemat.training.recipe import History, Rows, Trained, shuffle

WARM_UP = 0.05  # of the steps


@dataclass(frozen=True)
class FastRecipe:
    epochs: int
    batch: int
    learning_rate: float
    weight_decay: float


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
    precision, orthogonal = _precision(device), {id(matrix) for matrix in matrices}
    others = [weight for weight in network.parameters() if id(weight) not in orthogonal]
    optimisers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=recipe.weight_decay, fused=True)
    ]
    if matrices:
        optimisers.append(Muon(matrices, recipe.weight_decay, precision))
    earlier: list[list] = []
    if checkpoint and (saved := checkpoint.load()):
        arrays, earlier = saved
        copy_into(network.state_dict(), unnest("network", arrays))
        _restore(optimisers, unnest("optimisers", arrays))
    x, y = (torch.tensor(array, dtype=torch.float32, device=device) for array in rows)
    history = History(math.ceil(len(y) / recipe.batch), earlier)
    total = recipe.epochs * history.steps_per_epoch

    for epoch in range(len(earlier), recipe.epochs):
        started, error = time.perf_counter(), torch.zeros((), device=device)
        order, noise = shuffle(len(y), seed, epoch)
        torch.manual_seed(noise)
        batches = torch.tensor(order, device=device).tensor_split(history.steps_per_epoch)
        for step, batch in enumerate(batches, start=epoch * history.steps_per_epoch):
            rate = recipe.learning_rate * min((step + 1) / (WARM_UP * total), 1 - step / total)
            with torch.autocast(device, torch.bfloat16, enabled=precision == torch.bfloat16):
                loss = (network(x[batch]).float() - y[batch]).abs().mean()
            network.zero_grad()
            loss.backward()
            for optimiser in optimisers:
                for group in optimiser.param_groups:
                    group["lr"] = rate
                optimiser.step()
            error += loss.detach() * len(batch)
        history.record(rate, float(error) / len(y), None, time.perf_counter() - started)
        if checkpoint and checkpoint.due():
            arrays = nest("network", to_host(network.state_dict()))
            checkpoint.save(
                arrays | nest("optimisers", _optimiser_state(optimisers)), history.epochs
            )
    return Trained(to_host(network.state_dict()), history.epochs)


@torch.no_grad()
def predict(network: nn.Module, x: np.ndarray, device: str, batch: int) -> np.ndarray:
    """In float32, whatever the network was trained in."""
    network.eval()
    parts = [network(part.to(device)) for part in torch.tensor(x).split(batch)] if len(x) else []
    return torch.cat(parts).cpu().numpy() if parts else np.empty(0, np.float32)
