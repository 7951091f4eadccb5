"""What every `fit` does with its target column and its held-out rows."""

import logging
import math
from typing import Any, NamedTuple

import numpy as np

from snakemat import ensembles
from snakemat.errors import SnakematError
from snakemat.reporting.metrics import errors
from snakemat.store import Model
from snakemat.training.arrays import Arrays, nest
from snakemat.user_tables.table import Table

log = logging.getLogger(__name__)

COVERAGE = 0.9
FEWEST_ROWS = 10
FOLDS = 4  # for a table that is too small for one held-out part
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
        log.warning("Set aside %d more rows, which the report lists.", len(unusable) - _ROWS_LISTED)
    record = {
        "target": table.names[column],
        "rows_in": len(table),
        "rows": len(rows),
        "set_aside": [{"line": int(table.lines[row]), "reason": notes[row]} for row in unusable],
        "counted_in": table.counted_in,
    }
    return rows, y[rows], record


def require_enough(table: Table, distinct: int, what: str) -> None:
    if distinct < FEWEST_ROWS:
        raise SnakematError(
            f"{table.source} has {distinct} usable {what}. Training and holding some out "
            f"takes at least {FEWEST_ROWS}."
        )


class HeldOut(NamedTuple):
    parts: list[np.ndarray]  # each marks rows that some networks never saw
    members: list[np.ndarray]  # for each part, its rows × those networks' predictions


def assess(found: HeldOut, y: np.ndarray, lines: np.ndarray) -> tuple[dict[str, Any], Arrays]:
    """The held-out error, and a conformal interval that widens with the members' spread."""
    rows = np.concatenate([*map(np.flatnonzero, found.parts)])
    members = np.concatenate(found.members)
    medians = np.concatenate([np.full(part.sum(), np.median(y[~part])) for part in found.parts])
    prediction, spread = ensembles.combine(members), ensembles.spread(members)
    error = errors(y[rows], prediction)
    # Members may agree by chance, so the usual spread is added to each row's own.
    usual = float(spread.mean()) or 1.0
    scores, rank = np.sort(error / (spread + usual)), math.ceil((len(rows) + 1) * COVERAGE)
    interval = {"factor": scores[rank - 1], "usual_spread": usual} if rank <= len(rows) else None
    record = {
        "rows": len(rows),
        "folds": len(found.parts),
        "members": members.shape[1],
        "mae": float(error.mean()),
        "mae_of_median": float(errors(y[rows], medians).mean()),
        "interval": interval,
        "half_width": interval and interval["factor"] * float(np.mean(spread + usual)),
        "lines": lines[rows].tolist(),
    }
    return record, nest("held_out", {"target": y[rows], "prediction": prediction})


def with_interval(members: np.ndarray, model: Model) -> np.ndarray:
    """Rows × (prediction, lower, upper). Without calibration the last two are NaN."""
    prediction, half_width = ensembles.combine(members), np.full(len(members), np.nan)
    if interval := model.card.get("held_out", {}).get("interval"):
        half_width = interval["factor"] * (ensembles.spread(members) + interval["usual_spread"])
    values = np.column_stack([prediction, prediction - half_width, prediction + half_width])
    return values.clip(*model.arrays.get("bounds", (-np.inf, np.inf)))


def summary(card: dict[str, Any]) -> list[str]:
    held = card["held_out"]
    how = f", by {held['folds']}-fold cross-validation" if held["folds"] > 1 else ""
    lines = [
        f"Held-out MAE {held['mae']:.4g} on {held['rows']:,} rows{how}; "
        f"predicting the median gives {held['mae_of_median']:.4g}.",
        f"The 90% intervals reach {held['half_width']:.3g} to each side, on average."
        if held["interval"]
        else "Too few rows were held out for 90% intervals, so `lower` and `upper` will be empty.",
    ]
    if held["mae"] >= held["mae_of_median"]:
        lines.append("The model is no better than the median. Do not rely on it.")
    if card.get("pretrained"):
        lines.append(
            "These figures allow for pre-training having seen other values of the held-out "
            "compositions. For compositions new to both tables, expect larger errors."
        )
    return lines
