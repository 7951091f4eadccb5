"""The tuned step, plain PyTorch and Keras, against each other."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from snakemat.composition.networks import describe
from snakemat.training import adam, keras_engine
from snakemat.training.initial import network_weights
from snakemat.training.keras_engine import keras
from snakemat.training.network import LEAKY_SLOPE, Layer, Network
from snakemat.training.plain import PlainLearner
from snakemat.training.recipe import Rows
from snakemat.training.tuned import TunedLearner

RATE = 1e-4


def made_up_rows(count, inputs=86, seed=0):
    random = np.random.default_rng(seed)
    return Rows(random.random((count, inputs), np.float32), random.normal(size=count).astype("f4"))


def without_dropout(network):
    return replace(network, layers=tuple(replace(layer, dropout=0) for layer in network.layers))


def one_pass(learner, rows, noise=0):
    learner.attach(rows)
    steps = -(-len(rows.y) // 32)
    return learner.train(np.arange(len(rows.y)), adam.step_sizes(RATE, 0, steps), noise)


@pytest.mark.parametrize(
    ("model", "counts"),
    [
        ("brnet", (4_548_385, 4_790_049)),
        ("ibrnet", (4_548_385, 4_790_049)),
        ("bnet", (3_670_849, 3_791_681)),
        ("irnet", (5_433_697, 5_554_529)),
        ("elemnet", (4_631_361, 4_691_777)),
    ],
)
def test_parameter_counts_are_the_authors(model, counts):
    assert tuple(describe(model, inputs).parameter_count() for inputs in (86, 145)) == counts


def test_initialisation_and_slope_are_keras_defaults():
    network = describe("irnet", 86)
    _, theirs = keras_engine.build(network)
    for name, ours in network_weights(network, 0).items():
        levels = [0, 0.25, 0.75, 1]
        expected = np.quantile(theirs[name].numpy(), levels)
        tolerance = 10 * np.ptp(expected) / np.sqrt(ours.size)
        np.testing.assert_allclose(np.quantile(ours, levels), expected, atol=tolerance)
    assert keras.layers.LeakyReLU().negative_slope == LEAKY_SLOPE


@pytest.mark.parametrize(
    ("model", "inputs"),
    [("elemnet", 86), ("irnet", 86), ("bnet", 86), ("brnet", 86), ("ibrnet", 145)],
)
def test_engines_take_the_same_steps(model, inputs):
    network = without_dropout(describe(model, inputs))
    start, random = network_weights(network, 0), np.random.default_rng(0)
    # In a batch of one row, batch norm gives beta alone. At 0 that sits on ReLU's kink.
    for name in start:
        if name.endswith((".beta", ".gamma")):
            start[name] += random.choice([-0.02, 0.02], start[name].shape).astype("f4")
    oracle, variables = keras_engine.build(network)
    oracle.compile(keras.optimizers.Adam(RATE), "mae")
    # Batch norm cancels the bias before it, whose gradient is then rounding noise alone.
    idle = {f"{number}.bias" for number, layer in network.numbered() if layer.batch_norm}

    def agree(seed):
        rows = made_up_rows(3 * 32 + 1, inputs, seed)
        for name, array in start.items():
            variables[name].assign(array)
        for moment in oracle.optimizer.variables[2:] + oracle.optimizer.variables[:1]:
            moment.assign(np.zeros(moment.shape, moment.dtype))
        loss = oracle.fit(*rows, batch_size=32, shuffle=False, verbose=0).history["loss"][0]
        theirs = {name: variables[name].numpy() for name in start.keys() - idle}
        expected = oracle(rows.x).numpy()[:, 0]
        gaps = []
        for learner in (TunedLearner(network, start, 2), PlainLearner(network, start, "cpu")):
            gaps.append(abs(one_pass(learner, rows) / loss - 1))
            gaps.append(abs(learner.predict(rows.x) - expected).max() / abs(expected).max())
            ours = learner.weights()
            for name, array in theirs.items():
                error = np.abs(ours[name] - array).mean() - np.spacing(np.abs(array)).mean()
                gaps.append(error / np.abs(array - start[name]).mean())
        return max(gaps) < 1e-4

    # Among a million activations, rounding sometimes puts one on the other side of its kink, in
    # any engine, and the paths part. A difference of method would show on every draw of rows.
    assert any(agree(seed) for seed in range(8))


@pytest.mark.parametrize("model", ["elemnet", "irnet", "brnet"])
def test_tuned_step_is_identical_on_one_thread_and_two(model):
    network, results = describe(model, 86), []
    for threads in (1, 2):
        learner = TunedLearner(network, network_weights(network, 0), threads)
        one_pass(learner, made_up_rows(70))
        results.append(learner.weights())
    np.testing.assert_equal(*results)


def test_a_prediction_does_not_depend_on_the_other_rows():
    network, x = describe("irnet", 86), made_up_rows(50).x
    learner = TunedLearner(network, network_weights(network, 0), 1)
    np.testing.assert_array_equal(learner.predict(x)[37:40], learner.predict(x[37:40]))


def test_dropout_drops_its_share_scales_the_rest_and_is_off_in_prediction():
    width, rate = 4096, 0.3
    network = Network(1, (Layer(width, 0, dropout=rate), Layer(1, 1)))
    weights = network_weights(network, 0)
    weights["1.kernel"][:], weights["2.kernel"][:] = 1, 1 / width
    row = Rows(np.ones((1, 1), "f4"), np.zeros(1, "f4"))
    masks = []
    for noise in (0, 1000):
        learner = TunedLearner(network, weights, 1)
        assert learner.predict(row.x)[0] == pytest.approx(1)
        output = one_pass(learner, row, noise)
        after = learner.weights()
        kept = after["2.kernel"][:, 0] != weights["2.kernel"][:, 0]
        assert kept.mean() == pytest.approx(1 - rate, abs=0.025)
        assert output == pytest.approx(kept.mean() / (1 - rate), rel=1e-3)
        np.testing.assert_array_equal(after["1.kernel"][0] != 1, kept)  # the same mask backwards
        masks.append(kept)
    assert np.mean(masks[0] != masks[1]) == pytest.approx(2 * rate * (1 - rate), abs=0.03)


def small_run():
    layers = (
        Layer(70, 0, 0.3, batch_norm=True, skip=True),
        Layer(70, 1, 0, skip=True),
        Layer(1, 2),
    )
    network, rows = Network(86, layers), made_up_rows(75)
    learner = TunedLearner(network, network_weights(network, 0), 1)
    one_pass(learner, rows)
    return learner.predict(rows.x)


def test_kernels_are_right_without_wide_vectors(tmp_path):
    script = "import sys, numpy, test_engines; numpy.save(sys.argv[1], test_engines.small_run())"
    plain_cpu = {"NUMBA_CPU_NAME": "generic", "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "out"], env=os.environ | plain_cpu, check=True
    )
    np.testing.assert_allclose(np.load(tmp_path / "out.npy"), small_run(), atol=1e-5)
