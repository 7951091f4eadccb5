"""One training job of the composition study."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from snakemat.composition.model import Predictor, train_member
from snakemat.composition.networks import describe
from snakemat.files import read_json
from snakemat.fingerprint import code_digest
from snakemat.store import Model
from snakemat.training.arrays import nest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.hardware import choose_runtime
from snakemat.training.recipe import PaperRecipe, Rows


def run(
    *,
    rows: Path,
    matrix: Path,
    summary: Path,
    card: Path,
    weights: Path,
    history: Path,
    predictions: Path,
    model: str,
    features: str,
    recipe: dict[str, Any],
    seed: int,
    engine: str,
    device: str,
    threads: int,
    checkpoints: str,
    checkpoint_seconds: float,
) -> None:
    runtime = choose_runtime(engine, device, threads)
    table, x, schedule = pd.read_parquet(rows), np.load(matrix), PaperRecipe(**recipe)
    y = table["target"].to_numpy()
    train, validation = (
        Rows(x[table["split"] == part], y[table["split"] == part])
        for part in ("train", "validation")
    )
    settings = {"model": model, "features": features, "recipe": "paper", "seed": seed}
    settings |= asdict(schedule) | {"code": code_digest(__name__)}
    key = [settings, engine, runtime.device]
    checkpoint = Checkpoint(Path(checkpoints), checkpoint_seconds, key, *train, *validation)

    member, epochs = train_member(
        model, features, train, validation, schedule, seed, runtime, checkpoint
    )

    table.assign(prediction=Predictor(model, member, runtime)(x)).to_parquet(predictions)
    pd.DataFrame(epochs).to_csv(history, index=False)
    outcome = {
        "parameters": describe(model, x.shape[1]).parameter_count(),
        "epochs": len(epochs),
        "steps": epochs[-1].steps,
        "seconds": epochs[-1].seconds,
    }
    facts = {"kind": "composition", **settings, **runtime.record(), **outcome}
    Model(facts | {"members": 1, "data": read_json(summary)}, nest("member0", member)).write(
        card, weights
    )
    checkpoint.remove()
