"""Saved states of a constant-rate run, from which runs of any other patience carry on.

With one seed, every patience follows that trunk until its first drop in learning rate.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import safetensors
import safetensors.numpy

from snakemat.training.arrays import Arrays
from snakemat.training.checkpoint import save_state
from snakemat.training.recipe import Epoch, PaperRecipe
from snakemat.training.schedule import Schedule


class Fork(NamedTuple):
    path: Path
    epochs: list[list]  # that led to it

    def load(self) -> tuple[Arrays, list[list]]:
        return safetensors.numpy.load_file(self.path), self.epochs

    @property
    def seconds(self) -> float:
        return Epoch(*self.epochs[-1]).seconds


class Branching(NamedTuple):
    """A run's part in a sweep."""

    start: Fork | None = None
    leave_in: Path | None = None  # if it is the trunk


ALONE = Branching()


def _is_fork(stalled: int) -> bool:
    """Where the usual patiences leave the trunk. Any other repeats a few epochs."""
    return stalled in (1, 3) or (stalled > 0 and stalled % 5 == 0)


def leave(
    folder: Path, schedule: Schedule, state: Callable[[], Arrays], epochs: list[Epoch]
) -> None:
    """Save the trunk's state if this is its first stall of a length that runs fork at."""
    path = folder / f"stalled{schedule.stalled}.safetensors"
    if _is_fork(schedule.stalled) and not schedule.finished and not path.exists():
        save_state(path, state(), epochs)


def _read(path: Path) -> Fork:
    with safetensors.safe_open(path, "np") as file:
        return Fork(path, json.loads(file.metadata()["notes"]))


def _would_reach(recipe: PaperRecipe, fork: Fork) -> bool:
    schedule = Schedule(recipe)
    for epoch in map(Epoch._make, fork.epochs):
        if schedule.finished or schedule.learning_rate != epoch.learning_rate:
            return False
        schedule.replay([epoch])
    return True


def latest(folder: Path, recipe: PaperRecipe) -> Fork | None:
    """The last state that the recipe would have reached by itself."""
    forks = map(_read, folder.glob("stalled*.safetensors"))
    reached = (fork for fork in forks if _would_reach(recipe, fork))
    return max(reached, key=lambda fork: len(fork.epochs), default=None)
