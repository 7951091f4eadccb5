"""Time rivals in turn, so that whatever disturbs one disturbs them all."""

import statistics
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import pandas as pd

from snakemat.reporting.tables import figures, write_table


def median_seconds(rivals: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Each rival's median time, after a first round that warms up and compiles."""
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(rounds + 1):
        for name, rival in rivals.items():
            started = time.perf_counter()
            rival()
            times[name].append(time.perf_counter() - started)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def write_results(records: list[dict], title: str, stamp: str, **outputs: Path) -> None:
    numbers = pd.DataFrame(records)
    shown = numbers.map(lambda value: figures(value) if isinstance(value, float) else value)
    shown = shown.rename(columns=lambda name: name.replace("_", " "))
    write_table(numbers, shown, title, stamp, **outputs)
