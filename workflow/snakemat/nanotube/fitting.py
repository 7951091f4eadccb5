"""Fit a user's table of whole-number indices, and predict with the result."""

import logging
import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from snakemat import held_out
from snakemat.composition.splitting import draw, fold_groups
from snakemat.errors import SnakematError
from snakemat.held_out import HeldOut
from snakemat.nanotube import domain, fast, networks, paper, transfer
from snakemat.options import FitOptions
from snakemat.reporting.metrics import errors
from snakemat.store import Model
from snakemat.training.arrays import Arrays
from snakemat.training.ensemble import Monitor
from snakemat.training.hardware import Runtime
from snakemat.training.task import Task
from snakemat.user_tables.table import Table

log = logging.getLogger(__name__)

LARGEST_INDEX = 10**9
PAPER_EPOCHS = 100_000
CHECK_EVERY = 20
TRIAL_MEMBERS = 2
CROSS_VALIDATE_BELOW = 50  # different points
SHORT_RUN = 20  # times fewer steps, for noisy tables, which a long run would learn by heart


def _read_points(table: Table, names: list[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The columns' own names, their values, and a note for each row that has none."""
    columns = [table.find(name) for name in names]
    if len(set(columns)) < len(columns):
        raise SnakematError(f"--index names a column twice: {' '.join(names)}.")
    values = np.column_stack([table.numbers(column) for column in columns])
    notes = np.full(len(table), "", object)
    for column, own in zip(columns, values.T, strict=True):
        notes[np.abs(own) > LARGEST_INDEX] = f"{table.names[column]} is beyond ±{LARGEST_INDEX:,}"
        notes[own != np.round(own)] = f"{table.names[column]} is not a whole number"
    points = np.where((notes == "")[:, None], values, 0).astype(np.int64)
    return [table.names[column] for column in columns], points, notes


def _apply(
    card: dict[str, Any], arrays: Arrays, points: np.ndarray, runtime: Runtime
) -> np.ndarray:
    if card["recipe"] == "paper":
        return np.median(paper.predict(card["architecture"], arrays, points, runtime), axis=0)
    if card.get("transfer"):
        return transfer.predict(arrays, transfer.Scheme(*card["transfer"]), points, runtime)
    return fast.predict(arrays, points, runtime)


@dataclass
class _Fit:
    """Each method gives the weights, the card's own entries, and the held-out predictions."""

    points: np.ndarray
    y: np.ndarray
    parts: list[np.ndarray]  # each marks rows to hold out
    epochs: int | None
    members: int | None
    seed: int
    runtime: Runtime

    def as_published(self, base: Model | None) -> tuple[Arrays, dict[str, Any], list[np.ndarray]]:
        architecture = base.card["architecture"] if base else networks.DEFAULT
        frozen = paper.best_network(base) if base else None
        (held,) = self.parts
        y, members, epochs = self.y[~held], self.members or 1, self.epochs or PAPER_EPOCHS
        task = Task(self.points[~held], y, np.full(len(y), 1 / len(y)), np.zeros(len(y)))
        rows = Monitor(self.points[held], self.y[held])
        weights = paper.train(
            architecture,
            task,
            {"validation": rows},
            members,
            self.seed,
            epochs,
            CHECK_EVERY,
            self.runtime,
            frozen,
        ).best["validation"]
        card = {"recipe": "paper", "architecture": architecture, "members": members}
        card |= {"epochs": epochs, "steps": members * epochs}
        card["best_member"] = paper.best_member(architecture, weights, rows, self.runtime)
        return weights, card, [_apply(card, weights, rows.x, self.runtime)]

    def from_scratch(self) -> tuple[Arrays, dict[str, Any], list[np.ndarray]]:
        members, longest = self.members or fast.MEMBERS, fast.step_count(len(self.y), self.epochs)

        few = min(members, TRIAL_MEMBERS)

        def train(rows: np.ndarray | slice, count: int, steps: int) -> Arrays:
            points, y = self.points[rows], self.y[rows]
            return fast.train(points, y, count, steps, self.seed, self.runtime)

        trials = {
            steps: [
                fast.predict(train(~held, few, steps), self.points[held], self.runtime)
                for held in self.parts
            ]
            for steps in {max(1, longest // SHORT_RUN), longest}
        }
        truth = np.concatenate([self.y[held] for held in self.parts])
        steps = min(trials, key=lambda steps: errors(truth, np.concatenate(trials[steps])).mean())
        log.info("Training again on all rows, for %d steps.", steps)
        weights = train(slice(None), members, steps)
        for frequency in weights["frequencies"]:
            log.info(
                "Found a wave of (%s) cycles per step.", ", ".join(f"{f:.4g}" for f in frequency)
            )
        card = {"recipe": "fast", "architecture": networks.DEFAULT, "members": members}
        card |= {
            "steps": len(self.parts) * few * sum(trials) + members * steps,
            "frequencies": weights["frequencies"].tolist(),
        }
        return weights, card, trials[steps]

    def by_transfer(self, base: Model) -> tuple[Arrays, dict[str, Any], list[np.ndarray]]:
        if base.card.get("transfer"):
            raise SnakematError("--from needs a model that was not itself made with --from.")
        if self.members:
            raise SnakematError("With --from, the model has the members of the one it starts from.")
        steps = min(transfer.RETRAINING_STEPS, fast.step_count(len(self.y), self.epochs))

        def fit(rows: np.ndarray | slice) -> tuple[Arrays, transfer.Scheme, dict]:
            points, y = self.points[rows], self.y[rows]
            return transfer.choose_and_fit(
                base.arrays, points, y, fast.size(points), self.seed, self.runtime, steps
            )

        trials = [fit(~held) for held in self.parts]
        predictions = [
            transfer.predict(*trial[:2], self.points[held], self.runtime)
            for trial, held in zip(trials, self.parts, strict=True)
        ]
        weights, scheme, scores = fit(slice(None))
        schemes = [scheme, *(trial[1] for trial in trials)]
        log.info("Chose: %s. Small rows predict large ones with MAE %.3g.", scheme, scores[scheme])
        card = {key: base.card[key] for key in ("recipe", "architecture", "members")}
        card |= {"transfer": scheme, "outward_mae": scores[scheme]}
        trainings = sum(
            len(transfer.TRAINING_SHARES) + (s.link == transfer.RETRAIN) for s in schemes
        )
        card["steps"] = trainings * steps * card["members"]
        return weights, card, predictions


def _check_base(base: Model, recipe: str, columns: int) -> None:
    if base.card["kind"] != "index" or len(base.card["index"]) != columns:
        raise SnakematError(f"--from needs a model that was fitted with {columns} --index columns.")
    if base.card["recipe"] != recipe:
        raise SnakematError(
            f"--from names a model of the {base.card['recipe']} recipe, not {recipe}."
        )
    if "-relu" not in base.card["architecture"]:
        raise SnakematError("--from needs a network with Snake layers and then ReLU layers.")


def _parts(groups: np.ndarray, recipe: str, seed: int) -> list[np.ndarray]:
    distinct = groups.max() + 1
    if recipe == "fast" and distinct < CROSS_VALIDATE_BELOW:
        folds = fold_groups(groups, np.zeros(len(groups)), held_out.FOLDS, seed)
        return [folds == fold for fold in range(held_out.FOLDS)]
    count = round(distinct * (0.1 if recipe == "paper" else 0.2))
    return [draw(np.zeros(distinct), count, np.random.default_rng(seed))[groups]]


def fit(table: Table, asked: FitOptions, base: Model | None, runtime: Runtime) -> Model:
    target, index, seed = asked.target, list(asked.index), asked.seed
    recipe = asked.recipe or (base.card.get("recipe", "fast") if base else "fast")
    if base:
        _check_base(base, recipe, len(index))
    names, points, notes = _read_points(table, index)
    if table.names[table.find(target)] in names:
        raise SnakematError(f"{target} cannot be both the target and an --index column.")
    if base:
        meaningful, remarks = domain.check(base.card["domain"], points, names)
        notes = np.where(meaningful | (notes != ""), notes, remarks + " in the --from model")
    rows, y, record = held_out.usable_targets(table, target, notes)
    points = points[rows]
    distinct, groups = np.unique(points, axis=0, return_inverse=True)
    held_out.require_enough(table, len(distinct), f"different ({', '.join(names)})")
    extent = domain.widened(base.card["domain"], points) if base else domain.domain_of(points)
    for row, remark in zip(rows, domain.check(extent, points, names)[1], strict=True):
        if remark:
            log.warning("Kept %s, but %s.", table.place(row), remark)

    job = _Fit(points, y, _parts(groups, recipe, seed), asked.epochs, asked.members, seed, runtime)
    started = time.perf_counter()
    if recipe == "paper":
        weights, card, predictions = job.as_published(base)
    else:
        weights, card, predictions = job.by_transfer(base) if base else job.from_scratch()
    card = {"kind": "index", "index": names, **card, "seed": seed, **runtime.record(), **record}
    card["seconds"] = time.perf_counter() - started
    card["domain"] = extent
    found = HeldOut(job.parts, [part[:, None] for part in predictions])
    card["held_out"], checked = held_out.assess(found, y, table.lines[rows])
    bounds = {"bounds": np.append(weights["floor"], np.inf)} if "floor" in weights else {}
    return Model(card, weights | checked | bounds)


def predict(
    model: Model, table: Table, index: list[str], runtime: Runtime
) -> tuple[np.ndarray, np.ndarray]:
    """A column of predictions, with NaN where a row has none, and each row's note."""
    if index and len(index) != len(model.card["index"]):
        raise SnakematError(f"The model takes the --index columns {' '.join(model.card['index'])}.")
    names, points, notes = _read_points(table, index or model.card["index"])
    meaningful, remarks = domain.check(model.card["domain"], points, names)
    usable, predictions = meaningful & (notes == ""), np.full(len(table), np.nan)
    if usable.any():
        predictions[usable] = _apply(model.card, model.arrays, points[usable], runtime)
    return predictions[:, None], np.where(notes == "", remarks, notes)
