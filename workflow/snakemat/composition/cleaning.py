"""From a source's tidy table to one row per composition, with a reason for every other row."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from snakemat.composition.formulas import parse_formulas, plain_formulas
from snakemat.composition.splitting import draw, split
from snakemat.errors import SnakematError
from snakemat.files import read_json, write_json

REASONS = (
    "unreadable",
    "no value",
    "non-physical",
    "other element",
    "repeated",
    "not in the given split",
    "not sampled",
)
FEWEST_ROWS = 10

Bounds = list[float | None]


def _outside(values: pd.Series, bounds: Bounds) -> pd.Series:
    lowest, highest = bounds
    return (values < (-np.inf if lowest is None else lowest)) | (
        values > (np.inf if highest is None else highest)
    )


def clean(tidy: pd.DataFrame, bounds: Bounds, energy_bounds: Bounds) -> pd.DataFrame:
    """Give each row a `reason` to be set aside, which is empty for the kept ones, and a `target`.

    Of one composition's rows, the one of lowest energy is kept. If none has an energy, one row
    stands for them all, with their median as its target.
    """
    compositions = parse_formulas(tidy["formula"])
    table = tidy.reset_index(drop=True).assign(
        group=compositions.groups(), elements=compositions.sizes, detail=compositions.notes
    )
    other_energy = table["energy"].where(table["energy"] != table["value"])
    faults = {
        "unreadable": compositions.notes != "",
        "no value": ~np.isfinite(table["value"]),
        "non-physical": _outside(table["value"], bounds) | _outside(other_energy, energy_bounds),
        "other element": compositions.outside_paper() != "",
    }
    if "part" in table:
        faults["not in the given split"] = table["part"].isna().to_numpy()
    table["reason"] = np.select(list(faults.values()), list(faults), "").astype(object)

    sound = table[table["reason"] == ""].sort_values(["group", "energy", "value", "formula"])
    table.loc[sound.index[sound["group"].duplicated()], "reason"] = "repeated"
    median = sound.groupby("group")["value"].transform("median")
    table["target"] = sound["value"].where(sound["energy"].notna(), median)
    return table


def prepare(
    *,
    tidy: Path,
    provenance: Path,
    rows: Path,
    set_aside: Path,
    summary: Path,
    name: str,
    bounds: Bounds,
    energy_bounds: Bounds,
    max_rows: int | None,
    seed: int,
    **labels: Any,
) -> None:
    table = clean(pd.read_parquet(tidy), bounds, energy_bounds)
    kept = table[table["reason"] == ""].sort_values("group")
    if len(kept) < FEWEST_ROWS:
        raise SnakematError(
            f"{name} keeps {len(kept)} of {len(table)} rows, and needs {FEWEST_ROWS}. Set aside: "
            f"{table.loc[table['reason'] != '', 'reason'].value_counts().to_dict()}."
        )
    if max_rows and max_rows < len(kept):
        sampled = draw(kept["elements"].to_numpy(), max_rows, np.random.default_rng([seed, 1]))
        table.loc[kept.index[~sampled], "reason"] = "not sampled"
        kept = kept[sampled]
    given = (kept["part"] == "test").to_numpy() if "part" in kept else None
    kept = kept.assign(split=split(kept["elements"].to_numpy(), seed, given))

    columns = kept[["id", "formula", "elements", "target", "split"]]
    columns.assign(plain_formula=plain_formulas(kept["formula"])).to_parquet(rows, index=False)
    others = table[table["reason"] != ""]
    others[["id", "formula", "value", "reason", "detail"]].to_parquet(set_aside, index=False)
    counts = {
        "rows_in": len(table),
        "set_aside": {reason: int((others["reason"] == reason).sum()) for reason in REASONS},
        "rows": len(kept),
        **{part: int((kept["split"] == part).sum()) for part in ("train", "validation", "test")},
    }
    write_json(summary, {"dataset": name, **labels, **read_json(provenance), **counts})
