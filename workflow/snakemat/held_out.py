"""What every `fit` does with its target column and its held-out rows."""

import logging
import math
from typing import Any

import numpy as np

from snakemat.errors import SnakematError
from snakemat.reporting.metrics import errors
from snakemat.store import Model
from snakemat.user_tables.table import Table

log = logging.getLogger(__name__)

COVERAGE = 0.9
FEWEST_ROWS = 10
_ROWS_LISTED = 10


def usable_targets(
    table: Table, target: str, notes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, dict]:
    """The usable rows, their targets, and the record of the others. `notes` rule rows out."""
    column = table.find(target)
    y, cells, notes = table.numbers(column), table.text(column), notes.copy()
    for row in np.flatnonzero(~np.isfinite(y) & (notes == "")):
        cell = cells[row].as_py().strip()[:40]
        notes[row] = f"the target {cell!r} is not a finite number" if cell else "no target"
    unusable, rows = np.flatnonzero(notes != ""), np.flatnonzero(notes == "")
    for row in unusable[:_ROWS_LISTED]:
        log.warning("Set aside %s: %s", table.place(row), notes[row])
    if len(unusable) > _ROWS_LISTED:
        log.warning("Set aside %d more rows, which model.json lists.", len(unusable) - _ROWS_LISTED)
    record = {
        "target": table.names[column],
        "rows_in": len(table),
        "rows": len(rows),
        "set_aside": [{"line": int(table.lines[row]), "reason": notes[row]} for row in unusable],
    }
    return rows, y[rows], record


def require_enough(table: Table, distinct: int, what: str) -> None:
    if distinct < FEWEST_ROWS:
        raise SnakematError(
            f"{table.source} has {distinct} usable {what}. Training and holding some out "
            f"takes at least {FEWEST_ROWS}."
        )


def assess(
    target: np.ndarray, prediction: np.ndarray, median: np.ndarray | float
) -> dict[str, Any]:
    """The held-out error, and the half-width of a split-conformal interval if rows suffice."""
    error = np.sort(errors(target, prediction))
    rank = math.ceil((len(error) + 1) * COVERAGE)
    return {
        "rows": len(error),
        "mae": float(error.mean()),
        "mae_of_median": float(errors(target, median).mean()),
        "half_width": float(error[rank - 1]) if rank <= len(error) else None,
    }


def with_interval(prediction: np.ndarray, model: Model) -> np.ndarray:
    """Rows × (prediction, lower, upper). Without calibration the bounds are NaN."""
    half_width = model.card.get("held_out", {}).get("half_width")
    half_width = np.nan if half_width is None else half_width
    lower = np.maximum(prediction - half_width, model.arrays.get("floor", -np.inf))
    return np.column_stack([prediction, lower, prediction + half_width])
