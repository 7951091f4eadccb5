"""Train and apply one composition network with the `fast` recipe."""

import math
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn

from snakemat.composition.model import feature_scaler, scaled_inputs
from snakemat.composition.networks import SET_NETWORK, describe
from snakemat.composition.set_network import LARGE_TABLE, SMALL_TABLE, SetNetwork, width_for
from snakemat.training import fast_engine, plain
from snakemat.training.arrays import Arrays, nest, scale, unnest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.fast_engine import FastRecipe
from snakemat.training.flat_adam import copy_into
from snakemat.training.hardware import Runtime
from snakemat.training.initial import network_weights
from snakemat.training.network import Network
from snakemat.training.recipe import Rows, Trained

Bounds = tuple[float, float]  # to which predictions are clipped

PREDICTION_BATCH = 256
DENSE_INPUT_SCALE = 0.3  # the paper's networks learn sooner from smaller activations
LONG_RUN = 40_000  # rows, beyond which more steps call for smaller ones
# Of the usual, for a pre-trained network, which would otherwise forget what it knows.
TRANSFER_RATE = 0.1
TRANSFER_EPOCHS = 0.4


def recipe_for(
    model: str, rows: int, most_epochs: int | None = None, pretrained: bool = False
) -> FastRecipe:
    """Everything follows from the table's size."""
    batch = int(np.clip(2 ** round(np.log2(rows / 32)), 32, 512))
    fewest = 36 if rows < LARGE_TABLE else 48  # the widest network is still learning at 36
    epochs = int(np.clip(round(80 * (rows / 4000) ** (-1 / 3)), fewest, 120))
    rate = 6e-3 * min(1, (LONG_RUN / rows) ** 0.5)
    if model != SET_NETWORK:
        recipe = FastRecipe(epochs, min(batch, 256), 1e-3, weight_decay=0.01)
    elif rows < SMALL_TABLE:  # soon learnt by heart, so averaging does more than settling would
        recipe = FastRecipe(epochs, batch, rate, weight_decay=0.1, last_rate=0.3, averaging=0.12)
    else:
        recipe = FastRecipe(epochs, batch, rate, weight_decay=0.1)
    if pretrained:
        rate, epochs = TRANSFER_RATE * recipe.learning_rate, round(TRANSFER_EPOCHS * epochs)
        recipe = replace(recipe, epochs=epochs, learning_rate=rate)
    return replace(recipe, epochs=min(recipe.epochs, most_epochs or epochs))


def bounds_for(y: np.ndarray, lowest: float | None = None, highest: float | None = None) -> Bounds:
    """Targets that pile up on zero and never pass it, as gaps do, are bounded there."""
    if lowest is None and y.min() == 0 and np.sum(y == 0) > max(1, len(y) / 100):
        lowest = 0.0
    return (-math.inf if lowest is None else lowest, math.inf if highest is None else highest)


class _Dense(nn.Module):
    """One of the paper's networks, as a module."""

    def __init__(self, network: Network, seed: int) -> None:
        super().__init__()
        self.network, trainable = network, network.trainable()
        for name, array in network_weights(network, seed).items():
            holder = nn.Parameter if name in trainable else nn.Buffer
            setattr(self, name.replace(".", "_"), holder(torch.tensor(array)))

    def matrices(self) -> list[Tensor]:
        return []  # too wide for Muon to pay

    def forward(self, x: Tensor) -> Tensor:
        weights = {name: getattr(self, name.replace(".", "_")) for name in self.network.shapes()}
        return plain.forward(self.network, weights, x, self.training)[:, None]


def _rebuild(model: str, member: Arrays) -> SetNetwork | _Dense:
    network = (
        SetNetwork(torch.tensor(member["descriptors"]), *member["condition"].shape[::-1])
        if model == SET_NETWORK
        else _Dense(describe(model, len(member["1_kernel"])), seed=0)
    )
    copy_into(network.state_dict(), member)
    return network


def _target_scaler(y: np.ndarray) -> Arrays:
    """The mean deviation, unlike the standard one, survives a few wild targets."""
    centre = np.median(y, keepdims=True)
    return {"centre": centre, "spread": np.array([np.abs(y - centre).mean() or 1.0])}


@dataclass(frozen=True)
class Trainer:
    model: str
    features: str
    recipe: FastRecipe
    runtime: Runtime
    bounds: Bounds
    frozen: int = 0  # a pre-trained set network's first blocks, with the tokens before them

    def start(
        self, rows: Rows, descriptors: np.ndarray, seed: int, checkpoint: Checkpoint | None = None
    ) -> Trained:
        torch.manual_seed(seed)
        extras = rows.x.shape[1] - len(descriptors)
        network = (
            SetNetwork(torch.tensor(descriptors), extras, width_for(len(rows.y)))
            if self.model == SET_NETWORK
            else _Dense(describe(self.model, rows.x.shape[1]), seed)
        )
        scaler = feature_scaler(self.features, rows.x)
        if self.model != SET_NETWORK:
            scaler = scaler or {"centre": np.zeros(1), "spread": np.ones(1)}
            scaler["spread"] /= DENSE_INPUT_SCALE
        return self._train(network, rows, scaler, _target_scaler(rows.y), seed, checkpoint)

    def transfer(
        self, rows: Rows, base: Arrays, seed: int, checkpoint: Checkpoint | None = None
    ) -> Trained:
        """From a set network that learnt other targets, in any unit, and no extra inputs."""
        elements, width = base["embedding"].shape
        condition = np.zeros((width, rows.x.shape[1] - elements), np.float32)
        network = _rebuild(self.model, base | {"condition": condition})
        assert isinstance(network, SetNetwork)
        scaler, target = feature_scaler(self.features, rows.x), _target_scaler(rows.y)
        inputs, scaled = scaled_inputs(rows.x, scaler), scale(rows.y, target)
        before = fast_engine.predict(network, inputs, "cpu", PREDICTION_BATCH)
        before = before.clip(*scale(base["bounds"], unnest("target", base)))
        scaled = scaled.clip(*np.quantile(scaled, [0.01, 0.99]))
        line = np.linalg.lstsq(np.column_stack([before, np.ones(len(before))]), scaled)[0]
        network.rescale_output(*line.tolist())
        return self._train(network, rows, scaler, target, seed, checkpoint)

    def carry_on(self, rows: Rows, member: Arrays, seed: int) -> Trained:
        """Train a member further, on more rows of the same table."""
        scalers = unnest("scaler", member), unnest("target", member)
        return self._train(_rebuild(self.model, member), rows, *scalers, seed)

    def _train(
        self,
        network: SetNetwork | _Dense,
        rows: Rows,
        scaler: Arrays,
        target: Arrays,
        seed: int,
        checkpoint: Checkpoint | None = None,
    ) -> Trained:
        if self.frozen and isinstance(network, SetNetwork):
            network.freeze(self.frozen)
        weights, history = fast_engine.train(
            network.to(self.runtime.device),
            network.matrices(),
            Rows(scaled_inputs(rows.x, scaler), scale(rows.y, target)),
            self.recipe,
            seed,
            self.runtime.device,
            checkpoint,
        )
        history = [epoch._replace(loss=epoch.loss * target["spread"].item()) for epoch in history]
        scalers = nest("scaler", scaler) | nest("target", target)
        return Trained(weights | scalers | {"bounds": np.array(self.bounds)}, history)


class Predictor:
    def __init__(self, model: str, member: Arrays, runtime: Runtime) -> None:
        self.scaler, self.target = unnest("scaler", member), unnest("target", member)
        self.bounds, self.device = member["bounds"], runtime.device
        self.network = _rebuild(model, member).to(self.device)
        torch.set_num_threads(runtime.threads)

    def __call__(self, x: np.ndarray) -> np.ndarray:
        x = scaled_inputs(x, self.scaler)
        outputs = fast_engine.predict(self.network, x, self.device, PREDICTION_BATCH)
        return (outputs * self.target["spread"] + self.target["centre"]).clip(*self.bounds)
