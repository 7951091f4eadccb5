"""Read and score the nanotube study's runs."""

from functools import cached_property
from pathlib import Path

import pandas as pd

from snakemat.files import read_json
from snakemat.reporting import figures
from snakemat.reporting.labels import listing
from snakemat.reporting.metrics import grouped_scores

PUBLISHED_EPOCHS, PUBLISHED_MEMBERS = 20_000_000, 50
SELECTIONS = {"validation": "selected on validation", "test": "selected on test, as published"}
LABELS = {
    **{"relu": "2×ReLU", "snake": "2×Snake", "sine": "2×sine", "both": "2×Snake-2×ReLU"},
    **{"ml": "ML", "trl": "TrL", "phys": "Phys-TrL", "range": "Range-Phys-TrL"},
    **{"fast": "fast recipe", "ours": "Our transfer", "baseline": "Least squares"},
}
COLOURS = {
    **{"relu": figures.GREY, "snake": figures.GREEN, "sine": figures.PINK, "both": figures.BLUE},
    **{"ml": figures.GREY, "trl": figures.SKY, "phys": figures.GREEN, "range": figures.PINK},
    **{"fast": figures.VERMILION, "ours": figures.VERMILION, "baseline": figures.BLACK},
}
INSTANCE = ["run", "selection", "member"]
_SETTINGS = ["recipe", "scheme", "architecture", "nonperiodic", "split", "members", "epochs"]


def counts(values: pd.Series) -> str:
    """Pre-training and transfer each have their own."""
    return " or ".join(f"{count:,.0f}" for count in sorted(set(values)))


def reductions(runs: pd.DataFrame) -> list[str]:
    published = {"epochs": (runs["epochs"], PUBLISHED_EPOCHS)}
    published["instances"] = runs["members"], PUBLISHED_MEMBERS
    return [
        f"{counts(ours)} of the paper's {theirs:,} {name}"
        for name, (ours, theirs) in published.items()
        if ours.min() < theirs
    ]


class Runs:
    def __init__(self, cards: list[Path], predictions: list[Path]) -> None:
        self.paths, self.cards = predictions, pd.DataFrame(map(read_json, cards))
        table = self.cards.reindex(columns=[*_SETTINGS, "seconds", "outward_mae"])
        layers = table["architecture"].fillna("").str.extract(r"([a-z]+)(\d+)(?:-relu(\d+))?")
        # `model` tells pre-training runs apart by their activations, and the others by scheme.
        activation = layers[0].where(layers[2].isna(), "both")
        self.settings = table.assign(
            run=table.index,
            model=activation.where(table["scheme"] == "dftb", table["scheme"]),
            width=layers[1].astype("Int64"),
            relu_width=layers[2].astype("Int64"),
        )

    def rows(self, run: int) -> pd.DataFrame:
        return pd.read_parquet(self.paths[run]).dropna(subset="target").assign(run=run)

    @cached_property
    def instances(self) -> pd.DataFrame:
        """A row per trained network and way of selecting its checkpoint, with its errors."""
        tables = []
        for run in self.settings.index:
            rows = self.rows(run)
            known = rows[rows["part"] != "test"].assign(part="known")
            tables.append(grouped_scores(pd.concat([rows, known]), [*INSTANCE, "part"]))
        wide = pd.concat(tables).unstack("part")
        wide.columns = [f"{part}_{score}" for score, part in wide.columns]
        return self.settings.merge(wide.reset_index(), on="run")

    def best(self, by: list[str], selection: str = "validation") -> pd.DataFrame:
        """In each group, the instance of lowest MAE on the part that `selection` names."""
        rivals = self.instances[self.instances["selection"] == selection]
        ranked = rivals.sort_values(f"{selection}_mae", kind="stable")
        return ranked.groupby(by, dropna=False).head(1).sort_index()

    def rows_of(self, instance: pd.Series) -> pd.DataFrame:
        rows = self.rows(instance["run"])
        own = (rows["selection"] == instance["selection"]) & (rows["member"] == instance["member"])
        return rows[own].assign(model=instance["model"])

    def stamp(self, scale: str) -> str:
        text = f"Scale: {scale}."
        for recipe, runs in self.settings.groupby("recipe", sort=False):
            epochs, members = counts(runs["epochs"]), counts(runs["members"])
            if recipe == "fast":
                text += f" Recipe fast (ours): median of {members} members, {epochs} epochs."
            elif cuts := reductions(runs):
                text += f" Recipe paper, REDUCED RUN: {', '.join(cuts)}."
            else:
                text += f" Recipe paper: {members} instances, {epochs} epochs."
        return f"{text} Data, not the paper's own: {listing(self.cards['data'].explode())}."
