from argparse import Namespace

from snakemat.composition import features
from snakemat.composition.columns import USUAL_NAMES, read_formulas
from snakemat.user_tables.table import read_table
from snakemat.user_tables.writing import check_output, write_extended


def main(options: Namespace) -> None:
    check_output(options.out, options.table)
    table = read_table(options.table, [options.formula] if options.formula else USUAL_NAMES)
    _, compositions = read_formulas(table, options.formula)
    write_extended(
        table,
        features.NAMES[options.features],
        lambda rows: features.featurize(compositions.take(rows), options.features),
        features.obstacles(compositions, options.features),
        options.out,
        options.threads,
    )
