"""A batch-32 training step on our CPU path, beside Keras' `fit`."""

from functools import partial
from pathlib import Path

import numpy as np

from snakemat.benchmarks.timing import median_seconds, sampled_rows, write_results
from snakemat.composition.networks import describe
from snakemat.training import adam, keras_engine
from snakemat.training.hardware import choose_runtime
from snakemat.training.initial import network_weights
from snakemat.training.recipe import BATCH, PaperRecipe, Rows
from snakemat.training.tuned import TunedLearner


def _time(model: str, rows: Rows, threads: int, rounds: int) -> dict:
    network, rate = describe(model, rows.x.shape[1]), PaperRecipe.learning_rate
    steps = len(rows.y) // BATCH
    learner = TunedLearner(network, network_weights(network, 0), threads)
    learner.attach(rows)
    order, sizes = np.arange(len(rows.y)), adam.step_sizes(rate, 0, steps)
    rivals = {"ours": partial(learner.train, order, sizes, 0)}
    for name, xla in (("keras", False), ("keras_xla", True)):
        rival, _ = keras_engine.build(network)
        rival.compile(keras_engine.keras.optimizers.Adam(rate), "mae", jit_compile=xla)
        rivals[name] = partial(rival.fit, *rows, batch_size=BATCH, verbose=0)
    seconds = median_seconds(rivals, rounds)
    return {
        "model": model,
        **{f"{name}_ms": 1000 * total / steps for name, total in seconds.items()},
        "times_faster_than_keras": seconds["keras"] / seconds["ours"],
        "times_faster_than_xla": seconds["keras_xla"] / seconds["ours"],
    }


def compare(
    *,
    rows: Path,
    matrix: Path,
    summary: Path,
    models: list[str],
    threads: int,
    rounds: int,
    steps: int,
    **outputs: Path,
) -> None:
    runtime = choose_runtime("tensorflow", "cpu", threads)
    data = sampled_rows(rows, matrix, steps)
    write_results(
        [_time(model, data, threads, rounds) for model in models],
        "One float32 training step at batch 32, on 86 element fractions.",
        f"Median of {rounds} rounds of {steps} steps, taken in turn on {threads} threads of "
        f"{runtime.hardware()}. Keras {keras_engine.keras.__version__} on TensorFlow "
        f"{keras_engine.tf.__version__}.",
        **outputs,
    )
