"""What a job asks the scheduler for."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakemat import gpus
from snakemat.nanotube.networks import describe
from snakemat.planning.nanotube import run_size
from snakemat.planning.settings import Config

MEMORY_GROWTH = 1.25
# Cautious guesses at sustained float32 operations a second, and at a step's fixed cost.
_CORE_OPERATIONS = 5e10
_GPU_OPERATIONS = 5e12
_LAUNCH_SECONDS = 5e-4


def gpu_count(config: Config) -> int:
    """For each training job."""
    return int(config["device"] == "cuda" or (config["device"] == "auto" and bool(gpus.visible())))


def placement(config: Config, gpu: bool = False) -> dict[str, str]:
    """The SLURM account and partition, where the user has set them."""
    own = config["slurm"]
    partition = (gpu and own["gpu_partition"]) or own["partition"]
    chosen = {"slurm_account": own["account"], "slurm_partition": partition}
    return {resource: str(value) for resource, value in chosen.items() if value}


def growing(
    base: float, per_input_mb: float = 0, most: float = math.inf, factor: float = 2
) -> Callable[..., int]:
    """A resource that follows the size of the job's inputs, and grows with each retry."""

    def amount(wildcards: Any, input: Any, attempt: int) -> int:
        megabytes = sum(Path(path).stat().st_size for path in input) / 1e6
        return round(min((base + per_input_mb * megabytes) * factor ** (attempt - 1), most))

    return amount


def memory(base: float, per_input_mb: float = 0) -> Callable[..., int]:
    # Most retries are for time, and must not end up asking for more memory than a node has.
    return growing(base, per_input_mb, factor=MEMORY_GROWTH)


def training_minutes(config: Config) -> Callable[..., int]:
    """A megabyte of element fractions is 90 steps an epoch, and a run lasts hundreds of epochs."""
    step_seconds = 0.001 if config["device"] == "cuda" else 0.006 / min(config["threads"], 2)
    epochs = min(config["composition"]["max_epochs"], 1000)
    return growing(15, 90 * epochs * step_seconds / 60, config["longest_job_minutes"])


def _weights(config: Config, wildcards: Any) -> int:
    """Of all of a nanotube run's members."""
    each = sum(map(math.prod, describe(wildcards.architecture).shapes().values()))
    return run_size(config, wildcards.scheme)["members"] * each


def ensemble_memory(config: Config) -> Callable[..., int]:
    """Each member's weights are held a dozen times: moments, best copies and checkpoints."""

    def megabytes(wildcards: Any, attempt: int) -> int:
        held = 12 * 4e-6 * _weights(config, wildcards)
        return memory(4000 + held)(wildcards, [], attempt)

    return megabytes


def ensemble_minutes(config: Config) -> Callable[..., int]:
    def minutes(wildcards: Any, attempt: int) -> int:
        epochs = run_size(config, wildcards.scheme)["epochs"]
        operations = 6 * 1000 * _weights(config, wildcards)
        speed = (
            _GPU_OPERATIONS if config["device"] == "cuda" else _CORE_OPERATIONS * config["threads"]
        )
        expected = 15 + epochs * (_LAUNCH_SECONDS + operations / speed) / 60
        return growing(expected, most=config["longest_job_minutes"])(wildcards, [], attempt)

    return minutes
