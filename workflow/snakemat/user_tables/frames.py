"""Between a user's DataFrame and our table."""

import numpy as np
import pandas as pd
import pyarrow as pa

from snakemat.errors import SnakematError
from snakemat.user_tables.table import Table
from snakemat.user_tables.writing import ROWS_AT_ONCE, Additions, typed_column


def _column(values: pd.Series) -> pa.Array:
    # A column of objects may mix numbers with text, and is read as a file's would be.
    numeric = pd.api.types.is_float_dtype(values) or pd.api.types.is_integer_dtype(values)
    return pa.array(values if numeric else values.astype("string"), from_pandas=True)


def as_table(frame: pd.DataFrame) -> Table:
    if not isinstance(frame, pd.DataFrame):
        raise SnakematError(f"The table must be a DataFrame, not a {type(frame).__name__}.")
    if frame.empty:
        raise SnakematError("The table is empty.")
    columns = pa.table([_column(values) for _, values in frame.items()], [*map(str, frame)])
    return Table("The table", columns, np.arange(1, len(frame) + 1), from_text=False)


def as_frame(table: Table) -> pd.DataFrame:
    columns = [typed_column(table, column) for column in range(len(table.names))]
    return pa.table(columns, table.names).to_pandas()


def extended(frame: pd.DataFrame, additions: Additions) -> pd.DataFrame:
    *names, note = additions.names_beside([*map(str, frame)])
    values = np.empty((len(frame), len(names)))
    for rows in np.split(np.arange(len(frame)), range(ROWS_AT_ONCE, len(frame), ROWS_AT_ONCE)):
        values[rows] = additions.compute(rows)
    added = pd.DataFrame(values, frame.index, names, copy=False)
    added[note] = additions.notes  # in place, as `assign` would copy them all
    return pd.concat([frame, added], axis=1)
