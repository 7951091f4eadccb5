"""Fit composition networks to a user's table, and predict with them."""

import logging
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import joblib
import numpy as np

from snakemat import held_out
from snakemat.composition import magpie
from snakemat.composition import model as paper
from snakemat.composition.columns import read_formulas
from snakemat.composition.elements import SYMBOLS
from snakemat.composition.features import batches, network_inputs, obstacles
from snakemat.composition.formulas import Compositions
from snakemat.composition.records import cost
from snakemat.composition.splitting import fold_groups, hold_out_groups
from snakemat.progress import show_progress
from snakemat.store import Model
from snakemat.training.arrays import Arrays, nest, unnest
from snakemat.training.hardware import Runtime
from snakemat.training.recipe import Rows, Trained
from snakemat.user_tables.table import Table

log = logging.getLogger(__name__)

RARE_BELOW = 5  # training rows with an element
FAST_MEMBERS = 5
FOLDS = 10


def _predictor(model: str, recipe: str, member: Arrays, runtime: Runtime) -> Callable:
    if recipe == "paper":
        return paper.Predictor(model, member, runtime)
    from snakemat.composition import fast

    return fast.Predictor(model, member, runtime)


def _ensemble_mean(model: Model, compositions: Compositions, runtime: Runtime) -> np.ndarray:
    card, mean = model.card, np.empty(len(compositions))
    weights = [unnest(f"member{number}", model.arrays) for number in range(card["members"])]
    members = [_predictor(card["model"], card["recipe"], member, runtime) for member in weights]
    for batch in batches(len(compositions)):
        x = network_inputs(compositions.take(batch), card["features"])
        mean[batch] = sum(member(x).astype(float) for member in members) / len(members)
    return mean


def _in_worker(function: Callable, *arguments: Any) -> Any:
    """Another process has no logging set up, and would train in silence."""
    show_progress()
    return function(*arguments)


class _Outcome(NamedTuple):
    saved: list[Trained]
    discarded: list[Trained]
    settings: dict[str, Any]
    learnt: np.ndarray  # the rows that a saved member trained on
    held_out: np.ndarray  # each row's prediction by networks that never saw it, or NaN


@dataclass
class _Fit:
    model: str
    features: str
    rows: Rows
    groups: np.ndarray
    strata: np.ndarray
    epochs: int | None
    seed: int
    runtime: Runtime

    def _among(self, chosen: np.ndarray) -> Rows:
        return Rows(self.rows.x[chosen], self.rows.y[chosen])

    def as_published(self, members: int) -> _Outcome:
        held = hold_out_groups(self.groups, self.strata, self.seed)
        train, validation = self._among(~held), self._among(held)
        recipe, saved = paper.published_recipe(self.model, self.epochs), []
        predictions = np.where(held, 0.0, np.nan)
        for number in range(members):
            log.info(
                "Training %s %d of %d on %d rows.", self.model, number + 1, members, len(train.y)
            )
            job = train, validation, recipe, self.seed + number, self.runtime
            saved.append(paper.train_member(self.model, self.features, *job))
            predictor = paper.Predictor(self.model, saved[-1].weights, self.runtime)
            predictions[held] += predictor(validation.x).astype(float) / members
        return _Outcome(saved, [], asdict(recipe), ~held, predictions)

    def fast(self, members: int) -> _Outcome:
        """Each member leaves out its own tenth. A lone one needs a second network for that."""
        from snakemat.composition import fast

        folds = fold_groups(self.groups, self.strata, max(FOLDS, members), self.seed)
        left_out = [folds == fold for fold in ([0, -1] if members == 1 else range(members))]
        recipe = fast.recipe_for(self.model, len(folds), self.epochs)
        log.info("Training %d networks for %d epochs each.", len(left_out), recipe.epochs)
        common = self.model, self.features
        properties = magpie.element_data().properties
        trained = joblib.Parallel(min(self.runtime.threads, len(left_out)), max_nbytes=None)(
            joblib.delayed(_in_worker)(
                fast.train_member,
                *common,
                self._among(~held),
                properties,
                recipe,
                self.seed + number,
                self.runtime,
            )
            for number, held in enumerate(left_out)
        )
        predictions = np.full(len(folds), np.nan)
        for member, held in zip(trained, left_out, strict=True):
            predictions[held] = fast.Predictor(self.model, member.weights, self.runtime)(
                self.rows.x[held]
            )
        settings = asdict(recipe) | {"max_epochs": recipe.epochs}
        return _Outcome(trained[-members:], trained[:-members], settings, folds >= 0, predictions)


def fit(
    table: Table,
    *,
    target: str,
    formula: str | None,
    model: str,
    features: str,
    recipe: str,
    epochs: int | None,
    members: int | None,
    seed: int,
    runtime: Runtime,
) -> Model:
    formula, compositions = read_formulas(table, formula)
    rows, y, record = held_out.usable_targets(table, target, obstacles(compositions, features))
    compositions = compositions.take(rows)
    groups = compositions.groups()
    held_out.require_enough(table, len(np.unique(groups)), "compositions")
    data = Rows(network_inputs(compositions, features), y)
    job = _Fit(model, features, data, groups, compositions.sizes, epochs, seed, runtime)
    outcome = (
        job.as_published(members or 1) if recipe == "paper" else job.fast(members or FAST_MEMBERS)
    )

    seen = np.bincount(
        compositions.elements[outcome.learnt[compositions.rows]], minlength=len(SYMBOLS)
    )
    held = ~np.isnan(outcome.held_out)
    card: dict[str, Any] = {
        "kind": "composition",
        "model": model,
        "features": features,
        "recipe": recipe,
    }
    card |= {"members": len(outcome.saved), "seed": seed, "formula": formula} | outcome.settings
    card |= runtime.record() | cost(outcome.saved + outcome.discarded) | record
    card["element_rows"] = {s: int(count) for s, count in zip(SYMBOLS, seen, strict=True) if count}
    card["held_out"] = held_out.assess(
        y[held], outcome.held_out[held], np.median(y[~held] if (~held).any() else y)
    )
    card["held_out"]["lines"] = table.lines[rows[held]].tolist()
    arrays: Arrays = {}
    for number, member in enumerate(outcome.saved):
        arrays |= nest(f"member{number}", member.weights)
    return Model(card, arrays)


def predict(
    model: Model, table: Table, formula: str | None, runtime: Runtime
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's prediction, NaN if it has none, and its note."""
    _, compositions = read_formulas(table, formula, model.card.get("formula"))
    notes = obstacles(compositions, model.card["features"])
    rows = np.flatnonzero(notes == "")
    predictions = np.full(len(table), np.nan)
    predictions[rows] = _ensemble_mean(model, compositions.take(rows), runtime)
    if "element_rows" in model.card:
        seen = np.array([model.card["element_rows"].get(symbol, 0) for symbol in SYMBOLS])
        for flagged, remark in ((seen == 0, "absent"), (seen < RARE_BELOW, "rare")):
            symbols = compositions.first_of(flagged)
            new = (symbols != "") & (notes == "")
            notes[new] = symbols[new] + f" was {remark} in training"
    return predictions, notes
