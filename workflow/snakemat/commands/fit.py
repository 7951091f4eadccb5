import tempfile
from argparse import Namespace
from dataclasses import fields

from snakemat import held_out, operations
from snakemat.composition.columns import USUAL_NAMES
from snakemat.options import FitOptions
from snakemat.store import load_model
from snakemat.user_tables.table import read_table


def main(given: Namespace) -> None:
    operations.check_destination(given.out, given.overwrite)
    given.out.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=given.out.parent).close()  # fail now, not after training
    asked = FitOptions(**{field.name: getattr(given, field.name) for field in fields(FitOptions)})
    table = read_table(given.table, [given.target, *(given.index or [given.formula, *USUAL_NAMES])])
    model = operations.fit(table, asked, given.base and load_model(given.base))
    operations.save(model, given.out, given.overwrite)
    print(*held_out.summary(model.card), sep="\n")
    print(f"Saved {given.out}. See {given.out / operations.REPORT}.")
