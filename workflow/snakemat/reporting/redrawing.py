"""Draw a figure again from the numbers that were saved with it."""

import importlib
from pathlib import Path

import pandas as pd

from snakemat.errors import SnakematError
from snakemat.reporting.figures import save_figure


def redraw(*, numbers: Path, **outputs: Path) -> None:
    table = pd.read_csv(numbers, float_precision="round_trip", low_memory=False)
    stamp, drawer = table.pop("stamp")[0], table.pop("drawn_by")[0]
    module, _, name = drawer.partition(".")
    if not name.startswith("draw"):
        raise SnakematError(f"{numbers} names no drawing function.")
    draw = getattr(importlib.import_module(f"snakemat.reporting.{module}"), name)
    save_figure(draw, table, stamp, **outputs)
