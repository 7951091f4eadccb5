"""One training job of the benchmark."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd

from snakemat.composition import fast
from snakemat.composition.networks import SET_NETWORK
from snakemat.composition.records import rows_of, write_run
from snakemat.fingerprint import code_digest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.hardware import choose_runtime


def run(
    *,
    rows: Path,
    matrix: Path,
    properties: Path,
    summary: Path,
    most_epochs: int | None,
    seed: int,
    device: str,
    threads: int,
    checkpoints: str,
    checkpoint_seconds: float,
    **outputs: Path,
) -> None:
    runtime, table, x = (
        choose_runtime("torch", device, threads),
        pd.read_parquet(rows),
        np.load(matrix),
    )
    train, tabulated = rows_of(table, x, "train"), np.load(properties)
    recipe = fast.recipe_for(SET_NETWORK, len(train.y), most_epochs)
    settings = {"model": SET_NETWORK, "features": "elements", "recipe": "fast", "seed": seed}
    settings |= asdict(recipe) | {"most_epochs": most_epochs, "code": code_digest(__name__)}
    key = [settings, runtime.device]
    checkpoint = Checkpoint(Path(checkpoints), checkpoint_seconds, key, *train, tabulated)
    trained = fast.train_member(
        SET_NETWORK, "elements", train, tabulated, recipe, seed, runtime, checkpoint
    )
    predicted = table.assign(prediction=fast.Predictor(SET_NETWORK, trained.weights, runtime)(x))
    write_run(settings | runtime.record(), trained, predicted, summary, **outputs)
    checkpoint.remove()
