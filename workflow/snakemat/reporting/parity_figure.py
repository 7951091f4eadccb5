"""Figure 5 of the composition paper: predictions against targets, and the errors' distribution."""

from pathlib import Path

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from snakemat.reporting import figures
from snakemat.reporting.labels import composition_stamp, model_label
from snakemat.reporting.metrics import errors, scores
from snakemat.reporting.run_scores import score_runs
from snakemat.reporting.tables import figures as rounded


def _parity(axis: Axes, rows: pd.DataFrame, limits: tuple[float, float]) -> None:
    model, unit = rows.iloc[0][["model", "unit"]]
    axis.axline((0, 0), slope=1, color="0.5", linewidth=0.6)
    look = {"s": 6 if len(rows) < 2000 else 1.5, "alpha": 0.6, "linewidth": 0, "rasterized": True}
    colour = figures.model_colour(model)
    sns.scatterplot(rows, x="target", y="prediction", color=colour, ax=axis, **look)
    axis.set(xlim=limits, ylim=limits, xlabel=f"Target ({unit})", ylabel="")
    axis.locator_params(nbins=4)
    label = (
        f"{model_label(model)}\nMAE {rounded(scores(rows['target'], rows['prediction'])['mae'])}"
    )
    axis.text(0.05, 0.97, label, transform=axis.transAxes, va="top", fontsize=7)


def _distribution(axis: Axes, models: list[pd.DataFrame]) -> None:
    widest = 0.0
    for rows in models:
        colour = figures.model_colour(rows["model"].iloc[0])
        found = scores(rows["target"], rows["prediction"])
        label = f"{rounded(found['p50'], 2)} / {rounded(found['p90'], 2)}"
        error = errors(rows["target"], rows["prediction"])
        sns.ecdfplot(x=error, color=colour, linewidth=1, label=label, ax=axis)
        axis.plot([found["p50"], found["p90"]], [0.5, 0.9], "o", color=colour, markersize=3)
        widest = max(widest, found["p90"])
    for level in (0.5, 0.9):
        axis.axhline(level, color="0.7", linewidth=0.5, linestyle=":", zorder=0)
    axis.set(xlim=(0, 1.6 * widest), ylim=(0, 1.02), yticks=[0, 0.5, 0.9], ylabel="Share of rows")
    axis.set_xlabel(f"Abs. error ({models[0]['unit'].iloc[0]})")
    look = {"fontsize": 6, "title_fontsize": 6, "handlelength": 0.8, "labelspacing": 0.15}
    axis.legend(title="50th / 90th", loc="lower right", borderaxespad=0, **look)


def draw(numbers: pd.DataFrame) -> Figure:
    datasets = [rows for _, rows in numbers.groupby("dataset", sort=False)]
    columns = numbers["model"].nunique() + 1
    figure, axes = figures.panels(len(datasets), columns, 1.8 * len(datasets) + 0.6)
    for (*parities, last), rows in zip(axes, datasets, strict=True):
        values = rows[["target", "prediction"]].to_numpy()
        margin = 0.05 * (values.max() - values.min())
        models = [group for _, group in rows.groupby("model", sort=False)]
        for axis, group in zip(parities, models, strict=True):
            _parity(axis, group, (values.min() - margin, values.max() + margin))
        parities[0].set_ylabel(f"Prediction ({rows['unit'].iloc[0]})")
        _distribution(last, models)
    titles = (f"{rows['database'].iloc[0]} {rows['property'].iloc[0]}" for rows in datasets)
    figures.title_panels(axes[:, 0], titles)
    return figure


def prediction_errors(
    *, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path
) -> None:
    runs = score_runs(cards, predictions)
    labels = runs[["dataset", "database", "property", "unit", "model", "seed"]]
    numbers = pd.concat(
        pd.read_parquet(
            predictions[index], columns=["target", "prediction"], filters=[("split", "==", "test")]
        ).assign(**label)
        for index, label in labels.iterrows()
    )
    figures.save_figure(draw, numbers, f"Test rows. {composition_stamp(runs, scale)}", **outputs)
