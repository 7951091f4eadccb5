from argparse import Namespace

from snakemat import operations, options
from snakemat.composition.columns import USUAL_NAMES
from snakemat.user_tables.table import read_table
from snakemat.user_tables.writing import check_output, write_extended


def main(given: Namespace) -> None:
    options.check(threads=given.threads)
    check_output(given.out, given.table)
    table = read_table(given.table, [given.formula] if given.formula else USUAL_NAMES)
    additions = operations.featurize(table, given.features, given.formula)
    write_extended(table, additions, given.out, given.threads or options.usable_cores())
