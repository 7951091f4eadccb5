import tempfile
from argparse import Namespace
from pathlib import Path

from snakemat.composition.columns import USUAL_NAMES
from snakemat.composition.networks import SET_NETWORK
from snakemat.errors import SnakematError
from snakemat.store import CARD, Model, load_model
from snakemat.training.hardware import choose_runtime
from snakemat.user_tables.table import read_table


def _check_destination(folder: Path, overwrite: bool) -> None:
    if not folder.exists():
        return
    if not folder.is_dir() or (any(folder.iterdir()) and not (folder / CARD).exists()):
        raise SnakematError(f"{folder} exists and is not a model. Choose another --out.")
    if (folder / CARD).exists() and not overwrite:
        raise SnakematError(f"{folder} holds a model. Choose another --out, or add --overwrite.")


def _refuse(reason: str, unsupported: dict[str, object]) -> None:
    for option in (option for option, given in unsupported.items() if given):
        raise SnakematError(f"{option} cannot be used {reason}.")


def _fit(options: Namespace) -> Model:
    inputs = options.index or [options.formula, *USUAL_NAMES]
    table = read_table(options.table, [options.target, *inputs])
    table.find(options.target)  # before the engine's slow start
    common = {"target": options.target, "epochs": options.epochs, "seed": options.seed}
    if options.index:
        from snakemat.nanotube import fitting as indices

        names = ("formula", "model", "features")
        given = {f"--{name}": getattr(options, name) for name in names}
        _refuse("with --index", given | {"--engine tensorflow": options.engine != "torch"})
        return indices.fit(
            table,
            index=options.index,
            recipe=options.recipe,
            base=options.base and load_model(options.base),
            members=options.members,
            runtime=choose_runtime("torch", options.device, options.threads),
            **common,
        )
    from snakemat.composition import fitting as formulas

    # Our network, unless an option belongs to the paper's.
    as_published = options.recipe == "paper" or options.engine != "torch" or options.features
    model = options.model or ("ibrnet" if as_published else SET_NETWORK)
    recipe = options.recipe or ("fast" if model == SET_NETWORK else "paper")
    _refuse("without --index", {"--from": options.base})
    if model == SET_NETWORK:
        _refuse(
            f"with {model}", {"--recipe paper": recipe == "paper", "--features": options.features}
        )
    _refuse(
        "with the fast recipe",
        {"--engine tensorflow": recipe == "fast" and options.engine != "torch"},
    )
    return formulas.fit(
        table,
        formula=options.formula,
        model=model,
        features="elements" if model == SET_NETWORK else options.features or "fractions",
        recipe=recipe,
        members=options.members,
        runtime=choose_runtime(options.engine, options.device, options.threads),
        **common,
    )


def main(options: Namespace) -> None:
    _check_destination(options.out, options.overwrite)
    options.out.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=options.out.parent).close()  # fail now, not after training
    model = _fit(options)
    _check_destination(options.out, options.overwrite)
    model.save(options.out)

    held = model.card["held_out"]
    print(
        f"Held-out MAE {held['mae']:.4g} on {held['rows']} rows; "
        f"predicting the median gives {held['mae_of_median']:.4g}."
    )
    if held["half_width"] is None:
        print("Too few rows were held out for 90% intervals, so `lower` and `upper` will be empty.")
    print(f"Saved {options.out}.")
