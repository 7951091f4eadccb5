"""Train and apply one composition network. The workflow's rules and `snakemat fit` both do."""

from dataclasses import replace

import numpy as np

from snakemat.composition.elements import PAPER_SYMBOLS, SYMBOLS
from snakemat.composition.networks import describe, published_patience
from snakemat.training import forks, torch_engine
from snakemat.training.arrays import Arrays, fit_scaler, nest, scale, unnest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.hardware import Runtime
from snakemat.training.recipe import PaperRecipe, Rows, Trained


def published_recipe(model: str, max_epochs: int | None = None) -> PaperRecipe:
    recipe = PaperRecipe(**published_patience(model))
    return replace(recipe, max_epochs=max_epochs or recipe.max_epochs)


def feature_scaler(features: str, x: np.ndarray) -> Arrays:
    """Standardises all but element fractions: the attributes, and any extra inputs after them."""
    fractions = {"fractions": len(PAPER_SYMBOLS), "elements": len(SYMBOLS)}.get(features, 0)
    if fractions == x.shape[1]:
        return {}
    scaler = fit_scaler(x)
    scaler["centre"][:fractions], scaler["spread"][:fractions] = 0, 1
    return scaler


def scaled_inputs(x: np.ndarray, scaler: Arrays) -> np.ndarray:
    return scale(x, scaler) if scaler else np.asarray(x, np.float32)


def train_member(
    model: str,
    features: str,
    rows: Rows,
    validation: Rows,
    recipe: PaperRecipe,
    seed: int,
    runtime: Runtime,
    checkpoint: Checkpoint | None = None,
    branching: forks.Branching = forks.ALONE,
) -> Trained:
    scaler = feature_scaler(features, rows.x)
    rows, validation = (
        Rows(scaled_inputs(part.x, scaler), part.y.astype(np.float32))
        for part in (rows, validation)
    )
    job = describe(model, rows.x.shape[1]), rows, validation, recipe, seed, runtime, checkpoint
    if runtime.engine == "tensorflow":
        from snakemat.training import keras_engine

        weights, history = keras_engine.train(*job)
    else:
        weights, history = torch_engine.train(*job, branching)
    return Trained(weights | nest("scaler", scaler), history)


class Predictor:
    """A trained member, whichever engine trained it."""

    def __init__(self, model: str, member: Arrays, runtime: Runtime) -> None:
        network = describe(model, len(member["1.kernel"]))
        weights = {name: member[name] for name in network.shapes()}
        self.scaler = unnest("scaler", member)
        # Beside TensorFlow there may be no PyTorch, which the CPU path does not need.
        where = runtime if runtime.engine == "torch" else replace(runtime, device="cpu")
        self.learner = torch_engine.build(network, weights, where)

    def __call__(self, x: np.ndarray) -> np.ndarray:
        return self.learner.predict(scaled_inputs(x, self.scaler))
