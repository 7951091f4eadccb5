"""What can be checked of the CUDA path without a GPU. `./run benchmark_gpu` checks the rest."""

import os

import numpy as np
import pytest

from snakemat import gpus
from snakemat.composition.networks import ARCHITECTURES, describe
from snakemat.nanotube import networks
from snakemat.training.initial import network_weights, stack_weights
from snakemat.training.plain import PlainLearner
from snakemat.training.recipe import Rows
from snakemat.training.stack_plain import PlainStack
from snakemat.training.task import Task


# Tensors on the meta device have no values, so a step that read one back to the host would raise.
@pytest.mark.parametrize("model", ARCHITECTURES)
def test_a_composition_step_needs_no_value_from_the_device(model):
    network = describe(model, 86)
    learner = PlainLearner(network, network_weights(network, 0), "meta")
    learner.attach(Rows(np.zeros((33, 86), "f4"), np.zeros(33, "f4")))
    held = [*learner.adam.state().values(), learner.position, learner.error]
    for step in learner.steps:
        step()
    after = [*learner.adam.state().values(), learner.position, learner.error]
    assert all(a is b and a._version >= 2 for a, b in zip(held, after, strict=True))


def test_an_ensemble_step_needs_no_value_from_the_device():
    stack = networks.describe(networks.DEFAULT)
    members = PlainStack(stack, stack_weights(stack, [(0, 0), (0, 1)]), "meta")
    members.attach(Task(np.zeros((5, 2)), *np.zeros((3, 5))))
    held = [*members.adam.state().values(), members.position]
    members.step()
    assert all(tensor._version for tensor in held)


def test_local_jobs_get_a_gpu_each_and_hand_it_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def job():
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3,5")
        return gpus.claim(), os.environ["CUDA_VISIBLE_DEVICES"]

    (first, one), (second, other) = job(), job()
    assert (one, other) == ("3", "5")
    monkeypatch.setattr(gpus.time, "sleep", lambda _: second.close())
    third, freed = job()
    assert freed == "5"
    first.close()
    third.close()
