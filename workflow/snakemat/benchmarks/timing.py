"""Time rivals in turn, so that whatever disturbs one disturbs them all."""

import statistics
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from snakemat.reporting.tables import figures, write_table
from snakemat.training.recipe import BATCH, Rows


def seconds_of(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def medians(timers: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Each timer's median, after a first round that warms up and compiles."""
    times = [{name: timer() for name, timer in timers.items()} for _ in range(rounds + 1)]
    return {name: statistics.median(one[name] for one in times[1:]) for name in timers}


def median_seconds(rivals: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    return medians({name: partial(seconds_of, rival) for name, rival in rivals.items()}, rounds)


def sampled_rows(rows: Path, matrix: Path, steps: int) -> Rows:
    """Enough of a data set's rows, drawn with replacement, for so many steps."""
    x, y = np.load(matrix), pd.read_parquet(rows)["target"].to_numpy(np.float32)
    chosen = np.random.default_rng(0).integers(len(y), size=steps * BATCH)
    return Rows(x[chosen], y[chosen])


def _shown(value: object) -> str:
    if isinstance(value, float | np.floating):
        return figures(float(value))
    return f"{value:,}" if isinstance(value, int | np.integer) else str(value)


def write_results(records: list[dict], title: str, stamp: str, **outputs: Path) -> None:
    numbers = pd.DataFrame(records)
    shown = numbers.map(_shown).rename(columns=lambda name: name.replace("_", " "))
    write_table(numbers, shown, title, stamp, **outputs)
