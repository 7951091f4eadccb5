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
    "also in a held-out fold",
    "not sampled",
)
FEWEST_ROWS = 10

Bounds = list[float | None]


def _outside(values: pd.Series, bounds: Bounds) -> pd.Series:
    lowest, highest = bounds
    return (values < (-np.inf if lowest is None else lowest)) | (
        values > (np.inf if highest is None else highest)
    )


def clean(
    tidy: pd.DataFrame, bounds: Bounds, energy_bounds: Bounds, keep_repeats: bool = False
) -> pd.DataFrame:
    """Give each row a `reason` to be set aside, which is empty for the kept ones, and a `target`.

    Of one composition's rows, the one of lowest energy is kept. If none has an energy, one row
    stands for them all, with their median as its target. Repeated measurements are all kept.
    """
    compositions = parse_formulas(tidy["formula"])
    table = tidy.reset_index(drop=True).assign(
        group=compositions.groups(),
        system=compositions.systems(),
        elements=compositions.sizes,
        detail=compositions.notes,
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
    if keep_repeats:
        if "part" in table:
            rank = sound["part"].map({"train": 0, "validation": 1, "test": 2})
            leaking = rank < rank.groupby(sound["group"]).transform("max")
            table.loc[sound.index[leaking], "reason"] = "also in a held-out fold"
        return table.assign(target=table["value"])
    table.loc[sound.index[sound["group"].duplicated()], "reason"] = "repeated"
    median = sound.groupby("group")["value"].transform("median")
    table["target"] = sound["value"].where(sound["energy"].notna(), median)
    return table


def assign_splits(kept: pd.DataFrame, unit: str, seed: int) -> np.ndarray:
    """Rows that share the `unit`, a composition or a chemical system, share a split."""
    _, first, membership = np.unique(kept[unit], return_index=True, return_inverse=True)
    given = kept["part"].to_numpy()[first] if "part" in kept else None
    if given is not None and "validation" in given:
        return given[membership]
    test = None if given is None else given == "test"
    return split(kept["elements"].to_numpy()[first], seed, test)[membership]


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
    keep_repeats: bool,
    by_system: bool,
    **labels: Any,
) -> None:
    table = clean(pd.read_parquet(tidy), bounds, energy_bounds, keep_repeats)
    kept = table[table["reason"] == ""].sort_values(["group", "target"])
    unit, units = ("system", "chemical systems") if by_system else ("group", "compositions")
    if kept[unit].nunique() < FEWEST_ROWS:
        raise SnakematError(
            f"{name} keeps {kept[unit].nunique()} {units} of its {len(table)} rows, and needs "
            f"{FEWEST_ROWS}. Set aside: "
            f"{table.loc[table['reason'] != '', 'reason'].value_counts().to_dict()}."
        )
    if max_rows and max_rows < len(kept):
        sampled = draw(kept["elements"].to_numpy(), max_rows, np.random.default_rng([seed, 1]))
        table.loc[kept.index[~sampled], "reason"] = "not sampled"
        kept = kept[sampled]
    kept = kept.assign(split=assign_splits(kept, unit, seed))
    if missing := {"train", "validation", "test"} - set(kept["split"]):
        raise SnakematError(f"{name} is left with no {' and no '.join(sorted(missing))} rows.")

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
