from argparse import Namespace

from snakemat.composition import fitting
from snakemat.composition.columns import USUAL_NAMES
from snakemat.held_out import with_interval
from snakemat.store import load_model
from snakemat.training.hardware import choose_runtime
from snakemat.user_tables.table import read_table
from snakemat.user_tables.writing import check_output, write_extended


def main(options: Namespace) -> None:
    check_output(options.out, options.table)
    model = load_model(options.model)
    table = read_table(options.table, [options.formula, model.card.get("formula"), *USUAL_NAMES])
    runtime = choose_runtime("torch", options.device, options.threads)
    predictions, notes = fitting.predict(model, table, options.formula, runtime)
    write_extended(
        table,
        ("prediction", "lower", "upper"),
        lambda rows: with_interval(predictions[rows], model.card),
        notes,
        options.out,
    )
