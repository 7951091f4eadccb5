"""Whole runs of the paper recipe on a small network: resuming, best weights and divergence."""

import numpy as np
import pytest

from project import Fatal, KilledError
from snakemat.errors import SnakematError
from snakemat.training import keras_engine, torch_engine
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.hardware import Runtime, choose_runtime
from snakemat.training.network import Layer, Network
from snakemat.training.plain import PlainLearner
from snakemat.training.recipe import PaperRecipe, Rows
from snakemat.training.tuned import TunedLearner

NETWORK = Network(5, (Layer(40, 0, 0.3, batch_norm=True, skip=True, dropout=0.1), Layer(1, 1)))
RECIPE = PaperRecipe(stop_after=5, drop_after=2, learning_rate=0.05, max_epochs=60)
_x = np.random.default_rng(0).random((130, 5), np.float32)
_y = np.sin(5 * _x[:, 0]) + _x[:, 1]
ROWS, VALIDATION = Rows(_x[:100], _y[:100]), Rows(_x[100:], _y[100:])


@pytest.fixture(params=["tuned", "plain", "keras"])
def train(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(torch_engine, "build", lambda n, w, _: PlainLearner(n, w, "cpu"))
    engine = keras_engine if request.param == "keras" else torch_engine

    def run(checkpoint=None, recipe=RECIPE):
        return engine.train(NETWORK, ROWS, VALIDATION, recipe, 0, Runtime(), checkpoint)

    return run


def path(trained):
    return [epoch[:-1] for epoch in trained.history]


def test_a_killed_run_ends_as_an_unbroken_one_with_its_best_weights(train, tmp_path):
    whole = train()
    assert whole.history[-1].learning_rate < RECIPE.learning_rate
    best = min(epoch.validation_loss for epoch in whole.history)
    predictions = TunedLearner(NETWORK, whole.weights, 1).predict(VALIDATION.x)
    assert np.abs(predictions - VALIDATION.y).mean() == pytest.approx(best, rel=1e-4)

    checkpoint = Fatal(tmp_path, 0, "settings")
    checkpoint.saves_left = len(whole.history) - 4  # after the best epoch, in mid-stall
    with pytest.raises(KilledError):
        train(checkpoint)
    resumed = train(checkpoint)
    assert checkpoint.saves_left >= -4  # it did not start again
    assert path(resumed) == path(whole)
    np.testing.assert_equal(resumed.weights, whole.weights)


def test_engines_follow_one_path_without_dropout():
    network = Network(5, (Layer(40, 0, 0.3, skip=True), Layer(1, 1)))
    recipe = PaperRecipe(stop_after=4, drop_after=1, learning_rate=0.03, max_epochs=12)
    ours, theirs = (
        path(engine.train(network, ROWS, VALIDATION, recipe, 0, Runtime()))
        for engine in (torch_engine, keras_engine)
    )
    assert ours[-1][1] < recipe.learning_rate
    np.testing.assert_allclose(ours, theirs, rtol=1e-3)


def test_divergence_is_named(train):
    with pytest.raises(SnakematError, match=r"NaN or infinite in epoch 1.*learning rate"):
        train(recipe=PaperRecipe(5, learning_rate=1e30))


@pytest.mark.parametrize(("settings", "data"), [("other", [1.0]), ("same", [2.0])])
def test_a_checkpoint_of_other_settings_or_data_is_discarded(tmp_path, settings, data):
    Checkpoint(tmp_path, 0, "same", np.array([1.0])).save({"a": np.ones(1)}, [1])
    assert Checkpoint(tmp_path, 0, "same", np.array([1.0])).load()[1] == [1]
    assert Checkpoint(tmp_path, 0, settings, np.array(data)).load() is None
    assert not list(tmp_path.iterdir())


def test_a_damaged_checkpoint_is_not_used(tmp_path):
    checkpoint = Checkpoint(tmp_path, 0, "settings")
    checkpoint.save({"a": np.ones(100)}, [])
    checkpoint.path.write_bytes(checkpoint.path.read_bytes()[:-10])
    assert checkpoint.load() is None


def test_a_missing_gpu_is_an_error_only_when_asked_for():
    assert choose_runtime("torch", "auto", 1).device == "cpu"
    with pytest.raises(SnakematError, match="sees no GPU"):
        choose_runtime("torch", "cuda", 1)
