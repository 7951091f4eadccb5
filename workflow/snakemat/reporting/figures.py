"""The look that all figures share, and how one is saved with its numbers."""

import string
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from snakemat.reporting.tables import write_csv

WIDTH = 7.2  # inches: two journal columns

# Okabe and Ito's colours, which stay apart in all common kinds of colour blindness.
BLUE, SKY, GREEN, ORANGE = "#0072B2", "#56B4E9", "#009E73", "#E69F00"
VERMILION, PINK, GREY, BLACK = "#D55E00", "#CC79A7", "#7F7F7F", "#000000"
MODEL_COLOURS = {
    "elemnet": BLUE,
    "irnet": PINK,
    "bnet": SKY,
    "brnet": GREEN,
    "ibrnet": VERMILION,
}


def model_colour(name: str) -> str:
    return MODEL_COLOURS.get(name, GREY)


def panels(rows: int, columns: int, height: float, **sharing: Any) -> tuple[Figure, np.ndarray]:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **sharing)


def title_panels(axes: Iterable[Axes], titles: Iterable[str]) -> None:
    for letter, axis, title in zip(string.ascii_lowercase, axes, titles, strict=False):
        axis.set_title(f"({letter}) {title}", loc="left")


def plain_log_ticks(axis: Axis) -> None:
    """Label a logarithmic axis with ordinary numbers, however narrow its range."""
    low, high = sorted(axis.get_view_interval())
    if high / low < 4:
        axis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
    else:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high / low < 50 else (1,)))
    axis.set_major_formatter(ticker.StrMethodFormatter("{x:,.10g}"))
    axis.set_minor_formatter(ticker.NullFormatter())


def key(label: str, colour: str, marker: str = "o", **style: object) -> Line2D:
    """A legend entry."""
    entry = Line2D([], [], label=label, color=colour, marker=marker, linestyle="")
    entry.set(**style)
    return entry


def legend_above(figure: Figure, keys: list, columns: int = 6) -> None:
    figure.legend(handles=keys, loc="outside upper center", ncols=min(columns, len(keys)))


@contextmanager
def look() -> Iterator[None]:
    sizes = {"font.size": 8, "axes.titlesize": 8, "axes.labelsize": 8, "legend.fontsize": 7}
    sizes |= {"xtick.labelsize": 7, "ytick.labelsize": 7, "legend.title_fontsize": 7}
    rest = {"pdf.fonttype": 42, "legend.frameon": False, "text.parse_math": False}
    with matplotlib.rc_context():
        sns.set_theme("paper", "ticks", font="DejaVu Sans", rc=sizes | rest)
        yield


def save_figure(
    draw: Callable[[pd.DataFrame], Figure],
    numbers: pd.DataFrame,
    stamp: str,
    *,
    pdf: Path,
    png: Path,
    csv: Path,
) -> None:
    """`draw` sees nothing but `numbers`, so the CSV holds all that the figure shows."""
    numbers = numbers.reset_index(drop=True)
    # A float32 comes back from the CSV as its decimal, which is not quite the same number.
    for name in numbers.select_dtypes("float32"):
        numbers[name] = numbers[name].astype(str).astype(float)
    drawer = f"{draw.__module__.rpartition('.')[2]}.{draw.__name__}"
    write_csv(numbers.assign(stamp=pd.Series([stamp]), drawn_by=pd.Series([drawer])), csv)
    with look():
        figure = draw(numbers)
        sns.despine(figure)
        note = textwrap.fill(stamp, 150)
        figure.supxlabel(note, x=0.005, ha="left", fontsize=6, color="0.3")
        figure.savefig(pdf, dpi=300, metadata={"CreationDate": None})
        figure.savefig(png, dpi=200)
