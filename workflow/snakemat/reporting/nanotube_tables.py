"""The nanotube study's tables, with the values of the paper's text beside ours."""

from pathlib import Path

import numpy as np
import pandas as pd

from snakemat.reporting.metrics import grouped_scores, scores
from snakemat.reporting.nanotube_runs import LABELS, SELECTIONS, Runs
from snakemat.reporting.tables import figures, write_table

# Bets, O'Driscoll and Yakobson, doi:10.1038/s41524-024-01247-0. In eV: εmax, then the mean.
PUBLISHED = {
    "ml": (1.20, 0.15),
    "trl": (0.31, 0.043),
    "phys": (0.28, 0.032),
    "range": (0.098, 0.030),
}
PUBLISHED_WIDEST = (0.091, 0.016)
PUBLISHED_DFTB_MAX = {"relu": 0.45, "snake": 0.2, "both": 0.0075}

_EXTENDED = (
    "The extended range is scored against empirical formulas from 0.62 nm up; for Range-Phys-TrL "
    "it ends below the diameter of (40,0). Pre-training saw DFTB gaps of these tubes."
)


def _best_of_schemes(runs: Runs) -> pd.DataFrame:
    """Each scheme on the smallest network, the paper's last one on any, and our own two."""
    smallest, parts = runs.settings["architecture"].iloc[0], []
    for selection in SELECTIONS:
        best = runs.best(["model", "architecture"], selection)
        first = best[best["architecture"].eq(smallest) | ~best["model"].isin(list(PUBLISHED))]
        published = [PUBLISHED.get(model, (np.nan, np.nan)) for model in first["model"]]
        parts.append(first.assign(label=first["model"].map(LABELS), paper=published))
        widest = runs.best(["model"], selection).query("model == 'range'")
        parts.append(widest.assign(label="Range-Phys-TrL, any width", paper=[PUBLISHED_WIDEST]))
    table = pd.concat(parts, ignore_index=True)
    table[["paper_max", "paper_mae"]] = table.pop("paper").tolist()
    return table.sort_values("recipe", key=lambda recipe: recipe != "paper", kind="stable")


def _identity(table: pd.DataFrame, first_column: str) -> dict[str, pd.Series]:
    as_published = table["recipe"] == "paper"
    return {
        first_column: table["label"],
        "Network": table["architecture"].fillna(""),
        "Instance": table["selection"].map(SELECTIONS).where(as_published, "no choice on test"),
    }


def _rounded(table: pd.DataFrame, columns: dict[str, str]) -> dict[str, pd.Series]:
    return {
        title: table[name].map(lambda value: figures(value, 2)) for title, name in columns.items()
    }


def schemes(*, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path) -> None:
    runs = Runs(cards, predictions)
    table = _best_of_schemes(runs)
    columns = {"Extended εmax": "test_max", "Paper's εmax": "paper_max"}
    columns |= {"Extended mean": "test_mae", "Paper's mean": "paper_mae"}
    columns |= {
        "Accurate εmax": "known_max",
        "Accurate mean": "known_mae",
        "Outward CV": "outward_mae",
    }
    write_table(
        table,
        pd.DataFrame(_identity(table, "Scheme") | _rounded(table, columns)),
        "Table 1. Errors in eV of each scheme's best instance. The accurate tubes are the ones "
        "learnt from; outward CV is the mean error when the thin ones predict the thick ones.",
        f"{_EXTENDED} {runs.stamp(scale)}",
        **outputs,
    )


def families(*, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path) -> None:
    runs, records = Runs(cards, predictions), []
    for _, instance in _best_of_schemes(runs).iterrows():
        rows = runs.rows_of(instance).query("part == 'test'")
        found = grouped_scores(rows, ["family"]).stack()
        records.append(
            instance[["label", "recipe", "architecture", "selection"]].to_dict()
            | {f"{family}_{score}": value for (family, score), value in found.items()}
            | {"lowest_prediction": rows["prediction"].min()}
        )
    table = pd.DataFrame(records)
    columns = {
        f"{family.capitalize()} {title}": f"{family}_{score}"
        for family in ("semiconducting", "quasi-metallic", "armchair")
        for title, score in (("εmax", "max"), ("mean", "mae"))
        if f"{family}_{score}" in table
    }
    shown = _identity(table, "Scheme") | _rounded(
        table, columns | {"Lowest gap": "lowest_prediction"}
    )
    write_table(
        table,
        pd.DataFrame(shown),
        "Table 2. Extended-range errors in eV by family: against Weisman and Bachilo's formula, a "
        "curvature gap that has not been checked against print, and zero.",
        f"{_EXTENDED} {runs.stamp(scale)}",
        **outputs,
    )


def dftb_fits(*, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path) -> None:
    runs = Runs(cards, predictions)
    table = pd.concat(
        [runs.best(["model", "split"], name) for name in SELECTIONS], ignore_index=True
    )
    table = table.sort_values("recipe", key=lambda recipe: recipe != "paper", kind="stable")
    for position, instance in table.iterrows():
        rows = runs.rows_of(instance).query("part == 'test'")
        for name, thinnest, score in (("max_from_1nm", 1.0, "max"), ("mae_from_07nm", 0.7, "mae")):
            wide = rows[rows["diameter"] >= thinnest]
            found = scores(wide["target"], wide["prediction"])[score] if len(wide) else np.nan
            table.loc[position, name] = found
    table["paper_max"] = table["model"].map(PUBLISHED_DFTB_MAX)
    split = table["split"].map(lambda split: "" if pd.isna(split) else f", split {split:.0f}")
    table["label"] = table["model"].map(LABELS) + split
    columns = {"εmax": "test_max", "Paper's εmax": "paper_max", "Mean": "test_mae"}
    columns |= {"εmax from 1 nm": "max_from_1nm", "Mean from 0.7 nm": "mae_from_07nm"}
    write_table(
        table,
        pd.DataFrame(
            _identity(table, "Model") | _rounded(table, columns | {"Job time (s)": "seconds"})
        ),
        "Table 3. Test errors in eV on the DFTB gaps, for each model's best instance.",
        runs.stamp(scale),
        **outputs,
    )


def all_metrics(*, cards: list[Path], predictions: list[Path], scale: str, csv: Path) -> None:
    Runs(cards, predictions).instances.assign(scale=scale).to_csv(csv, index=False)
