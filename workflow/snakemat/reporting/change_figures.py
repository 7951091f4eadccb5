"""Figures 1 to 3 of the composition paper: percentage changes against data set size."""

import itertools
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from snakemat.reporting import figures
from snakemat.reporting.labels import MODELS, composition_stamp, model_label
from snakemat.reporting.run_scores import from_runs, over_seeds

MARKERS = "os^DvPX<>"
MOST_LABELLED = 10
QUANTITIES = {"test_mae": "test MAE", "seconds": "training time"}


def _changes(ours: pd.DataFrame, others: pd.DataFrame, quantity: str, panel: str) -> pd.DataFrame:
    pairs = ours.merge(
        others[["dataset", "model", quantity]], on="dataset", suffixes=("", "_other")
    )
    return pairs[["dataset", "database", "property", "rows"]].assign(
        panel=panel,
        quantity=QUANTITIES[quantity],
        compared_with=pairs["model_other"],
        value=pairs[quantity],
        other_value=pairs[f"{quantity}_other"],
        change_percent=100 * (pairs[quantity] / pairs[f"{quantity}_other"] - 1),
    )


def against_baselines(table: pd.DataFrame, quantity: str) -> pd.DataFrame:
    ours, others = table[table["model"] == "ibrnet"], table[table["model"] != "ibrnet"]
    best = others.loc[others.groupby("dataset")["test_mae"].idxmin()]
    return pd.concat(
        [
            _changes(ours, others[others["model"] == "brnet"], quantity, "iBRNet against BRNet"),
            _changes(ours, best, quantity, "iBRNet against the baseline of lowest test MAE"),
        ]
    )


def between_representations(table: pd.DataFrame) -> pd.DataFrame:
    fractions, magpie = (table[table["features"] == name] for name in ("fractions", "magpie"))
    return pd.concat(
        _changes(fractions, magpie, quantity, f"Fractions against attributes: {label}")
        for quantity, label in QUANTITIES.items()
    )


def draw(numbers: pd.DataFrame) -> Figure:
    figure, (axes,) = figures.panels(1, 2, 3.3, sharey=numbers["quantity"].nunique() == 1)
    markers = dict(zip(numbers["database"].unique(), itertools.cycle(MARKERS)))
    present = numbers["compared_with"].unique()
    colours = {
        m: figures.model_colour(m) for m in dict.fromkeys([*MODELS, *present]) if m in present
    }
    for axis, (_, panel) in zip(axes, numbers.groupby("panel", sort=False), strict=True):
        axis.axhline(0, color="0.6", linewidth=0.8, zorder=0)
        sns.scatterplot(
            panel,
            x="rows",
            y="change_percent",
            hue="compared_with",
            style="database",
            palette=colours,
            markers=markers,
            s=45,
            legend=False,
            ax=axis,
        )
        if len(panel) <= MOST_LABELLED:
            for point in panel.itertuples():
                look = {"textcoords": "offset points", "ha": "center", "fontsize": 5.5}
                axis.annotate(
                    point.property.replace(" ", "\n", 1),
                    (point.rows, point.change_percent),
                    (0, 5),
                    **look,
                )
        ylabel = f"Change in {panel['quantity'].iloc[0]} (%)"
        axis.set(xscale="log", xlabel="Data set size (compositions)", ylabel=ylabel)
        axis.margins(0.12, 0.14)
        figures.plain_log_ticks(axis.xaxis)
    figures.title_panels(axes, numbers["panel"].unique())
    keys = [figures.key(database, "0.3", marker) for database, marker in markers.items()]
    keys += [
        figures.key(model_label(m), c, "", linestyle="-", linewidth=5) for m, c in colours.items()
    ]
    figures.legend_above(figure, keys, columns=10)
    return figure


def _figure(tabulate: Any, runs: pd.DataFrame, *, scale: str, **outputs: Path) -> None:
    figures.save_figure(draw, tabulate(over_seeds(runs)), composition_stamp(runs, scale), **outputs)


error_change = from_runs(partial(_figure, partial(against_baselines, quantity="test_mae")))
time_change = from_runs(partial(_figure, partial(against_baselines, quantity="seconds")))
representation_change = from_runs(partial(_figure, between_representations))
