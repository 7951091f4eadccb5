"""Apply a stored composition model to a user's table."""

import logging
from collections.abc import Callable

import numpy as np

from snakemat.composition import extras
from snakemat.composition import model as paper
from snakemat.composition.columns import read_formulas
from snakemat.composition.elements import SYMBOLS
from snakemat.composition.features import batches, network_inputs, obstacles
from snakemat.composition.formulas import Compositions
from snakemat.errors import SnakematError
from snakemat.progress import progress_timer
from snakemat.store import Model
from snakemat.training.arrays import Arrays, unnest
from snakemat.training.hardware import Runtime
from snakemat.user_tables.table import Table

log = logging.getLogger(__name__)

RARE_BELOW = 5  # training compositions with an element


def members_of(model: Model) -> list[Arrays]:
    return [unnest(f"member{number}", model.arrays) for number in range(model.card["members"])]


def _predictors(model: Model, runtime: Runtime) -> list[Callable[[np.ndarray], np.ndarray]]:
    if model.card["recipe"] == "paper":
        return [paper.Predictor(model.card["model"], own, runtime) for own in members_of(model)]
    from snakemat.composition import fast

    return [fast.Predictor(model.card["model"], own, runtime) for own in members_of(model)]


def _element_remarks(
    counts: dict[str, int], compositions: Compositions
) -> list[tuple[np.ndarray, str]]:
    remarks = []
    for element in np.unique(compositions.elements):
        if (count := counts.get(SYMBOLS[element], 0)) < RARE_BELOW:
            remark = f"{SYMBOLS[element]} was {'rare' if count else 'absent'} in training"
            remarks.append((compositions.rows[compositions.elements == element], remark))
    return remarks


def predict(
    model: Model, table: Table, formula: str | None, extra: list[str], runtime: Runtime
) -> tuple[np.ndarray, np.ndarray]:
    """Rows × members' predictions, with NaN where a row has none, and each row's note."""
    card, known = model.card, model.card.get("extras", [])
    names = [own["name"] for own in known]
    if extra and len(extra) != len(known):
        raise SnakematError(f"The model's --extra columns are: {' '.join(names) or 'none'}.")
    if {*map(table.find, extra)} == {column for name in names for column in table.matches(name)}:
        extra = names  # its own columns, in whatever order they were listed
    _, compositions = read_formulas(table, formula, card.get("formula"))
    notes = obstacles(compositions, card["features"])
    _, values = extras.read(table, extra or names, notes)
    extras.note_impossible(known, values, notes)

    usable, predictors, timer = notes == "", _predictors(model, runtime), progress_timer()
    rows, members = np.flatnonzero(usable), np.full((len(table), len(predictors)), np.nan)
    for batch in (rows[positions] for positions in batches(len(rows))):
        x = network_inputs(compositions.take(batch), card["features"])
        x = np.hstack([x, extras.encode(known, values[batch])])
        members[batch] = np.column_stack([predictor(x) for predictor in predictors])
        if timer.due():
            log.info("Predicted %s of %s rows.", f"{batch[-1] + 1:,}", f"{len(table):,}")

    remarks = extras.remarks(known, values)
    if "element_rows" in card:
        remarks += _element_remarks(card["element_rows"], compositions)
    for flagged, remark in remarks:
        chosen = np.arange(len(table))[flagged]
        chosen = chosen[usable[chosen]]
        notes[chosen] = np.where(notes[chosen] == "", remark, notes[chosen] + f"; {remark}")
    return members, notes
