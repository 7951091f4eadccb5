"""A user's table, read as the commands read it."""

from pathlib import Path

import numpy as np
import pandas as pd

from snakemat.composition.columns import USUAL_NAMES, read_formulas
from snakemat.errors import SnakematError
from snakemat.files import sha256, write_json
from snakemat.user_tables.table import Table, read_table, simplified

_VALIDATION = ("val", "valid", "validation")


def _parts(table: Table, folds: str, test_fold: str) -> pd.Series:
    names = pd.Series(table.text(table.find(folds)).to_pylist()).map(simplified)
    names = names.str.replace(r"^(\d+)[.,]0+$", r"\1", regex=True)
    if not (names == simplified(test_fold)).any():
        raise SnakematError(
            f"{table.source} has no row of fold {test_fold!r}. Set `test_folds` to some of those "
            f"in {folds!r}: {', '.join(sorted(set(names) - {''})[:20])}."
        )
    kinds = [names == "", names == simplified(test_fold), names.isin(_VALIDATION)]
    return pd.Series(np.select(kinds, ["", "test", "validation"], "train")).where(names != "")


def convert(
    *,
    path: Path,
    tidy: Path,
    provenance: Path,
    target: str,
    formula: str | None,
    folds: str | None,
    test_fold: str | None,
    is_energy: bool,
) -> None:
    table = read_table(path, [target, formula, *USUAL_NAMES])
    formula, _ = read_formulas(table, formula)
    rows = pd.DataFrame(
        {
            "id": [f"{table.counted_in} {line}" for line in table.lines],
            "formula": table.text(table.find(formula)).to_pylist(),
            "value": table.numbers(table.find(target)),
        }
    )
    rows["energy"] = rows["value"] if is_energy else np.nan
    if folds and test_fold:
        rows["part"] = _parts(table, folds, test_fold)
    rows.to_parquet(tidy, index=False)
    write_json(provenance, {"version": f"{path.name} {sha256(path)[:12]}", "downloads": []})
