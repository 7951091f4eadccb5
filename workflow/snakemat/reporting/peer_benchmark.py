"""Our set network beside the best published errors, on the published splits."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from snakemat.ensembles import combine
from snakemat.files import read_json
from snakemat.reporting import figures
from snakemat.reporting.labels import listing
from snakemat.reporting.metrics import scores
from snakemat.reporting.tables import figures as rounded
from snakemat.reporting.tables import write_table

_RESULTS = {"single": "One model", "ensemble": "Ensemble"}


def _score_fold(runs: pd.DataFrame) -> pd.Series:
    """One model's error is the mean over seeds. The ensemble has the seeds as members."""
    tests = [pd.read_parquet(path, filters=[("split", "==", "test")]) for path in runs["path"]]
    target, members = tests[0]["target"], np.array([test["prediction"] for test in tests])
    return pd.Series(
        {
            "test_rows": len(target),
            "members": len(runs),
            "single_mae": np.mean([scores(target, member)["mae"] for member in members]),
            "ensemble_mae": scores(target, combine(members.T))["mae"] if len(runs) > 1 else np.nan,
            "seconds": runs["seconds"].mean(),
            "steps": runs["steps"].mean(),
        }
    )


def read_runs(cards: list[Path], predictions: list[Path]) -> pd.DataFrame:
    runs = pd.json_normalize([*map(read_json, cards)]).assign(path=predictions)
    return runs.rename(columns={"data.dataset": "task", "data.fold": "fold"})


def score_tasks(runs: pd.DataFrame, tasks: dict[str, Any], *apart: str) -> pd.DataFrame:
    """Means over folds, for each task and each value of the columns to keep `apart`."""
    keys = ["task", *apart]
    folds = runs.groupby([*keys, "fold"], sort=False).apply(_score_fold, include_groups=False)
    table = folds.groupby(keys, sort=False).mean()
    table["test_rows"] = folds["test_rows"].groupby(keys, sort=False).sum().astype(int)
    table = table.reset_index()
    published = [tasks[name]["published"] for name in table["task"]]
    table["suite"] = [tasks[name]["suite"] for name in table["task"]]
    table["best_peer"] = [min(peers, key=peers.get) for peers in published]
    table["published_mae"] = [min(peers.values()) for peers in published]
    for kind in _RESULTS:
        table[f"{kind}_ratio"] = table[f"{kind}_mae"] / table["published_mae"]
    return table


def stamp_of(runs: pd.DataFrame, scale: str) -> str:
    cut, seeds = runs["most_epochs"].dropna(), runs["seed"].nunique()
    reduced = f" REDUCED RUN: at most {cut.min():.0f} epochs." if len(cut) else ""
    ensemble = "; one model's error is their mean, and together they are the ensemble"
    return (
        f"Scale: {scale}.{reduced} Set network, recipe fast, on the training rows alone. Seeds: "
        f"{seeds}{ensemble if seeds > 1 else ''}. Data: {listing(runs['data.version'])}. One "
        f"thread of {listing(runs['hardware'])}. config/published.yaml cites the published errors."
    )


def _compare(
    cards: list[Path], predictions: list[Path], tasks: dict[str, Any], scale: str
) -> tuple[pd.DataFrame, str]:
    runs = read_runs(cards, predictions)
    table, stamp = score_tasks(runs, tasks), f"{stamp_of(runs, scale)} No pre-training."
    lone = table.loc[table["members"] < table["members"].max(), "task"]
    return table.assign(scale=scale), stamp + (
        f" One seed only: {listing(lone)}." if len(lone) else ""
    )


def errors_table(
    *, cards: list[Path], predictions: list[Path], tasks: dict, scale: str, **outputs: Path
) -> None:
    table, stamp = _compare(cards, predictions, tasks, scale)
    shown = {"Task": table["task"], "Best published": table["published_mae"].map(rounded)}
    shown |= {"By": table["best_peer"]}
    title, own = "Test MAE beside the best published one.", table[table["suite"] == "crabnet"]
    for kind, label in _RESULTS.items():
        if table[f"{kind}_mae"].notna().any():
            shown |= {label: table[f"{kind}_mae"].map(rounded)}
            shown |= {f"{label} / published": table[f"{kind}_ratio"].map(rounded)}
            if len(ratios := own[f"{kind}_ratio"].dropna()):
                title += (
                    f" {label}: lower on {(ratios < 1).sum()} of {len(ratios)} CrabNet tasks, "
                    f"with a geometric mean ratio of {np.exp(np.log(ratios).mean()):.3f}."
                )
    shown["Seconds a model"] = table["seconds"].map(rounded)
    write_table(table, pd.DataFrame(shown), title, stamp, **outputs)


def draw(numbers: pd.DataFrame) -> Figure:
    figure, (axes,) = figures.panels(1, 2, 3.8, sharey=True, width_ratios=(2, 1))
    error, cost = axes
    error.axvline(1, color="0.5", linewidth=0.8)
    look = {"single": figures.VERMILION, "ensemble": figures.BLUE}
    present = [kind for kind in _RESULTS if numbers[f"{kind}_ratio"].notna().any()]
    for kind in present:
        sns.scatterplot(numbers, x=f"{kind}_ratio", y="task", color=look[kind], ax=error)
    sns.scatterplot(numbers, x="seconds", y="task", color=look["single"], ax=cost)
    error.set(xlabel="Test MAE / best published", ylabel="")
    cost.set(xscale="log", xlabel="Training time of one model (s)")
    figures.plain_log_ticks(cost.xaxis)
    for axis in axes:
        axis.grid(axis="y", color="0.92")
    figures.legend_above(figure, [figures.key(_RESULTS[kind], look[kind]) for kind in present])
    return figure


def error_against_time(
    *, cards: list[Path], predictions: list[Path], tasks: dict, scale: str, **outputs: Path
) -> None:
    numbers, stamp = _compare(cards, predictions, tasks, scale)
    figures.save_figure(draw, numbers, stamp, **outputs)
