"""The benchmark's rows, as its peers were trained and scored on them: nothing is cleaned."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold

from snakemat.composition.features import network_inputs
from snakemat.composition.formulas import parse_formulas, plain_formulas
from snakemat.errors import SnakematError
from snakemat.files import read_json, write_json
from snakemat.sources import crabnet, ssub
from snakemat.sources.tidy import verified

MATBENCH_FOLDS = KFold(5, shuffle=True, random_state=18012019)


def _read(receipts: list[Path], suite: str, name: str, fold: int) -> pd.DataFrame:
    files = [*map(verified, receipts)]
    if suite == "crabnet":
        table = crabnet.read(files[0], task=name)
        table["split"] = table["id"].str.partition(":")[0].replace("val", "validation")
    elif suite == "matbench":
        table = crabnet.read_matbench(files[0], name)
        _, test = list(MATBENCH_FOLDS.split(table))[fold]
        table["split"] = np.where(table.index.isin(test), "test", "train")
    else:
        table = ssub.read(*files).rename(columns={"part": "split"}).dropna(subset="split")
    return table.rename(columns={"value": "target"}).reset_index(drop=True)


def _write(
    table: pd.DataFrame,
    receipts: list[Path],
    facts: dict,
    *,
    rows: Path,
    matrix: Path,
    summary: Path,
) -> None:
    table.assign(plain_formula=plain_formulas(table["formula"])).to_parquet(rows, index=False)
    np.save(matrix, network_inputs(parse_formulas(table["formula"]), "elements"))
    version = ", ".join(read_json(receipt)["version"] for receipt in receipts)
    write_json(summary, facts | {"version": version, "rows": len(table)})


def prepare(*, receipts: list[Path], suite: str, name: str, fold: int, **outputs: Any) -> None:
    table = _read(receipts, suite, name, fold)
    compositions = parse_formulas(table["formula"])
    for row in np.flatnonzero(compositions.notes != ""):
        raise SnakematError(f"{name}: {table['formula'].iloc[row]}: {compositions.notes[row]}")
    if name.startswith("aflow"):  # the published scores leave out these few rows
        table.loc[(table["split"] == "test") & (compositions.sizes == 1), "split"] = "unscored"
    _write(table, receipts, {"dataset": name, "fold": fold}, **outputs)


def pretraining_rows(table: pd.DataFrame, withheld: list[str]) -> pd.DataFrame:
    """A row per composition, with its median target, and none of the withheld compositions."""
    compositions = parse_formulas([*table["formula"], *withheld])
    groups, banned = np.split(compositions.groups(), [len(table)])
    usable = ~np.isin(groups, banned) & (compositions.notes[: len(table)] == "")
    rows = table[usable].groupby(groups[usable])
    return rows.agg({"id": "first", "formula": "first", "target": "median"}).assign(split="train")


def prepare_pretraining(
    *, receipts: list[Path], suite: str, name: str, folds: list[Path], **outputs: Any
) -> None:
    """The test compositions of all the `folds` are withheld."""
    tests = [pd.read_parquet(fold).query("split == 'test'") for fold in folds]
    withheld = [formula for test in tests for formula in test["formula"]]
    table = pretraining_rows(_read(receipts, suite, name, fold=0), withheld)
    _write(table, receipts, {"dataset": name}, **outputs)
