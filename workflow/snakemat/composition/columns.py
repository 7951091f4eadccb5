"""Find and read the formula column of a user's table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from snakemat.composition.formulas import Compositions, parse_formulas
from snakemat.errors import SnakematError
from snakemat.user_tables.table import Table

USUAL_NAMES = (
    *("formula", "formulas", "composition", "compound", "chemical formula"),
    *("pretty comp", "pretty formula", "formula pretty", "reduced formula"),
)
_SAMPLE_ROWS = 200


def _holds_formulas(table: Table, column: int) -> bool:
    if pa.types.is_nested(table.columns.column(column).type):
        return False
    sample = table.text(column)[:_SAMPLE_ROWS]
    return bool(np.mean(parse_formulas(sample).notes == "") > 0.5)


def _find(table: Table, remembered: str | None) -> int:
    if remembered and table.matches(remembered):
        return table.find(remembered)
    found = sorted({column for name in USUAL_NAMES for column in table.matches(name)})
    if len(found) == 1 and _holds_formulas(table, found[0]):
        return found[0]
    by_content = [column for column in range(len(table.names)) if _holds_formulas(table, column)]
    found = [column for column in by_content if column in found] or by_content or found
    if len(found) != 1:
        raise SnakematError(
            f"{table.source} has {len(found) or 'no'} columns that look like formulas. "
            f"Name one with --formula: {table.listing()}."
        )
    if parse_formulas([table.names[found[0]]]).notes[0] == "":
        raise SnakematError(
            f"{table.source} seems to have no header: its first row holds the formula "
            f"{table.names[found[0]]}. Add a header, or name the column with --formula."
        )
    return found[0]


def read_formulas(
    table: Table, name: str | None, remembered: str | None = None
) -> tuple[str, Compositions]:
    """The column's name and compositions. `remembered` is the name that it had in training."""
    column = table.find(name) if name else _find(table, remembered)
    cells = table.text(column)
    compositions = parse_formulas(cells)
    # With its small letters lost, a column is misread where it is not refused: SIO2 has iodine.
    lost = [note for note in compositions.notes if note.endswith("is not an element")]
    if (
        len(lost) > max(1, len(table) / 10)
        and not pc.any(pc.match_substring_regex(cells, "[a-z]")).as_py()
    ):
        raise SnakematError(
            f"{table.source}: the formulas in {table.names[column]!r} are all in capitals, "
            "so Co cannot be told from CO. Restore the symbols' small letters."
        )
    return table.names[column], compositions
