"""The commands as functions of DataFrames. Each argument means what its option does."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from snakemat import operations, store
from snakemat.composition.columns import USUAL_NAMES
from snakemat.errors import SnakematError
from snakemat.options import FitOptions
from snakemat.user_tables import frames
from snakemat.user_tables import table as tables

__all__ = ["Model", "SnakematError", "featurize", "fit", "load", "read_table"]

Columns = str | Sequence[str]
Device = Literal["auto", "cpu", "cuda"]
Features = Literal["fractions", "magpie"]
Location = str | os.PathLike[str]


def _names(columns: Columns) -> list[str]:
    return [columns] if isinstance(columns, str) else [*map(str, columns)]


@dataclass(frozen=True, repr=False)
class Model:
    """What `fit` and `load` give."""

    _stored: store.Model

    @property
    def card(self) -> dict[str, Any]:
        """The content of model.json: settings, the `held_out` error, and the rows `set_aside`."""
        return self._stored.card

    def predict(
        self,
        table: pd.DataFrame,
        *,
        formula: str | None = None,
        index: Columns = (),
        extra: Columns = (),
        device: Device = "auto",
        threads: int | None = None,
    ) -> pd.DataFrame:
        """A copy of the table, with `prediction`, `lower`, `upper` and `note`."""
        additions = operations.predict(
            self._stored,
            frames.as_table(table),
            formula=formula,
            index=_names(index),
            extra=_names(extra),
            device=device,
            threads=threads,
        )
        return frames.extended(table, additions)

    def save(self, folder: Location, *, overwrite: bool = False) -> None:
        """Write the folder that `snakemat predict` reads, with its report."""
        operations.save(self._stored, Path(folder), overwrite)

    def __repr__(self) -> str:
        held = self.card.get("held_out")
        error = f" of {self.card['target']!r}, held-out MAE {held['mae']:.4g}" if held else ""
        return f"<snakemat model{error}>"


def fit(
    table: pd.DataFrame,
    target: str,
    *,
    formula: str | None = None,
    index: Columns = (),
    extra: Columns = (),
    model: Literal["setnet", "ibrnet", "brnet", "bnet", "irnet", "elemnet"] | None = None,
    features: Features | None = None,
    recipe: Literal["paper", "fast"] | None = None,
    engine: Literal["torch", "tensorflow"] = "torch",
    epochs: int | None = None,
    members: int | None = None,
    base: Model | None = None,
    freeze: int | None = None,
    lowest: float | None = None,
    highest: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    device: Device = "auto",
) -> Model:
    """Train a model of the `target` column. `base` is the command's `--from`."""
    asked = FitOptions(
        *(str(target), formula, _names(index), _names(extra), model, features, recipe, engine),
        *(epochs, members, freeze, lowest, highest, seed, threads, device),
    )
    return Model(operations.fit(frames.as_table(table), asked, base._stored if base else None))


def load(folder: Location) -> Model:
    return Model(store.load_model(Path(folder)))


def featurize(
    table: pd.DataFrame, features: Features, *, formula: str | None = None
) -> pd.DataFrame:
    """A copy of the table, with the features and `note`."""
    return frames.extended(table, operations.featurize(frames.as_table(table), features, formula))


def read_table(path: Location, *columns: str) -> pd.DataFrame:
    """A file as the commands read it. Naming some `columns` helps to find its header."""
    return frames.as_frame(tables.read_table(Path(path), [*columns, *USUAL_NAMES]))
