from argparse import Namespace

from snakemat.composition.columns import USUAL_NAMES
from snakemat.errors import SnakematError
from snakemat.held_out import with_interval
from snakemat.store import load_model
from snakemat.training.hardware import choose_runtime
from snakemat.user_tables.table import read_table
from snakemat.user_tables.writing import check_output, write_extended


def main(options: Namespace) -> None:
    check_output(options.out, options.table)
    model = load_model(options.model)
    runtime = choose_runtime("torch", options.device, options.threads)
    if model.card["kind"] == "index" and not options.formula:
        from snakemat.nanotube import fitting as indices

        table = read_table(options.table, options.index or model.card["index"])
        predictions, notes = indices.predict(model, table, options.index, runtime)
    elif model.card["kind"] == "composition" and not options.index:
        from snakemat.composition import fitting as formulas

        expected = [options.formula, model.card.get("formula"), *USUAL_NAMES]
        table = read_table(options.table, expected)
        predictions, notes = formulas.predict(model, table, options.formula, runtime)
    else:
        raise SnakematError(
            f"{options.model}, of kind {model.card['kind']}, cannot take these inputs."
        )
    write_extended(
        table,
        ("prediction", "lower", "upper"),
        lambda rows: with_interval(predictions[rows], model),
        notes,
        options.out,
    )
