"""The CUDA path of both studies: its agreement with the CPU, and its speed beside eager."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from snakemat.benchmarks.ensemble import member_epochs_per_second
from snakemat.benchmarks.timing import median_seconds, sampled_rows, write_results
from snakemat.composition.networks import describe
from snakemat.errors import SnakematError
from snakemat.nanotube import networks
from snakemat.nanotube.runs import task_of
from snakemat.training import adam, plain
from snakemat.training.hardware import choose_runtime
from snakemat.training.initial import network_weights, stack_weights
from snakemat.training.recipe import BATCH, PaperRecipe, Rows
from snakemat.training.stack import EPSILON, LEARNING_RATE
from snakemat.training.stack_plain import PlainStack
from snakemat.training.stack_tuned import TunedStack
from snakemat.training.tuned import TunedLearner

RATE = PaperRecipe.learning_rate
# Rounding can put an activation on the other side of its kink, which moves a result by about a
# per cent of what training moved it. A rate that failed to drop would move it by half.
TOLERANCE = 0.05


def _disagreement(outcomes: list[np.ndarray]) -> float:
    """From the CPU's predictions before and after training, and then the device's."""
    before, after, _, other = outcomes
    return float(np.abs(other - after).mean() / np.abs(after - before).mean())


def _composition_gap(model: str, rows: Rows, device: str) -> float:
    """Over two epochs with a last batch of one row, the second at a tenth of the rate."""
    network, rows = describe(model, rows.x.shape[1]), Rows(rows.x[:65], rows.y[:65])
    start, outcomes = network_weights(network, 0), []
    for learner in (TunedLearner(network, start, 1), plain.PlainLearner(network, start, device)):
        learner.attach(rows)
        outcomes.append(learner.predict(rows.x))
        for epoch, rate in enumerate((RATE / 10, RATE / 100)):
            learner.train(np.arange(len(rows.y)), adam.step_sizes(rate, 3 * epoch, 3), 0)
        outcomes.append(learner.predict(rows.x))
    return _disagreement(outcomes)


def _ensemble_gap(tubes: pd.DataFrame, device: str) -> float:
    stack, task, outcomes = networks.describe(networks.DEFAULT), task_of(tubes, "dftb"), []
    start = stack_weights(stack, [(0, member) for member in range(3)])
    for members in (TunedStack(stack, start, 1), PlainStack(stack, start, device)):
        members.attach(task)
        outcomes.append(members.predict(task.x))
        members.train(adam.step_sizes(LEARNING_RATE, 0, 5), adam.epsilons(EPSILON, 0, 5))
        outcomes.append(members.predict(task.x))
    return _disagreement(outcomes)


def _step_speed_up(rows: Rows, rounds: int, device: str) -> float:
    network, steps = describe("ibrnet", rows.x.shape[1]), len(rows.y) // BATCH
    start = network_weights(network, 0)
    ours = plain.PlainLearner(network, start, device)
    ours.attach(rows)
    weights = {name: torch.tensor(start[name], device=device, requires_grad=True) for name in start}
    optimiser = torch.optim.Adam(weights.values(), RATE)

    def eager() -> float:
        for x, y in zip(ours.x.split(BATCH), ours.y.split(BATCH), strict=True):
            optimiser.zero_grad()
            loss = (plain.forward(network, weights, x, training=True) - y).abs().mean()
            loss.backward()
            optimiser.step()
        return loss.item()

    graphed = partial(ours.train, np.arange(len(rows.y)), adam.step_sizes(RATE, 0, steps), 0)
    seconds = median_seconds({"ours": graphed, "eager": eager}, rounds)
    return seconds["eager"] / seconds["ours"]


def compare(
    *,
    rows: Path,
    matrix: Path,
    summary: Path,
    tubes: Path,
    steps: int,
    rounds: int,
    device: str,
    **outputs: Path,
) -> None:
    runtime = choose_runtime("torch", device, 1)
    data, table = sampled_rows(rows, matrix, max(steps, 3)), pd.read_csv(tubes)
    gaps = {model: _composition_gap(model, data, device) for model in ("ibrnet", "irnet")}
    gaps["nanotube ensemble"] = _ensemble_gap(table, device)
    if not max(gaps.values()) <= TOLERANCE:
        raise SnakematError(f"The device's results differ from the CPU's, by these shares: {gaps}.")
    ensemble = member_epochs_per_second(
        table, networks.DEFAULT, 50, 20 * steps, 100, rounds, runtime
    )
    found = {
        "iBRNet step: times faster than eager": _step_speed_up(data, rounds, device),
        "50 members: times more member-epochs than eager": ensemble["times_faster"],
        **{f"{name}: difference from the CPU, over the change": gap for name, gap in gaps.items()},
    }
    write_results(
        [{"check": check, "value": value} for check, value in found.items()],
        "The CUDA path beside eager PyTorch and the CPU.",
        f"Median of {rounds} rounds on {runtime.hardware()}, with PyTorch {torch.__version__}.",
        **outputs,
    )
