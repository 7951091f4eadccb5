"""Write a table: its numbers in full as CSV, and rounded for readers as Markdown and LaTeX."""

import math
import re
from pathlib import Path

import pandas as pd
import pyarrow as pa

from snakemat.user_tables.spreadsheets import as_text

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "±": r"$\pm$", "×": r"$\times$", "≥": r"$\geq$"}
    | {"μ": r"$\mu$", "ε": r"$\varepsilon$", "³": "$^3$", "Å": r"\AA{}", "−": "$-$"}
)


def figures(value: float, digits: int = 3) -> str:
    """So many significant figures, never as a power of ten."""
    if pd.isna(value):
        return ""
    magnitude = math.floor(math.log10(abs(value))) if value else 0
    return f"{value:,.{max(0, digits - 1 - magnitude)}f}"


def with_spread(mean: float, spread: float) -> str:
    return figures(mean) if pd.isna(spread) else f"{figures(mean)} ± {figures(spread, 2)}"


def write_csv(numbers: pd.DataFrame, path: Path) -> None:
    texts = {
        name: as_text(pa.array(column.astype("string"), pa.string())).to_pylist()
        for name, column in numbers.select_dtypes(["object", "string"]).items()
    }
    numbers.assign(**texts).to_csv(path, index=False)


def _markdown(text: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|&])", r"\\\1", " ".join(str(text).split()))


def write_table(
    numbers: pd.DataFrame,
    shown: pd.DataFrame,
    title: str,
    stamp: str,
    *,
    csv: Path,
    md: Path,
    tex: Path,
) -> None:
    write_csv(numbers.assign(stamp=stamp), csv)

    rows = [list(shown.columns), *shown.astype(str).to_numpy().tolist()]
    numeric = [shown[name].astype(str).str.match(r"[\d.,±×% -]*$").all() for name in shown]
    lines = ["| " + " | ".join(map(_markdown, row)) + " |" for row in rows]
    lines.insert(1, "|" + "|".join("--:" if right else ":--" for right in numeric) + "|")
    page = [f"**{_markdown(title)}**", "", *lines, "", _markdown(stamp), ""]
    md.write_text("\n".join(page), encoding="utf-8")

    header, *body = (" & ".join(cell.translate(_LATEX) for cell in row) + r" \\" for row in rows)
    page = [
        r"% Needs \usepackage{booktabs,longtable}. Wide tables want a landscape page.",
        r"{\footnotesize",
        r"\begin{longtable}{" + "".join("r" if right else "l" for right in numeric) + "}",
        rf"\caption{{{f'{title} {stamp}'.translate(_LATEX)}}} \\",
        *(r"\toprule", header, r"\midrule", r"\endhead", *body, r"\bottomrule"),
        "\\end{longtable}}\n",
    ]
    tex.write_text("\n".join(page), encoding="utf-8")
