"""What a job asks the scheduler for."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakemat.planning.settings import Config


def gpus(config: Config) -> int:
    return int(config["device"] == "cuda")


def growing(base: float, per_input_mb: float = 0) -> Callable[..., int]:
    """A resource that follows the size of the job's inputs, and doubles with each retry."""

    def amount(wildcards: Any, input: Any, attempt: int) -> int:
        megabytes = sum(Path(path).stat().st_size for path in input) / 1e6
        return round((base + per_input_mb * megabytes) * 2 ** (attempt - 1))

    return amount
