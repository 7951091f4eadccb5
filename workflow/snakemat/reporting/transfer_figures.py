"""How well each scheme extrapolates: nanotube Figures 3, 4 and S6."""

from pathlib import Path

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from snakemat.reporting import figures
from snakemat.reporting.metrics import scores
from snakemat.reporting.nanotube_runs import COLOURS, LABELS, Runs
from snakemat.reporting.tables import figures as rounded

RANGES = {"known": "accurate tubes", "test": "extended range"}
_NOTE = (
    "Checkpoints and instances are selected on validation rows. Boxes show quartiles over "
    "instances, and diamonds the mean. The extended range is scored against empirical formulas."
)


def _instances(runs: Runs) -> pd.DataFrame:
    columns = ["model", "width", "relu_width", "nonperiodic", "member"]
    errors = [f"{part}_{score}" for part in RANGES for score in ("max", "mae")]
    return runs.instances.query("selection == 'validation'")[[*columns, *errors]]


def _boxes(axis: Axes, rows: pd.DataFrame, x: str, y: str) -> None:
    mean = {
        "marker": "D",
        "markerfacecolor": "white",
        "markeredgecolor": "black",
        "markersize": 2.5,
    }
    look = {"showmeans": True, "meanprops": mean, "fliersize": 2, "linewidth": 0.6, "saturation": 1}
    sns.boxplot(rows, x=x, y=y, hue="model", palette=COLOURS, legend=False, ax=axis, **look)
    axis.set(yscale="log", ylabel="εmax (eV)" if y.endswith("max") else "Mean error (eV)")
    figures.plain_log_ticks(axis.yaxis)


def _parity(axis: Axes, rows: pd.DataFrame) -> str:
    extended, known = rows[rows["part"] == "test"], rows[rows["part"] != "test"]
    axis.axline((0, 0), slope=1, color="0.5", linewidth=0.6)
    axis.scatter("target", "prediction", 4, figures.ORANGE, data=extended, linewidths=0)
    axis.scatter("target", "prediction", 9, figures.BLUE, data=known, linewidths=0)
    found = scores(extended["target"], extended["prediction"])
    summary = f"εmax {rounded(found['max'], 2)}, mean {rounded(found['mae'], 2)} eV"
    axis.set(xlabel="Reference gap (eV)", ylabel="Prediction (eV)")
    return f"{LABELS[rows['model'].iloc[0]]}\n{summary}"


def draw_schemes(numbers: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(figures.WIDTH, 7.4), layout="constrained")
    axes = list(figure.subplot_mosaic("aabbcc;ddeeff;ggghhh").values())
    models = numbers[numbers["panel"] == "parity"].groupby("model", sort=False)
    titles = [_parity(axis, rows) for axis, (_, rows) in zip(axes, models, strict=False)]
    instances = numbers[numbers["panel"] == "boxes"]
    names = instances["model"].map(LABELS).str.replace(r"(?<=Range-)| ", "\n", regex=True)
    for axis, (part, name) in zip(axes[-2:], RANGES.items(), strict=True):
        _boxes(axis, instances.assign(name=names), "name", f"{part}_max")
        axis.set_xlabel("")
        axis.tick_params("x", labelsize=6)
        titles.append(f"All instances: {name}")
    figures.title_panels(axes, titles)
    colours = (figures.BLUE, figures.ORANGE)
    figures.legend_above(figure, [*map(figures.key, RANGES.values(), colours)])
    return figure


def schemes(*, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path) -> None:
    runs = Runs(cards, predictions)
    best = pd.concat(runs.rows_of(instance) for _, instance in runs.best(["run"]).iterrows())
    parity = best[["model", "n", "m", "part", "target", "prediction"]].assign(panel="parity")
    numbers = pd.concat([parity, _instances(runs).assign(panel="boxes")])
    network = f"The paper's schemes use {runs.settings['architecture'].iloc[0]}."
    figures.save_figure(draw_schemes, numbers, f"{network} {_NOTE} {runs.stamp(scale)}", **outputs)


def draw_widths(numbers: pd.DataFrame) -> Figure:
    figure, axes = figures.panels(2, 1, 5.4, sharex=True)
    rows = numbers.assign(
        network=numbers["width"].astype(str) + " / " + numbers["relu_width"].astype(str)
    )
    for axis, part in zip(axes.flat, RANGES, strict=True):
        _boxes(axis, rows, "network", f"{part}_max")
        axis.set_xlabel("Snake width / ReLU width")
    figures.title_panels(axes.flat, (name.capitalize() for name in RANGES.values()))
    keys = [figures.key(LABELS[model], COLOURS[model], "s") for model in rows["model"].unique()]
    figures.legend_above(figure, keys)
    return figure


def widths(*, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path) -> None:
    runs = Runs(cards, predictions)
    figures.save_figure(draw_widths, _instances(runs), f"{_NOTE} {runs.stamp(scale)}", **outputs)


def draw_nonperiodic(numbers: pd.DataFrame) -> Figure:
    figure, axes = figures.panels(2, 2, 5, sharex=True)
    stages = {"both": "Unchanged DFTB test tubes", "phys": "Extended range, after Phys-TrL"}
    for column, model in zip(axes.T, stages, strict=True):
        for axis, score in zip(column, ("test_max", "test_mae"), strict=True):
            _boxes(axis, numbers[numbers["model"] == model], "nonperiodic", score)
            axis.set_xlabel("Non-periodic share of the DFTB training tubes (%)")
    figures.title_panels(axes.flat, [*stages.values()] * 2)
    return figure


def nonperiodic(*, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path) -> None:
    runs = Runs(cards, predictions)
    stamp = f"Network: {runs.settings['architecture'].iloc[0]}. {_NOTE} {runs.stamp(scale)}"
    figures.save_figure(draw_nonperiodic, _instances(runs), stamp, **outputs)
