"""Give a user's table back with our columns added, a portion at a time."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from snakemat.errors import SnakematError
from snakemat.files import staged
from snakemat.user_tables.spreadsheets import as_text
from snakemat.user_tables.table import Table

log = logging.getLogger(__name__)
Result = TypeVar("Result")

SUFFIX = "_snakemat"
ROWS_AT_ONCE = 10_000
# Without leading zeros or 16-digit whole numbers, which are identifiers.
_NUMBER = r"^(?:[-+]?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:[eE][-+]?\d+)?)?$"


def check_output(path: Path, source: Path) -> None:
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise SnakematError(f"The output {path} must end in .csv or .parquet.")
    if path.exists() and path.samefile(source):
        raise SnakematError(f"The output {path} is the input. Choose another name.")


class Additions(NamedTuple):
    names: Sequence[str]
    compute: Callable[[np.ndarray], np.ndarray]  # from row numbers to rows × names; NaN is no value
    notes: np.ndarray

    def names_beside(self, taken: list[str]) -> list[str]:
        """Our columns' names, the note's last, with a suffix on any that the user has taken."""
        wanted, names = [*self.names, "note"], []
        for name in wanted:
            while name in taken:
                name += SUFFIX
            names.append(name)
        if moved := [name for name in names if name not in wanted]:
            more = f" and {len(moved) - 4} more" if len(moved) > 4 else ""
            log.warning(
                "The table has columns of our names, so ours are %s%s.", ", ".join(moved[:4]), more
            )
        return names


def _csv_column(table: Table, column: int) -> pa.Array:
    own = table.columns.column(column)
    numeric = pa.types.is_floating(own.type) or pa.types.is_integer(own.type)
    return own if numeric else as_text(table.text(column))


def typed_column(table: Table, column: int) -> pa.Array:
    """The column as it came, with numbers that were read as text made numbers again."""
    own = table.columns.column(column)
    if not table.from_text or not pc.all(pc.match_substring_regex(own, _NUMBER)).as_py():
        return own
    whole = pc.all(pc.match_substring_regex(own, r"^-?\d*$")).as_py()
    return pc.if_else(pc.equal(own, ""), None, own).cast(pa.int64() if whole else pa.float64())


def _in_order(work: Callable[[int], Result], items: range, threads: int) -> Iterator[Result]:
    """Like Executor.map, but never far ahead of its consumer."""
    with ThreadPoolExecutor(threads) as pool:
        pending: deque = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def write_extended(table: Table, additions: Additions, path: Path, threads: int = 1) -> None:
    as_csv, notes = path.suffix.lower() == ".csv", additions.notes
    header = [*table.names, *additions.names_beside(table.names)]
    if as_csv:
        header = as_text(pa.array(header)).to_pylist()
    own = [(_csv_column if as_csv else typed_column)(table, i) for i in range(len(table.names))]

    def portion(start: int) -> pa.Table:
        stop = min(start + ROWS_AT_ONCE, len(table))
        values = np.asfortranarray(additions.compute(np.arange(start, stop)))
        added = [pa.array(column, mask=np.isnan(column)) for column in values.T]
        note = pa.array(notes[start:stop], pa.string(), mask=notes[start:stop] == "")
        note = as_text(note) if as_csv else note
        return pa.table([*(column[start:stop] for column in own), *added, note], names=header)

    def encoded(start: int) -> pa.Buffer:
        sink = pa.BufferOutputStream()
        pyarrow.csv.write_csv(
            portion(start), sink, pyarrow.csv.WriteOptions(include_header=start == 0)
        )
        return sink.getvalue()

    starts = range(0, len(table), ROWS_AT_ONCE)
    with staged(path) as draft:
        if as_csv:
            with draft.open("wb") as file:
                file.writelines(_in_order(encoded, starts, threads))
        else:
            portions = _in_order(portion, starts, threads)
            first = next(portions)
            with pq.ParquetWriter(draft, first.schema) as writer:
                writer.write_table(first)
                for later in portions:
                    writer.write_table(later)
    if noted := int(np.count_nonzero(notes != "")):
        log.info("%s of %s rows have a note.", f"{noted:,}", f"{len(table):,}")
    log.info("Wrote %s.", path)
