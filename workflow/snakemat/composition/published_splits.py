"""The benchmark's rows, as its peers were trained and scored on them: nothing is cleaned."""

from pathlib import Path

import numpy as np
from sklearn.model_selection import KFold

from snakemat.composition import magpie
from snakemat.composition.features import network_inputs
from snakemat.composition.formulas import parse_formulas, plain_formulas
from snakemat.errors import SnakematError
from snakemat.files import read_json, write_json
from snakemat.sources import crabnet, ssub
from snakemat.sources.tidy import verified

MATBENCH_FOLDS = KFold(5, shuffle=True, random_state=18012019)


def prepare(
    *,
    receipts: list[Path],
    rows: Path,
    matrix: Path,
    summary: Path,
    suite: str,
    name: str,
    fold: int,
) -> None:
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
    compositions = parse_formulas(table["formula"])
    for row in np.flatnonzero(compositions.notes != ""):
        raise SnakematError(f"{name}: {table['formula'].iloc[row]}: {compositions.notes[row]}")
    if name.startswith("aflow"):  # the published scores leave out these few rows
        table.loc[(table["split"] == "test") & (compositions.sizes == 1), "split"] = "unscored"

    table["plain_formula"] = plain_formulas(table["formula"])
    table.rename(columns={"value": "target"}).to_parquet(rows, index=False)
    np.save(matrix, network_inputs(compositions, "elements"))
    version = ", ".join(read_json(receipt)["version"] for receipt in receipts)
    write_json(summary, {"dataset": name, "fold": fold, "version": version, "rows": len(table)})


def write_properties(*, properties: Path) -> None:
    np.save(properties, magpie.element_data().properties)
