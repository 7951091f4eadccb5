"""A run that forks from the trunk ends as one that starts afresh."""

import numpy as np
import pandas as pd
import pytest

from project import Fatal, KilledError
from snakemat.reporting.composition_tables import sweep_cost
from snakemat.training import forks, torch_engine
from snakemat.training.hardware import Runtime
from snakemat.training.network import Layer, Network
from snakemat.training.recipe import PaperRecipe, Rows

NETWORK = Network(5, (Layer(32, 0, 0.3), Layer(1, 1)))
_X = np.random.default_rng(0).normal(size=(140, 6)).astype(np.float32)
ROWS = [Rows(part[:, :5].copy(), part[:, 0] + part[:, 5]) for part in (_X[:100], _X[100:])]


def train(stop, drop=None, checkpoint=None, **branching):
    recipe = PaperRecipe(stop, drop, learning_rate=0.01, max_epochs=200)
    return torch_engine.train(
        NETWORK, *ROWS, recipe, 0, Runtime(), checkpoint, forks.Branching(**branching)
    )


@pytest.fixture(scope="module")
def trunk(tmp_path_factory):
    """It is killed once on the way."""
    checkpoint = Fatal(tmp_path_factory.mktemp("checkpoints"), 0, "trunk")
    folder, checkpoint.saves_left = tmp_path_factory.mktemp("forks"), 12
    with pytest.raises(KilledError):
        train(20, checkpoint=checkpoint, leave_in=folder)
    train(20, checkpoint=checkpoint, leave_in=folder)
    return folder


@pytest.mark.parametrize(("drop", "stop"), [(1, 2), (5, 10), (7, 9), (15, 20), (None, 6), (30, 35)])
def test_a_fork_equals_a_separate_run_and_is_charged_for_the_trunk(trunk, drop, stop):
    fork = forks.latest(trunk, PaperRecipe(stop, drop, learning_rate=0.01))
    forked, separate = train(stop, drop, start=fork), train(stop, drop)
    np.testing.assert_equal(forked.weights, separate.weights)
    assert [epoch[:-1] for epoch in forked.history] == [epoch[:-1] for epoch in separate.history]

    shared = fork.epochs
    assert [list(epoch) for epoch in forked.history[: len(shared)]] == shared
    if drop in (1, 5, 15):  # nothing is repeated
        assert forked.history[len(shared)].learning_rate == pytest.approx(0.001)


def test_a_sweep_pays_for_each_trunk_once():
    runs = pd.DataFrame(
        {"seed": [0, 0, 0, 1], "seconds": [100, 200, 100, 100], "trunk_seconds": [60, 150, 90, 70]}
    )
    assert "took 350 s, 70% of the 500 s" in sweep_cost(runs.assign(dataset="ssub"))
