"""Delimited text and workbooks as numbered rows of text cells, with no header chosen yet."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from snakemat.errors import SnakematError

Row = tuple[int, list[str]]

# On a tie the earlier wins: commas also occur in decimals and titles.
SEPARATORS = "\t;|,"
SAMPLE_ROWS = 200
MAX_CELL_LENGTH = csv.field_size_limit()
MAX_WORKBOOK_BYTES = 500_000_000  # unpacked
MAX_PACKING_RATIO = 100


def _filled(rows: Iterator[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(str.strip, row[1])))


def _separator(text: str) -> str:
    """The separator that most often splits a row into the same number of cells."""
    sample = list(islice(filter(str.strip, io.StringIO(text[:MAX_CELL_LENGTH], None)), SAMPLE_ROWS))

    def agreement(separator: str) -> int:
        widths = Counter(map(len, csv.reader(sample, delimiter=separator)))
        return max((count for width, count in widths.items() if width > 1), default=0)

    return max(SEPARATORS, key=agreement) if any(map(agreement, SEPARATORS)) else ","


def _text_rows(path: Path) -> Iterator[Row]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise SnakematError(
            f"{path} is not UTF-8 text. Save it as 'CSV UTF-8', .xlsx or .parquet."
        ) from error
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=_separator(text), skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise SnakematError(
            f"{path}, line {line}: {error}. Look for a stray quotation mark or an enormous cell."
        ) from error


def _sheets(path: Path) -> dict[str, Iterator[Row]]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > min(MAX_WORKBOOK_BYTES, MAX_PACKING_RATIO * path.stat().st_size + 10**7):
            raise SnakematError(
                f"{path} unpacks to {unpacked / 1e6:,.0f} MB. The limit for a workbook is "
                f"{MAX_WORKBOOK_BYTES // 10**6} MB, or {MAX_PACKING_RATIO} times its own size."
            )
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError) as error:
        raise SnakematError(f"{path} is not a readable .xlsx workbook: {error}") from error
    sheets = {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # other programs often record a wrong extent
            values = sheet.iter_rows(values_only=True)
            cells = (["" if cell is None else str(cell) for cell in row] for row in values)
            sheets[sheet.title] = _filled(enumerate(cells, start=1))
    return sheets


def read_grids(path: Path) -> dict[str, Iterator[Row]]:
    """The rows that are not empty, for each sheet. A text file is one sheet."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _sheets(path)
    return {path.name: _filled(_text_rows(path))}
