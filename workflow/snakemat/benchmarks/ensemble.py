"""The nanotube paper's recipe on our stacked members, beside a plain eager PyTorch loop."""

from functools import partial
from pathlib import Path

import pandas as pd
import torch

from snakemat.benchmarks.eager import EagerMember
from snakemat.benchmarks.timing import median_seconds, write_results
from snakemat.nanotube import networks, paper
from snakemat.nanotube.records import points_of
from snakemat.nanotube.runs import monitors_of, task_of
from snakemat.training.hardware import Runtime
from snakemat.training.initial import stack_weights


def member_epochs_per_second(
    table: pd.DataFrame,
    architecture: str,
    members: int,
    epochs: int,
    check_every: int,
    rounds: int,
    runtime: Runtime,
) -> dict[str, float]:
    """Ours includes setting up, checking validation and test rows, and keeping the best weights."""
    stack, upsampled = (
        networks.describe(architecture),
        table.loc[table.index.repeat(table["draws"])],
    )
    eager = EagerMember(stack, stack_weights(stack, [(0, 0)]), 0, runtime.device)
    job = task_of(table, "dftb"), monitors_of(table), members, 0, epochs, check_every, runtime
    rivals: dict[str, partial] = {
        "ours": partial(paper.train, architecture, *job),
        "eager": partial(eager.train, points_of(upsampled), upsampled["target"].to_numpy(), epochs),
    }
    seconds = median_seconds(rivals, rounds)
    ours, theirs = members * epochs / seconds["ours"], epochs / seconds["eager"]
    return {"ours_per_second": ours, "eager_per_second": theirs, "times_faster": ours / theirs}


def compare(
    *,
    rows: Path,
    architectures: list[str],
    steps: int,
    rounds: int,
    check_every: int,
    **outputs: Path,
) -> None:
    torch.set_num_threads(1)
    table, runtime, members, epochs = pd.read_csv(rows), Runtime(), 5, 2 * steps
    write_results(
        [
            {"network": name}
            | member_epochs_per_second(table, name, members, epochs, check_every, rounds, runtime)
            for name in architectures
        ],
        f"Member-epochs per core-second on the {table['draws'].sum():,} upsampled DFTB rows.",
        f"Median of {rounds} rounds of {epochs} epochs, taken in turn on one thread of "
        f"{runtime.hardware()}. Ours trains {members} members, and checks and keeps their best "
        f"weights every {check_every} epochs; the eager loop only trains.",
        **outputs,
    )
