"""iBRNet beside its peers, and the paper's recipe beside ours."""

from pathlib import Path

import pandas as pd

from snakemat.reporting.labels import composition_stamp, dataset_label, listing, model_label
from snakemat.reporting.run_scores import from_runs, over_seeds
from snakemat.reporting.tables import figures, with_spread, write_table


def _shown(table: pd.DataFrame) -> pd.DataFrame:
    errors = pd.Series(map(with_spread, table["test_mae"], table["test_mae_std"]))
    return pd.DataFrame(
        {
            "Data set": table.apply(dataset_label, axis=1).mask(table["dataset"].duplicated(), ""),
            "Model": table["model"].map(model_label),
            "Recipe": table["recipe"],
            "Test MAE": errors.mask(table["failure"] != "", "failed: " + table["failure"]),
            "Unit": table["unit"],
            "Time (s)": table["seconds"].map(figures),
            "Epochs": table["epochs"].map(lambda epochs: figures(epochs, 1)),
        }
    )


def _stamp(runs: pd.DataFrame, scale: str) -> str:
    cut = runs[runs["epochs"] >= runs["most_epochs"].astype(float)]
    reduced = (
        f"{listing(cut['model'].map(model_label))} stopped at {cut['epochs'].min():.0f} epochs"
    )
    return composition_stamp(runs[runs["recipe"] == "paper"], scale) + (
        f" REDUCED RUN of other recipes: {reduced}." if len(cut) else ""
    )


@from_runs
def peers(runs: pd.DataFrame, *, scale: str, **outputs: Path) -> None:
    table, theirs = over_seeds(runs), runs[runs["recipe"] == "default"]
    write_table(
        table.assign(scale=scale),
        _shown(table),
        "Table 6. Test MAE of iBRNet, its peers with their makers' default settings, boosted trees "
        "on the 145 attributes, and our set network, all on the same rows.",
        f"{_stamp(runs, scale)} Packages: {listing(theirs['engine'])}.",
        **outputs,
    )


@from_runs
def recipes(runs: pd.DataFrame, *, scale: str, **outputs: Path) -> None:
    table = over_seeds(runs)
    paper = table.loc[table["recipe"] == "paper"].groupby(["dataset", "model"])[
        ["test_mae", "seconds"]
    ]
    beside = table.join(paper.mean(), on=["dataset", "model"], rsuffix="_paper")
    is_fast, shown = table["recipe"] == "fast", _shown(table)
    for name, title in (("test_mae", "MAE"), ("seconds", "Time")):
        table[f"{name}_ratio"] = (beside[name] / beside[f"{name}_paper"]).where(is_fast)
        shown[f"{title} / paper recipe's"] = table[f"{name}_ratio"].map(figures)
    title = (
        "Our fast recipe beside the paper's, on the same rows. It is no part of the reproduction."
    )
    write_table(table.assign(scale=scale), shown, title, _stamp(runs, scale), **outputs)
