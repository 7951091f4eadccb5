"""Fit composition networks to a user's table."""

from typing import Any

import numpy as np
import pandas as pd

from snakemat import held_out
from snakemat.composition import extras
from snakemat.composition.columns import read_formulas
from snakemat.composition.elements import SYMBOLS
from snakemat.composition.features import network_inputs, obstacles
from snakemat.composition.formulas import Compositions
from snakemat.composition.members import Ensemble
from snakemat.composition.networks import SET_NETWORK
from snakemat.composition.predicting import members_of
from snakemat.composition.records import cost
from snakemat.errors import SnakematError
from snakemat.options import FitOptions
from snakemat.store import Model
from snakemat.training.arrays import nest
from snakemat.training.hardware import Runtime
from snakemat.training.recipe import Rows
from snakemat.user_tables.table import Table


def _row_hashes(compositions: Compositions, y: np.ndarray) -> np.ndarray:
    """A stored model keeps these, so that a transfer from it can tell which rows it has learnt."""
    rows = pd.DataFrame({"key": compositions.keys().to_pandas(), "y": y.astype(np.float32) + 0})
    return pd.util.hash_pandas_object(rows, index=False).to_numpy()


def _check_bounds(table: Table, y: np.ndarray, asked: FitOptions) -> None:
    if asked.lowest is not None and np.median(y) < asked.lowest:
        raise SnakematError(f"Most targets in {table.source} are below --lowest {asked.lowest:g}.")
    if asked.highest is not None and np.median(y) > asked.highest:
        raise SnakematError(
            f"Most targets in {table.source} are above --highest {asked.highest:g}."
        )


def _element_counts(compositions: Compositions, groups: np.ndarray) -> dict[str, int]:
    """Each composition counts once, however often it was measured."""
    distinct = compositions.take(np.unique(groups, return_index=True)[1])
    counts = np.bincount(distinct.elements, minlength=len(SYMBOLS)).tolist()
    return {symbol: count for symbol, count in zip(SYMBOLS, counts, strict=True) if count}


def fit(table: Table, asked: FitOptions, base: Model | None, runtime: Runtime) -> Model:
    if base and (base.card.get("model") != SET_NETWORK or base.card.get("extras")):
        raise SnakematError(f"--from needs a {SET_NETWORK} model that was fitted without --extra.")
    formula, compositions = read_formulas(table, asked.formula)
    notes = obstacles(compositions, str(asked.features))
    names, values = extras.read(table, asked.extra, notes)
    if table.names[table.find(asked.target)] in names:
        raise SnakematError(f"{asked.target} cannot be both the target and an --extra column.")
    rows, y, record = held_out.usable_targets(table, asked.target, notes)
    compositions, values = compositions.take(rows), values[rows]
    groups = compositions.groups()
    held_out.require_enough(table, len(np.unique(groups)), "compositions")
    _check_bounds(table, y, asked)
    hashes, known = _row_hashes(compositions, y), np.empty(0, np.uint64)
    if base:
        known = base.arrays.get("learnt", known)
    unseen = ~np.isin(groups, groups[np.isin(hashes, known)])
    held_out.require_enough(table, len(np.unique(groups[unseen])), "compositions new to --from")

    described = extras.describe(names, values)
    x = np.hstack(
        [network_inputs(compositions, str(asked.features)), extras.encode(described, values)]
    )
    ensemble = Ensemble(asked, Rows(x, y), groups, compositions.sizes, runtime)
    outcome = (
        ensemble.as_published()
        if asked.recipe == "paper"
        else ensemble.fast(members_of(base) if base else [], unseen)
    )

    card: dict[str, Any] = {"kind": "composition", "formula": formula, "extras": described}
    card |= {name: getattr(asked, name) for name in ("model", "features", "recipe", "seed")}
    card |= {"members": len(outcome.members)} | outcome.settings | runtime.record()
    card |= cost(outcome.histories) | record | {"compositions": len(np.unique(groups))}
    learnt = np.flatnonzero(outcome.learnt)
    card["element_rows"] = _element_counts(compositions.take(learnt), groups[learnt])
    card["held_out"], arrays = held_out.assess(outcome.held_out, y, table.lines[rows])
    arrays["learnt"] = np.union1d(known, hashes[learnt])
    if "bounds" in outcome.members[0]:
        arrays["bounds"] = outcome.members[0]["bounds"]
    for number, member in enumerate(outcome.members):
        arrays |= nest(f"member{number}", member)
    return Model(card, arrays)
