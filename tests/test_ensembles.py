"""Stacked members, against one network at a time in ordinary PyTorch."""

import numpy as np
import pytest

from project import Fatal, KilledError
from snakemat.benchmarks.eager import EagerMember
from snakemat.nanotube import networks
from snakemat.training import adam, ensemble
from snakemat.training.ensemble import Monitor
from snakemat.training.hardware import Runtime
from snakemat.training.initial import stack_weights
from snakemat.training.stack import EPSILON, LEARNING_RATE
from snakemat.training.stack_plain import PlainStack
from snakemat.training.stack_tuned import TunedStack
from snakemat.training.task import Task

_random = np.random.default_rng(0)
X = _random.uniform(0, 4, (70, 2)).astype("f4")
Y, DRAWS = np.sin(X.sum(axis=1)), _random.integers(1, 4, len(X))
TASK = Task(X, Y, DRAWS / DRAWS.sum(), np.zeros(len(X)))
MONITORS = {"validation": Monitor(X[:9] + 0.5, Y[:9]), "test": Monitor(X[9:20] + 0.5, Y[9:20])}


@pytest.fixture(params=["tuned", "plain"], autouse=True)
def build(request, monkeypatch):
    def make(stack, weights, runtime=None):
        return (
            TunedStack(stack, weights, 2)
            if request.param == "tuned"
            else PlainStack(stack, weights, "cpu")
        )

    monkeypatch.setattr(ensemble, "build", make)
    return make


def start(architecture, members=3):
    stack = networks.describe(architecture)
    return stack, stack_weights(stack, [(0, member) for member in range(members)])


def advance(members, task, epochs):
    members.attach(task)
    members.train(adam.step_sizes(LEARNING_RATE, 0, epochs), adam.epsilons(EPSILON, 0, epochs))
    return members.predict(task.x)[..., 0]


@pytest.mark.parametrize("architecture", ["relu16", "snake40", "sine16", "snake16-relu70"])
def test_a_member_follows_the_path_of_that_network_alone_on_upsampled_rows(build, architecture):
    stack, weights = start(architecture)
    before = build(stack, weights).predict(X)[..., 0]
    for member, stacked in enumerate(advance(build(stack, weights), TASK, 8)):
        alone = EagerMember(stack, weights, member)
        alone.train(X.repeat(DRAWS, axis=0), Y.repeat(DRAWS), 8)
        moved = np.abs(stacked - before[member]).max()
        np.testing.assert_allclose(stacked, alone.predict(X), atol=2e-4 * moved)


def test_initialisation_is_he_with_frequencies_from_0_to_3():
    _, weights = start("snake256", members=4)
    assert weights["2.kernel"].std() == pytest.approx((2 / 256) ** 0.5, rel=0.01)
    levels = np.quantile(weights["1.frequency"], [0, 0.5, 1])
    np.testing.assert_allclose(levels, [0, 1.5, 3], atol=0.15)
    np.testing.assert_array_equal(
        start("snake256", members=1)[1]["2.kernel"][0], weights["2.kernel"][0]
    )


def test_snake_is_the_identity_at_zero_frequency_and_learns_its_way_out(build):
    stack, weights = start("snake16", members=1)
    weights["1.frequency"][:] = weights["2.frequency"][:] = 0
    members, linear = build(stack, weights), X
    for layer in "123":
        linear = linear @ weights[f"{layer}.kernel"] + weights[f"{layer}.bias"]
    np.testing.assert_allclose(members.predict(X), linear, rtol=1e-5, atol=1e-5)
    assert np.isfinite(advance(members, TASK, 1)).all()
    np.testing.assert_allclose(
        abs(members.weights(np.arange(1))["1.frequency"]), LEARNING_RATE, rtol=1e-3
    )


def test_the_penalty_keeps_unlabelled_rows_from_going_negative(build):
    line = np.column_stack([np.linspace(0, 4, 64), np.zeros(64)]).astype("f4")
    labelled = np.arange(64) < 16
    lowest = [
        advance(
            build(*start("relu16")),
            Task(line, 1 - line[:, 0], labelled / 16, np.full(64, size / 64)),
            1500,
        ).min()
        for size in (0, 10)
    ]
    assert lowest[0] < -1
    assert lowest[1] > -0.05


def test_each_member_keeps_its_own_best_and_a_killed_run_resumes(build, tmp_path):
    stack, weights = start("snake16")
    job = stack, weights, TASK, MONITORS, 195, 10, Runtime()
    whole = ensemble.train(*job)
    for name, (x, y) in MONITORS.items():
        course = np.array([maes for _, rows, *maes in whole.history if rows == name])
        kept = np.abs(build(stack, whole.best[name]).predict(x)[..., 0] - y).mean(axis=1)
        np.testing.assert_allclose(kept, course.min(axis=0), rtol=1e-5)
        assert len(set(course.argmin(axis=0))) > 1

    checkpoint = Fatal(tmp_path, 0, "settings")
    checkpoint.saves_left = 12
    with pytest.raises(KilledError):
        ensemble.train(*job, checkpoint)
    resumed = ensemble.train(*job, checkpoint)
    assert checkpoint.saves_left == -8
    np.testing.assert_equal(resumed[:2], whole[:2])
