"""What a job asks the scheduler for."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakemat.nanotube.networks import describe
from snakemat.planning.settings import Config

# Cautious guesses at sustained float32 operations a second, and at a step's fixed cost.
_CORE_OPERATIONS = 5e10
_GPU_OPERATIONS = 5e12
_LAUNCH_SECONDS = 5e-4


def gpus(config: Config) -> int:
    return int(config["device"] == "cuda")


def growing(base: float, per_input_mb: float = 0) -> Callable[..., int]:
    """A resource that follows the size of the job's inputs, and doubles with each retry."""

    def amount(wildcards: Any, input: Any, attempt: int) -> int:
        megabytes = sum(Path(path).stat().st_size for path in input) / 1e6
        return round((base + per_input_mb * megabytes) * 2 ** (attempt - 1))

    return amount


def _weights(wildcards: Any) -> int:
    return sum(map(math.prod, describe(wildcards.architecture).shapes().values()))


def ensemble_memory(config: Config) -> Callable[..., int]:
    """Each member's weights are held a dozen times: moments, best copies and checkpoints."""

    def megabytes(wildcards: Any, attempt: int) -> int:
        members = config["nanotube"]["members"]
        return round((2000 + 12 * 4e-6 * members * _weights(wildcards)) * 2 ** (attempt - 1))

    return megabytes


def ensemble_minutes(config: Config) -> Callable[..., int]:
    def minutes(wildcards: Any, attempt: int) -> int:
        study = config["nanotube"]
        epochs = study["epochs" if wildcards.scheme == "dftb" else "transfer_epochs"]
        operations = 6 * 1000 * study["members"] * _weights(wildcards)
        speed = (
            _GPU_OPERATIONS if config["device"] == "cuda" else _CORE_OPERATIONS * config["threads"]
        )
        expected = 15 + epochs * (_LAUNCH_SECONDS + operations / speed) / 60
        return round(min(expected * 2 ** (attempt - 1), config["longest_job_minutes"]))

    return minutes
