"""Train and apply one composition network with the `fast` recipe."""

import numpy as np
import torch
from torch import Tensor, nn

from snakemat.composition.model import feature_scaler, scaled_inputs
from snakemat.composition.networks import SET_NETWORK, describe
from snakemat.composition.set_network import SetNetwork, width_for
from snakemat.training import fast_engine, plain
from snakemat.training.arrays import Arrays, fit_scaler, nest, scale, unnest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.fast_engine import FastRecipe
from snakemat.training.flat_adam import copy_into
from snakemat.training.hardware import Runtime
from snakemat.training.initial import network_weights
from snakemat.training.network import Network
from snakemat.training.recipe import Rows, Trained

PREDICTION_BATCH = 256


def recipe_for(model: str, rows: int, most_epochs: int | None = None) -> FastRecipe:
    """Everything follows from the table's size."""
    batch = int(np.clip(2 ** round(np.log2(rows / 32)), 32, 512))
    epochs = int(np.clip(round(80 * (rows / 4000) ** -0.25), 20, 120))
    epochs = min(epochs, most_epochs or epochs)
    if model == SET_NETWORK:
        return FastRecipe(epochs, batch, learning_rate=4e-3, weight_decay=0.1)
    return FastRecipe(epochs, min(batch, 256), learning_rate=1e-3, weight_decay=0.01)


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
        return plain.forward(self.network, weights, x, self.training)


def train_member(
    model: str,
    features: str,
    rows: Rows,
    properties: np.ndarray,
    recipe: FastRecipe,
    seed: int,
    runtime: Runtime,
    checkpoint: Checkpoint | None = None,
) -> Trained:
    """`properties` is elements × tabulated properties, which the set network starts from."""
    scaler, centre = feature_scaler(features, rows.x), np.median(rows.y, keepdims=True)
    # The mean deviation, unlike the standard one, survives a few wild targets.
    target = {"centre": centre, "spread": np.array([np.abs(rows.y - centre).mean() or 1.0])}
    torch.manual_seed(seed)
    network: SetNetwork | _Dense
    if model == SET_NETWORK:
        standard = torch.tensor(scale(properties, fit_scaler(properties)))
        network = SetNetwork(standard, width_for(len(rows.y)))
    else:
        network = _Dense(describe(model, rows.x.shape[1]), seed)
    network.to(runtime.device)
    scaled = Rows(scaled_inputs(rows.x, scaler), scale(rows.y, target))
    weights, history = fast_engine.train(
        network, network.matrices(), scaled, recipe, seed, runtime.device, checkpoint
    )
    history = [epoch._replace(loss=epoch.loss * target["spread"].item()) for epoch in history]
    return Trained(weights | nest("scaler", scaler) | nest("target", target), history)


class Predictor:
    def __init__(self, model: str, member: Arrays, runtime: Runtime) -> None:
        self.scaler, self.target = unnest("scaler", member), unnest("target", member)
        self.device = runtime.device
        self.network = (
            SetNetwork(torch.tensor(member["properties"]), member["embedding"].shape[1])
            if model == SET_NETWORK
            else _Dense(describe(model, len(member["1_kernel"])), seed=0)
        )
        copy_into(self.network.to(self.device).state_dict(), member)
        torch.set_num_threads(runtime.threads)

    def __call__(self, x: np.ndarray) -> np.ndarray:
        x = scaled_inputs(x, self.scaler)
        outputs = fast_engine.predict(self.network, x, self.device, PREDICTION_BATCH)
        return outputs * self.target["spread"] + self.target["centre"]
