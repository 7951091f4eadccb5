"""Train the members of a user's ensemble, with the rows held out that its recipe asks for."""

import logging
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import joblib
import numpy as np

from snakemat.composition import model as paper
from snakemat.composition.splitting import fold_groups, hold_out_groups
from snakemat.held_out import FOLDS, HeldOut
from snakemat.options import FitOptions
from snakemat.progress import show_progress
from snakemat.training.arrays import Arrays
from snakemat.training.hardware import Runtime
from snakemat.training.recipe import Epoch, Rows

if TYPE_CHECKING:
    from snakemat.composition.fast import Trainer

log = logging.getLogger(__name__)

FAST_MEMBERS = 5
CROSS_VALIDATE_BELOW = 1000  # compositions, a tenth of which calibrate an interval only roughly
CROSS_VALIDATION_EPOCHS = 70  # at most, because it trains 13 networks and not 5
# After its held-out rows are scored, a member learns them too, in a shorter and gentler run.
CLOSING_EPOCHS = 0.2
CLOSING_RATE = 0.4


class Outcome(NamedTuple):
    members: list[Arrays]
    histories: list[list[Epoch]]  # of every run, saved or not
    settings: dict[str, Any]
    learnt: np.ndarray  # marks the rows that a saved member trained on
    held_out: HeldOut


class _Plan(NamedTuple):
    trainer: "Trainer"
    closing_epochs: int
    parts: list[np.ndarray]  # each marks rows that are held out together
    scorers: int  # networks that hold out each part, so that it has a spread
    afresh: int  # further networks, which hold out nothing

    def jobs(self) -> list[np.ndarray]:
        """The rows that each network holds out. The first ones are saved."""
        nothing = np.zeros_like(self.parts[0])
        return [nothing] * self.afresh + [part for part in self.parts for _ in range(self.scorers)]


class _Result(NamedTuple):
    weights: Arrays
    histories: list[list[Epoch]]
    held_out: np.ndarray


def _among(rows: Rows, chosen: np.ndarray) -> Rows:
    return Rows(rows.x[chosen], rows.y[chosen])


def _train_fast(
    plan: _Plan,
    rows: Rows,
    held: np.ndarray,
    start: np.ndarray | Arrays,
    seed: int,
    talkative: bool,
) -> _Result:
    """`start` is a pre-trained member, or else the elements' descriptors."""
    from snakemat.composition.fast import Predictor

    if talkative:  # another process has no logging set up
        show_progress()
    trainer = plan.trainer
    weights, history = (
        trainer.transfer(_among(rows, ~held), start, seed)
        if isinstance(start, dict)
        else trainer.start(_among(rows, ~held), start, seed)
    )
    predictions = Predictor(trainer.model, weights, trainer.runtime)(rows.x[held])
    if not plan.closing_epochs:
        return _Result(weights, [history], predictions)
    rate = CLOSING_RATE * trainer.recipe.learning_rate
    recipe = replace(trainer.recipe, epochs=plan.closing_epochs, learning_rate=rate)
    weights, closing = replace(trainer, recipe=recipe).carry_on(rows, weights, seed)
    return _Result(weights, [history, closing], predictions)


@dataclass
class Ensemble:
    asked: FitOptions
    rows: Rows
    groups: np.ndarray
    strata: np.ndarray
    runtime: Runtime

    def __post_init__(self) -> None:
        self.network = str(self.asked.model), str(self.asked.features)

    def as_published(self) -> Outcome:
        (model, features), count = self.network, self.asked.members or 1
        held = hold_out_groups(self.groups, self.strata, self.asked.seed)
        train, validation = _among(self.rows, ~held), _among(self.rows, held)
        recipe, members, histories = paper.published_recipe(model, self.asked.epochs), [], []
        for number in range(count):
            log.info("Training %s %d of %d on %d rows.", model, number + 1, count, len(train.y))
            job = train, validation, recipe, self.asked.seed + number, self.runtime
            weights, history = paper.train_member(model, features, *job)
            members.append(weights)
            histories.append(history)
        predictions = [paper.Predictor(model, own, self.runtime)(validation.x) for own in members]
        found = HeldOut([held], [np.column_stack(predictions)])
        return Outcome(members, histories, asdict(recipe), ~held, found)

    def _parts(self, unseen: np.ndarray) -> list[np.ndarray]:
        folds, job = np.full(len(unseen), -1), (self.groups[unseen], self.strata[unseen])
        if len(np.unique(job[0])) < CROSS_VALIDATE_BELOW:
            folds[unseen] = fold_groups(*job, FOLDS, self.asked.seed)
        else:
            folds[unseen] = np.where(hold_out_groups(*job, self.asked.seed), 0, -1)
        return [folds == fold for fold in range(folds.max() + 1)]

    def _plan(self, count: int, unseen: np.ndarray, pretrained: bool) -> _Plan:
        from snakemat.composition import fast

        asked, y, parts = self.asked, self.rows.y, self._parts(unseen)
        most = CROSS_VALIDATION_EPOCHS if len(parts) > 1 else None
        usual = fast.recipe_for(self.network[0], len(y), most, pretrained)
        epochs = min(round(usual.epochs * (1 + CLOSING_EPOCHS)), asked.epochs or 2**31)
        # Networks from different folds would spread more than those that calibrate the interval.
        # A lone one is better trained afresh too, and one epoch cannot be split.
        afresh = len(parts) > 1 or count == 1 or epochs == 1
        closing = 0 if afresh else max(1, round(epochs * CLOSING_EPOCHS / (1 + CLOSING_EPOCHS)))
        recipe = replace(usual, epochs=min(usual.epochs, epochs - closing))
        bounds = fast.bounds_for(y, asked.lowest, asked.highest)
        one_thread = replace(self.runtime, threads=1)
        trainer = fast.Trainer(*self.network, recipe, one_thread, bounds, asked.freeze or 0)
        scorers = min(count, 2) if afresh else count
        return _Plan(trainer, closing, parts, scorers, count if afresh else 0)

    def _carry_out(self, plan: _Plan, starts: list[Any]) -> list[_Result]:
        jobs, talkative = plan.jobs(), log.isEnabledFor(logging.INFO)
        log.info("Training %d networks on %s rows.", len(jobs), f"{len(self.rows.y):,}")
        work = (
            joblib.delayed(_train_fast)(
                plan, self.rows, held, starts[k % len(starts)], self.asked.seed + k, talkative
            )
            for k, held in enumerate(jobs)
        )
        workers, results = min(self.runtime.threads, len(jobs)), []
        for result in joblib.Parallel(workers, max_nbytes=None, return_as="generator")(work):
            results.append(result)
            log.info("Trained %d of %d.", len(results), len(jobs))
        return results

    def fast(self, bases: list[Arrays], unseen: np.ndarray) -> Outcome:
        """Only `unseen` rows are held out: those that the pre-trained `bases` have not learnt."""
        from snakemat.composition.descriptors import element_descriptors

        count = self.asked.members or FAST_MEMBERS
        plan = self._plan(count, unseen, pretrained=bool(bases))
        results = self._carry_out(plan, bases or [element_descriptors()])
        scored, each = [result.held_out for result in results[plan.afresh :]], plan.scorers
        by_part = [np.column_stack(scored[k : k + each]) for k in range(0, len(scored), each)]
        recipe = plan.trainer.recipe
        settings = asdict(recipe) | {"max_epochs": recipe.epochs + plan.closing_epochs}
        return Outcome(
            [result.weights for result in results[:count]],
            [history for result in results for history in result.histories],
            settings | {"frozen": plan.trainer.frozen, "pretrained": bool(bases)},
            np.ones(len(self.rows.y), bool),
            HeldOut(plan.parts, by_part),
        )
