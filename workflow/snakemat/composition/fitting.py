"""Fit composition networks to a user's table, and predict with them."""

import logging
from dataclasses import asdict

import numpy as np

from snakemat import held_out
from snakemat.composition.columns import read_formulas
from snakemat.composition.elements import SYMBOLS
from snakemat.composition.features import batches, network_inputs, obstacles
from snakemat.composition.formulas import Compositions
from snakemat.composition.model import Predictor, published_recipe, train_member
from snakemat.composition.splitting import hold_out_groups
from snakemat.store import Model
from snakemat.training.arrays import nest, unnest
from snakemat.training.hardware import Runtime
from snakemat.training.recipe import Rows
from snakemat.user_tables.table import Table

log = logging.getLogger(__name__)

RARE_BELOW = 5  # training rows with an element


def _ensemble_mean(model: Model, compositions: Compositions, runtime: Runtime) -> np.ndarray:
    weights = [unnest(f"member{number}", model.arrays) for number in range(model.card["members"])]
    members = [Predictor(model.card["model"], member, runtime) for member in weights]
    mean = np.empty(len(compositions))
    for batch in batches(len(compositions)):
        x = network_inputs(compositions.take(batch), model.card["features"])
        mean[batch] = sum(member(x).astype(float) for member in members) / len(members)
    return mean


def fit(
    table: Table,
    *,
    target: str,
    formula: str | None,
    model: str,
    features: str,
    epochs: int | None,
    members: int,
    seed: int,
    runtime: Runtime,
) -> Model:
    formula, compositions = read_formulas(table, formula)
    rows, y, record = held_out.usable_targets(table, target, obstacles(compositions, features))
    compositions = compositions.take(rows)
    groups = compositions.groups()
    held_out.require_enough(table, len(np.unique(groups)), "compositions")
    held = hold_out_groups(groups, compositions.sizes, seed)
    x, recipe = network_inputs(compositions, features), published_recipe(model, epochs)
    train, validation = Rows(x[~held], y[~held]), Rows(x[held], y[held])

    trained = []
    for number in range(members):
        log.info("Training %s %d of %d on %d rows.", model, number + 1, members, len(train.y))
        trained.append(
            train_member(model, features, train, validation, recipe, seed + number, runtime)
        )

    seen = np.bincount(compositions.elements[~held[compositions.rows]], minlength=len(SYMBOLS))
    card = {
        **{"kind": "composition", "model": model, "features": features, "recipe": "paper"},
        **{
            "members": members,
            "seed": seed,
            **asdict(recipe),
            **runtime.record(),
            "formula": formula,
        },
        "epochs": sum(len(member.history) for member in trained),
        "steps": sum(member.history[-1].steps for member in trained),
        "seconds": sum(member.history[-1].seconds for member in trained),
        "element_rows": {s: int(count) for s, count in zip(SYMBOLS, seen, strict=True) if count},
        **record,
    }
    fitted = Model(card, {})
    for number, member in enumerate(trained):
        fitted.arrays |= nest(f"member{number}", member.weights)
    predictions = _ensemble_mean(fitted, compositions.take(np.flatnonzero(held)), runtime)
    card["held_out"] = held_out.assess(validation.y, predictions, np.median(train.y))
    card["held_out"]["lines"] = table.lines[rows[held]].tolist()
    return fitted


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
