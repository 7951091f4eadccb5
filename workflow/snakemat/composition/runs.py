"""One training job of the composition study."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from snakemat.composition.model import Predictor, train_member
from snakemat.composition.networks import describe
from snakemat.composition.records import rows_of, write_run
from snakemat.fingerprint import code_digest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.forks import Branching, latest
from snakemat.training.hardware import choose_runtime
from snakemat.training.recipe import PaperRecipe


def run(
    *,
    rows: Path,
    matrix: Path,
    summary: Path,
    model: str,
    features: str,
    recipe: dict[str, Any],
    seed: int,
    engine: str,
    device: str,
    threads: int,
    checkpoints: str,
    checkpoint_seconds: float,
    trunk: Path | None = None,
    forks: Path | None = None,
    **outputs: Path,
) -> None:
    """A run may start from the `trunk`'s saved states, or be that trunk and leave `forks`."""
    runtime = choose_runtime(engine, device, threads)
    table, x, schedule = pd.read_parquet(rows), np.load(matrix), PaperRecipe(**recipe)
    train, validation = rows_of(table, x, "train"), rows_of(table, x, "validation")
    settings = {"model": model, "features": features, "recipe": "paper", "seed": seed}
    settings |= asdict(schedule) | {"code": code_digest(__name__)}
    key = [settings, engine, runtime.device]
    checkpoint = Checkpoint(Path(checkpoints), checkpoint_seconds, key, *train, *validation)
    start = latest(trunk, schedule) if trunk else None
    drafts = checkpoint.path.with_suffix("")  # of the forks, kept here so that they outlive a kill
    if forks:
        drafts.mkdir(parents=True, exist_ok=True)
    job = train, validation, schedule, seed, runtime, checkpoint
    trained = train_member(model, features, *job, Branching(start, drafts if forks else None))
    predicted = table.assign(prediction=Predictor(model, trained.weights, runtime)(x))
    settings |= {"parameters": describe(model, x.shape[1]).parameter_count()}
    settings |= {"trunk_seconds": start.seconds if start else 0.0}
    write_run(settings | runtime.record(), trained, predicted, summary, **outputs)
    if forks:
        shutil.move(drafts, forks)
    checkpoint.remove()
