"""Tables 1 to 5 of the composition paper."""

from pathlib import Path
from typing import Any

import pandas as pd

from snakemat.files import read_json
from snakemat.reporting.labels import composition_stamp, dataset_label, listing, model_label
from snakemat.reporting.run_scores import from_runs, over_seeds
from snakemat.reporting.tables import figures, with_spread, write_csv, write_table


def datasets(
    *, summaries: list[Path], credits: list[dict[str, str]], scale: str, **outputs: Path
) -> None:
    records = [read_json(path) for path in summaries]
    aside = pd.DataFrame([record["set_aside"] for record in records])
    table = pd.DataFrame(records).drop(columns=["set_aside", "downloads", "live"])
    numbers = pd.concat(
        [table.loc[:, :"rows_in"], aside, table.loc[:, "rows":], pd.DataFrame(credits)], axis=1
    )
    counts = ["rows_in", *aside.columns[aside.any()], "rows", "train", "validation", "test"]
    shown = pd.concat(
        [
            pd.DataFrame({"Data set": table.apply(dataset_label, axis=1), "Unit": table["unit"]}),
            numbers[counts].map("{:,}".format),
        ],
        axis=1,
    ).rename(columns={"rows_in": "Rows in", "rows": "Kept"})
    sources = " ".join(
        f"{row.database}: {row.citation}; licence: {row.licence}."
        for row in numbers.drop_duplicates("database").itertuples()
    )
    reduced = " REDUCED RUN: subsampled rows." if aside["not sampled"].any() else ""
    write_table(
        numbers.assign(scale=scale),
        shown.rename(columns=lambda name: name[0].upper() + name[1:]),
        "Table 1. Data sets: rows in = rows set aside, by reason, + rows kept.",
        f"Scale: {scale}.{reduced} Data: {listing(table['version'])}. {sources}",
        **outputs,
    )


def _error_and_time(
    runs: pd.DataFrame, title: str, part: str, *, scale: str, remark: str = "", **outputs: Path
) -> None:
    table = over_seeds(runs, part)
    stop = table["stop_after"].astype(str)
    shown = pd.DataFrame(
        {
            "Data set": table.apply(dataset_label, axis=1),
            "Model": table["model"].map(model_label),
            "RLROP/ES": table["drop_after"].astype("string").fillna("none") + "/" + stop,
            f"{part.capitalize()} MAE": [
                *map(with_spread, table[f"{part}_mae"], table[f"{part}_mae_std"])
            ],
            "Unit": table["unit"],
            "Time (s)": table["seconds"].map(figures),
            "Epochs": table["epochs"].map("{:,.0f}".format),
            "Steps": table["steps"].map("{:,.0f}".format),
            "Parameters": table["parameters"].map("{:,}".format),
        }
    )
    shown.loc[table["dataset"].duplicated(), "Data set"] = ""
    if runs["seed"].nunique() > 1:
        title += " Means over seeds, ± one standard deviation."
    stamp = composition_stamp(runs, scale) + remark
    write_table(table.assign(scale=scale), shown, title, stamp, **outputs)


def sweep_cost(runs: pd.DataFrame) -> str:
    """Each run is charged its whole time, which is what it would take by itself."""
    shared, charged = runs["trunk_seconds"], runs["seconds"].sum()
    trunks = shared.groupby([runs["dataset"], runs["seed"]]).max().sum()
    spent = charged - shared.sum() + trunks
    if not trunks:
        return ""
    return (
        f" With their shared epochs trained once, these runs took {figures(spent)} s, "
        f"{spent / charged:.0%} of the {figures(charged)} s that they are charged."
    )


@from_runs
def patience_sweep(runs: pd.DataFrame, **job: Any) -> None:
    title = "Table 2. Validation MAE and training time of iBRNet for each pair of patiences."
    _error_and_time(runs, title, "validation", remark=sweep_cost(runs), **job)


@from_runs
def energies(runs: pd.DataFrame, **job: Any) -> None:
    title = "Table 3. Test MAE and training time for energies, from 86 element fractions."
    _error_and_time(runs, title, "test", **job)


@from_runs
def properties(runs: pd.DataFrame, **job: Any) -> None:
    title = "Table 4. Test MAE and training time for other properties, from 86 element fractions."
    _error_and_time(runs, title, "test", **job)


@from_runs
def attributes(runs: pd.DataFrame, **job: Any) -> None:
    title = "Table 5. Test MAE and training time from the 145 attributes."
    _error_and_time(runs, title, "test", **job)


@from_runs
def all_metrics(runs: pd.DataFrame, *, csv: Path, scale: str) -> None:
    write_csv(runs.assign(scale=scale), csv)
