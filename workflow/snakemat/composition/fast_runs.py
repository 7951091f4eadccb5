"""One training job with the `fast` recipe."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import safetensors.numpy

from snakemat.composition import fast
from snakemat.composition.records import rows_of, write_run
from snakemat.fingerprint import code_digest
from snakemat.training.arrays import unnest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.hardware import choose_runtime
from snakemat.training.recipe import Rows


def run(
    *,
    rows: Path,
    matrix: Path,
    descriptors: Path,
    summary: Path,
    model: str,
    features: str,
    most_epochs: int | None,
    seed: int,
    device: str,
    checkpoints: str,
    checkpoint_seconds: float,
    threads: int,
    most_rows: int | None = None,
    pretrained: Path | None = None,
    frozen: int = 0,
    **outputs: Path,
) -> None:
    runtime = choose_runtime("torch", device, threads)
    table, x, tabulated = pd.read_parquet(rows), np.load(matrix), np.load(descriptors)
    train = rows_of(table, x, "train")
    if most_rows:
        chosen = np.random.default_rng(seed).permutation(len(train.y))[:most_rows]
        train = Rows(train.x[chosen], train.y[chosen])
    base = unnest("member0", safetensors.numpy.load_file(pretrained)) if pretrained else {}
    recipe = fast.recipe_for(model, len(train.y), most_epochs, pretrained=bool(base))
    trainer = fast.Trainer(model, features, recipe, runtime, fast.bounds_for(train.y), frozen)

    settings = {"model": model, "features": features, "recipe": "fast", "seed": seed}
    settings |= asdict(recipe) | {"most_epochs": most_epochs, "train_rows": len(train.y)}
    settings |= {"frozen": frozen, "code": code_digest(__name__)}
    key, data = (
        [settings, runtime.device],
        [*train, tabulated, *(base[name] for name in sorted(base))],
    )
    checkpoint = Checkpoint(Path(checkpoints), checkpoint_seconds, key, *data)
    trained = (
        trainer.transfer(train, base, seed, checkpoint)
        if base
        else trainer.start(train, tabulated, seed, checkpoint)
    )
    predictor = fast.Predictor(model, trained.weights, runtime)
    scored = table[table["split"] != "train"]
    predicted = scored.assign(prediction=predictor(x[table["split"] != "train"]))
    size = {"parameters": sum(weight.numel() for weight in predictor.network.parameters())}
    write_run(settings | runtime.record() | size, trained, predicted, summary, **outputs)
    checkpoint.remove()
