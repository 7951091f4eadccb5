"""Saved states of a constant-rate run, from which runs of any other patience carry on.

With one seed, every patience follows that trunk until its first drop in learning rate.
"""

import json
from collections.abc import Callable
from pathlib import Path

import safetensors
import safetensors.numpy

from snakemat.training.arrays import Arrays
from snakemat.training.checkpoint import save_state
from snakemat.training.recipe import Epoch, PaperRecipe
from snakemat.training.schedule import Schedule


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


def _would_follow(recipe: PaperRecipe, epochs: list[Epoch]) -> bool:
    schedule = Schedule(recipe)
    for epoch in epochs:
        if schedule.finished or schedule.learning_rate != epoch.learning_rate:
            return False
        schedule.replay([epoch])
    return True


def latest(folder: Path, recipe: PaperRecipe) -> tuple[Arrays, list[list]] | None:
    """The last state that the recipe would have reached by itself, with its history."""
    histories = {}
    for path in folder.glob("stalled*.safetensors"):
        with safetensors.safe_open(path, "np") as file:
            histories[path] = json.loads(file.metadata()["notes"])
    for path in sorted(histories, key=lambda path: -len(histories[path])):
        if _would_follow(recipe, [Epoch(*epoch) for epoch in histories[path]]):
            return safetensors.numpy.load_file(path), histories[path]
    return None
