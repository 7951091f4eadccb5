from argparse import Namespace

from snakemat import operations
from snakemat.composition.columns import USUAL_NAMES
from snakemat.store import load_model
from snakemat.user_tables.table import read_table
from snakemat.user_tables.writing import check_output, write_extended


def main(given: Namespace) -> None:
    check_output(given.out, given.table)
    model = load_model(given.model)
    formulas = [given.formula, model.card.get("formula"), *USUAL_NAMES]
    table = read_table(given.table, given.index or model.card.get("index") or formulas)
    names = ("formula", "index", "extra", "device", "threads")
    additions = operations.predict(model, table, **{name: getattr(given, name) for name in names})
    write_extended(table, additions, given.out)
