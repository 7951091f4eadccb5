"""Figure 4 of the composition paper: error against training time, with size as the bubble."""

import math
from pathlib import Path

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from snakemat.reporting import figures
from snakemat.reporting.labels import composition_stamp, dataset_label, model_label
from snakemat.reporting.run_scores import from_runs, over_seeds

AREA_PER_PARAMETER = 45e-6  # square points


def draw(numbers: pd.DataFrame) -> Figure:
    datasets = [rows for _, rows in numbers.groupby("dataset", sort=False)]
    lines = math.ceil(len(datasets) / 2)
    figure, axes = figures.panels(lines, min(2, len(datasets)), 2.4 * lines + 0.9)
    colours = {model: figures.model_colour(model) for model in numbers["model"].unique()}
    for axis, rows in zip(axes.flat, datasets, strict=False):
        areas = rows["parameters"].astype(float) * AREA_PER_PARAMETER
        look = {"palette": colours, "s": areas, "alpha": 0.8, "legend": False}
        sns.scatterplot(rows, x="seconds", y="test_mae", hue="model", ax=axis, **look)
        axis.set(xlabel="Training time (s)", ylabel=f"Test MAE ({rows['unit'].iloc[0]})")
        axis.margins(0.15)
    for axis in axes.flat[len(datasets) :]:
        axis.remove()
    figures.title_panels(axes.flat, (dataset_label(rows.iloc[0]) for rows in datasets))
    keys = [
        figures.key(
            f"{model_label(model)}\n{count / 1e6:.2f} M parameters",
            colours[model],
            markersize=math.sqrt(count * AREA_PER_PARAMETER),
            alpha=0.8,
        )
        for model, count in numbers.groupby("model", sort=False)["parameters"].first().items()
    ]
    figures.legend_above(figure, keys, columns=5)
    return figure


@from_runs
def error_against_time(runs: pd.DataFrame, *, scale: str, **outputs: Path) -> None:
    columns = ["dataset", "database", "property", "unit", "model", "parameters", "seconds"]
    numbers = over_seeds(runs)[[*columns, "steps", "test_mae"]]
    figures.save_figure(draw, numbers, composition_stamp(runs, scale), **outputs)
