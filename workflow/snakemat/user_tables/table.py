"""One reader for every table that a user brings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from statistics import median_high

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from snakemat.errors import SnakematError
from snakemat.user_tables.grids import SAMPLE_ROWS, Row, read_grids
from snakemat.user_tables.numbers import read_numbers

_CELLS_AT_ONCE = 1_000_000


def simplified(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


@dataclass(frozen=True)
class Table:
    source: str
    columns: pa.Table
    lines: np.ndarray  # where each row stands in the file
    from_text: bool = True

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> list[str]:
        return self.columns.column_names

    @property
    def counted_in(self) -> str:
        return "line" if self.from_text else "row"

    def place(self, row: int) -> str:
        return f"{self.source}, {self.counted_in} {self.lines[row]}"

    def listing(self) -> str:
        return ", ".join(repr(name) for name in self.names)

    def matches(self, name: str) -> list[int]:
        """The columns of exactly this name or, failing that, but for letter case and spaces."""
        exact = [i for i, own in enumerate(self.names) if own == name]
        return exact or [
            i for i, own in enumerate(self.names) if simplified(own) == simplified(name)
        ]

    def find(self, name: str) -> int:
        found = self.matches(name)
        if len(found) != 1:
            problem = f"{len(found)} columns named" if found else "no column"
            raise SnakematError(f"{self.source} has {problem} {name!r}. It has: {self.listing()}.")
        return found[0]

    def text(self, column: int) -> pa.Array:
        try:
            return self.columns.column(column).cast(pa.string()).fill_null("").combine_chunks()
        except pa.ArrowException as error:
            name = self.names[column]
            raise SnakematError(
                f"{self.source}: {name!r} holds neither text nor numbers."
            ) from error

    def numbers(self, column: int) -> np.ndarray:
        own = self.columns.column(column)
        if pa.types.is_floating(own.type) or pa.types.is_integer(own.type):
            return np.array(own.to_numpy(), float)
        return read_numbers(self.text(column).to_pylist(), self.place)


def _count_filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row[1])


def _find_header(sample: list[Row], expected: set[str]) -> tuple[int, bool]:
    """The header's position below any title rows, and whether it has a name that was expected."""
    usual = median_high(map(_count_filled, sample))
    named = [i for i, (_, cells) in enumerate(sample) if expected & {*map(simplified, cells)}]
    if named:
        # A title may repeat a column's name, but then it is the narrower row.
        return max(named, key=lambda i: (min(_count_filled(sample[i]), usual), -i)), True
    return next(i for i, row in enumerate(sample) if _count_filled(row) > usual / 2), False


def _assemble(source: str, header: list[str], rows: Iterator[Row]) -> Table:
    names, width = [name.strip() for name in header], len(header)
    chunks: list[list[pa.Array]] = [[] for _ in names]
    lines: list[int] = []
    while batch := list(islice(rows, _CELLS_AT_ONCE // width + 1)):
        for line, cells in batch:
            if len(cells) > width and any(map(str.strip, cells[width:])):
                raise SnakematError(
                    f"{source}, line {line} has more cells than the header has names ({width}). "
                    "Look for a decimal comma, or a column without a name."
                )
            lines.append(line)
            cells += [""] * (width - len(cells))
        for column, chunk in enumerate(chunks):
            chunk.append(pa.array([cells[column] for _, cells in batch], pa.string()))
    columns = [pa.chunked_array(chunk, pa.string()) for chunk in chunks]
    kept = [
        i for i, name in enumerate(names) if name or any(map(str.strip, columns[i].to_pylist()))
    ]
    table = pa.table([columns[i] for i in kept], names=[names[i] for i in kept])
    return Table(source, table, np.array(lines, int))


def _from_grids(path: Path, expected: set[str]) -> Table:
    sheets = {}
    for title, rows in read_grids(path).items():
        if sample := list(islice(rows, SAMPLE_ROWS)):
            position, named = _find_header(sample, expected)
            sheets[title] = (named, sample[position][1], chain(sample[position + 1 :], rows))
    titles = [title for title, (named, *_) in sheets.items() if named] or list(sheets)
    if not titles:
        raise SnakematError(f"{path} is empty.")
    if len(titles) > 1:
        raise SnakematError(f"{path} has several likely sheets: {', '.join(titles)}. Keep one.")
    return _assemble(str(path), *sheets[titles[0]][1:])


def _from_parquet(path: Path) -> Table:
    try:
        columns = pq.ParquetFile(path).read().replace_schema_metadata()
    except pa.ArrowException as error:
        raise SnakematError(f"{path} is not a readable Parquet file: {error}") from error
    return Table(str(path), columns, np.arange(1, len(columns) + 1), from_text=False)


def read_table(path: Path, expected: Iterable[str | None]) -> Table:
    """`expected` holds names that the header may have, which tell it from the rows above it."""
    if path.suffix.lower() == ".parquet":
        table = _from_parquet(path)
    else:
        table = _from_grids(path, {simplified(name) for name in expected if name})
    if not len(table):
        raise SnakematError(f"{path} has no rows below its header ({table.listing()}).")
    return table
