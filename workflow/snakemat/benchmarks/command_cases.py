"""The commands that `commands.py` times. Planning reads these, so they need no libraries."""

from typing import Any, NamedTuple

FORMULA_EPOCHS = 2
TUBE_EPOCHS = 20
_SETNET = {"target": "value", "epochs": FORMULA_EPOCHS}
_IBRNET = _SETNET | {"model": "ibrnet"}
_TUBES = {"target": "value", "index": ["n", "m"], "epochs": TUBE_EPOCHS}


class Case(NamedTuple):
    command: str
    table: str
    options: dict[str, Any]
    model: dict[str, Any] | None = None  # how to fit the one that it predicts with, or starts from


CASES = {
    "featurize fractions": Case("featurize", "formulas.csv", {"features": "fractions"}),
    "featurize magpie": Case("featurize", "formulas.csv", {"features": "magpie"}),
    "featurize brackets": Case("featurize", "brackets.csv", {"features": "fractions"}),
    "featurize workbook": Case("featurize", "formulas.xlsx", {"features": "fractions"}),
    "fit setnet": Case("fit", "formulas.csv", _SETNET),
    "fit setnet from": Case("fit", "formulas.csv", _SETNET, _SETNET),
    "fit ibrnet": Case("fit", "formulas.csv", _IBRNET),
    "fit index": Case("fit", "tubes.csv", _TUBES),
    "fit index from": Case("fit", "tubes.csv", _TUBES, _TUBES),
    "predict setnet": Case("predict", "formulas.csv", {}, _SETNET),
    "predict ibrnet": Case("predict", "formulas.csv", {}, _IBRNET),
    "predict index": Case("predict", "tubes.csv", {}, _TUBES),
    "run own_table4": Case("run", "formulas.csv", {"baselines": ["brnet"], "max_epochs": 2}),
}
