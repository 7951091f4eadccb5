"""The nanotube figures that show data alone: 1, 5, S2 and S5."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure

from snakemat.nanotube.sampling import REDUCED_RANGE_NM, break_period
from snakemat.reporting import figures
from snakemat.reporting.labels import listing

GAP = "Band gap (eV)"


def _chiral_map(
    axis: Axes, rows: pd.DataFrame, size: float = 9, **colouring: Any
) -> PathCollection:
    axis.set(xlabel="n", ylabel="m", aspect="equal")
    return axis.scatter("n", "m", size, data=rows, marker="s", linewidths=0, **colouring)


def _save(draw: Callable, rows: pd.DataFrame, scale: str, note: str, **outputs: Path) -> None:
    stamp = f"{note} Scale: {scale}. Data, not the paper's own: {listing(rows['origin'])}."
    figures.save_figure(draw, rows, stamp.strip(), **outputs)


def draw_gaps(rows: pd.DataFrame) -> Figure:
    figure, ((cheap_map, accurate_map), (zigzag, by_size)) = figures.panels(2, 2, 5.6)
    cheap, known = rows[rows["part"] == "test"], rows[rows["part"] != "test"]
    colours = {
        "cmap": "viridis",
        "vmin": 0,
        "vmax": max(cheap["dftb"].max(), known["target"].max()),
    }
    _chiral_map(cheap_map, cheap, 12, c="dftb", **colours)
    _chiral_map(accurate_map, cheap, 12, color="0.92")
    figure.colorbar(_chiral_map(accurate_map, known, 12, c="target", **colours), label=GAP)
    hollow = {"marker": "o", "markerfacecolor": "none", "color": figures.BLUE, "markersize": 4}
    filled = {"marker": "o", "color": figures.GREEN, "markersize": 3, "label": "DFTB"}
    line = cheap[cheap["m"] == 0]
    zigzag.plot("n", "dftb", data=line, linewidth=0.6, **filled)
    zigzag.plot("n", "target", data=line, linewidth=0.6, label="empirical formulas", **hollow)
    by_size.plot("diameter", "dftb", data=known, linestyle="", **filled)
    by_size.plot("diameter", "target", data=known, linestyle="", label="accurate", **hollow)
    for axis, label in ((zigzag, "n"), (by_size, "Diameter (nm)")):
        axis.set(xlabel=label, ylabel=GAP)
        axis.legend()
    titles = [f"{len(cheap)} DFTB gaps", f"{len(known)} accurate gaps", "Zigzag tubes (n, 0)"]
    figures.title_panels(
        [cheap_map, accurate_map, zigzag, by_size], [*titles, "The accurate tubes"]
    )
    return figure


def gaps(*, rows: Path, scale: str, **outputs: Path) -> None:
    _save(draw_gaps, pd.read_csv(rows), scale, "", **outputs)


def draw_split(rows: pd.DataFrame) -> Figure:
    figure, ((parts, drawn),) = figures.panels(1, 2, 3.5)
    for part, colour in (
        ("train", figures.BLUE),
        ("validation", figures.SKY),
        ("test", figures.ORANGE),
    ):
        own = rows[rows["part"] == part]
        _chiral_map(parts, own, 18, color=colour, label=f"{part} ({len(own)})")
    parts.legend(loc="upper left")
    _chiral_map(drawn, rows, 18, color="0.92")
    points = _chiral_map(drawn, rows[rows["draws"] > 0], 18, c="draws", cmap="viridis")
    figure.colorbar(
        points, label="Times drawn", ticks=np.arange(1, rows["draws"].max() + 1), shrink=0.8
    )
    pool = (rows["part"] != "test").sum()
    titles = [f"All {len(rows)} tubes", f"{pool} tubes upsampled to {rows['draws'].sum():,}"]
    figures.title_panels([parts, drawn], titles)
    return figure


def split(*, rows: Path, scale: str, **outputs: Path) -> None:
    note = "The validation tubes are the training tubes that upsampling never drew."
    _save(draw_split, pd.read_csv(rows), scale, note, **outputs)


def draw_ranges(rows: pd.DataFrame) -> Figure:
    figure, ((axis,),) = figures.panels(1, 1, 4.2)
    cheap = rows[rows["part"] == "test"]
    scored = cheap[cheap["target"].notna()]
    ranges = {
        "too thin for the formulas": (cheap[cheap["target"].isna()], "0.8"),
        "extended range": (scored, figures.ORANGE),
        "of which the reduced range": (scored[scored["diameter"] < REDUCED_RANGE_NM], figures.PINK),
        "accurate tubes": (rows[rows["part"] != "test"], figures.BLUE),
    }
    for label, (own, colour) in ranges.items():
        _chiral_map(axis, own, 28, color=colour, label=f"{label} ({len(own)})")
    axis.legend(loc="upper left")
    return figure


def ranges(*, rows: Path, scale: str, **outputs: Path) -> None:
    _save(draw_ranges, pd.read_csv(rows), scale, "", **outputs)


def draw_broken_period(rows: pd.DataFrame) -> Figure:
    shares = rows["percent"].unique()
    columns = min(3, len(shares))
    lines = -(-len(shares) // columns)
    side = 6.6 / columns  # inches
    figure, axes = figures.panels(lines, columns, side * lines + 0.6, sharey=True)
    area = 1.5 * side**2
    for axis, (_, own) in zip(axes.flat, rows.groupby("percent"), strict=False):
        gaps = _chiral_map(axis, own, area, c="target", cmap="viridis", vmin=0, vmax=0.6)
        changed = own[own["changed"]]
        axis.scatter("n", "m", 2 * area, "none", data=changed, edgecolors="red", linewidths=0.5)
    figure.colorbar(gaps, ax=axes, label=GAP, extend="max", shrink=0.8)
    for axis in axes.flat[len(shares) :]:
        axis.remove()
    figures.title_panels(axes.flat, (f"{percent}% non-periodic" for percent in shares))
    return figure


def broken_period(
    *, rows: Path, scale: str, percents: list[int], seed: int, **outputs: Path
) -> None:
    clean = pd.read_csv(rows)
    broken = [
        break_period(clean, percent, seed).assign(percent=percent) for percent in sorted(percents)
    ]
    numbers = pd.concat(
        table.assign(changed=table["target"] != clean["target"]) for table in broken
    )
    note = (
        "Training and validation tubes. A ringed semiconducting tube has the gap of its nearest "
        "metallic neighbour, and the other way round."
    )
    _save(draw_broken_period, numbers[numbers["part"] != "test"], scale, note, **outputs)
