"""The paper's 86 element fractions and 145 attributes, and all 118 fractions for our network."""

from pathlib import Path

import numpy as np
import pandas as pd

from snakemat.composition import magpie
from snakemat.composition.elements import PAPER_COLUMN, PAPER_SYMBOLS, SYMBOLS
from snakemat.composition.formulas import Compositions, parse_formulas
from snakemat.errors import SnakematError

NAMES = {"fractions": PAPER_SYMBOLS, "magpie": magpie.NAMES, "elements": SYMBOLS}
ROWS_AT_ONCE = 20_000


def obstacles(compositions: Compositions, features: str) -> np.ndarray:
    """Why each row cannot be given these features, or "" where it can."""
    notes = compositions.notes.copy()
    if features == "fractions":
        outside = compositions.outside_paper()
        notes[outside != ""] = outside[outside != ""] + " is not among the paper's 86 elements"
    elif features == "magpie":
        notes[magpie.charge_choices(compositions) > magpie.MAX_CHARGE_CHOICES] = (
            f"more than {magpie.MAX_CHARGE_CHOICES:,} combinations of oxidation states"
        )
    return notes


def featurize(compositions: Compositions, features: str) -> np.ndarray:
    """Rows × features, with NaN throughout a row that has an obstacle."""
    usable = obstacles(compositions, features) == ""
    if features == "magpie":
        return magpie.attributes(compositions, usable)
    result, elements = np.zeros((len(compositions), len(NAMES[features]))), compositions.elements
    columns = PAPER_COLUMN[elements] if features == "fractions" else elements
    result[compositions.rows, columns] = compositions.fractions
    result[~usable] = np.nan
    return result


def batches(count: int) -> list[np.ndarray]:
    """Row numbers in portions whose features fit easily in memory."""
    return np.split(np.arange(count), range(ROWS_AT_ONCE, count, ROWS_AT_ONCE))


def network_inputs(compositions: Compositions, features: str) -> np.ndarray:
    x = np.empty((len(compositions), len(NAMES[features])), np.float32)
    for batch in batches(len(compositions)):
        x[batch] = featurize(compositions.take(batch), features)
    return x


def write_matrix(*, rows: Path, matrix: Path, features: str) -> None:
    formulas = pd.read_parquet(rows)["formula"]
    compositions = parse_formulas(formulas)
    notes = obstacles(compositions, features)
    for row in np.flatnonzero(notes != ""):
        raise SnakematError(f"{formulas[row]} in {rows} has no {features} features: {notes[row]}")
    np.save(matrix, network_inputs(compositions, features))
