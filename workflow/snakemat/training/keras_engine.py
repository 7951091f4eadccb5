"""The authors' stack: Keras' own `fit`, Adam and callbacks on TensorFlow."""

import math
import os
import time
from collections.abc import Iterator
from typing import Any

os.environ["KERAS_BACKEND"] = "tensorflow"
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")

import keras
import numpy as np
import tensorflow as tf

from snakemat.training.arrays import Arrays, nest, unnest
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.hardware import Runtime
from snakemat.training.initial import network_weights
from snakemat.training.network import Network
from snakemat.training.recipe import (
    BATCH,
    DROP_FACTOR,
    LOWEST_RATE,
    History,
    PaperRecipe,
    Rows,
    Trained,
    shuffle,
)


def configure(threads: int, allow_gpu: bool) -> bool:
    """Set TensorFlow up, which must precede its first operation. Return whether it has a GPU."""
    tf.config.threading.set_intra_op_parallelism_threads(threads)
    tf.config.threading.set_inter_op_parallelism_threads(threads)
    if not allow_gpu:
        tf.config.set_visible_devices([], "GPU")
    return bool(tf.config.get_visible_devices("GPU"))


def gpu_name() -> str:
    device = tf.config.get_visible_devices("GPU")[0]
    return tf.config.experimental.get_device_details(device).get("device_name", "GPU")


def build(network: Network, seed: int = 0) -> tuple[keras.Model, dict[str, keras.Variable]]:
    """The network in Keras layers with their default settings, and its variables by our names."""
    outputs = [keras.Input((network.inputs,))]
    variables: dict[str, keras.Variable] = {}

    def apply(block: keras.Layer, x: Any, number: int, *kinds: str) -> Any:
        out = block(x)
        variables.update(zip((f"{number}.{kind}" for kind in kinds), block.weights, strict=True))
        return out

    for number, layer in network.numbered():
        source = outputs[layer.source]
        out = apply(keras.layers.Dense(layer.width), source, number, "kernel", "bias")
        if layer.batch_norm:
            kinds = ("gamma", "beta", "running_mean", "running_variance")
            out = apply(keras.layers.BatchNormalization(), out, number, *kinds)
        if layer.slope != 1:
            out = (keras.layers.LeakyReLU(layer.slope) if layer.slope else keras.layers.ReLU())(out)
        if network.projects(layer):
            kinds_of_skip = ("skip_kernel", "skip_bias")
            source = apply(keras.layers.Dense(layer.width), source, number, *kinds_of_skip)
        if layer.skip:
            out = keras.layers.Add()([out, source])
        if layer.merge is not None:
            out = keras.layers.Add()([out, outputs[layer.merge]])
        if layer.dropout:
            dropout_seed = (seed * len(network.layers) + number) % 2**31
            out = keras.layers.Dropout(layer.dropout, seed=dropout_seed)(out)
        outputs.append(out)
    return keras.Model(outputs[0], outputs[-1]), variables


def callbacks(recipe: PaperRecipe) -> list[keras.callbacks.Callback]:
    chosen = [keras.callbacks.EarlyStopping(patience=recipe.stop_after, restore_best_weights=True)]
    if recipe.drop_after:
        chosen.append(
            keras.callbacks.ReduceLROnPlateau(
                factor=DROP_FACTOR, patience=recipe.drop_after, min_lr=LOWEST_RATE
            )
        )
    return chosen


def _numbered(arrays: Any) -> Arrays:
    return {str(number): np.asarray(array) for number, array in enumerate(arrays)}


class _Recorder(keras.callbacks.Callback):
    """Keeps our history, and checkpoints the model, the optimiser and Keras' callbacks."""

    def __init__(self, rows: int, watched: list, checkpoint: Checkpoint | None) -> None:
        super().__init__()
        self.watched, self.checkpoint = watched, checkpoint
        self.saved = checkpoint.load() if checkpoint else None
        self.history = History(
            math.ceil(rows / BATCH), self.saved[1]["history"] if self.saved else []
        )

    def _variables(self) -> list[keras.Variable]:
        return [*self.model.variables, *self.model.optimizer.variables]

    def on_train_begin(self, logs: Any = None) -> None:
        # This callback comes last, so the others have already reset themselves.
        if not self.saved:
            return
        arrays, notes = self.saved
        self.model.optimizer.build(self.model.trainable_variables)
        for number, variable in enumerate(self._variables()):
            variable.assign(arrays[f"state/{number}"])
        best = unnest("best", arrays)
        self.watched[0].best_weights = [best[str(number)] for number in range(len(best))]
        for callback, (lowest, wait) in zip(self.watched, notes["callbacks"], strict=True):
            callback.best, callback.wait = lowest, wait

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self.started = time.perf_counter()
        self.rate = float(self.model.optimizer.learning_rate.numpy())

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        seconds = time.perf_counter() - self.started
        self.history.record(self.rate, logs["loss"], logs["val_loss"], seconds)
        if self.checkpoint and not self.model.stop_training and self.checkpoint.due():
            state = nest("state", _numbered(self._variables()))
            best = nest("best", _numbered(self.watched[0].best_weights))
            counters = [(callback.best, callback.wait) for callback in self.watched]
            notes = {"history": self.history.epochs, "callbacks": counters}
            self.checkpoint.save(state | best, notes)


def _batches(rows: Rows, seed: int, epochs: range) -> tf.data.Dataset:
    """The torch engine's batches. Keras' own shuffling could not be resumed half-way."""
    x, y = tf.constant(rows.x), tf.constant(rows.y)

    def orders() -> Iterator[np.ndarray]:
        return (shuffle(len(rows.y), seed, epoch)[0] for epoch in epochs)

    return (
        tf.data.Dataset.from_generator(orders, output_signature=tf.TensorSpec([None], tf.int64))
        .flat_map(lambda order: tf.data.Dataset.from_tensor_slices(order).batch(BATCH))
        .map(lambda batch: (tf.gather(x, batch), tf.gather(y, batch)))
        .prefetch(2)
    )


def train(
    network: Network,
    rows: Rows,
    validation: Rows,
    recipe: PaperRecipe,
    seed: int,
    runtime: Runtime,
    checkpoint: Checkpoint | None = None,
) -> Trained:
    model, variables = build(network, seed)
    for name, array in network_weights(network, seed).items():
        variables[name].assign(array)
    model.compile(keras.optimizers.Adam(recipe.learning_rate), "mean_absolute_error")
    watched = callbacks(recipe)
    recorder = _Recorder(len(rows.y), watched, checkpoint)
    epochs = range(len(recorder.history.epochs), recipe.max_epochs)
    model.fit(
        _batches(rows, seed, epochs),
        steps_per_epoch=recorder.history.steps_per_epoch,
        validation_data=tuple(validation),
        initial_epoch=epochs.start,
        epochs=epochs.stop,
        callbacks=[*watched, recorder],
        shuffle=False,
        verbose=0,
    )
    weights = {name: variable.numpy() for name, variable in variables.items()}
    return Trained(weights, recorder.history.epochs)
