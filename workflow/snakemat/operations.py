"""`fit`, `predict` and `featurize` on a table in memory, for the commands and the API alike."""

from pathlib import Path

from snakemat import options
from snakemat.composition import features as composition_features
from snakemat.composition.columns import read_formulas
from snakemat.errors import SnakematError
from snakemat.held_out import with_interval
from snakemat.options import FitOptions
from snakemat.store import CARD, Model
from snakemat.training.hardware import choose_runtime
from snakemat.user_tables.table import Table
from snakemat.user_tables.writing import Additions

REPORT = "report.html"


def fit(table: Table, asked: FitOptions, base: Model | None) -> Model:
    asked = asked.settled(has_base=base is not None)
    table.find(asked.target)  # before the engine's slow start
    runtime = choose_runtime(asked.engine, asked.device, asked.threads or options.usable_cores())
    if asked.index:
        from snakemat.nanotube import fitting as indices

        return indices.fit(table, asked, base, runtime)
    from snakemat.composition import fitting as formulas

    return formulas.fit(table, asked, base, runtime)


def check_destination(folder: Path, overwrite: bool) -> None:
    if not folder.exists():
        return
    if not folder.is_dir() or (any(folder.iterdir()) and not (folder / CARD).exists()):
        raise SnakematError(f"{folder} exists and is not a model. Choose another --out.")
    if (folder / CARD).exists() and not overwrite:
        raise SnakematError(f"{folder} holds a model. Choose another --out, or add --overwrite.")


def save(model: Model, folder: Path, overwrite: bool) -> None:
    from snakemat.reporting.model_report import model_report

    pages = {REPORT: model_report(model)} if "held_out" in model.card else {}
    check_destination(folder, overwrite)
    model.save(folder, pages)


def predict(
    model: Model,
    table: Table,
    *,
    formula: str | None,
    index: list[str],
    extra: list[str],
    device: str,
    threads: int | None,
) -> Additions:
    options.check(device=device, threads=threads)
    runtime = choose_runtime("torch", device, threads or options.usable_cores())
    if model.card["kind"] == "index" and not (formula or extra):
        from snakemat.nanotube import fitting as indices

        members, notes = indices.predict(model, table, index, runtime)
    elif model.card["kind"] == "composition" and not index:
        from snakemat.composition import predicting

        members, notes = predicting.predict(model, table, formula, extra, runtime)
    else:
        raise SnakematError(f"A model of kind {model.card['kind']} cannot take these inputs.")
    names = ("prediction", "lower", "upper")
    return Additions(names, lambda rows: with_interval(members[rows], model), notes)


def featurize(table: Table, features: str, formula: str | None) -> Additions:
    options.check(features=features)
    _, compositions = read_formulas(table, formula)
    return Additions(
        composition_features.NAMES[features],
        lambda rows: composition_features.featurize(compositions.take(rows), features),
        composition_features.obstacles(compositions, features),
    )
