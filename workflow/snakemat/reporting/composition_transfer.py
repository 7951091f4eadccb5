"""What pre-training on DFT values does for a small measured table."""

from pathlib import Path
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from snakemat.reporting import figures
from snakemat.reporting.peer_benchmark import read_runs, score_tasks, stamp_of
from snakemat.reporting.tables import figures as rounded
from snakemat.reporting.tables import write_table

STARTS = {
    "scratch": "No pre-training",
    "seen": "Pre-trained, test compositions included",
    "withheld": "Pre-trained, test compositions withheld",
}
_COLOURS = {"scratch": figures.GREY, "seen": figures.BLUE, "withheld": figures.VERMILION}


def _units(table: pd.DataFrame, tasks: dict[str, Any]) -> pd.Series:
    return table["task"].map(lambda name: tasks[name].get("unit", "its own unit"))


def _stamp(runs: pd.DataFrame, tasks: dict[str, Any], scale: str) -> str:
    sources = ", ".join(
        f"{tasks[name]['pretraining']['name']} for {name}" for name in runs["task"].unique()
    )
    return (
        f"{stamp_of(runs, scale)} One network is pre-trained on the DFT values of {sources}. "
        f"Frozen blocks: {runs['frozen'].max()}. Withheld are the test compositions of every fold "
        "at once, which for a cross-validated task is every measured one."
    )


def errors_table(
    *,
    cards: list[Path],
    predictions: list[Path],
    starts: list[str],
    tasks: dict,
    scale: str,
    **outputs: Path,
) -> None:
    runs = read_runs(cards, predictions).assign(start=starts)
    table = score_tasks(runs, tasks, "start")
    shown = {
        "Task": table["task"].mask(table["task"].duplicated(), ""),
        "Start": table["start"].map(STARTS),
        "One model": table["single_mae"].map(rounded),
        "Ensemble": table["ensemble_mae"].map(rounded),
        "Best published": table["published_mae"].map(rounded),
        "By": table["best_peer"],
        "Unit": _units(table, tasks),
    }
    title = "Test MAE on measured tables, with and without transfer from DFT values."
    if table["ensemble_mae"].isna().all():
        del shown["Ensemble"]
    write_table(table, pd.DataFrame(shown), title, _stamp(runs, tasks, scale), **outputs)


def draw(numbers: pd.DataFrame) -> Figure:
    tasks = numbers.groupby("task", sort=False)
    figure, (axes,) = figures.panels(1, len(tasks), 3.2)
    for axis, (_, rows) in zip(axes, tasks, strict=True):
        look = {"palette": _COLOURS, "marker": "o", "errorbar": ("pi", 100), "legend": False}
        sns.lineplot(rows, x="train_rows", y="single_mae", hue="start", ax=axis, **look)
        axis.set(xscale="log", yscale="log", xlabel="Measured rows")
        axis.set_ylabel(f"Test MAE ({rows['unit'].iloc[0]})")
        figures.plain_log_ticks(axis.xaxis)
        figures.plain_log_ticks(axis.yaxis)
    figures.title_panels(axes, numbers["task"].unique())
    figures.legend_above(figure, [figures.key(STARTS[key], _COLOURS[key]) for key in STARTS])
    return figure


def learning_curves(
    *,
    cards: list[Path],
    predictions: list[Path],
    starts: list[str],
    tasks: dict,
    scale: str,
    **outputs: Path,
) -> None:
    runs = read_runs(cards, predictions).assign(start=starts)
    runs = runs.drop_duplicates(["task", "start", "train_rows", "seed"])
    table = score_tasks(runs, tasks, "start", "train_rows", "seed")
    numbers = table[["task", "start", "train_rows", "seed", "single_mae"]].assign(
        unit=_units(table, tasks)
    )
    bands = "; bands span the seeds" if runs["seed"].nunique() > 1 else ""
    stamp = f"First fold{bands}. {_stamp(runs, tasks, scale)}"
    figures.save_figure(draw, numbers, stamp, **outputs)
