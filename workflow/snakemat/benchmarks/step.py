"""A batch-32 training step on our CPU path, beside Keras' `fit`."""

import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from snakemat.benchmarks.timing import medians, sampled_rows, seconds_of, write_results
from snakemat.composition.networks import describe
from snakemat.training import adam, keras_engine
from snakemat.training.hardware import choose_runtime
from snakemat.training.initial import network_weights
from snakemat.training.recipe import BATCH, PaperRecipe, Rows
from snakemat.training.tuned import TunedLearner


def _keras_seconds(model: Any, rows: Rows) -> float:
    """The steps alone. A whole `fit` also idles at its end, for up to as long again."""
    moments = []

    def note(batch: int, logs: object = None) -> None:
        moments.append(time.perf_counter())

    clock = keras_engine.keras.callbacks.LambdaCallback(
        on_train_batch_begin=note, on_train_batch_end=note
    )
    model.fit(*rows, batch_size=BATCH, verbose=0, callbacks=[clock])
    return moments[-1] - moments[0]


def _time(model: str, rows: Rows, threads: int, rounds: int) -> dict:
    network, rate = describe(model, rows.x.shape[1]), PaperRecipe.learning_rate
    steps = len(rows.y) // BATCH
    learner = TunedLearner(network, network_weights(network, 0), threads)
    learner.attach(rows)
    order, sizes = np.arange(len(rows.y)), adam.step_sizes(rate, 0, steps)
    timers = {"ours": partial(seconds_of, partial(learner.train, order, sizes, 0))}
    for name, xla in (("keras", False), ("keras_xla", True)):
        rival, _ = keras_engine.build(network)
        rival.compile(keras_engine.keras.optimizers.Adam(rate), "mae", jit_compile=xla)
        timers[name] = partial(_keras_seconds, rival, rows)
    seconds = medians(timers, rounds)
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
