"""How well each activation learns the period: nanotube Figures 2, S1 and S4."""

from pathlib import Path

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from snakemat.reporting import figures
from snakemat.reporting.nanotube_runs import COLOURS, LABELS, Runs
from snakemat.reporting.tables import figures as rounded
from snakemat.store import load_model

_NOTE = "Instances are selected on validation rows. Bars are one standard deviation over instances."


def _numbers(runs: Runs) -> pd.DataFrame:
    instances = runs.instances.query("selection == 'validation' and model not in ['both', 'fast']")
    losses = instances.melt(["model", "width"], ["train_mae", "test_mae"], "part", "mae")
    zigzags = [
        runs.rows_of(best)
        .query("m == 0")
        .assign(test_max=best["test_max"], network=best["architecture"])
        for _, best in runs.best(["model"]).iterrows()
    ]
    columns = ["model", "network", "n", "part", "target", "prediction", "test_max"]
    return pd.concat(
        [losses.assign(panel="loss"), pd.concat(zigzags)[columns].assign(panel="zigzag")]
    )


def _losses(axis: Axes, numbers: pd.DataFrame, model: str) -> str:
    rows = numbers[(numbers["panel"] == "loss") & (numbers["model"] == model)].astype(
        {"width": int}
    )
    for part, style in (("train", {"linestyle": "--", "marker": "s"}), ("test", {"marker": "o"})):
        own, look = rows[rows["part"] == f"{part}_mae"], {"color": COLOURS[model], "label": part}
        sns.lineplot(
            own, x="width", y="mae", errorbar="sd", err_style="bars", ax=axis, **look, **style
        )
    widths = rows["width"].unique()
    axis.set(xscale="log", xlabel="Layer width", ylabel="L1 loss (eV)")
    axis.set_xticks(widths, widths)
    axis.minorticks_off()
    axis.set_ylim(0, 1.2 * axis.get_ylim()[1])  # room for the legend
    axis.legend(loc="upper center", ncols=2)
    return f"{LABELS[model]}: loss"


def _zigzag(axis: Axes, numbers: pd.DataFrame, *models: str) -> str:
    lines = numbers[numbers["panel"] == "zigzag"]
    truth = lines[lines["model"] == models[0]]
    axis.plot("n", "target", "o", data=truth, color="black", markersize=4, mfc="none", label="DFTB")
    for model in models:
        rows = lines[lines["model"] == model]
        name = LABELS[model] if model == "fast" else f"paper recipe, {rows['network'].iloc[0]}"
        label = f"{name}: εmax {rounded(rows['test_max'].iloc[0], 2)} eV"
        axis.plot(
            "n", "prediction", ".-", data=rows, color=COLOURS[model], linewidth=0.8, label=label
        )
    axis.set(xlabel="n", ylabel="Band gap (eV)")
    axis.legend(fontsize=6)
    return f"{LABELS[models[0]]}: zigzag tubes (n, 0)"


def _grid(axis: Axes, numbers: pd.DataFrame) -> str:
    rows = numbers[numbers["panel"] == "grid"].astype({"width": int, "relu_width": int})
    snake, relu = (np.unique(rows[name], return_inverse=True) for name in ("width", "relu_width"))
    areas = 200 * rows["test_max"] / rows["test_max"].max()
    axis.scatter(relu[1], snake[1], areas, COLOURS["both"], alpha=0.6, linewidths=0)
    for x, y, row in zip(relu[1], snake[1], rows.itertuples(), strict=True):
        axis.text(x, y - 0.42, rounded(row.test_max, 2), ha="center", fontsize=5.5)
        if row.good_region:
            axis.fill_between([x - 0.5, x + 0.5], y - 0.5, y + 0.5, color="#D5EFE5", lw=0, zorder=0)
    axis.set_xticks(range(len(relu[0])), relu[0])
    axis.set_yticks(range(len(snake[0])), snake[0])
    axis.set(xlim=(-0.5, len(relu[0]) - 0.5), ylim=(-0.5, len(snake[0]) - 0.5))
    axis.set(xlabel="ReLU width", ylabel="Snake width")
    return f"{LABELS['both']}: test εmax (eV)"


def draw(numbers: pd.DataFrame, models: tuple[str, ...]) -> Figure:
    figure, axes = figures.panels(len(models), 2, 7.4)
    titles = []
    for (left, right), model in zip(axes, models, strict=True):
        if model == "both":
            titles += [_grid(left, numbers), _zigzag(right, numbers, model, "fast")]
        else:
            titles += [_losses(left, numbers, model), _zigzag(right, numbers, model)]
    figures.title_panels(axes.flat, titles)
    return figure


def draw_activations(numbers: pd.DataFrame) -> Figure:
    return draw(numbers, ("relu", "snake", "both"))


def draw_sine(numbers: pd.DataFrame) -> Figure:
    return draw(numbers, ("relu", "snake", "sine"))


def activations(
    *, cards: list[Path], predictions: list[Path], scale: str, good_region: dict, **outputs: Path
) -> None:
    runs = Runs(cards, predictions)
    grid = runs.best(["run"]).query("model == 'both'")[["width", "relu_width", "test_max"]]
    inside = grid["width"].isin(good_region["snake"]) & grid["relu_width"].isin(good_region["relu"])
    numbers = pd.concat([_numbers(runs), grid.assign(panel="grid", good_region=inside)])
    stamp = f"{_NOTE} The shaded networks are the ones set for transfer. {runs.stamp(scale)}"
    figures.save_figure(draw_activations, numbers, stamp, **outputs)


def sine(*, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path) -> None:
    runs = Runs(cards, predictions)
    figures.save_figure(draw_sine, _numbers(runs), f"{_NOTE} {runs.stamp(scale)}", **outputs)


def draw_frequencies(numbers: pd.DataFrame) -> Figure:
    figure, (axes,) = figures.panels(1, 2, 2.8, sharex=True, sharey=True)
    for axis, (_, layer) in zip(axes, numbers.groupby("layer"), strict=True):
        axis.axvspan(0, 3, color="0.93", zorder=0, label="initial range")
        sns.histplot(layer, x="a", binwidth=0.125, color=COLOURS["both"], ax=axis)
        axis.set(xlabel="Learned a", ylabel="Neurons")
    figures.legend_above(figure, axes[0].get_legend_handles_labels()[0])
    figures.title_panels(axes, ["First Snake layer", "Second Snake layer"])
    return figure


def frequencies(*, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path) -> None:
    numbers = pd.concat(
        pd.DataFrame(
            {"a": model.arrays[f"{layer}.frequency"][model.card["best_member"], 0]}
        ).assign(layer=layer, network=model.card["architecture"])
        for model in (load_model(card.parent) for card in cards)
        for layer in (1, 2)
    )
    stamp = f"The networks that transfer starts from. {Runs(cards, predictions).stamp(scale)}"
    figures.save_figure(draw_frequencies, numbers, stamp, **outputs)
